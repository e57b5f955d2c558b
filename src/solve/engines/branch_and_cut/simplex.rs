//! The dual simplex method, with steepest-edge pricing. It only suggests: its multipliers prove nothing until
//! a [`Proof`](super::program::Proof) has added them up in whole numbers.
//!
//! Each constraint gets a slack variable, which is minus its sum. Slacks are numbered after the program's variables.
//! Every variable has two finite ends, so any basis is dual feasible once the others rest at the right end.

use fixedbitset::FixedBitSet;

use super::factors::{Element, Factors, SparseRow, ZERO};
use super::program::{Constraint, Domain, LinearProgram};
use crate::budget::{Stopped, WorkMeter};

/// How far outside its domain a value may lie.
const VALUE_TOLERANCE: f64 = 1e-6;
/// How far a reduced cost may have the wrong sign. It is far below the nudges that break ties between costs.
const COST_TOLERANCE: f64 = 1e-9;
/// A smaller pivot may be rounding error.
const MIN_PIVOT: f64 = 1e-6;
/// The floor under a steepest-edge weight, which rounding could otherwise take below zero.
const MIN_WEIGHT: f64 = 1e-4;
/// The basis is factored afresh once its updates hold so many numbers for each row. By then that saves time.
const UPDATES_PER_ROW: usize = 10;
/// A cut is dropped once it has been slack in so many rounds in a row. Sooner, and the same cuts keep coming back.
const MAX_IDLE_ROUNDS: u32 = 30;
/// Dropping cuts means factoring afresh, so it waits until there are so many.
const MIN_DROPPED: usize = 30;
/// A reduced cost above this comes from the true costs, and not from their nudges.
const REAL_COST: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SimplexEnd {
    Optimal,
    /// The cost has passed the cutoff, or there is no solution at all.
    CutOff,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Basic,
    AtLow,
    AtHigh,
    /// Its domain is one value.
    Fixed,
}

/// A variable of the basis.
#[derive(Clone, Copy)]
struct Basic {
    variable: u32,
    value: f64,
    domain: Domain,
    /// The squared length of its row of the inverse.
    weight: f64,
}

impl Basic {
    /// How far it is above its domain, or below it if negative.
    fn excess(&self) -> f64 {
        (self.value - f64::from(self.domain.high)).max(0.0) + (self.value - f64::from(self.domain.low)).min(0.0)
    }
}

/// All that pivots change.
#[derive(Default)]
struct Basis {
    basics: Vec<Basic>,
    factors: Factors,
    roles: Vec<Role>,
    reduced_costs: Vec<f64>,
    cost: f64,
}

pub struct Simplex {
    program: LinearProgram,

    /// The program's constraints, by variable.
    columns: Vec<Vec<Element>>,
    basis: Basis,
    /// Whether constraints have been dropped since the basis was factored.
    needs_factoring: bool,
    /// For each constraint, how many calls of [`Self::drop_idle`] in a row found it slack.
    idle_counts: Vec<u32>,
}

impl Simplex {
    /// The nudges are added to the costs, to break ties.
    pub fn new(mut program: LinearProgram, nudges: &[f64]) -> Self {
        let constraints = std::mem::take(&mut program.constraints);
        let costs: Vec<f64> = program.costs.iter().zip(nudges).map(|(&cost, nudge)| f64::from(cost) + nudge).collect();
        let variables = costs.len();
        let basis = Basis { roles: vec![Role::AtLow; variables], reduced_costs: costs, ..Basis::default() };
        let columns = vec![Vec::new(); variables];
        let mut simplex = Self { program, columns, basis, needs_factoring: false, idle_counts: Vec::new() };
        simplex.add(constraints);
        simplex
    }

    pub fn program(&self) -> &LinearProgram {
        &self.program
    }

    /// The nudged cost of the basis. No solution costs less, rounding aside.
    pub fn cost(&self) -> f64 {
        self.basis.cost
    }

    /// One for each constraint.
    pub fn multipliers(&self) -> Vec<f64> {
        self.basis.reduced_costs[self.columns.len()..].iter().map(|reduced_cost| -reduced_cost).collect()
    }

    /// One for each variable of the program.
    pub fn values(&self) -> Vec<f64> {
        let mut values: Vec<f64> = (0..self.columns.len()).map(|variable| self.resting_value(variable)).collect();
        for basic in &self.basis.basics {
            if let Some(value) = values.get_mut(basic.variable as usize) {
                *value = basic.value;
            }
        }
        values
    }

    pub fn set_domain(&mut self, variable: usize, domain: Domain) {
        self.program.domains[variable] = domain;
    }

    /// Each new slack joins the basis, which leaves it dual feasible.
    pub fn add(&mut self, constraints: Vec<Constraint>) {
        let mut places = vec![None; self.basis.roles.len()];
        for (place, basic) in (0..).zip(&self.basis.basics) {
            places[basic.variable as usize] = Some(place);
        }
        for constraint in constraints {
            let row = self.program.constraints.len() as u32;
            for &(variable, coefficient) in &constraint.terms {
                self.columns[variable as usize].push((row, coefficient.into()));
            }
            let in_basis =
                |&(variable, coefficient): &(u32, i32)| Some((places[variable as usize]?, coefficient.into()));
            self.basis.factors.add_row(row, constraint.terms.iter().filter_map(in_basis));
            let variable = self.basis.roles.len() as u32;
            self.basis.basics.push(Basic { variable, value: 0.0, domain: constraint.domain, weight: 1.0 });
            self.basis.roles.push(Role::Basic);
            self.basis.reduced_costs.push(0.0);
            self.program.constraints.push(constraint);
            self.idle_counts.push(0);
        }
    }

    pub fn lift_nogoods(&mut self) {
        for constraint in self.program.constraints.iter_mut().filter(|constraint| constraint.is_nogood) {
            constraint.lift();
        }
    }

    /// The multiple of each constraint in the sum that gives a basic variable its value.
    pub fn inverse_row(&self, variable: usize) -> Vec<Element> {
        let mut dense: Vec<f64> =
            self.basis.basics.iter().map(|basic| f64::from(basic.variable as usize == variable)).collect();
        self.basis.factors.solve_transposed(&mut dense);
        let mut row = Vec::new();
        drain_into(&mut dense, &mut row);
        row
    }

    /// The variables that it would cost something to move, and those of the cuts that hold the cost up.
    pub fn rigid_variables(&self) -> FixedBitSet {
        let (of_variables, of_slacks) = self.basis.reduced_costs.split_at(self.columns.len());
        let mut rigid = FixedBitSet::with_capacity(of_variables.len());
        rigid.extend((0..of_variables.len()).filter(|&variable| of_variables[variable].abs() > REAL_COST));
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
        let mut is_kept = vec![true; self.basis.roles.len()];
        for (row, count) in self.idle_counts.iter_mut().enumerate() {
            let constraint = &self.program.constraints[row];
            let is_cut = !constraint.is_equation() && !constraint.is_nogood;
            let is_idle = is_cut && self.basis.roles[first_slack + row] == Role::Basic;
            *count = if is_idle { *count + 1 } else { 0 };
            is_kept[first_slack + row] = *count < MAX_IDLE_ROUNDS;
        }
        if is_kept.iter().filter(|&&is_kept| !is_kept).count() < MIN_DROPPED {
            return;
        }
        let mut new_numbers = Vec::with_capacity(is_kept.len());
        let mut kept = 0;
        for &is_kept in &is_kept {
            new_numbers.push(kept);
            kept += u32::from(is_kept);
        }
        self.basis.basics.retain(|basic| is_kept[basic.variable as usize]);
        for basic in &mut self.basis.basics {
            basic.variable = new_numbers[basic.variable as usize];
        }
        for column in &mut self.columns {
            column.retain(|&(row, _)| is_kept[first_slack + row as usize]);
            for (row, _) in column {
                *row = new_numbers[first_slack + *row as usize] - first_slack as u32;
            }
        }
        keep(&mut self.basis.roles, &is_kept);
        keep(&mut self.basis.reduced_costs, &is_kept);
        keep(&mut self.program.constraints, &is_kept[first_slack..]);
        keep(&mut self.idle_counts, &is_kept[first_slack..]);
        self.needs_factoring = true;
    }

    /// Pivots until the basis is optimal or its cost passes `cutoff`.
    pub fn solve(&mut self, cutoff: f64, meter: &mut WorkMeter) -> Result<SimplexEnd, Stopped> {
        if self.needs_factoring {
            self.factor(meter)?;
        }
        self.compute_values(meter)?;
        self.iterate(cutoff, meter)
    }

    fn domain(&self, variable: usize) -> Domain {
        match variable.checked_sub(self.columns.len()) {
            None => self.program.domains[variable],
            Some(row) => {
                let Domain { low, high } = self.program.constraints[row].domain;
                Domain { low: -high, high: -low }
            }
        }
    }

    /// The value of a variable outside the basis, and 0 for one in it.
    fn resting_value(&self, variable: usize) -> f64 {
        match self.basis.roles[variable] {
            Role::Basic => 0.0,
            Role::AtLow | Role::Fixed => self.domain(variable).low.into(),
            Role::AtHigh => self.domain(variable).high.into(),
        }
    }

    /// Adds a multiple of a variable's column to `vector`.
    fn add_column(&self, variable: usize, multiple: f64, vector: &mut [f64]) {
        match variable.checked_sub(self.columns.len()) {
            Some(row) => vector[row] += multiple,
            None => {
                for &(row, coefficient) in &self.columns[variable] {
                    vector[row as usize] += multiple * coefficient;
                }
            }
        }
    }

    /// Factors the basis afresh. If rounding has made it singular, the turn ends, and the next has other nudges.
    fn factor(&mut self, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let mut rows = vec![SparseRow::new(); self.basis.basics.len()];
        for (place, basic) in (0..).zip(&self.basis.basics) {
            match (basic.variable as usize).checked_sub(self.columns.len()) {
                Some(row) => rows[row].push((place, 1.0)),
                None => {
                    for &(row, coefficient) in &self.columns[basic.variable as usize] {
                        rows[row as usize].push((place, coefficient));
                    }
                }
            }
        }
        meter.spend(30 * rows.iter().map(SparseRow::len).sum::<usize>())?;
        let (factors, places) = Factors::new(rows).ok_or(Stopped)?;
        for (basic, place) in self.basis.basics.clone().into_iter().zip(places) {
            self.basis.basics[place as usize] = basic;
        }
        self.basis.factors = factors;
        self.needs_factoring = false;
        Ok(())
    }

    /// Rests each variable outside the basis at its cheaper end, and works out the values of the others.
    fn compute_values(&mut self, meter: &mut WorkMeter) -> Result<(), Stopped> {
        meter.spend(3 * self.basis.roles.len())?;
        let mut values = vec![0.0; self.basis.basics.len()];
        self.basis.cost = 0.0;
        for variable in 0..self.basis.roles.len() {
            let domain = self.domain(variable);
            let reduced_cost = self.basis.reduced_costs[variable];
            self.basis.roles[variable] = match self.basis.roles[variable] {
                Role::Basic => continue,
                _ if domain.low == domain.high => Role::Fixed,
                Role::AtHigh if reduced_cost < 10.0 * COST_TOLERANCE => Role::AtHigh,
                _ if reduced_cost < -10.0 * COST_TOLERANCE => Role::AtHigh,
                _ => Role::AtLow,
            };
            let value = self.resting_value(variable);
            if value != 0.0 {
                self.add_column(variable, -value, &mut values);
                self.basis.cost += reduced_cost * value;
            }
        }
        self.basis.factors.solve(&mut values);
        for (place, value) in values.into_iter().enumerate() {
            let basic = self.basis.basics[place];
            self.basis.basics[place] = Basic { value, domain: self.domain(basic.variable as usize), ..basic };
        }
        Ok(())
    }

    fn iterate(&mut self, cutoff: f64, meter: &mut WorkMeter) -> Result<SimplexEnd, Stopped> {
        let rows = self.basis.basics.len();
        let mut work = Scratch::new(rows, self.columns.len());
        loop {
            if self.basis.cost > cutoff {
                return Ok(SimplexEnd::CutOff);
            }
            if self.basis.factors.update_size() > UPDATES_PER_ROW * rows {
                self.factor(meter)?;
                self.compute_values(meter)?;
            }
            let Some(place) = self.choose_leaving() else { return Ok(SimplexEnd::Optimal) };
            let excess = self.basis.basics[place].excess();
            self.compute_pivot_row(place, &mut work);

            meter.spend(3 * rows + self.basis.factors.update_size() / 2 + 16 * work.pivot_row.len())?;
            let Some((entering, pivot)) = self.choose_entering(&work.pivot_row, excess.signum()) else {
                // Nothing can mend this row, so the multipliers can move this way without end.
                self.move_multipliers(place, (cutoff + 1.0 - self.basis.cost) / excess, &work.pivot_row);
                return Ok(SimplexEnd::CutOff);
            };
            self.move_multipliers(place, self.basis.reduced_costs[entering as usize] / pivot, &work.pivot_row);
            self.exchange(place, entering as usize, pivot, &mut work);
        }
    }

    /// The place of the basic variable that is furthest outside its domain, for its weight.
    fn choose_leaving(&self) -> Option<usize> {
        let mut best = None;
        let mut best_score = 0.0;
        for (place, basic) in self.basis.basics.iter().enumerate() {
            let outside = (basic.value - f64::from(basic.domain.high)).max(f64::from(basic.domain.low) - basic.value);
            if outside > VALUE_TOLERANCE && outside * outside > best_score * basic.weight {
                best_score = outside * outside / basic.weight;
                best = Some(place);
            }
        }
        best
    }

    /// Works out one row of the inverse, and how each variable outside the basis bears on the one at that place.
    fn compute_pivot_row(&self, place: usize, work: &mut Scratch) {
        work.dense[place] = 1.0;
        self.basis.factors.solve_transposed(&mut work.dense);
        drain_into(&mut work.dense, &mut work.inverse_row);
        work.pivot_row.clear();
        for &(row, multiple) in &work.inverse_row {
            for &(variable, coefficient) in &self.program.constraints[row as usize].terms {
                work.sums[variable as usize] += multiple * f64::from(coefficient);
            }
        }
        for &(row, multiple) in &work.inverse_row {
            let slack = self.columns.len() as u32 + row;
            if self.basis.roles[slack as usize] != Role::Basic {
                work.pivot_row.push((slack, multiple));
            }
            for &(variable, _) in &self.program.constraints[row as usize].terms {
                let sum = std::mem::take(&mut work.sums[variable as usize]);
                if sum.abs() > ZERO && self.basis.roles[variable as usize] != Role::Basic {
                    work.pivot_row.push((variable, sum));
                }
            }
        }
    }

    /// Harris's ratio test: of the variables whose reduced cost reaches zero about first, that with the largest pivot.
    fn choose_entering(&self, pivot_row: &[Element], sign: f64) -> Option<Element> {
        // For a variable that can move the right way: what that costs, and how fast it helps.
        let cost_and_rate = |&(variable, pivot): &Element| {
            let way = match self.basis.roles[variable as usize] {
                Role::AtLow => 1.0,
                Role::AtHigh => -1.0,
                Role::Basic | Role::Fixed => 0.0,
            };
            (way * self.basis.reduced_costs[variable as usize], way * sign * pivot)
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

    fn move_multipliers(&mut self, place: usize, step: f64, pivot_row: &[Element]) {
        let Basis { basics, reduced_costs, cost, .. } = &mut self.basis;
        for &(variable, pivot) in pivot_row {
            reduced_costs[variable as usize] -= step * pivot;
        }
        reduced_costs[basics[place].variable as usize] = -step;
        *cost += step * basics[place].excess();
    }

    /// Puts `entering` into the basis at `place`, and rests the variable that was there at the end it had passed.
    fn exchange(&mut self, place: usize, entering: usize, pivot: f64, work: &mut Scratch) {
        self.add_column(entering, 1.0, &mut work.dense);
        self.basis.factors.solve(&mut work.dense);
        drain_into(&mut work.dense, &mut work.column);

        let mut weight = 0.0;
        for &(row, value) in &work.inverse_row {
            work.dense[row as usize] = value;
            weight += value * value;
        }
        self.basis.factors.solve(&mut work.dense);

        let leaving = self.basis.basics[place];
        let step = leaving.excess() / pivot;
        for &(other, value) in &work.column {
            let basic = &mut self.basis.basics[other as usize];
            let ratio = value / pivot;
            basic.value -= step * value;
            basic.weight = (basic.weight + ratio * (ratio * weight - 2.0 * work.dense[other as usize])).max(MIN_WEIGHT);
        }
        work.dense.fill(0.0);

        self.basis.basics[place] = Basic {
            variable: entering as u32,
            value: self.resting_value(entering) + step,
            domain: self.domain(entering),
            weight: (weight / (pivot * pivot)).max(MIN_WEIGHT),
        };
        self.basis.roles[entering] = Role::Basic;
        self.basis.reduced_costs[entering] = 0.0;
        self.basis.roles[leaving.variable as usize] = if leaving.domain.low == leaving.domain.high {
            Role::Fixed
        } else if leaving.excess() > 0.0 {
            Role::AtHigh
        } else {
            Role::AtLow
        };
        self.basis.factors.replace_column(place as u32, pivot, &work.column);
    }
}

/// The vectors of one pivot, kept so that a pivot allocates nothing.
struct Scratch {
    /// One number for each constraint, all zero between uses.
    dense: Vec<f64>,
    /// One number for each variable of the program, all zero between uses.
    sums: Vec<f64>,
    inverse_row: Vec<Element>,
    pivot_row: Vec<Element>,
    /// The entering variable's column, times the inverse.
    column: Vec<Element>,
}

impl Scratch {
    fn new(rows: usize, variables: usize) -> Self {
        Self {
            dense: vec![0.0; rows],
            sums: vec![0.0; variables],
            inverse_row: Vec::new(),
            pivot_row: Vec::new(),
            column: Vec::new(),
        }
    }
}

/// Moves the numbers of `dense` to `sparse`, and leaves zeros.
fn drain_into(dense: &mut [f64], sparse: &mut Vec<Element>) {
    sparse.clear();
    for (index, &value) in (0..).zip(&*dense) {
        if value.abs() > ZERO {
            sparse.push((index, value));
        }
    }
    dense.fill(0.0);
}

fn keep<T>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut flags = is_kept.iter();
    items.retain(|_| flags.next() == Some(&true));
}
