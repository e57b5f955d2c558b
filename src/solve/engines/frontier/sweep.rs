//! One sweep over the junctions, which keeps each distinct way for a path to cross the frontier.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::backpointers::{Backpointer, Backpointers};
use super::loss_bound::LossBound;
use super::mates::Mates;
use super::plan::SweepStep;
use crate::budget::{Stopped, WorkMeter};

#[derive(Clone, Copy)]
pub struct SweepLimits {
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
struct SweepState {
    mates: Mates,
    mask: u32,
    /// The cells left out so far.
    loss: u32,
    /// The least that the loss can come to.
    final_loss: u32,
    pointer: Backpointer,
}

pub struct Sweep<'a> {
    steps: &'a [SweepStep],
    pub limits: SweepLimits,
    states: Vec<SweepState>,
    backpointers: Backpointers,
    /// No path of an open length that leaves out fewer cells was lost to the beam.
    pub sure_below: u32,
}

impl<'a> Sweep<'a> {
    /// `is_open` says whether the length of a path with that loss is neither found nor refuted yet.
    pub fn run(
        steps: &'a [SweepStep],
        loss_bounds: &[LossBound],
        limits: SweepLimits,
        is_open: impl Fn(u32) -> bool,
        meter: &mut WorkMeter,
    ) -> Result<Self, Stopped> {
        let states = vec![SweepState::default()];
        let mut sweep =
            Self { steps, limits, states, backpointers: Backpointers::default(), sure_below: limits.max_loss + 1 };
        let mut layer = Layer { states: Vec::new(), index: FxHashMap::default(), limits };
        meter.spend(limits.max_loss as usize)?;
        let mut next_open = vec![limits.max_loss + 1; limits.max_loss as usize + 2];
        for loss in (0..=limits.max_loss).rev() {
            next_open[loss as usize] = if is_open(loss) { loss } else { next_open[loss as usize + 1] };
        }
        let mut ends = 0;
        let mut cells = 0;
        for (step, loss_bound) in steps.iter().zip(&loss_bounds[1..]) {
            cells += step.cells();
            let is_past_ends = ends == 2;
            let min_loss = cells.saturating_sub(limits.max_cells);
            layer.fill(&sweep.states, step, loss_bound, is_past_ends, min_loss, meter)?;
            ends += u32::from(step.is_end);
            std::mem::swap(&mut sweep.states, &mut layer.states);
            sweep.narrow(&next_open);
            if sweep.states.is_empty() {
                break;
            }
            sweep.backpointers.push(sweep.states.iter().map(|state| state.pointer).collect(), meter)?;
        }
        Ok(sweep)
    }

    /// Keeps the most promising states: those that can reach the least loss that is still open, then those that are
    /// heading for just that loss, then those with the fewest pieces to join up.
    fn narrow(&mut self, next_open: &[u32]) {
        if self.states.len() > self.limits.beam {
            let open_loss = |state: &SweepState| next_open[state.final_loss as usize];
            let rank =
                |state: &SweepState| (open_loss(state), open_loss(state) - state.final_loss, state.mask.count_ones());
            let (_, best_dropped, _) = self.states.select_nth_unstable_by_key(self.limits.beam, rank);
            self.sure_below = self.sure_below.min(open_loss(best_dropped));
            self.states.truncate(self.limits.beam);
        }
    }

    /// The losses of the paths found.
    pub fn losses(&self) -> impl Iterator<Item = u32> + '_ {
        self.states.iter().map(|state| state.loss)
    }

    /// The corridors of one of the paths found.
    pub fn corridors(&self, index: usize) -> impl Iterator<Item = u32> + '_ {
        self.steps.iter().rev().zip(self.backpointers.back_from(index)).flat_map(|(step, subset)| {
            (0..).zip(&step.leaving).filter(move |(bit, _)| subset >> bit & 1 == 1).map(|(_, chosen)| chosen.corridor)
        })
    }
}

/// The states after one step, without repeats.
struct Layer {
    states: Vec<SweepState>,
    index: FxHashMap<([u64; 2], u32), u32>,
    limits: SweepLimits,
}

impl Layer {
    fn fill(
        &mut self,
        before: &[SweepState],
        step: &SweepStep,
        loss_bound: &LossBound,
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
            let Some(join) = state.mates.meet(slots, step.is_end) else { continue };
            let used = arriving.count_ones() as usize;
            let carried = step.carry(state.mask);
            let is_complete = is_past_ends && state.mates.is_empty();
            // A complete path can take no more corridors.
            let allowed = if is_complete { &choices[..1] } else { &choices[..] };
            for choice in allowed {
                let Some(loss) = step.loss(used + choice.count) else { continue };
                let mask = carried | choice.bits;
                let loss = state.loss + loss + choice.loss;
                let final_loss = loss + loss_bound.loss(mask);
                if final_loss <= self.limits.max_loss
                    && loss >= min_loss
                    && let Some(mates) = join.leave(&choice.slots[..choice.count])
                {
                    self.insert(SweepState {
                        mates,
                        mask,
                        loss,
                        final_loss,
                        pointer: Backpointer::new(parent, choice.subset),
                    });
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn insert(&mut self, state: SweepState) {
        let loss_key = if self.limits.longest_only { 0 } else { state.loss };
        match self.index.entry((state.mates.words(), loss_key)) {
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
