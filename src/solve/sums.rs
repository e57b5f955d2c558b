//! Adds up the blocks. Every path is the shortest one plus some extra steps in each block.

use super::block_lengths::BlockLengths;
use super::lengths::{LengthSet, gcd};
use crate::budget::{Stopped, WorkMeter};

/// The totals of extra steps over some blocks.
#[derive(Debug)]
pub struct Sums {
    /// The totals that have a route.
    pub found: LengthSet,
    /// The totals that are not proved impossible.
    pub possible: LengthSet,
    /// Every total found is a multiple of this.
    unit: u32,
    /// For each total found, counted in units, how many of the blocks it takes to make it.
    blocks_needed: Vec<u32>,
}

impl Sums {
    /// If the meter stops it, the result is still true but says less.
    pub fn new(blocks: &[BlockLengths], meter: &mut WorkMeter) -> Self {
        let possible = possible_totals(blocks, meter);
        let extras = blocks.iter().map(|known| known.found().lowered(known.shortest));
        let unit = unit_of(extras.clone());
        let mut found = LengthSet::one(0);
        let mut blocks_needed = vec![0];
        for (count, extras) in (1..).zip(extras) {
            let Ok(more) = found.plus(&extras.rescaled(unit, 2), meter) else { break };
            blocks_needed.resize(more.max().unwrap_or(0) as usize / 2 + 1, u32::MAX);
            for total in more.without(&found).iter() {
                blocks_needed[total as usize / 2] = count;
            }
            found = more;
        }
        Self { found: found.rescaled(2, unit), possible, unit, blocks_needed }
    }

    /// Shares out a total that was found: the length to take in each block.
    pub fn share(&self, blocks: &[BlockLengths], mut total: u32) -> Option<Vec<u32>> {
        let mut lengths: Vec<u32> = blocks.iter().map(|known| known.shortest).collect();
        let blocks_needed = |total: u32| self.blocks_needed[(total / self.unit) as usize];
        while total > 0 {
            let needed = blocks_needed(total);
            let index = needed as usize - 1;
            let extras = blocks[index].found().lowered(blocks[index].shortest).within(0, total);
            let extra = extras.iter().rfind(|extra| blocks_needed(total - extra) < needed)?;
            lengths[index] += extra;
            total -= extra;
        }
        Some(lengths)
    }

    pub fn heap_bytes(&self) -> usize {
        self.found.heap_bytes() + self.possible.heap_bytes() + self.blocks_needed.capacity() * size_of::<u32>()
    }
}

fn possible_totals(blocks: &[BlockLengths], meter: &mut WorkMeter) -> LengthSet {
    let extras = || blocks.iter().map(|known| known.possible().lowered(known.shortest));
    let unit = unit_of(extras());
    match extras().try_fold(LengthSet::one(0), |totals, extras| totals.plus(&extras.rescaled(unit, 2), meter)) {
        Ok(totals) => totals.rescaled(2, unit),
        Err(Stopped) => LengthSet::span(0, extras().filter_map(|extras| extras.max()).sum()),
    }
}

/// In a maze of corridors every extra may be a multiple of 4. Counted in that unit, the totals form long runs again.
fn unit_of(extras: impl Iterator<Item = LengthSet>) -> u32 {
    extras.fold(0, |unit, extras| gcd(unit, extras.divisor())).max(2)
}
