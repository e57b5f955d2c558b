//! Adds up the blocks. Every path is the shortest one plus some extra steps in each block.

use super::facts::Facts;
use super::lengths::Lengths;
use super::meter::Meter;

/// The totals of extra steps over some blocks.
#[derive(Debug)]
pub struct Sums {
    /// Those that have a route.
    pub found: Lengths,
    /// Those not proved impossible.
    pub possible: Lengths,
    /// For half of each total found, how many of the blocks it takes to make it.
    blocks_needed: Vec<u32>,
}

impl Sums {
    /// If the meter stops it, the result is still true but says less.
    pub fn new(blocks: &[Facts], meter: &mut Meter) -> Self {
        let mut sums = Self { found: Lengths::one(0), possible: Lengths::one(0), blocks_needed: vec![0] };
        for (count, facts) in (1..).zip(blocks) {
            let found = sums.found.plus(&facts.found().lowered(facts.shortest), meter);
            let possible = sums.possible.plus(&facts.possible().lowered(facts.shortest), meter);
            let (Ok(found), Ok(possible)) = (found, possible) else {
                let most = |facts: &Facts| facts.longest_found().max(facts.open().max().unwrap_or(0)) - facts.shortest;
                sums.possible = Lengths::span(0, blocks.iter().map(most).sum());
                break;
            };
            sums.blocks_needed.resize(found.max().unwrap_or(0) as usize / 2 + 1, u32::MAX);
            found.without(&sums.found).iter().for_each(|total| sums.blocks_needed[total as usize / 2] = count);
            (sums.found, sums.possible) = (found, possible);
        }
        sums
    }

    /// Shares out a total that was found: the length to take in each block.
    pub fn share(&self, blocks: &[Facts], mut total: u32) -> Option<Vec<u32>> {
        let mut lengths: Vec<u32> = blocks.iter().map(|facts| facts.shortest).collect();
        while total > 0 {
            let needed = self.blocks_needed[total as usize / 2];
            let index = needed as usize - 1;
            let extras = blocks[index].found().lowered(blocks[index].shortest).within(0, total);
            let extra = extras.iter().rfind(|extra| self.blocks_needed[(total - extra) as usize / 2] < needed)?;
            lengths[index] += extra;
            total -= extra;
        }
        Some(lengths)
    }

    pub fn heap_bytes(&self) -> usize {
        self.found.heap_bytes() + self.possible.heap_bytes() + self.blocks_needed.capacity() * size_of::<u32>()
    }
}
