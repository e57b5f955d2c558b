//! Chooses the order in which to sweep the junctions. The cost doubles with each corridor that crosses the frontier,
//! so a frontier that bends to run along walls is worth a long search.

use std::ops::Range;

use fastrand::Rng;
use fixedbitset::FixedBitSet;

use crate::budget::{Stopped, WorkMeter};
use crate::solve::engines::junction_graph::{Branch, JunctionGraph};

/// How many table entries are filled in one unit of work.
pub const ENTRIES_PER_UNIT: u64 = 4;

/// Above this cost, no other heading would make a sweep affordable.
const COST_OUT_OF_REACH: u64 = 1 << 42;

/// Each part of a random heading is at most this, which gives angles a few degrees apart.
const MAX_HEADING: i64 = 16;

/// Past this width, which no sweep could use, it is enough that wider costs more. It keeps the cost from overflowing.
const MAX_COSTED_WIDTH: u64 = 36;

/// The most junctions in a window that is cut, since a flow costs more than in proportion to its window.
const MAX_WINDOW: usize = 512;

/// A window of fewer junctions has no cut worth finding.
const MIN_WINDOW: usize = 4;

pub struct SweepOrder {
    pub junctions: Vec<u32>,
    /// Where each junction is in `junctions`.
    pub places: Vec<u32>,
    /// The sum, over the sweep, of two to the power of the frontier's width.
    pub cost: u64,
}

impl SweepOrder {
    /// The best of several simple sweeps, refined. It stops when more search would cost more than it could save. `None`
    /// if the block is far too wide.
    pub fn choose(graph: &JunctionGraph, seed: u32, meter: &mut WorkMeter) -> Result<Option<Self>, Stopped> {
        let mut random = Rng::with_seed(seed.into());
        let began = meter.used();
        let allowance = meter.left();
        let [down, across] = [(1, 0), (0, 1)].map(|heading| Self::straight(graph, heading, meter));
        let straight = std::cmp::min_by_key(down?, across?, |order| order.cost);
        let mut best = std::cmp::min_by_key(straight, Self::spreading(graph, meter)?, |order| order.cost);
        // Half of what the sweep would cost, within a small and a large share of the turn.
        let worth = |best: &Self| (best.cost / ENTRIES_PER_UNIT / 2).clamp(allowance / 64, allowance / 4);
        let mut next_heading = None;
        while meter.used() - began < worth(&best) {
            match next_heading {
                None => best.refine_by_min_cut(graph, meter)?,
                Some(heading) => {
                    let mut other = Self::straight(graph, heading, meter)?;
                    other.refine_by_min_cut(graph, meter)?;
                    best = std::cmp::min_by_key(best, other, |order| order.cost);
                }
            }
            if best.cost > COST_OUT_OF_REACH {
                return Ok(None);
            }
            let down = random.i64(-MAX_HEADING..=MAX_HEADING);
            let across = random.i64(-MAX_HEADING..=MAX_HEADING);
            next_heading = Some((down, across));
        }
        // A sweep that meets the hard part early ends early, so every second turn sweeps the other way.
        let runs_down = best.junctions.first() < best.junctions.last();
        if runs_down != seed.is_multiple_of(2) {
            best.junctions.reverse();
            best.place(0..best.junctions.len());
        }
        Ok(Some(best))
    }

    /// A sweep by a straight line that moves `down` rows for every `across` columns.
    fn straight(graph: &JunctionGraph, (down, across): (i64, i64), meter: &mut WorkMeter) -> Result<Self, Stopped> {
        meter.spend(12 * graph.junctions.len())?;
        let mut junctions: Vec<u32> = (0..graph.junctions.len() as u32).collect();
        junctions.sort_by_cached_key(|&junction| {
            let cell = graph.junctions[junction as usize].cell;
            (cell / graph.grid.stride) as i64 * down + (cell % graph.grid.stride) as i64 * across
        });
        Ok(Self::new(graph, junctions))
    }

    /// A breadth-first sweep, which follows a band that winds or coils.
    fn spreading(graph: &JunctionGraph, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let mut junctions = vec![0];
        let mut seen = FixedBitSet::with_capacity(graph.junctions.len());
        seen.insert(0);
        for index in 0..graph.junctions.len() {
            meter.spend(6)?;
            for exit in &graph.junctions[junctions[index] as usize].exits {
                if !seen.put(exit.to as usize) {
                    junctions.push(exit.to);
                }
            }
        }
        Ok(Self::new(graph, junctions))
    }

    fn new(graph: &JunctionGraph, junctions: Vec<u32>) -> Self {
        let mut order = Self { places: vec![0; junctions.len()], junctions, cost: 0 };
        order.place(0..order.junctions.len());
        order.measure(graph);
        order
    }

    fn place(&mut self, window: Range<usize>) {
        for place in window {
            self.places[self.junctions[place] as usize] = place as u32;
        }
    }

    fn measure(&mut self, graph: &JunctionGraph) {
        let mut width = 0;
        self.cost = 0;
        for (place, &junction) in (0..).zip(&self.junctions) {
            for exit in &graph.junctions[junction as usize].exits {
                width = if self.places[exit.to as usize] > place { width + 1 } else { width - 1 };
            }
            self.cost +=
                if width < MAX_COSTED_WIDTH { 1 << width } else { (width + 1 - MAX_COSTED_WIDTH) << MAX_COSTED_WIDTH };
        }
    }

    /// Makes the frontier pass through the narrowest cut of each of many windows. By the submodularity of cuts, that
    /// makes no other frontier wider.
    fn refine_by_min_cut(&mut self, graph: &JunctionGraph, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let count = self.junctions.len();
        let mut cutter = Cutter { graph, carries_to: vec![NONE; graph.corridors.len()], came_by: vec![None; count] };
        let mut size = (count / 2).min(MAX_WINDOW);
        while size >= MIN_WINDOW {
            for first in (0..count - size / 2).step_by(size / 2) {
                let window = first..count.min(first + size);
                cutter.cut(self, &window, meter)?;
                self.junctions[window.clone()].sort_by_key(|&junction| cutter.came_by[junction as usize].is_none());
                self.place(window);
            }
            size = size * 2 / 3;
        }
        self.measure(graph);
        Ok(())
    }
}

const NONE: u32 = u32::MAX;

/// A maximum flow across a window of the order, from the junctions before it to those after it.
struct Cutter<'a> {
    graph: &'a JunctionGraph<'a>,
    /// The junction that each corridor carries flow to, or [`NONE`].
    carries_to: Vec<u32>,
    /// For each junction that more flow could reach, the way back.
    came_by: Vec<Option<Branch>>,
}

impl Cutter<'_> {
    /// Leaves `came_by` set for just the junctions of the window that are before its narrowest cut.
    fn cut(&mut self, order: &SweepOrder, window: &Range<usize>, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let mut inlets = Vec::new();
        for &junction in &order.junctions[window.clone()] {
            self.came_by[junction as usize] = None;
            for &exit in &self.graph.junctions[junction as usize].exits {
                self.carries_to[exit.corridor as usize] = NONE;
                if (order.places[exit.to as usize] as usize) < window.start {
                    inlets.push((junction, exit));
                }
            }
        }
        let mut seen = Vec::new();
        for (junction, back) in inlets {
            if self.came_by[junction as usize].is_none() {
                self.came_by[junction as usize] = Some(back);
                seen.clear();
                seen.push(junction);
                // What a failed search reached stays marked: it is before the cut.
                if self.augment(order, window, &mut seen) {
                    for &junction in &seen {
                        self.came_by[junction as usize] = None;
                    }
                }
                meter.spend(3 * seen.len())?;
            }
        }
        meter.spend(4 * window.len())
    }

    /// Sends one more unit from the one junction in `seen` to beyond the window, if it can.
    fn augment(&mut self, order: &SweepOrder, window: &Range<usize>, seen: &mut Vec<u32>) -> bool {
        let mut index = 0;
        while let Some(&junction) = seen.get(index) {
            index += 1;
            for &Branch { corridor, to } in &self.graph.junctions[junction as usize].exits {
                let place = order.places[to as usize] as usize;
                if place < window.start || self.carries_to[corridor as usize] == to {
                    continue;
                }
                if place >= window.end {
                    self.carries_to[corridor as usize] = to;
                    self.send(seen[0], junction);
                    return true;
                }
                if self.came_by[to as usize].is_none() {
                    self.came_by[to as usize] = Some(Branch { corridor, to: junction });
                    seen.push(to);
                }
            }
        }
        false
    }

    /// Sends a unit along the way that the search found. It cancels any unit that was going the other way.
    fn send(&mut self, from: u32, mut to: u32) {
        while to != from
            && let Some(back) = self.came_by[to as usize]
        {
            let flow = &mut self.carries_to[back.corridor as usize];
            *flow = if *flow == NONE { to } else { NONE };
            to = back.to;
        }
    }
}
