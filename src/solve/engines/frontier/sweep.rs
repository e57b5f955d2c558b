//! One sweep over the junctions, which keeps each distinct way for a path to cross the frontier.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::outlook::Outlook;
use super::plan::Step;
use super::strands::Strands;
use super::trail::{Origin, Trail};
use crate::solve::meter::{Stopped, WorkMeter};

#[derive(Clone, Copy)]
pub struct Question {
    /// The most cells that a path may leave out.
    pub max_loss: u32,
    /// The most cells that it may use.
    pub max_cells: u32,
    /// Keep only the longest path to each state. That finds the longest of all, and says nothing of shorter ones.
    pub longest_only: bool,
    /// The most states to keep after a step.
    pub beam: usize,
}

#[derive(Clone, Copy, Default)]
struct State {
    strands: Strands,
    mask: u32,
    /// The cells left out so far.
    loss: u32,
    /// The least that the loss can come to.
    final_loss: u32,
    origin: Origin,
}

pub struct Sweep<'a> {
    steps: &'a [Step],
    pub question: Question,
    states: Vec<State>,
    trail: Trail,
    /// No path that leaves out fewer cells was lost to the beam.
    pub sure_below: u32,
}

impl<'a> Sweep<'a> {
    pub fn run(
        steps: &'a [Step],
        outlooks: &[Outlook],
        question: Question,
        meter: &mut WorkMeter,
    ) -> Result<Self, Stopped> {
        let states = vec![State::default()];
        let mut sweep = Self { steps, question, states, trail: Trail::default(), sure_below: question.max_loss + 1 };
        let mut layer = Layer { states: Vec::new(), index: FxHashMap::default(), question };
        let (mut ends, mut cells) = (0, 0);
        for (step, outlook) in steps.iter().zip(&outlooks[1..]) {
            cells += step.cells();
            layer.fill(&sweep.states, step, outlook, ends == 2, cells.saturating_sub(question.max_cells), meter)?;
            ends += u32::from(step.is_end);
            std::mem::swap(&mut sweep.states, &mut layer.states);
            sweep.narrow();
            if sweep.states.is_empty() {
                break;
            }
            sweep.trail.push(sweep.states.iter().map(|state| state.origin).collect(), meter)?;
        }
        Ok(sweep)
    }

    /// Keeps the most promising states: those that lose least, then those with the fewest pieces to join up.
    fn narrow(&mut self) {
        if self.states.len() > self.question.beam {
            let rank = |state: &State| (state.final_loss, state.mask.count_ones());
            let (_, best_dropped, _) = self.states.select_nth_unstable_by_key(self.question.beam, rank);
            self.sure_below = self.sure_below.min(best_dropped.final_loss);
            self.states.truncate(self.question.beam);
        }
    }

    /// The losses of the paths found.
    pub fn losses(&self) -> impl Iterator<Item = u32> + '_ {
        self.states.iter().map(|state| state.loss)
    }

    /// The corridors of one of the paths found.
    pub fn corridors(&self, index: usize) -> impl Iterator<Item = u32> + '_ {
        self.steps.iter().rev().zip(self.trail.back_from(index)).flat_map(|(step, subset)| {
            (0..).zip(&step.leaving).filter(move |(bit, _)| subset >> bit & 1 == 1).map(|(_, chosen)| chosen.corridor)
        })
    }
}

/// The states after one step, without repeats.
struct Layer {
    states: Vec<State>,
    index: FxHashMap<([u64; 2], u32), u32>,
    question: Question,
}

impl Layer {
    fn fill(
        &mut self,
        before: &[State],
        step: &Step,
        outlook: &Outlook,
        is_past_ends: bool,
        min_loss: u32,
        meter: &mut WorkMeter,
    ) -> Result<(), Stopped> {
        self.states.clear();
        self.index.clear();
        meter.spend(32)?;
        let choices = step.choices();
        for (parent, state) in before.iter().enumerate() {
            meter.spend(12)?;
            let arriving = state.mask >> step.passing;
            let slots = (0..).zip(&step.arriving).filter(|(bit, _)| arriving >> bit & 1 == 1).map(|(_, &slot)| slot);
            let Some(knot) = state.strands.meet(slots, step.is_end) else { continue };
            let (used, carried) = (arriving.count_ones() as usize, step.carry(state.mask));
            let is_complete = is_past_ends && state.strands.is_empty();
            for choice in if is_complete { &choices[..1] } else { &choices[..] } {
                let Some(loss) = step.loss(used + choice.count) else { continue };
                let (mask, loss) = (carried | choice.bits, state.loss + loss + choice.loss);
                let final_loss = loss + outlook.loss(mask);
                if final_loss <= self.question.max_loss
                    && loss >= min_loss
                    && let Some(strands) = knot.leave(&choice.slots[..choice.count])
                {
                    self.insert(State { strands, mask, loss, final_loss, origin: Origin::new(parent, choice.subset) });
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn insert(&mut self, state: State) {
        match self.index.entry((state.strands.words(), if self.question.longest_only { 0 } else { state.loss })) {
            Entry::Vacant(entry) => {
                entry.insert(self.states.len() as u32);
                self.states.push(state);
            }
            Entry::Occupied(entry) => {
                let known = &mut self.states[*entry.get() as usize];
                if state.loss < known.loss {
                    *known = state;
                }
            }
        }
    }
}
