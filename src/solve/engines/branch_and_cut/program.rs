//! A linear program in whole numbers, and the proof of a bound on it. Every refutation by this engine rests on
//! [`Proof`], which trusts nothing that was worked out in floating point.

/// Multipliers are rounded to whole numbers of this fraction of 1. The rounding weakens a bound by under 0.001.
const SCALE: i64 = 1 << 26;
/// Multipliers are cut down to this size, so that they fit an `i64` with room to spare.
const MAX_MULTIPLIER: f64 = 1e9;
/// Cuts are made of other cuts. Without a cap, their coefficients would grow and spoil the arithmetic.
const MAX_COEFFICIENT: i32 = 16;
/// Halving a cut brings in the terms of its rows. With more rows than this, that costs more time than it saves.
const MAX_HALVED_ROWS: usize = 32;

/// A value this close to 0 or 1 counts as whole.
pub const WHOLE: f64 = 1e-4;
/// A cut that is broken by less would hardly move the solution.
pub const MIN_VIOLATION: f64 = 0.02;

#[inline]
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

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    /// The part of it that a pin leaves.
    #[inline]
    pub fn pinned(self, pin: Option<End>) -> Self {
        match pin {
            None => self,
            Some(End::Low) => Self::only(self.low),
            Some(End::High) => Self::only(self.high),
        }
    }

    /// The least that `factor` times a value can be.
    fn least_times(self, factor: i128) -> i128 {
        factor * i128::from(if factor < 0 { self.high } else { self.low })
    }
}

/// One end of a domain. The search pins a variable, or the sum of a constraint, to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

/// A sum of variables, each with its coefficient, and the values that it may take.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub terms: Vec<(u32, i32)>,
    pub domain: Domain,
}

impl Constraint {
    pub fn exactly(terms: Vec<(u32, i32)>, value: i32) -> Self {
        Self { terms, domain: Domain::only(value) }
    }

    /// Says that a sum of variables from 0 to 1 is `low` or more.
    pub fn at_least(terms: Vec<(u32, i32)>, low: i32) -> Self {
        let high: i32 = terms.iter().map(|&(_, coefficient)| coefficient.max(0)).sum();
        Self { terms, domain: Domain { low, high: high.max(low) } }
    }

    /// Whether other constraints may be built from it.
    pub fn has_small_coefficients(&self) -> bool {
        self.terms.iter().all(|(_, coefficient)| coefficient.abs() <= MAX_COEFFICIENT)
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

/// Asks for the least total cost of variables that meet every constraint.
///
/// A quantity is a variable or the sum of a constraint. The sums are numbered after the variables.
pub struct LinearProgram {
    pub costs: Vec<i32>,
    pub domains: Vec<Domain>,
    pub constraints: Vec<Constraint>,
}

impl LinearProgram {
    /// The constraint whose sum a quantity is, unless it is a variable.
    #[inline]
    pub fn constraint_of(&self, quantity: usize) -> Option<&Constraint> {
        self.constraints.get(quantity.checked_sub(self.costs.len())?)
    }

    #[inline]
    pub fn domain(&self, quantity: usize) -> Domain {
        self.constraint_of(quantity).map_or_else(|| self.domains[quantity], |constraint| constraint.domain)
    }

    /// Says that the distances of these quantities from these ends of their domains add up to 1 or more. For whole
    /// numbers, that means that they are not all at those ends.
    pub fn not_all_at(&self, ends: impl IntoIterator<Item = (usize, End)>) -> Constraint {
        let mut terms = Vec::new();
        let mut low = 1;
        for (quantity, end) in ends {
            let sign = if end == End::Low { 1 } else { -1 };
            low += sign * self.domain(quantity).pinned(Some(end)).low;
            let itself = [(quantity as u32, 1)];
            for &(variable, coefficient) in self.constraint_of(quantity).map_or(&itself[..], |row| &row.terms) {
                terms.push((variable, sign * coefficient));
            }
        }
        Constraint::at_least(collected(terms), low)
    }

    /// Subtracts from a cut the equations among `rows`, and halves it, rounding up. That holds whichever rows are
    /// given. If they make every coefficient even, it is the same cut with a slack that counts in ones and not in twos,
    /// which makes the cuts that are built from it stronger.
    pub fn halved(&self, cut: Constraint, rows: &[u32]) -> Constraint {
        if rows.len() > MAX_HALVED_ROWS {
            return cut;
        }
        let Constraint { mut terms, domain: Domain { mut low, .. } } = cut;
        for equation in rows.iter().map(|&row| &self.constraints[row as usize]).filter(|row| row.is_equation()) {
            terms.extend(equation.terms.iter().map(|&(variable, coefficient)| (variable, -coefficient)));
            low -= equation.domain.low;
        }
        let half = |number: i32| (number + 1).div_euclid(2);
        let terms = collected(terms).into_iter().map(|(variable, coefficient)| (variable, half(coefficient)));
        Constraint::at_least(terms.collect(), half(low))
    }
}

/// The same sum, with each variable once and in order, and with no zeros.
fn collected(mut terms: Vec<(u32, i32)>) -> Vec<(u32, i32)> {
    terms.sort_unstable_by_key(|&(variable, _)| variable);
    let total = |like: &[(u32, i32)]| (like[0].0, like.iter().map(|&(_, coefficient)| coefficient).sum());
    terms.chunk_by(|one, other| one.0 == other.0).map(total).filter(|&(_, coefficient)| coefficient != 0).collect()
}

/// A lower bound on the cost, from a multiplier for each constraint. Any multipliers give a true bound: good ones only
/// make it high.
///
/// The cost equals the constraints' sums, each times its multiplier, plus the variables, each times what is left of
/// its cost. Every one of those terms is at least what it is at one end of its domain.
pub struct Proof<'a> {
    program: &'a LinearProgram,
    pins: &'a [Option<End>],
    /// What each quantity is multiplied by. Like the bound, it is counted in units of one [`SCALE`]th.
    factors: Vec<i128>,
    bound: i128,
}

impl<'a> Proof<'a> {
    /// Bounds the cost under `costs` of every solution that keeps to `pins`, which has an entry for each quantity.
    /// Missing costs are 0. With no costs at all, a bound above 0 shows that there is no such solution.
    pub fn new(program: &'a LinearProgram, pins: &'a [Option<End>], costs: &[i32], multipliers: &[f64]) -> Self {
        let variables = program.costs.len();
        let mut factors = vec![0; variables + program.constraints.len()];
        for (factor, &cost) in factors[..variables].iter_mut().zip(costs) {
            *factor = i128::from(cost) * i128::from(SCALE);
        }
        for (row, (constraint, multiplier)) in program.constraints.iter().zip(multipliers).enumerate() {
            let multiplier = i128::from((multiplier.clamp(-MAX_MULTIPLIER, MAX_MULTIPLIER) * SCALE as f64) as i64);
            if multiplier != 0 {
                factors[variables + row] = multiplier;
                for &(variable, coefficient) in &constraint.terms {
                    factors[variable as usize] -= multiplier * i128::from(coefficient);
                }
            }
        }
        let terms = factors.iter().enumerate().filter(|&(_, &factor)| factor != 0);
        let bound =
            terms.map(|(quantity, &factor)| program.domain(quantity).pinned(pins[quantity]).least_times(factor));
        Self { program, pins, bound: bound.sum(), factors }
    }

    pub fn is_above(&self, limit: i64) -> bool {
        self.bound > i128::from(limit) * i128::from(SCALE)
    }

    /// Pins that are enough to keep the bound above `limit`, or `None` if it is not above. It tries to do without
    /// each pin in turn, beginning with those of `first`.
    pub fn needed_pins(mut self, limit: i64, first: impl Iterator<Item = usize>) -> Option<Vec<(usize, End)>> {
        if !self.is_above(limit) {
            return None;
        }
        let mut needed = Vec::new();
        for quantity in first.chain(0..self.factors.len()) {
            let Some(end) = self.pins[quantity] else { continue };
            // Taking the factor keeps a pin from being counted twice.
            let factor = std::mem::take(&mut self.factors[quantity]);
            let domain = self.program.domain(quantity);
            let loss = domain.pinned(Some(end)).least_times(factor) - domain.least_times(factor);
            self.bound -= loss;
            if !self.is_above(limit) {
                self.bound += loss;
                needed.push((quantity, end));
            }
        }
        Some(needed)
    }
}
