//! Zero-half cuts, which are Gomory's cuts modulo 2. They are arguments by parity, such as blossoms and combs.

use fixedbitset::FixedBitSet;

use super::program::{Constraint, End, LinearProgram, MIN_VIOLATION};
use super::simplex::Simplex;
use super::sparse::Element;
use crate::budget::{Stopped, WorkMeter};

/// A row of the inverse whose fractions need a greater denominator gives a long and weak cut.
const MAX_DENOMINATOR: u32 = 24;
/// How far from whole a number may be, once its denominator is cleared.
const TOLERANCE: f64 = 1e-5;
/// A longer cut slows every later pivot by more than it gains.
const MAX_TERMS: usize = 100;

/// Cuts that are broken because one of `variables` is not whole.
pub fn violated(
    simplex: &mut Simplex,
    variables: &[usize],
    values: &[f64],
    meter: &mut WorkMeter,
) -> Result<Vec<Constraint>, Stopped> {
    let mut cuts: Vec<Constraint> = Vec::new();
    for &variable in variables {
        meter.spend(values.len())?;
        if let Some(rows) = odd_rows(&simplex.inverse_row(variable))
            && let Some(cut) = cut(simplex.program(), &rows, values)
            && cut.terms.len() <= MAX_TERMS
            && cut.has_small_coefficients()
            && cut.violation(values) > MIN_VIOLATION
            && cuts.iter().all(|other| other.terms != cut.terms)
        {
            cuts.push(cut);
        }
    }
    Ok(cuts)
}

/// The rows whose multiples are odd, once the least even denominator is cleared.
fn odd_rows(multiples: &[Element]) -> Option<Vec<u32>> {
    let is_whole = |number: f64| (number - number.round()).abs() < TOLERANCE;
    let mut denominators = (2..=MAX_DENOMINATOR).step_by(2).map(f64::from);
    let denominator =
        denominators.find(|denominator| multiples.iter().all(|(_, multiple)| is_whole(multiple * denominator)))?;
    let odd = multiples.iter().filter(|(_, multiple)| !is_whole(multiple * denominator / 2.0));
    Some(odd.map(|&(row, _)| row).collect())
}

/// A constraint that every whole solution meets, whichever `rows` and `values` are given. `None` if they give none.
///
/// Take each row's distance from one end of its domain, and likewise each variable's whose coefficients in those rows
/// add up to an odd number. Adding up the rows shows that these distances and the ends add up to an even number. So if
/// the ends add up to an odd one, some distance is not 0. The ends taken are those nearest to `values`.
pub fn cut(program: &LinearProgram, rows: &[u32], values: &[f64]) -> Option<Constraint> {
    let mut odd_variables = FixedBitSet::with_capacity(values.len());
    let mut ends = Vec::new();
    let mut sum_of_ends = 0;
    let mut add_nearest_end = |quantity: usize, value: f64| {
        let domain = program.domain(quantity);
        let end = if 2.0 * value <= f64::from(domain.low + domain.high) { End::Low } else { End::High };
        sum_of_ends += domain.pinned(Some(end)).low;
        // An equation's distance is always 0, and leaving it out keeps the cut sparse.
        if domain.low < domain.high {
            ends.push((quantity, end));
        }
    };
    for &row in rows {
        let constraint = &program.constraints[row as usize];
        if !constraint.has_small_coefficients() {
            return None;
        }
        add_nearest_end(values.len() + row as usize, constraint.sum_at(values));
        for &(variable, _) in constraint.terms.iter().filter(|(_, coefficient)| coefficient % 2 != 0) {
            odd_variables.toggle(variable as usize);
        }
    }
    for variable in odd_variables.ones() {
        add_nearest_end(variable, values[variable]);
    }
    (sum_of_ends % 2 != 0).then(|| program.halved(program.not_all_at(ends), rows))
}
