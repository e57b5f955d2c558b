//! The search for the longest path, as a series of dives.
//!
//! A dive starts at the root, where nothing is pinned and the linear program bounds every path. It assumes that each
//! quantity which is costly to move stays where it is. Then it pins fractional variables by decisions, until a solution
//! can be rounded to a path. Each dead end teaches a nogood: a constraint that the pins to blame do not all hold.
//!
//! A nogood that blames only assumptions is a core, as in core-guided MaxSAT. It shows that one small part of the grid
//! must lose more than the bound says, so it lowers the bound of the next dive. A large grid has dozens of such parts.
//! With cores their costs add up, where plain branching would have to try every combination of them.

use fastrand::Rng;

use super::cuts::{self, Eagerness};
use super::model::PathModel;
use super::program::{Constraint, End, Proof, is_fraction};
use super::simplex::{Simplex, SimplexEnd};
use super::{rounding, zero_half};
use crate::budget::{Stopped, WorkMeter};
use crate::solve::engines::Task;
use crate::solve::engines::edge_set::EdgeSet;

/// The nudges to the costs add up to no more than this, so a nudged cost this far past a limit proves it.
const ALL_NUDGES: f64 = 0.02;
/// A round of cuts that raises the cost by less than this has stalled.
const MIN_GAIN: f64 = 0.02;
/// How many rounds of cuts in a row may stall at the root. They often pay off late.
const ROOT_PATIENCE: u32 = 5;
/// The same below the root, where branching is cheaper.
const PATIENCE: u32 = 2;
/// A quantity is assumed to stay if moving it costs this much. A core of cheaper ones would hardly change the bound.
const MIN_ASSUMED_COST: f64 = 0.2;
/// After this many dead ends without a core, a dive drops the assumptions that are in its way, so that it ends.
const MAX_DEAD_ENDS_PER_CORE: u32 = 8;
/// A dive starts again once it has been too short this often. That undoes early decisions that did not matter.
const MAX_TIMES_TOO_SHORT: f64 = 6.0;
/// It also starts again after branching this often without a core, because it is then only chasing fractions around.
const MAX_BRANCHINGS: f64 = 50.0;
/// Both limits grow this many times after a dive that gained nothing, which lets a long proof finish.
const RESTART_GROWTH: f64 = 1.2;
/// The most decisions at one node, and how many steps apart they must lie.
const MAX_DECISIONS_AT_ONCE: usize = 6;
const DECISION_DISTANCE: u32 = 12;
/// Leaving a cell out settles a fraction at once, where taking it in may only move the fraction to another cell. But
/// while the bound has the wrong parity, a real obstacle is left, and leaving cells out can use up the losses that it
/// needs. Neither way suits every grid, so dives use these chances of leaving a cell out in turn.
const LEAVE_OUT_CHANCES: [f64; 2] = [1.0, 0.3];
/// What is left of a variable's doubt after each solution.
const DOUBT_DECAY: f64 = 0.9;
/// What is left of a variable's blame after each dead end.
const BLAME_DECAY: f64 = 0.9;
/// Before it branches, it tries to round a solution that is undecided about no more cells than this.
const MAX_ROUNDED_CELLS: usize = 4;
/// It also tries once in this many branchings, because a dive may start again before it gets that far.
const ROUNDING_INTERVAL: u32 = 8;
/// Rounding is random and far cheaper than a decision, so it gets a second try.
const ROUNDINGS: usize = 2;
/// How many of the most doubtful variables each round tries for a zero-half cut.
const ZERO_HALF_TRIES: usize = 4;
/// How many steps apart those variables must lie. Neighbours mostly give the same cut.
const ZERO_HALF_DISTANCE: u32 = 3;

/// What working on the linear program under the present pins came to.
enum NodeEnd {
    FoundPath,
    /// No solution keeps to all of these pins.
    Infeasible(Vec<(usize, End)>),
    /// No solution that keeps to all of these pins reaches the target.
    TooShort(Vec<(usize, End)>),
    /// The variables to pin next.
    Undecided(Vec<(usize, End)>),
}

/// What is forgotten at a restart.
#[derive(Default)]
struct Dive {
    is_below_root: bool,
    /// The variables that were pinned by branching, oldest first. Every other pin is an assumption.
    decisions: Vec<usize>,
    /// Whether it has found a core or a path, after which a new dive can do better.
    has_gained: bool,
    decided_since_dead_end: usize,
    dead_ends_since_core: u32,
    branchings_since_core: u32,
    times_too_short: u32,
}

pub struct Tree {
    simplex: Simplex,
    /// The constraints hold only for paths of this many steps or more, so it never goes down.
    target: u32,
    dive: Dive,
    /// For each variable, how far from whole it has been lately. Doubt that lasts marks a real obstacle.
    doubt: Vec<f64>,
    /// For each variable, its share in the recent dead ends.
    blame: Vec<f64>,
    /// What the limits on a dive are multiplied by.
    dive_scale: f64,
    restarts: usize,
    random: Rng,
}

impl Tree {
    /// Most costs are equal. They are nudged in favour of the longest route so far, so that a solution stays whole
    /// wherever that route cannot be improved.
    pub fn new(model: PathModel, task: &Task, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let mut random = Rng::with_seed(task.round.into());
        let program = model.program();
        let variables = program.costs.len();
        let longest = EdgeSet::new(task.grid, task.longest_route(), meter)?;
        let nudge = |variable: usize| {
            let size = ALL_NUDGES / variables as f64 * (1.0 - random.f64() / 2.0);
            let is_taken = model.graph.corridors.get(variable).is_some_and(|corridor| corridor.is_in(&longest));
            if is_taken { -size } else { size }
        };
        let nudges: Vec<f64> = (0..variables).map(nudge).collect();
        Ok(Self {
            simplex: Simplex::new(program, &nudges),
            target: 0,
            dive: Dive::default(),
            doubt: vec![0.0; variables],
            blame: vec![0.0; variables],
            dive_scale: 1.0,
            restarts: 0,
            random,
        })
    }

    /// Settles the wanted lengths above the longest found. It can be stopped anywhere, and called again.
    pub fn search(&mut self, model: PathModel, task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
        while let Some(target) = task.wanted_above().min() {
            self.target = self.target.max(target);
            match self.visit(model, task, meter)? {
                NodeEnd::FoundPath => self.dive.has_gained = true,
                NodeEnd::Undecided(_)
                    if f64::from(self.dive.branchings_since_core) > MAX_BRANCHINGS * self.dive_scale =>
                {
                    self.restart()
                }
                NodeEnd::Undecided(decisions) => self.decide(decisions),
                NodeEnd::Infeasible(pins) | NodeEnd::TooShort(pins) if pins.is_empty() => {
                    task.known.refute(self.target, u32::MAX);
                }
                NodeEnd::Infeasible(pins) => self.learn(&pins),
                NodeEnd::TooShort(_) if self.dive.has_gained => self.restart(),
                NodeEnd::TooShort(pins) => {
                    self.learn(&pins);
                    self.dive.times_too_short += 1;
                    if f64::from(self.dive.times_too_short) >= MAX_TIMES_TOO_SHORT * self.dive_scale {
                        self.restart();
                    }
                }
            }
        }
        Ok(())
    }

    fn decide(&mut self, decisions: Vec<(usize, End)>) {
        if !self.dive.is_below_root {
            self.dive.is_below_root = true;
            self.simplex.pin_costly(MIN_ASSUMED_COST);
        }
        self.dive.decided_since_dead_end += decisions.len();
        self.dive.branchings_since_core += 1;
        for (variable, end) in decisions {
            self.simplex.pin(variable, Some(end));
            self.dive.decisions.push(variable);
        }
    }

    fn restart(&mut self) {
        if self.dive.has_gained {
            self.simplex.allow_dropping();
            self.dive_scale = 1.0;
        } else {
            self.dive_scale *= RESTART_GROWTH;
        }
        self.simplex.unpin_all();
        self.dive = Dive::default();
        self.restarts += 1;
    }

    /// Solves the linear program and adds cuts, for as long as that helps.
    fn visit(&mut self, model: PathModel, task: &mut Task, meter: &mut WorkMeter) -> Result<NodeEnd, Stopped> {
        let limit = model.cost_of(self.target);
        let patience = if self.dive.is_below_root { PATIENCE } else { ROOT_PATIENCE };
        let mut best_cost = f64::MIN;
        let mut stalls = 0;
        loop {
            match self.simplex.solve(limit as f64 + ALL_NUDGES, meter)? {
                SimplexEnd::Optimal => {}
                SimplexEnd::CutOff => {
                    let costs = &self.simplex.program().costs;
                    return self.blamed_pins(costs, &self.simplex.multipliers(), limit).map(NodeEnd::TooShort);
                }
                SimplexEnd::Infeasible(multipliers) => {
                    return self.blamed_pins(&[], &multipliers, 0).map(NodeEnd::Infeasible);
                }
            }
            stalls += 1;
            if self.simplex.cost() > best_cost + MIN_GAIN {
                best_cost = self.simplex.cost();
                stalls = 0;
                if !self.dive.is_below_root {
                    self.refute_above_bound(model, task);
                }
            }
            let values = self.simplex.values().to_vec();
            let mut fractions = self.rank_fractions(&values);
            let cell_fractions = fractions.iter().filter(|&&variable| model.is_about_cells(variable)).count();
            let are_cells_settled = cell_fractions == 0;
            let is_due = (self.dive.branchings_since_core + 1).is_multiple_of(ROUNDING_INTERVAL);
            let is_worth_rounding =
                are_cells_settled || stalls >= patience && (is_due || cell_fractions <= MAX_ROUNDED_CELLS);
            if is_worth_rounding && self.try_rounding(model, &values, task, meter)? {
                return Ok(NodeEnd::FoundPath);
            }
            if !are_cells_settled {
                // Which cells to take matters most. How to join them can mostly be left to rounding.
                fractions.retain(|&variable| model.is_about_cells(variable));
            }
            if stalls < patience || fractions.is_empty() {
                let cell_fractions = if are_cells_settled { &[] } else { &fractions[..] };
                let cuts = self.find_cuts(model, &values, cell_fractions, meter)?;
                if !cuts.is_empty() {
                    self.simplex.drop_idle();
                    self.simplex.add(cuts);
                    continue;
                }
            }
            return self.choose_decisions(model, &values, &fractions).map(NodeEnd::Undecided);
        }
    }

    /// Far apart, decisions rarely affect each other, so several are made at once while no dead end comes. With no
    /// fraction to decide on, rounding errors must have hidden a path, and the turn ends.
    fn choose_decisions(
        &mut self,
        model: PathModel,
        values: &[f64],
        fractions: &[usize],
    ) -> Result<Vec<(usize, End)>, Stopped> {
        let count = (1 + self.dive.decided_since_dead_end).min(MAX_DECISIONS_AT_ONCE);
        let half_steps_to_spare = (model.cost_of(self.target) as f64 - self.simplex.cost()) / 2.0;
        let is_bound_a_length = (half_steps_to_spare - half_steps_to_spare.round()).abs() < ALL_NUDGES;
        let decide = |variable: usize| {
            let leaves_out = is_bound_a_length || self.random.f64() < LEAVE_OUT_CHANCES[self.restarts % 2];
            (variable, model.first_guess(variable, values[variable], leaves_out))
        };
        let decisions: Vec<_> = far_apart(model, fractions, DECISION_DISTANCE, count).into_iter().map(decide).collect();
        if decisions.is_empty() { Err(Stopped) } else { Ok(decisions) }
    }

    fn find_cuts(
        &mut self,
        model: PathModel,
        values: &[f64],
        cell_fractions: &[usize],
        meter: &mut WorkMeter,
    ) -> Result<Vec<Constraint>, Stopped> {
        let rigid = self.simplex.rigid_variables();
        let eagerness = if cell_fractions.is_empty() { Eagerness::Every } else { Eagerness::Unspliceable(&rigid) };
        let mut cuts = cuts::violated(model, self.simplex.program(), values, eagerness, meter)?;
        let tried = far_apart(model, cell_fractions, ZERO_HALF_DISTANCE, ZERO_HALF_TRIES);
        cuts.extend(zero_half::violated(&mut self.simplex, &tried, values, meter)?);
        Ok(cuts)
    }

    /// Refutes the lengths that the multipliers rule out. Nothing may be pinned.
    fn refute_above_bound(&self, model: PathModel, task: &mut Task) {
        let program = self.simplex.program();
        let proof = Proof::new(program, self.simplex.pins(), &program.costs, &self.simplex.multipliers());
        let wanted = task.wanted().within(self.target, u32::MAX);
        if let Some(steps) = wanted.iter().find(|&steps| proof.is_above(model.cost_of(steps))) {
            task.known.refute(steps, u32::MAX);
        }
    }

    /// Updates the doubts, and gives the variables that are not whole, the most troublesome first.
    fn rank_fractions(&mut self, values: &[f64]) -> Vec<usize> {
        for (doubt, value) in self.doubt.iter_mut().zip(values) {
            *doubt = DOUBT_DECAY * *doubt + (1.0 - DOUBT_DECAY) * 2.0 * value.min(1.0 - value);
        }
        let trouble = |variable: usize| self.doubt[variable] + self.blame[variable];
        let mut fractions: Vec<usize> = (0..values.len()).filter(|&variable| is_fraction(values[variable])).collect();
        fractions.sort_by(|&one, &other| trouble(other).total_cmp(&trouble(one)));
        fractions
    }

    /// Keeps any route that is the longest so far, and says whether one reached the target.
    fn try_rounding(
        &mut self,
        model: PathModel,
        values: &[f64],
        task: &mut Task,
        meter: &mut WorkMeter,
    ) -> Result<bool, Stopped> {
        for _ in 0..ROUNDINGS {
            let Some(route) = rounding::route(model.graph, values, &mut self.random, meter)? else { continue };
            let steps = route.len() as u32;
            if steps > task.known.longest_found() {
                task.add(route, meter)?;
            }
            if steps >= self.target {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The pins that it takes to prove a cost above `limit`. If rounding errors spoil the proof, the turn ends.
    fn blamed_pins(&self, costs: &[i32], multipliers: &[f64], limit: i64) -> Result<Vec<(usize, End)>, Stopped> {
        let proof = Proof::new(self.simplex.program(), self.simplex.pins(), costs, multipliers);
        proof.needed_pins(limit, self.dive.decisions.iter().rev().copied()).ok_or(Stopped)
    }

    /// Adds the nogood, and takes back its newest decision, which the nogood then forces the other way. For a core, it
    /// takes back the assumptions.
    fn learn(&mut self, pins: &[(usize, End)]) {
        self.simplex.add_lasting(self.simplex.program().not_all_at(pins.iter().copied()));
        let dive = &mut self.dive;
        let (decisions, assumptions): (Vec<usize>, Vec<usize>) =
            pins.iter().map(|&(quantity, _)| quantity).partition(|quantity| dive.decisions.contains(quantity));
        for blame in &mut self.blame {
            *blame *= BLAME_DECAY;
        }
        for &variable in &decisions {
            self.blame[variable] += 1.0 / decisions.len() as f64;
        }
        if let Some(newest) = dive.decisions.iter().rposition(|variable| decisions.contains(variable)) {
            self.simplex.pin(dive.decisions.remove(newest), None);
        }
        if decisions.is_empty() {
            dive.has_gained = true;
            dive.branchings_since_core = 0;
        }
        dive.decided_since_dead_end = 0;
        dive.dead_ends_since_core += 1;
        if decisions.is_empty() || dive.has_gained && dive.dead_ends_since_core > MAX_DEAD_ENDS_PER_CORE {
            dive.dead_ends_since_core = 0;
            for quantity in assumptions {
                self.simplex.pin(quantity, None);
            }
        }
    }
}

/// Up to `count` of the variables, in order, each at least `distance` steps from those before it.
fn far_apart(model: PathModel, variables: &[usize], distance: u32, count: usize) -> Vec<usize> {
    let mut chosen: Vec<usize> = Vec::new();
    for &variable in variables {
        let is_far = |&other: &usize| model.place(variable).manhattan(model.place(other)) >= distance;
        if chosen.len() < count && chosen.iter().all(is_far) {
            chosen.push(variable);
        }
    }
    chosen
}
