//! The search for a path of one length or more. It fixes variables until the linear program rules that out or a
//! solution can be rounded to a path. Each dead end teaches a nogood: a constraint against the decisions to blame.

use fastrand::Rng;

use super::cuts::{self, Eagerness};

use super::model::PathModel;
use super::program::{Constraint, Domain, Proof, is_fraction};
use super::simplex::{Simplex, SimplexEnd};
use super::{rounding, zero_half};
use crate::budget::{Stopped, WorkMeter};
use crate::solve::engines::Task;
use crate::solve::engines::edge_set::EdgeSet;

/// The nudges to the costs add up to no more than this, so a nudged cost this far past a limit proves it.
const ALL_NUDGES: f64 = 0.02;
/// A round of cuts that raises the cost by less than this has stalled.
const MIN_GAIN: f64 = 0.02;
/// Rounds of cuts may stall so many times in a row before the first decision. They often pay off late.
const FIRST_PATIENCE: u32 = 10;
/// The same for all later decisions, where branching is the cheaper way on.
const PATIENCE: u32 = 3;
/// Dead ends before the first restart, which undoes early decisions that turned out to be beside the point.
const FIRST_RESTART: f64 = 6.0;
/// How many times as many the next restart waits for. Growing lets a long proof finish.
const RESTART_GROWTH: f64 = 1.2;
/// What is left of a variable's doubt after each solution.
const DOUBT_DECAY: f64 = 0.9;
/// What is left of a variable's blame after each dead end.
const BLAME_DECAY: f64 = 0.9;
/// Rounding is random and far cheaper than a decision, so it gets a second try.
const ROUNDINGS: usize = 2;
/// How many of the most doubtful variables each round tries for a zero-half cut. More mostly give the same cuts.
const ZERO_HALF_TRIES: usize = 4;

#[derive(Clone, Copy)]
struct Decision {
    variable: usize,
    value: i32,
}

/// What working on the linear program under the present decisions came to.
enum NodeEnd {
    FoundPath,
    DeadEnd,
    Undecided(Decision),
}

pub struct Tree {
    simplex: Simplex,
    /// The nogoods hold only for paths of this many steps or more.
    target: u32,
    decisions: Vec<Decision>,
    /// For each variable, how far from whole it has been of late. Doubt that persists marks a real obstacle.
    doubt: Vec<f64>,
    /// For each variable, its share in the recent dead ends.
    blame: Vec<f64>,
    patience: u32,
    dead_ends: u32,
    restart_after: f64,
    random: Rng,
}

impl Tree {
    /// Most costs are equal. They are nudged in favour of the longest route so far, so that a solution stays whole
    /// wherever that route cannot be bettered.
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
            decisions: Vec::new(),
            doubt: vec![0.0; variables],
            blame: vec![0.0; variables],
            patience: FIRST_PATIENCE,
            dead_ends: 0,
            restart_after: FIRST_RESTART,
            random,
        })
    }

    /// Settles the wanted lengths above the longest found. It can be stopped anywhere, and called again.
    pub fn search(&mut self, model: PathModel, task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
        while let Some(target) = next_target(task) {
            if target != self.target {
                self.aim_at(target);
            }
            match self.visit(model, task, meter)? {
                NodeEnd::FoundPath => {}
                NodeEnd::Undecided(decision) => {
                    self.simplex.set_domain(decision.variable, Domain::only(decision.value));
                    self.decisions.push(decision);
                    self.patience = PATIENCE;
                }
                NodeEnd::DeadEnd => {
                    let blamed = self.blamed_depths(model).ok_or(Stopped)?;
                    if blamed.is_empty() {
                        task.known.refute(target, u32::MAX);
                    } else {
                        self.learn(&blamed);
                    }
                }
            }
        }
        Ok(())
    }

    fn aim_at(&mut self, target: u32) {
        self.undo_from(0);
        self.simplex.lift_nogoods();
        self.target = target;
        self.patience = FIRST_PATIENCE;
        self.dead_ends = 0;
        self.restart_after = FIRST_RESTART;
    }

    fn undo_from(&mut self, depth: usize) {
        for decision in self.decisions.drain(depth..) {
            self.simplex.set_domain(decision.variable, Domain::BINARY);
        }
    }

    /// Solves the linear program and adds cuts, for as long as that helps.
    fn visit(&mut self, model: PathModel, task: &mut Task, meter: &mut WorkMeter) -> Result<NodeEnd, Stopped> {
        let cutoff = model.cost_of(self.target) as f64 + ALL_NUDGES;
        let mut best_cost = f64::MIN;
        let mut stalls = 0;
        loop {
            if self.simplex.solve(cutoff, meter)? == SimplexEnd::CutOff {
                return Ok(NodeEnd::DeadEnd);
            }
            if self.simplex.cost() > best_cost + MIN_GAIN {
                best_cost = self.simplex.cost();
                stalls = 0;
            } else {
                stalls += 1;
            }
            let values = self.simplex.values();
            for (doubt, value) in self.doubt.iter_mut().zip(&values) {
                *doubt = DOUBT_DECAY * *doubt + (1.0 - DOUBT_DECAY) * 2.0 * value.min(1.0 - value);
            }
            let mut fractions = self.fractions(&values);
            let are_cells_settled = !fractions.iter().any(|&variable| model.is_about_cells(variable));
            if are_cells_settled && self.try_rounding(model, &values, task, meter)? {
                return Ok(NodeEnd::FoundPath);
            }
            if !are_cells_settled {
                // Which cells to take matters most. How to join them can mostly be left to rounding.
                fractions.retain(|&variable| model.is_about_cells(variable));
            }
            if stalls < self.patience || fractions.is_empty() {
                let rigid = self.simplex.rigid_variables();
                let eagerness = if are_cells_settled { Eagerness::Every } else { Eagerness::Unspliceable(&rigid) };
                let mut cuts = cuts::violated(model, &values, eagerness, meter)?;
                if !are_cells_settled {
                    let tried = &fractions[..fractions.len().min(ZERO_HALF_TRIES)];
                    cuts.extend(zero_half::violated(&self.simplex, tried, &values, meter)?);
                }
                if !cuts.is_empty() {
                    self.simplex.drop_idle();
                    self.simplex.add(cuts);
                    continue;
                }
            }
            let variable = *fractions.first().ok_or(Stopped)?;
            return Ok(NodeEnd::Undecided(Decision { variable, value: model.first_guess(variable, values[variable]) }));
        }
    }

    /// The variables that are not whole, the most troublesome first.
    fn fractions(&self, values: &[f64]) -> Vec<usize> {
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

    /// The depths of the decisions that the proof of a dead end needs, deepest first. `None` if there is no proof.
    fn blamed_depths(&self, model: PathModel) -> Option<Vec<usize>> {
        let mut proof = Proof::new(self.simplex.program(), &self.simplex.multipliers(), model.cost_of(self.target))?;
        let mut blamed = Vec::new();
        for (depth, decision) in self.decisions.iter().enumerate().rev() {
            if !proof.release(decision.variable, decision.value) {
                blamed.push(depth);
            }
        }
        Some(blamed)
    }

    /// Adds the nogood, and takes back the deepest of those decisions, which the nogood then forces the other way.
    fn learn(&mut self, blamed: &[usize]) {
        let decisions = blamed.iter().map(|&depth| self.decisions[depth]);
        self.simplex.add(vec![Constraint::nogood(
            decisions.clone().map(|decision| (decision.variable as u32, decision.value)),
        )]);
        for blame in &mut self.blame {
            *blame *= BLAME_DECAY;
        }
        for decision in decisions {
            self.blame[decision.variable] += 1.0 / blamed.len() as f64;
        }
        self.dead_ends += 1;
        if f64::from(self.dead_ends) >= self.restart_after {
            self.dead_ends = 0;
            self.restart_after *= RESTART_GROWTH;
            self.undo_from(0);
        } else {
            self.undo_from(blamed[0]);
        }
    }
}

/// The least length that would settle the question. Failing one, the greatest, for which the bound cuts most.
fn next_target(task: &Task) -> Option<u32> {
    let wanted = task.wanted_above();
    wanted.intersection(&task.goal.enough).min().or(wanted.max())
}
