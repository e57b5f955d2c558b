//! The sweep as a list of steps, one for each junction.
//!
//! A corridor on the frontier has two numbers. Its slot, which it keeps, is where a state records its mate. Its bit,
//! which changes, is its place in the mask of corridors in use: those that end soonest are the highest.

use smallvec::SmallVec;

use super::sweep_order::SweepOrder;
use crate::budget::{Stopped, WorkMeter};
use crate::solve::engines::junction_graph::JunctionGraph;

/// The most corridors that may cross the frontier.
pub const MAX_WIDTH: usize = 25;

pub struct SweepStep {
    /// The start and the door have one edge, and any other junction two or none.
    pub is_end: bool,
    /// The slots of the corridors that end here, lowest bit first.
    pub arriving: SmallVec<[u8; 4]>,
    /// How many corridors of the frontier pass this junction by.
    pub passing: u32,
    /// The corridors that begin here, lowest bit first.
    pub leaving: SmallVec<[Leaving; 4]>,
}

#[derive(Clone, Copy)]
pub struct Leaving {
    pub corridor: u32,
    /// Where in the order it ends.
    ends_at: u32,
    cells: u32,
    slot: u8,
    bit: u8,
}

/// A choice of the leaving corridors to use: two at most.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    /// A bit for each of [`SweepStep::leaving`].
    pub subset: u8,
    pub count: usize,
    pub slots: [u8; 2],
    /// Their bits in the next mask.
    pub bits: u32,
    /// The cells of the corridors left out.
    pub loss: u32,
}

/// `None` if the frontier gets too wide.
pub fn plan(
    graph: &JunctionGraph,
    order: &SweepOrder,
    meter: &mut WorkMeter,
) -> Result<Option<Vec<SweepStep>>, Stopped> {
    let mut frontier: Vec<Leaving> = Vec::new();
    let mut steps = Vec::with_capacity(order.junctions.len());
    for (place, &junction) in (0..).zip(&order.junctions) {
        meter.spend(32)?;
        let junction = &graph.junctions[junction as usize];
        let passing = frontier.partition_point(|corridor| corridor.ends_at > place);
        let arriving = frontier.drain(passing..).map(|corridor| corridor.slot).collect();
        let mut taken: u32 = frontier.iter().map(|corridor| 1 << corridor.slot).sum();
        let old_slots = taken;
        for exit in &junction.exits {
            let ends_at = order.places[exit.to as usize];
            let cells = graph.corridors[exit.corridor as usize].cells;
            if ends_at > place {
                let slot = taken.trailing_ones() as u8;
                taken |= 1 << slot;
                let bit = frontier.partition_point(|corridor| corridor.ends_at >= ends_at);
                frontier.insert(bit, Leaving { corridor: exit.corridor, ends_at, cells, slot, bit: 0 });
            }
        }
        if frontier.len() > MAX_WIDTH {
            return Ok(None);
        }
        let numbered = (0..).zip(&frontier).map(|(bit, &corridor)| Leaving { bit, ..corridor });
        let leaving = numbered.filter(|corridor| old_slots & 1 << corridor.slot == 0).collect();
        steps.push(SweepStep { is_end: junction.is_end, arriving, passing: passing as u32, leaving });
    }
    Ok(Some(steps))
}

impl SweepStep {
    /// Every choice, beginning with that of no corridor.
    pub fn choices(&self) -> SmallVec<[Choice; 11]> {
        let none = Choice { loss: self.cells() - 1, ..Choice::default() };
        let with = |mut choice: Choice, index: usize| {
            let Leaving { cells, slot, bit, .. } = self.leaving[index];
            choice.slots[choice.count] = slot;
            choice.count += 1;
            choice.subset |= 1 << index;
            choice.bits |= 1 << bit;
            choice.loss -= cells;
            choice
        };
        let mut choices: SmallVec<_> = smallvec::smallvec![none];
        for (index, corridor) in self.leaving.iter().enumerate() {
            let one = with(none, index);
            // Two corridors to the same junction would be a loop.
            let others = (0..index).filter(|&other| self.leaving[other].ends_at != corridor.ends_at);
            choices.extend(others.map(|other| with(one, other)));
            choices.push(one);
        }
        choices
    }

    /// The cells that this step decides on: the junction and its leaving corridors.
    pub fn cells(&self) -> u32 {
        1 + self.leaving.iter().map(|corridor| corridor.cells).sum::<u32>()
    }

    /// Whether the junction may have this many edges, and if so how many cells that leaves out.
    #[inline]
    pub fn loss(&self, edges: usize) -> Option<u32> {
        match (self.is_end, edges) {
            (true, 1) | (false, 2) => Some(0),
            (false, 0) => Some(1),
            _ => None,
        }
    }

    /// Moves the bits of the passing corridors to their places in the next mask.
    #[inline]
    pub fn carry(&self, mask: u32) -> u32 {
        let passing = mask & ((1 << self.passing) - 1);
        self.leaving.iter().fold(passing, |mask, corridor| mask + (mask >> corridor.bit << corridor.bit))
    }
}
