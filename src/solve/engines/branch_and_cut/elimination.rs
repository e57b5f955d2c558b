//! Gaussian elimination on a sparse square matrix.

use smallvec::SmallVec;

use super::sparse::{Element, ZERO};

/// A pivot must be at least this share of the largest entry in its column, or errors would grow.
const PIVOT_SHARE: f64 = 0.1;

pub type SparseRow = SmallVec<[Element; 4]>;

/// It picks sparse pivots. A basis is nearly a forest, so few of them cause any fill.
pub struct Elimination {
    /// A row that has had its pivot is left as a row of the upper factor.
    pub rows: Vec<SparseRow>,
    /// The lower factor: a pivot's row, another row, and the multiple of the first that was taken from the second.
    pub multiples: Vec<(u32, u32, f64)>,
    /// For each column, the rows without a pivot that have an element in it.
    columns: Vec<SmallVec<[u32; 4]>>,
    /// Columns that were down to one element when last changed.
    singletons: Vec<u32>,
    /// The columns that have no pivot, and some that have had theirs since the last search.
    waiting: Vec<u32>,
}

impl Elimination {
    pub fn new(rows: Vec<SparseRow>) -> Self {
        let mut columns = vec![SmallVec::<[u32; 4]>::new(); rows.len()];
        for (row, elements) in (0..).zip(&rows) {
            for &(column, _) in elements {
                columns[column as usize].push(row);
            }
        }
        let every_column = 0..rows.len() as u32;
        let (singletons, waiting) = every_column.partition(|&column| columns[column as usize].len() == 1);
        Self { rows, multiples: Vec::new(), columns, singletons, waiting }
    }

    /// The row and column of the next pivot: the shortest safe row of the shortest column.
    pub fn choose_pivot(&mut self) -> Option<(u32, u32)> {
        while let Some(column) = self.singletons.pop() {
            if let [row] = self.columns[column as usize][..] {
                return Some((row, column));
            }
        }
        let column = self.shortest_column()?;
        let rows = self.columns[column as usize].iter().copied();
        let size = |row: u32| self.element(row, column).abs();
        let largest = rows.clone().map(size).fold(0.0, f64::max);
        let safe_rows = rows.filter(|&row| size(row) >= PIVOT_SHARE * largest);
        Some((safe_rows.min_by_key(|&row| self.rows[row as usize].len())?, column))
    }

    fn shortest_column(&mut self) -> Option<u32> {
        let mut shortest = None;
        let mut least = usize::MAX;
        for index in (0..self.waiting.len()).rev() {
            let column = self.waiting[index];
            let length = self.columns[column as usize].len();
            if length == 0 {
                self.waiting.swap_remove(index);
            } else if length == 2 {
                // There is no singleton, so none is shorter.
                return Some(column);
            } else if length < least {
                least = length;
                shortest = Some(column);
            }
        }
        shortest
    }

    fn element(&self, row: u32, column: u32) -> f64 {
        self.rows[row as usize].iter().find(|element| element.0 == column).map_or(0.0, |element| element.1)
    }

    /// Removes an element from its row, and gives its value.
    fn take(&mut self, row: u32, column: u32) -> f64 {
        let elements = &mut self.rows[row as usize];
        let index = elements.iter().position(|element| element.0 == column);
        index.map_or(0.0, |index| elements.swap_remove(index).1)
    }

    /// Clears the pivot's column from the other rows, and gives the pivot.
    pub fn eliminate(&mut self, row: u32, column: u32) -> f64 {
        let pivot = self.take(row, column);
        let pivot_row = std::mem::take(&mut self.rows[row as usize]);
        for other in std::mem::take(&mut self.columns[column as usize]) {
            if other != row {
                let multiple = self.take(other, column) / pivot;
                self.multiples.push((row, other, multiple));
                for &(column, value) in &pivot_row {
                    self.add(other, column, -multiple * value);
                }
            }
        }
        for &(column, _) in &pivot_row {
            self.unlist(row, column);
        }
        self.rows[row as usize] = pivot_row;
        pivot
    }

    fn add(&mut self, row: u32, column: u32, amount: f64) {
        let elements = &mut self.rows[row as usize];
        let Some(index) = elements.iter().position(|element| element.0 == column) else {
            elements.push((column, amount));
            self.columns[column as usize].push(row);
            return;
        };
        elements[index].1 += amount;
        if elements[index].1.abs() <= ZERO {
            elements.swap_remove(index);
            self.unlist(row, column);
        }
    }

    /// Takes a row off a column's list.
    fn unlist(&mut self, row: u32, column: u32) {
        let rows = &mut self.columns[column as usize];
        if let Some(index) = rows.iter().position(|&listed| listed == row) {
            rows.swap_remove(index);
        }
        if rows.len() == 1 {
            self.singletons.push(column);
        }
    }
}
