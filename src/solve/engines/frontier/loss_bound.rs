//! A lower bound on the cells that the rest of a sweep must leave out. It is the exact answer to an easier question,
//! in which loops may lie beside the path, so it depends only on which corridors of the frontier are in use.

use super::plan::SweepStep;
use super::sweep_order::ENTRIES_PER_UNIT;
use crate::budget::{Stopped, WorkMeter};

/// Entries filled between two reports to the meter.
const CHUNK: usize = 1 << 12;

/// The bound for each mask of one frontier.
pub struct LossBound {
    least: u32,
    /// Above `least`. Saturating only weakens the bound.
    more: Vec<u8>,
}

impl LossBound {
    /// One before each step, and one after the last.
    pub fn all(steps: &[SweepStep], meter: &mut WorkMeter) -> Result<Vec<Self>, Stopped> {
        let mut all = Vec::with_capacity(steps.len() + 1);
        let mut after = Self { least: 0, more: vec![0] };
        for step in steps.iter().rev() {
            let before = after.before(step, meter)?;
            all.push(std::mem::replace(&mut after, before));
        }
        all.push(after);
        all.reverse();
        Ok(all)
    }

    #[inline]
    pub fn loss(&self, mask: u32) -> u32 {
        self.least + u32::from(self.more[mask as usize])
    }

    /// The bound before `step`, given that this is the bound after it.
    fn before(&self, step: &SweepStep, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let size = 1 << step.passing;
        let mut more = vec![u8::MAX; size << step.arriving.len()];
        let choices = step.choices();
        let passing_bits = step.carry(u32::MAX) as usize;
        let mut least = u8::MAX;
        for first in (0..size).step_by(CHUNK) {
            let count = CHUNK.min(size);
            meter.spend(32 + (count << step.arriving.len().max(step.leaving.len())) / ENTRIES_PER_UNIT as usize)?;
            // Only the number of arriving corridors in use matters, so fill the masks 0, 1 and 11, and copy those.
            for (used, arriving) in [0, 0b1, 0b11].into_iter().enumerate().take(step.arriving.len() + 1) {
                let part = &mut more[arriving * size + first..][..count];
                for choice in &choices {
                    let Some(loss) = step.loss(used + choice.count) else { continue };
                    let loss = u8::try_from(loss + choice.loss).unwrap_or(u8::MAX);
                    let after = &self.more[choice.bits as usize..];
                    let mut mask = step.carry(first as u32) as usize;
                    for entry in part.iter_mut() {
                        *entry = after[mask].saturating_add(loss).min(*entry);
                        // Counts up in just the passing bits.
                        mask = mask.wrapping_sub(passing_bits) & passing_bits;
                    }
                }
                least = part.iter().copied().fold(least, u8::min);
            }
            for arriving in (2..1usize << step.arriving.len()).filter(|arriving| arriving.count_ones() <= 2) {
                let like = ((1 << arriving.count_ones()) - 1) * size + first;
                more.copy_within(like..like + count, arriving * size + first);
            }
        }
        if least > 0 {
            for entry in &mut more {
                *entry -= least;
            }
        }
        Ok(Self { least: self.least + u32::from(least), more })
    }
}
