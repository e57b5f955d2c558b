//! The sparse LU factors of a simplex basis, with its later changes in product form.

use smallvec::SmallVec;

/// Anything smaller is rounding error, since the true entries are simple fractions.
pub const ZERO: f64 = 1e-11;
/// A pivot must be at least this share of the largest entry in its column, or errors would grow.
const PIVOT_SHARE: f64 = 0.1;

/// A place in a sparse vector, and the value there.
pub type Element = (u32, f64);

/// A product of eta matrices, each of which differs from the identity in one column.
#[derive(Default)]
struct EtaFile {
    etas: Vec<Eta>,
    elements: Vec<Element>,
}

#[derive(Clone, Copy)]
struct Eta {
    index: u32,
    /// Where its other elements are in [`EtaFile::elements`].
    first: u32,
    end: u32,
    inverse_pivot: f64,
}

impl EtaFile {
    fn push(&mut self, index: u32, pivot: f64, others: impl IntoIterator<Item = Element>) {
        let first = self.elements.len() as u32;
        self.elements.extend(others);
        let end = self.elements.len() as u32;
        if first < end || pivot != 1.0 {
            self.etas.push(Eta { index, first, end, inverse_pivot: 1.0 / pivot });
        }
    }

    fn solve(&self, vector: &mut [f64]) {
        for eta in &self.etas {
            self.scatter(eta, vector);
        }
    }

    fn solve_transposed(&self, vector: &mut [f64]) {
        for eta in self.etas.iter().rev() {
            self.gather(eta, vector);
        }
    }

    /// Solves with one eta as a column.
    #[inline]
    fn scatter(&self, eta: &Eta, vector: &mut [f64]) {
        let value = vector[eta.index as usize];
        if value.abs() > ZERO {
            let value = value * eta.inverse_pivot;
            vector[eta.index as usize] = value;
            for &(index, element) in &self.elements[eta.first as usize..eta.end as usize] {
                vector[index as usize] -= element * value;
            }
        }
    }

    /// Solves with one eta as a row.
    #[inline]
    fn gather(&self, eta: &Eta, vector: &mut [f64]) {
        let others = &self.elements[eta.first as usize..eta.end as usize];
        let sum: f64 = others.iter().map(|&(index, element)| element * vector[index as usize]).sum();
        vector[eta.index as usize] = (vector[eta.index as usize] - sum) * eta.inverse_pivot;
    }
}

/// The default is the identity matrix.
#[derive(Default)]
pub struct Factors {
    lower: EtaFile,
    /// The upper factor is kept both ways, so that both kinds of solve can skip zeros.
    upper_by_column: EtaFile,
    upper_by_row: EtaFile,
    updates: EtaFile,
    /// For each update, whether it added a row. The others replaced a column.
    is_row: Vec<bool>,
}

impl Factors {
    /// Factors a square matrix, given by rows, as if each column stood at the place of its pivot's row. It also gives
    /// those places. `None` if the matrix is singular.
    pub fn new(rows: Vec<SparseRow>) -> Option<(Self, Vec<u32>)> {
        let size = rows.len();
        let mut factors = Self::default();
        let mut elimination = Elimination::new(rows);
        let mut places = vec![0; size];
        let mut pivots = Vec::with_capacity(size);
        for _ in 0..size {
            let (row, column) = elimination.choose_pivot()?;
            let pivot = elimination.eliminate(row, column, &mut factors.lower);
            places[column as usize] = row;
            pivots.push((row, pivot));
        }
        let mut columns = vec![SmallVec::<[Element; 4]>::new(); size];
        for &(row, pivot) in &pivots {
            let others = elimination.rows[row as usize].iter().map(|&(column, value)| (places[column as usize], value));
            for (place, value) in others.clone() {
                columns[place as usize].push((row, value));
            }
            factors.upper_by_row.push(row, pivot, others);
        }
        for &(row, pivot) in pivots.iter().rev() {
            factors.upper_by_column.push(row, pivot, columns[row as usize].iter().copied());
        }
        Some((factors, places))
    }

    /// Multiplies a column by the inverse of the matrix.
    pub fn solve(&self, vector: &mut [f64]) {
        self.lower.solve(vector);
        self.upper_by_column.solve(vector);
        for (eta, &is_row) in self.updates.etas.iter().zip(&self.is_row) {
            if is_row {
                self.updates.gather(eta, vector);
            } else {
                self.updates.scatter(eta, vector);
            }
        }
    }

    /// Multiplies a row by the inverse of the matrix.
    pub fn solve_transposed(&self, vector: &mut [f64]) {
        for (eta, &is_row) in self.updates.etas.iter().zip(&self.is_row).rev() {
            if is_row {
                self.updates.scatter(eta, vector);
            } else {
                self.updates.gather(eta, vector);
            }
        }
        self.upper_by_row.solve(vector);
        self.lower.solve_transposed(vector);
    }

    /// Replaces the column at `place` by one for which [`Self::solve`] gave `solved`, with `pivot` at that place.
    pub fn replace_column(&mut self, place: u32, pivot: f64, solved: &[Element]) {
        self.updates.push(place, pivot, solved.iter().copied().filter(|&(index, _)| index != place));
        self.is_row.resize(self.updates.etas.len(), false);
    }

    /// Adds a last row, and a last column that is zero but for a 1 at `place`, where they meet.
    pub fn add_row(&mut self, place: u32, others: impl Iterator<Item = Element>) {
        self.updates.push(place, 1.0, others);
        self.is_row.resize(self.updates.etas.len(), true);
    }

    /// How many numbers the updates have added to each solve.
    pub fn update_size(&self) -> usize {
        self.updates.etas.len() + self.updates.elements.len()
    }
}

pub type SparseRow = SmallVec<[Element; 4]>;

/// Gaussian elimination that picks sparse pivots. A basis is nearly a forest, so few of them cause any fill.
struct Elimination {
    /// A row that has had its pivot is left as a row of the upper factor.
    rows: Vec<SparseRow>,
    /// For each column, the rows without a pivot that have an element in it.
    columns: Vec<SmallVec<[u32; 4]>>,
    /// Columns that were down to one element when last changed.
    singletons: Vec<u32>,
    /// The columns that have no pivot, and some that have had theirs since the last search.
    waiting: Vec<u32>,
}

impl Elimination {
    fn new(rows: Vec<SparseRow>) -> Self {
        let mut columns = vec![SmallVec::<[u32; 4]>::new(); rows.len()];
        for (row, elements) in (0..).zip(&rows) {
            for &(column, _) in elements {
                columns[column as usize].push(row);
            }
        }
        let every_column = 0..rows.len() as u32;
        let (singletons, waiting) = every_column.partition(|&column| columns[column as usize].len() == 1);
        Self { rows, columns, singletons, waiting }
    }

    /// The row and column of the next pivot: the shortest safe row of the shortest column.
    fn choose_pivot(&mut self) -> Option<(u32, u32)> {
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

    /// Clears the pivot's column from the other rows, records that in `lower`, and gives the pivot.
    fn eliminate(&mut self, row: u32, column: u32, lower: &mut EtaFile) -> f64 {
        let pivot = self.take(row, column);
        let pivot_row = std::mem::take(&mut self.rows[row as usize]);
        let mut multiples = SparseRow::new();
        for other in std::mem::take(&mut self.columns[column as usize]) {
            if other != row {
                let multiple = self.take(other, column) / pivot;
                multiples.push((other, multiple));
                for &(column, value) in &pivot_row {
                    self.add(other, column, -multiple * value);
                }
            }
        }
        lower.push(row, 1.0, multiples);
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
