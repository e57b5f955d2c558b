//! Zero-half cuts, which are Gomory's cuts modulo 2. They are arguments by parity, such as blossoms and combs.

use std::collections::BTreeMap;

use super::factors::Element;
use super::program::{Constraint, LinearProgram, MIN_VIOLATION};
use super::simplex::Simplex;
use crate::budget::{Stopped, WorkMeter};

/// A row of the inverse whose fractions need a greater denominator gives a long and weak cut.
const MAX_DENOMINATOR: u32 = 24;
/// How far from whole a number may be, once its denominator is cleared.
const TOLERANCE: f64 = 1e-5;
/// A longer cut slows every later pivot by more than it gains.
const MAX_TERMS: usize = 100;
/// Cuts are made of other cuts. Without a cap, their coefficients would grow and spoil the arithmetic.
const MAX_COEFFICIENT: i32 = 16;

/// Cuts that are broken because one of `variables` is not whole.
pub fn violated(
    simplex: &Simplex,
    variables: &[usize],
    values: &[f64],
    meter: &mut WorkMeter,
) -> Result<Vec<Constraint>, Stopped> {
    let mut cuts: Vec<Constraint> = Vec::new();
    for &variable in variables {
        meter.spend(6 * values.len())?;
        if let Some(rows) = odd_rows(&simplex.inverse_row(variable))
            && let Some(cut) = cut(simplex.program(), &rows, values)
            && is_tame(&cut)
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

fn is_tame(cut: &Constraint) -> bool {
    cut.terms.len() <= MAX_TERMS && cut.terms.iter().all(|(_, coefficient)| coefficient.abs() <= MAX_COEFFICIENT)
}

/// A constraint that every whole solution meets, whichever `rows` and `values` are given. `None` if they give none.
///
/// Take each row's distance from one end of its domain, and likewise each variable's whose coefficients in those rows
/// add up to an odd number. Adding up the rows shows that these distances and the ends add up to an even number. So if
/// the ends add up to an odd one, some distance is not 0. The ends taken are those nearest to `values`.
pub fn cut(program: &LinearProgram, rows: &[u32], values: &[f64]) -> Option<Constraint> {
    let mut row_sum = vec![0; values.len()];
    // The sum of the distances is these terms less `offset`.
    let mut terms = BTreeMap::<u32, i32>::new();
    let mut offset = 0;
    let mut sum_of_ends = 0;

    for constraint in rows.iter().map(|&row| &program.constraints[row as usize]) {
        if constraint.is_nogood {
            return None;
        }
        let domain = constraint.domain;
        let is_near_low = 2.0 * constraint.sum_at(values) <= f64::from(domain.low + domain.high);
        let (end, sign) = if is_near_low { (domain.low, 1) } else { (domain.high, -1) };
        sum_of_ends += end;

        for &(variable, coefficient) in &constraint.terms {
            row_sum[variable as usize] += coefficient;
        }
        // An equation's distance is always 0, and leaving it out keeps the cut sparse.
        if !constraint.is_equation() {
            offset += sign * end;
            for &(variable, coefficient) in &constraint.terms {
                *terms.entry(variable).or_default() += sign * coefficient;
            }
        }
    }
    for (variable, _) in (0..).zip(row_sum).filter(|(_, coefficient)| coefficient % 2 != 0) {
        let (end, sign) = if values[variable as usize] <= 0.5 { (0, 1) } else { (1, -1) };
        sum_of_ends += end;
        offset += sign * end;
        *terms.entry(variable).or_default() += sign;
    }
    if sum_of_ends % 2 == 0 {
        return None;
    }
    let terms = terms.into_iter().filter(|&(_, coefficient)| coefficient != 0).collect();
    Some(Constraint::at_least(terms, offset + 1))
}
