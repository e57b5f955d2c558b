//! What differs between two people's programs that have the same mistake.

use crate::input::{At, WAYS};

#[derive(Clone, Copy)]
pub struct Variant {
    pub order: [At; 4],
    pub tests_parity: bool,
    pub tests_distance: bool,
    pub counts_cells: bool,
    /// It marks a cell before the call, leaves a path that it finds marked, and reads rows as C strings.
    pub is_terse: bool,
}

impl Variant {
    /// There are 384. The first 24 have every prune, in every order of directions.
    pub fn new(number: usize) -> Self {
        let mut ways = WAYS.to_vec();
        let order = [number % 4, number / 4 % 3, number / 12 % 2, 0].map(|index| ways.remove(index));
        let [tests_parity, tests_distance, counts_cells, is_tidy] =
            [24, 48, 96, 192].map(|bit| (number / bit).is_multiple_of(2));
        Self { order, tests_parity, tests_distance, counts_cells, is_terse: !is_tidy }
    }
}
