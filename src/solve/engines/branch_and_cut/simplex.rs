//! The dual simplex method, with steepest-edge pricing. It only suggests: its multipliers prove nothing until
//! a [`Proof`](super::program::Proof) has added them up in whole numbers.
//!
//! Each constraint gets a slack variable, which is minus its sum. Slacks are numbered after the program's variables.
//! Every variable has two finite ends, so any basis is dual feasible once the others rest at the right end.

use fixedbitset::FixedBitSet;

use super::elimination::SparseRow;
use super::factors::Factors;
use super::program::{Constraint, Domain, End, LinearProgram};
use super::sparse::{Element, Vector};
use crate::budget::{Stopped, WorkMeter};

/// How far outside its domain a value may lie.
const VALUE_TOLERANCE: f64 = 1e-6;
/// How far a reduced cost may have the wrong sign. It is far below the nudges that break ties between costs.
const COST_TOLERANCE: f64 = 1e-9;
/// A smaller pivot may be rounding error.
const MIN_PIVOT: f64 = 1e-6;
/// The least steepest-edge weight. Rounding could otherwise take one below zero.
const MIN_WEIGHT: f64 = 1e-4;
/// The basis is factored again once its updates hold this many numbers for each row. By then that saves time.
const UPDATES_PER_ROW: usize = 10;
/// A cut is dropped once it has been slack in this many rounds in a row. Sooner, and the same cuts keep coming back.
const MAX_IDLE_ROUNDS: u32 = 30;
/// Dropping cuts means factoring again, so it waits until there are this many.
const MIN_DROPPED: usize = 60;
/// A reduced cost above this comes from the true costs, and not from their nudges.
const REAL_COST: f64 = 0.01;

pub enum SimplexEnd {
    Optimal,
    /// The cost has passed the cutoff.
    CutOff,
    /// There is no solution, as these multipliers show.
    Infeasible(Vec<f64>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Basic {
        place: u32,
    },
    AtLow,
    AtHigh,
    /// Its domain is one value.
    Fixed,
}

/// A variable of the basis.
#[derive(Clone, Copy)]
struct Basic {
    variable: u32,
    /// The squared length of its row of the inverse.
    weight: f64,
}

pub struct Simplex {
    program: LinearProgram,
    /// The program's constraints, by variable.
    columns: Vec<Vec<Element>>,
    /// For each constraint, how many calls of [`Self::drop_idle`] in a row found it slack. `None` while it must stay.
    idle_counts: Vec<Option<u32>>,

    // These have an entry for each variable and each slack.
    pins: Vec<Option<End>>,
    /// What the pins leave of the domains.
    domains: Vec<Domain>,
    roles: Vec<Role>,
    values: Vec<f64>,
    reduced_costs: Vec<f64>,

    /// By place.
    basics: Vec<Basic>,
    /// It has the place of every basic variable that is outside its domain, and maybe of others.
    suspects: FixedBitSet,
    factors: Factors,
    cost: f64,
    /// Whether constraints have been dropped since the basis was factored.
    needs_factoring: bool,
    /// Whether a variable outside the basis has moved since the values were worked out.
    needs_values: bool,
    scratch: Scratch,
}

/// The vectors of one pivot, kept so that they are allocated only once.
#[derive(Default)]
struct Scratch {
    by_place: Vector,
    by_variable: Vector,
    inverse_row: Vec<Element>,
    pivot_row: Vec<Element>,
    /// The entering variable's column, times the inverse.
    column: Vec<Element>,
}

impl Simplex {
    /// The nudges are added to the costs, to break ties.
    pub fn new(mut program: LinearProgram, nudges: &[f64]) -> Self {
        let constraints = std::mem::take(&mut program.constraints);
        let variables = program.costs.len();
        let mut simplex = Self {
            columns: vec![Vec::new(); variables],
            idle_counts: Vec::new(),
            pins: vec![None; variables],
            domains: program.domains.clone(),
            roles: vec![Role::AtLow; variables],
            values: vec![0.0; variables],
            reduced_costs: program.costs.iter().zip(nudges).map(|(&cost, nudge)| f64::from(cost) + nudge).collect(),
            basics: Vec::new(),
            suspects: FixedBitSet::new(),
            factors: Factors::default(),
            cost: 0.0,
            needs_factoring: true,
            needs_values: true,
            scratch: Scratch::default(),
            program,
        };
        simplex.add(constraints);
        simplex
    }

    pub fn program(&self) -> &LinearProgram {
        &self.program
    }

    /// The nudged cost of the basis. No solution costs less, rounding aside.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// One for each constraint.
    pub fn multipliers(&self) -> Vec<f64> {
        self.reduced_costs[self.columns.len()..].iter().map(|reduced_cost| -reduced_cost).collect()
    }

    /// One for each variable of the program.
    pub fn values(&self) -> &[f64] {
        &self.values[..self.columns.len()]
    }

    /// One for each quantity of the program.
    pub fn pins(&self) -> &[Option<End>] {
        &self.pins
    }

    /// Holds a quantity at one end of its domain, or lets it go.
    pub fn pin(&mut self, quantity: usize, end: Option<End>) {
        self.pins[quantity] = end;
        let domain = self.program.domain(quantity).pinned(end);
        self.domains[quantity] = if quantity < self.columns.len() { domain } else { domain.negated() };
        match self.roles[quantity] {
            Role::Basic { place } => self.suspects.insert(place as usize),
            _ => self.rest(quantity),
        }
    }

    /// Pins each quantity that it would cost `least_cost` or more to move by 1.
    pub fn pin_costly(&mut self, least_cost: f64) {
        for quantity in 0..self.roles.len() {
            let reduced_cost = self.reduced_costs[quantity];
            let constraint = self.program.constraint_of(quantity);
            if reduced_cost.abs() >= least_cost
                && self.roles[quantity] != Role::Fixed
                && constraint.is_none_or(Constraint::has_small_coefficients)
            {
                // A slack is minus its sum, so their ends are swapped.
                let is_low = (reduced_cost > 0.0) == constraint.is_none();
                self.pin(quantity, Some(if is_low { End::Low } else { End::High }));
            }
        }
    }

    pub fn unpin_all(&mut self) {
        for quantity in 0..self.pins.len() {
            if self.pins[quantity].is_some() {
                self.pin(quantity, None);
            }
        }
    }

    /// Each new slack joins the basis, which leaves it dual feasible.
    pub fn add(&mut self, constraints: Vec<Constraint>) {
        for constraint in constraints {
            let row = self.program.constraints.len() as u32;
            for &(variable, coefficient) in &constraint.terms {
                self.columns[variable as usize].push((row, coefficient.into()));
            }
            if !self.needs_factoring {
                let in_basis = |&(variable, coefficient): &(u32, i32)| match self.roles[variable as usize] {
                    Role::Basic { place } => Some((place, coefficient.into())),
                    _ => None,
                };
                self.factors.add_row(constraint.terms.iter().filter_map(in_basis));
            }
            self.basics.push(Basic { variable: self.roles.len() as u32, weight: 1.0 });
            self.suspects.grow_and_insert(row as usize);
            self.pins.push(None);
            self.domains.push(constraint.domain.negated());
            self.roles.push(Role::Basic { place: row });
            self.values.push(-constraint.sum_at(&self.values));
            self.reduced_costs.push(0.0);
            self.idle_counts.push(Some(0));
            self.program.constraints.push(constraint);
        }
    }

    /// Adds a constraint that stays, however long it is slack, until [`Self::allow_dropping`].
    pub fn add_lasting(&mut self, constraint: Constraint) {
        let row = self.idle_counts.len();
        self.add(vec![constraint]);
        self.idle_counts[row] = None;
    }

    pub fn allow_dropping(&mut self) {
        for count in &mut self.idle_counts {
            count.get_or_insert(0);
        }
    }

    /// The multiple of each constraint in the sum that gives a basic variable its value.
    pub fn inverse_row(&mut self, variable: usize) -> Vec<Element> {
        let mut row = Vec::new();
        if let Role::Basic { place } = self.roles[variable] {
            self.factors.inverse_row(place, &mut self.scratch.by_place, &mut row);
        }
        row
    }

    /// The variables that it would cost something to move, and those of the cuts that hold the cost up.
    pub fn rigid_variables(&self) -> FixedBitSet {
        let (of_variables, of_slacks) = self.reduced_costs.split_at(self.columns.len());
        let mut rigid = FixedBitSet::with_capacity(of_variables.len());
        for (variable, reduced_cost) in of_variables.iter().enumerate() {
            rigid.set(variable, reduced_cost.abs() > REAL_COST);
        }
        for (constraint, reduced_cost) in self.program.constraints.iter().zip(of_slacks) {
            if !constraint.is_equation() && reduced_cost.abs() > REAL_COST {
                rigid.extend(constraint.terms.iter().map(|&(variable, _)| variable as usize));
            }
        }
        rigid
    }

    /// Counts a round, and drops the cuts that have long been slack.
    pub fn drop_idle(&mut self) {
        let first_slack = self.columns.len();
        let mut is_kept = vec![true; self.roles.len()];
        let mut dropped = 0;
        for (row, count) in self.idle_counts.iter_mut().enumerate() {
            let slack = first_slack + row;
            if let Some(count) = count {
                // An equation stays, and so does a cut that is pinned.
                let Domain { low, high } = self.domains[slack];
                let is_idle = low < high && matches!(self.roles[slack], Role::Basic { .. });
                *count = if is_idle { *count + 1 } else { 0 };
                is_kept[slack] = *count < MAX_IDLE_ROUNDS;
                dropped += usize::from(!is_kept[slack]);
            }
        }
        if dropped < MIN_DROPPED {
            return;
        }
        let mut new_numbers = Vec::with_capacity(is_kept.len());
        let mut kept = 0;
        for &is_kept in &is_kept {
            new_numbers.push(kept);
            kept += u32::from(is_kept);
        }
        self.basics.retain(|basic| is_kept[basic.variable as usize]);
        for basic in &mut self.basics {
            basic.variable = new_numbers[basic.variable as usize];
        }
        for column in &mut self.columns {
            column.retain(|&(row, _)| is_kept[first_slack + row as usize]);
            for (row, _) in column {
                *row = new_numbers[first_slack + *row as usize] - first_slack as u32;
            }
        }
        keep(&mut self.pins, &is_kept);
        keep(&mut self.domains, &is_kept);
        keep(&mut self.roles, &is_kept);
        keep(&mut self.values, &is_kept);
        keep(&mut self.reduced_costs, &is_kept);
        keep(&mut self.program.constraints, &is_kept[first_slack..]);
        keep(&mut self.idle_counts, &is_kept[first_slack..]);
        self.needs_factoring = true;
    }

    /// Pivots until the basis is optimal or its cost passes `cutoff`.
    pub fn solve(&mut self, cutoff: f64, meter: &mut WorkMeter) -> Result<SimplexEnd, Stopped> {
        loop {
            if self.needs_factoring || self.factors.update_size() > UPDATES_PER_ROW * self.basics.len() {
                self.factor(meter)?;
            }
            if self.needs_values {
                self.compute_values(meter)?;
            }
            if self.cost > cutoff {
                return Ok(SimplexEnd::CutOff);
            }
            let Some(place) = self.choose_leaving() else { return Ok(SimplexEnd::Optimal) };
            let excess = self.excess(self.basics[place as usize].variable as usize);
            self.compute_pivot_row(place);
            let Scratch { inverse_row, pivot_row, column, .. } = &self.scratch;
            meter
                .spend(self.basics.len() / 8 + self.factors.update_size() / 8 + 8 * (pivot_row.len() + column.len()))?;
            let Some((entering, pivot)) = self.choose_entering(pivot_row, excess.signum()) else {
                // No variable can bring this one back into its domain.
                let mut multipliers = vec![0.0; self.basics.len()];
                for &(row, multiple) in inverse_row {
                    multipliers[row as usize] = multiple * excess.signum();
                }
                return Ok(SimplexEnd::Infeasible(multipliers));
            };
            self.exchange(place, excess, entering as usize, pivot);
        }
    }

    /// How far a variable is above its domain, or below it if negative.
    #[inline]
    fn excess(&self, variable: usize) -> f64 {
        let (value, Domain { low, high }) = (self.values[variable], self.domains[variable]);
        (value - f64::from(high)).max(0.0) + (value - f64::from(low)).min(0.0)
    }

    /// Puts a variable outside the basis at the cheaper end of its domain.
    #[inline]
    fn rest(&mut self, variable: usize) {
        let Domain { low, high } = self.domains[variable];
        let reduced_cost = self.reduced_costs[variable];
        // A tie is broken in favour of the end where it already is.
        let tolerance = if self.values[variable] == f64::from(high) { 10.0 } else { -10.0 } * COST_TOLERANCE;
        let (role, value) = match self.roles[variable] {
            Role::Basic { .. } => return,
            _ if low == high => (Role::Fixed, low),
            _ if reduced_cost < tolerance => (Role::AtHigh, high),
            _ => (Role::AtLow, low),
        };
        self.needs_values |= self.values[variable] != f64::from(value);
        self.roles[variable] = role;
        self.values[variable] = value.into();
    }

    /// Calls `take` with each element of a variable's column.
    #[inline]
    fn for_column(&self, variable: usize, mut take: impl FnMut(Element)) {
        match variable.checked_sub(self.columns.len()) {
            Some(row) => take((row as u32, 1.0)),
            None => self.columns[variable].iter().copied().for_each(take),
        }
    }

    /// If rounding has made the basis singular, the turn ends, and the next one starts again with other nudges.
    fn factor(&mut self, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let mut rows = vec![SparseRow::new(); self.basics.len()];
        for (place, basic) in (0..).zip(&self.basics) {
            self.for_column(basic.variable as usize, |(row, value)| rows[row as usize].push((place, value)));
        }
        meter.spend(20 * rows.iter().map(SparseRow::len).sum::<usize>())?;
        let places = self.factors.factor(rows).ok_or(Stopped)?;
        for (basic, place) in self.basics.clone().into_iter().zip(places) {
            self.basics[place as usize] = basic;
            self.roles[basic.variable as usize] = Role::Basic { place };
        }
        self.needs_factoring = false;
        self.needs_values = true;
        Ok(())
    }

    /// Works out the cost and the values of the basic variables from the others.
    fn compute_values(&mut self, meter: &mut WorkMeter) -> Result<(), Stopped> {
        meter.spend(4 * self.roles.len())?;
        let mut sums = vec![0.0; self.basics.len()];
        for basic in &self.basics {
            self.values[basic.variable as usize] = 0.0;
        }
        self.cost = 0.0;
        for variable in 0..self.roles.len() {
            self.rest(variable);
            let value = self.values[variable];
            if value != 0.0 {
                self.for_column(variable, |(row, coefficient)| sums[row as usize] -= value * coefficient);
                self.cost += self.reduced_costs[variable] * value;
            }
        }
        self.factors.solve((0..).zip(sums).filter(|&(_, sum)| sum != 0.0), &mut self.scratch.by_place);
        self.scratch
            .by_place
            .drain(|(place, value)| self.values[self.basics[place as usize].variable as usize] = value);
        self.suspects.clear();
        for place in 0..self.basics.len() {
            self.suspects.set(place, self.excess(self.basics[place].variable as usize).abs() > VALUE_TOLERANCE);
        }
        self.needs_values = false;
        Ok(())
    }

    /// The place of the basic variable that is furthest outside its domain, for its weight.
    fn choose_leaving(&self) -> Option<u32> {
        let mut best = None;
        let mut best_score = 0.0;
        for place in self.suspects.ones() {
            let Basic { variable, weight } = self.basics[place];
            let outside = self.excess(variable as usize).abs();
            if outside > VALUE_TOLERANCE && outside * outside > best_score * weight {
                best_score = outside * outside / weight;
                best = Some(place as u32);
            }
        }
        best
    }

    /// Works out one row of the inverse, and how each variable outside the basis affects the one at that place.
    fn compute_pivot_row(&mut self, place: u32) {
        let Scratch { by_place, by_variable, inverse_row, pivot_row, .. } = &mut self.scratch;
        self.factors.inverse_row(place, by_place, inverse_row);
        by_variable.reset(self.roles.len());
        for &(row, multiple) in &*inverse_row {
            by_variable.set(self.columns.len() as u32 + row, multiple);
            for &(variable, coefficient) in &self.program.constraints[row as usize].terms {
                by_variable.add(variable, multiple * f64::from(coefficient));
            }
        }
        pivot_row.clear();
        by_variable.drain(|element| {
            if !matches!(self.roles[element.0 as usize], Role::Basic { .. }) {
                pivot_row.push(element);
            }
        });
    }

    /// Harris's ratio test: of the variables whose reduced cost reaches zero about first, take the largest pivot.
    fn choose_entering(&self, pivot_row: &[Element], sign: f64) -> Option<Element> {
        // For a variable that can move the right way: what that costs, and how fast it helps.
        let cost_and_rate = |&(variable, pivot): &Element| {
            let way = match self.roles[variable as usize] {
                Role::AtLow => 1.0,
                Role::AtHigh => -1.0,
                Role::Basic { .. } | Role::Fixed => 0.0,
            };
            (way * self.reduced_costs[variable as usize], way * sign * pivot)
        };
        let mut longest_step = f64::INFINITY;
        for (cost, rate) in pivot_row.iter().map(cost_and_rate) {
            if rate > MIN_PIVOT && cost + COST_TOLERANCE < longest_step * rate {
                longest_step = (cost + COST_TOLERANCE) / rate;
            }
        }
        let mut best = None;
        let mut best_rate = MIN_PIVOT;
        for element in pivot_row {
            let (cost, rate) = cost_and_rate(element);
            if rate > best_rate && cost <= longest_step * rate {
                best_rate = rate;
                best = Some(*element);
            }
        }
        best
    }

    /// Puts `entering` into the basis at `place`, and rests the variable that was there at the end it had passed.
    fn exchange(&mut self, place: u32, excess: f64, entering: usize, pivot: f64) {
        let mut scratch = std::mem::take(&mut self.scratch);
        let Scratch { by_place, inverse_row, pivot_row, column, .. } = &mut scratch;
        let leaving = self.basics[place as usize].variable as usize;

        let cost_step = self.reduced_costs[entering] / pivot;
        for &(variable, rate) in &*pivot_row {
            self.reduced_costs[variable as usize] -= cost_step * rate;
        }
        self.reduced_costs[leaving] = -cost_step;
        self.reduced_costs[entering] = 0.0;
        self.cost += cost_step * excess;

        column.clear();
        self.for_column(entering, |element| column.push(element));
        self.factors.solve(column.drain(..), by_place);
        by_place.drain(|element| column.push(element));
        self.factors.solve(inverse_row.iter().copied(), by_place);

        let weight: f64 = inverse_row.iter().map(|(_, value)| value * value).sum();
        let step = excess / pivot;
        self.basics[place as usize].variable = entering as u32;
        for &(other, value) in column.iter().filter(|&&(other, _)| other != place) {
            let basic = &mut self.basics[other as usize];
            let ratio = value / pivot;
            basic.weight = (basic.weight + ratio * (ratio * weight - 2.0 * by_place.get(other))).max(MIN_WEIGHT);
            let variable = basic.variable as usize;
            self.values[variable] -= step * value;
            self.suspects.set(other as usize, self.excess(variable).abs() > VALUE_TOLERANCE);
        }
        self.basics[place as usize].weight = (weight / (pivot * pivot)).max(MIN_WEIGHT);
        self.values[entering] += step;
        self.roles[entering] = Role::Basic { place };

        let Domain { low, high } = self.domains[leaving];
        (self.roles[leaving], self.values[leaving]) = match excess > 0.0 {
            _ if low == high => (Role::Fixed, low.into()),
            true => (Role::AtHigh, high.into()),
            false => (Role::AtLow, low.into()),
        };
        self.factors.replace_column(place, pivot, column);
        self.scratch = scratch;
    }
}

fn keep<T>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut flags = is_kept.iter();
    items.retain(|_| flags.next() == Some(&true));
}
