//! A linear program in whole numbers, and the proof of a bound on it. Every refutation by this engine rests on
//! [`Proof`], which trusts nothing that was worked out in floating point.

/// Multipliers are rounded to whole numbers of this fraction of 1. The rounding weakens a bound by under 0.001.
const SCALE: i64 = 1 << 26;
/// Multipliers are cut down to this size, so that they fit an `i64` with room to spare.
const MAX_MULTIPLIER: f64 = 1e9;

/// A value this close to 0 or 1 counts as whole.
pub const WHOLE: f64 = 1e-4;
/// A cut that is broken by less would hardly move the solution.
pub const MIN_VIOLATION: f64 = 0.02;

pub fn is_fraction(value: f64) -> bool {
    WHOLE < value && value < 1.0 - WHOLE
}

/// The values that a variable or a sum may take, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Domain {
    pub low: i32,
    pub high: i32,
}

impl Domain {
    pub const BINARY: Self = Self { low: 0, high: 1 };

    pub fn only(value: i32) -> Self {
        Self { low: value, high: value }
    }

    /// The least that `factor` times a value can be.
    fn least_times(self, factor: i128) -> i128 {
        factor * i128::from(if factor < 0 { self.high } else { self.low })
    }
}

/// A sum of variables, each with its coefficient, and the values that it may take.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub terms: Vec<(u32, i32)>,
    pub domain: Domain,
    /// It holds only for the paths that are long enough for the present search.
    pub is_nogood: bool,
}

impl Constraint {
    pub fn exactly(terms: Vec<(u32, i32)>, value: i32) -> Self {
        Self { terms, domain: Domain::only(value), is_nogood: false }
    }

    /// Says that a sum of variables from 0 to 1 is `low` or more.
    pub fn at_least(terms: Vec<(u32, i32)>, low: i32) -> Self {
        let high: i32 = terms.iter().map(|&(_, coefficient)| coefficient.max(0)).sum();
        Self { terms, domain: Domain { low, high: high.max(low) }, is_nogood: false }
    }

    /// Says that these variables do not all have these values, which are 0 or 1.
    pub fn nogood(assignments: impl Iterator<Item = (u32, i32)>) -> Self {
        let terms: Vec<_> = assignments.map(|(variable, value)| (variable, if value == 0 { 1 } else { -1 })).collect();
        let low = least_sum(&terms) + 1;
        Self { is_nogood: true, ..Self::at_least(terms, low) }
    }

    /// Makes a nogood say nothing.
    pub fn lift(&mut self) {
        self.domain.low = least_sum(&self.terms);
        self.is_nogood = false;
    }

    pub fn is_equation(&self) -> bool {
        self.domain.low == self.domain.high
    }

    pub fn sum_at(&self, values: &[f64]) -> f64 {
        self.terms.iter().map(|&(variable, coefficient)| values[variable as usize] * f64::from(coefficient)).sum()
    }

    /// How far the sum falls short of its domain.
    pub fn violation(&self, values: &[f64]) -> f64 {
        f64::from(self.domain.low) - self.sum_at(values)
    }
}

fn least_sum(terms: &[(u32, i32)]) -> i32 {
    terms.iter().map(|&(_, coefficient)| coefficient.min(0)).sum()
}

/// Asks for the least total cost of variables that meet every constraint.
pub struct LinearProgram {
    pub costs: Vec<i32>,
    pub domains: Vec<Domain>,
    pub constraints: Vec<Constraint>,
}

/// A lower bound on the cost, from a multiplier for each constraint. Any multipliers give a true bound: good ones only
/// make it high.
///
/// The cost equals the constraints' sums, each times its multiplier, plus the variables, each times what is left of
/// its cost. Every one of those terms is at least what it is at one end of its domain.
pub struct Proof {
    /// Like the costs left, it is counted in units of one [`SCALE`]th.
    bound: i128,
    costs_left: Vec<i128>,
    /// The cost that the bound is above.
    limit: i128,
}

impl Proof {
    /// `None` unless these multipliers prove that every solution costs more than `limit`.
    pub fn new(program: &LinearProgram, multipliers: &[f64], limit: i64) -> Option<Self> {
        let scale = i128::from(SCALE);
        let mut costs_left: Vec<i128> = program.costs.iter().map(|&cost| i128::from(cost) * scale).collect();
        let mut total = 0;
        for (constraint, multiplier) in program.constraints.iter().zip(multipliers) {
            let multiplier = i128::from((multiplier.clamp(-MAX_MULTIPLIER, MAX_MULTIPLIER) * SCALE as f64) as i64);
            total += constraint.domain.least_times(multiplier);
            for &(variable, coefficient) in &constraint.terms {
                costs_left[variable as usize] -= multiplier * i128::from(coefficient);
            }
        }
        for (domain, &cost_left) in program.domains.iter().zip(&costs_left) {
            total += domain.least_times(cost_left);
        }
        let limit = i128::from(limit) * scale;
        if total > limit { Some(Self { bound: total, costs_left, limit }) } else { None }
    }

    /// Stops assuming that a variable is fixed at `value`, if the proof holds without that. Says whether it does.
    pub fn release(&mut self, variable: usize, value: i32) -> bool {
        let cost_left = self.costs_left[variable];
        let bound = self.bound - Domain::only(value).least_times(cost_left) + Domain::BINARY.least_times(cost_left);
        if bound > self.limit {
            self.bound = bound;
        }
        bound > self.limit
    }
}
