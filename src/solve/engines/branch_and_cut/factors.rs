//! The sparse LU factors of a simplex basis, with its later changes in product form.
//!
//! The columns of the basis are numbered in the order of their pivots. That number is called a place.

use std::ops::Range;

use super::elimination::{Elimination, SparseRow};
use super::sparse::{Element, Triangle, Vector, ZERO};

/// A change since the basis was factored: a matrix that differs from the identity in one column or row.
struct Update {
    place: u32,
    inverse_pivot: f64,
    /// Where its other elements are in [`Factors::elements`].
    others: Range<usize>,
    /// Whether it added a row. The others replaced a column.
    is_row: bool,
}

/// The default is a matrix with no rows.
#[derive(Default)]
pub struct Factors {
    /// For each row, the place of its pivot, and the other way round.
    places: Vec<u32>,
    rows: Vec<u32>,
    /// Both factors are kept both ways, so that both kinds of solve can skip zeros.
    lower: Triangle,
    upper: Triangle,
    lower_transposed: Triangle,
    upper_transposed: Triangle,
    updates: Vec<Update>,
    elements: Vec<Element>,
    /// For each place, its elements in the updates that replaced a column, by the number of the update.
    in_updates: Vec<Vec<Element>>,
}

impl Factors {
    /// Factors a square matrix, given by rows, and gives the place of each of its columns. `None` if it is singular.
    pub fn factor(&mut self, matrix: Vec<SparseRow>) -> Option<Vec<u32>> {
        let size = matrix.len();
        let mut elimination = Elimination::new(matrix);
        let mut places = vec![0; size];
        let mut column_places = vec![0; size];
        let mut rows = Vec::with_capacity(size);
        let mut pivots = Vec::with_capacity(size);
        for place in 0..size as u32 {
            let (row, column) = elimination.choose_pivot()?;
            pivots.push(elimination.eliminate(row, column));
            places[row as usize] = place;
            column_places[column as usize] = place;
            rows.push(row);
        }
        let lower = elimination.multiples.iter();
        let lower = lower.map(|&(pivot_row, row, value)| (places[pivot_row as usize], places[row as usize], value));
        let mut upper = Vec::new();
        for (row, &place) in elimination.rows.iter().zip(&places) {
            upper.extend(row.iter().map(|&(column, value)| (column_places[column as usize], place, value)));
        }
        let transposed = |(column, row, value)| (row, column, value);
        let ones = vec![1.0; size];
        self.lower_transposed = Triangle::new(&ones, lower.clone().map(transposed));
        self.lower = Triangle::new(&ones, lower);
        self.upper_transposed = Triangle::new(&pivots, upper.iter().copied().map(transposed));
        self.upper = Triangle::new(&pivots, upper.iter().copied());
        (self.places, self.rows) = (places, rows);
        self.updates.clear();
        self.elements.clear();
        self.in_updates.resize(size, Vec::new());
        self.in_updates.iter_mut().for_each(Vec::clear);
        Some(column_places)
    }

    /// Multiplies a column by the inverse of the matrix. `solved` gets a number for each place.
    pub fn solve(&self, column: impl IntoIterator<Item = Element>, solved: &mut Vector) {
        solved.reset(self.rows.len());
        for (row, value) in column {
            solved.add(self.places[row as usize], value);
        }
        self.lower.solve_forward(solved);
        self.upper.solve_backward(solved);
        for update in &self.updates {
            if update.is_row {
                let mut sum = 0.0;
                for &(place, element) in &self.elements[update.others.clone()] {
                    sum += element * solved.get(place);
                }
                if sum.abs() > ZERO {
                    solved.add(update.place, -sum);
                }
            } else if solved.get(update.place).abs() > ZERO {
                let value = solved.get(update.place) * update.inverse_pivot;
                solved.set(update.place, value);
                solved.subtract(value, &self.elements[update.others.clone()]);
            }
        }
    }

    /// The row of the inverse at `place`, with an element for each row of the matrix that takes part in it.
    pub fn inverse_row(&self, place: u32, work: &mut Vector, row: &mut Vec<Element>) {
        work.reset(self.rows.len());
        // The product of each update's column with the vector, which is kept up to date as the vector changes.
        let mut products = vec![0.0; self.updates.len()];
        let add = |work: &mut Vector, products: &mut [f64], place: u32, amount: f64| {
            if amount.abs() > ZERO {
                work.add(place, amount);
                for &(number, element) in &self.in_updates[place as usize] {
                    products[number as usize] += element * amount;
                }
            }
        };
        add(work, &mut products, place, 1.0);
        for (number, update) in self.updates.iter().enumerate().rev() {
            let value = work.get(update.place);
            if !update.is_row {
                let change = (value - products[number]) * update.inverse_pivot - value;
                add(work, &mut products, update.place, change);
            } else if value.abs() > ZERO {
                for &(place, element) in &self.elements[update.others.clone()] {
                    add(work, &mut products, place, -value * element);
                }
            }
        }
        self.upper_transposed.solve_forward(work);
        self.lower_transposed.solve_backward(work);
        row.clear();
        work.drain(|(place, value)| row.push((self.rows[place as usize], value)));
    }

    /// Replaces the column at `place` by one for which [`Self::solve`] gave `solved`, with `pivot` at that place.
    pub fn replace_column(&mut self, place: u32, pivot: f64, solved: &[Element]) {
        let others = solved.iter().copied().filter(|&(other, _)| other != place);
        for (other, value) in others.clone() {
            self.in_updates[other as usize].push((self.updates.len() as u32, value));
        }
        self.push(place, pivot, others, false);
    }

    /// Adds a last row, and a last column that is zero but for a 1 where they meet.
    pub fn add_row(&mut self, others: impl Iterator<Item = Element>) {
        let place = self.rows.len() as u32;
        self.rows.push(place);
        self.places.push(place);
        self.in_updates.push(Vec::new());
        self.push(place, 1.0, others, true);
    }

    fn push(&mut self, place: u32, pivot: f64, others: impl Iterator<Item = Element>, is_row: bool) {
        let first = self.elements.len();
        self.elements.extend(others);
        self.updates.push(Update { place, inverse_pivot: 1.0 / pivot, others: first..self.elements.len(), is_row });
    }

    /// About how many numbers the updates add to each solve. Going through one costs as much as several numbers.
    pub fn update_size(&self) -> usize {
        8 * self.updates.len() + self.elements.len()
    }
}
