//! Remembers how each state of a sweep came about, so that a path can be traced back from the last.

use crate::budget::{Stopped, WorkMeter};

/// The most pointers kept, at four bytes each.
const CAPACITY: usize = 6 << 20;

/// The index of the state before, then four bits for the corridors chosen.
#[derive(Clone, Copy, Default)]
pub struct Backpointer(u32);

impl Backpointer {
    pub fn new(parent: usize, subset: u8) -> Self {
        Self((parent as u32) << 4 | u32::from(subset))
    }

    fn parent(self) -> usize {
        self.0 as usize >> 4
    }

    fn subset(self) -> u8 {
        self.0 as u8 & 15
    }
}

#[derive(Default)]
pub struct Backpointers {
    layers: Vec<Vec<Backpointer>>,
    size: usize,
}

impl Backpointers {
    /// Adds the pointers of the states after a step. Stops the sweep if there is no room for them.
    pub fn push(&mut self, layer: Vec<Backpointer>, meter: &mut WorkMeter) -> Result<(), Stopped> {
        self.size += layer.len();
        self.layers.push(layer);
        if self.size > CAPACITY {
            self.prune(meter)?;
            // With less room than this, it would spend all its time pruning.
            if self.size > CAPACITY / 4 * 3 {
                return Err(Stopped);
            }
        }
        Ok(())
    }

    /// Forgets the states that no state of the last layer descends from, which is nearly all the old ones.
    fn prune(&mut self, meter: &mut WorkMeter) -> Result<(), Stopped> {
        for later in (1..self.layers.len()).rev() {
            let (before, after) = self.layers.split_at_mut(later);
            let parents = &mut before[later - 1];
            let children = &mut after[0];
            meter.spend(parents.len() + children.len())?;
            let mut kept = Vec::new();
            let mut new_index = vec![None; parents.len()];
            for child in children {
                let index = new_index[child.parent()].get_or_insert_with(|| {
                    kept.push(parents[child.parent()]);
                    kept.len() as u32 - 1
                });
                *child = Backpointer::new(*index as usize, child.subset());
            }
            kept.shrink_to_fit();
            self.size -= parents.len() - kept.len();
            *parents = kept;
        }
        Ok(())
    }

    /// The choices that led to a state of the last layer, last first.
    pub fn back_from(&self, mut index: usize) -> impl Iterator<Item = u8> + '_ {
        self.layers.iter().rev().map(move |layer| {
            let pointer = layer[index];
            index = pointer.parent();
            pointer.subset()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::tests::oracle::unlimited;

    #[test]
    fn pruning_keeps_the_way_back_from_every_last_state() {
        let budget = unlimited();
        let mut random = fastrand::Rng::with_seed(1);
        let mut backpointers = Backpointers::default();
        let meter = &mut WorkMeter::new(&budget);
        for _ in 0..30 {
            backpointers
                .push((0..50).map(|_| Backpointer::new(random.usize(..50), random.u8(..16))).collect(), meter)
                .unwrap();
        }
        let ways = |backpointers: &Backpointers| {
            (0..50).map(|last| backpointers.back_from(last).collect()).collect::<Vec<Vec<u8>>>()
        };
        let before = ways(&backpointers);
        backpointers.prune(meter).unwrap();
        assert_eq!(ways(&backpointers), before);
        assert_eq!(backpointers.size, backpointers.layers.iter().map(Vec::len).sum::<usize>());
        assert!(backpointers.size < 30 * 50 / 2);
    }
}
