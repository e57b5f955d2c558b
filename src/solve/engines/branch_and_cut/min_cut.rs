//! Minimum cuts between the nodes of a solution's support, where each edge can carry a fraction either way.

use smallvec::SmallVec;

use crate::budget::{Stopped, WorkMeter};
use crate::solve::engines::junction_graph::Branch;

/// A corridor with less room than this counts as full.
const MIN_ROOM: f64 = 1e-4;

pub struct MinCut<'a> {
    exits: &'a [SmallVec<[Branch; 4]>],
    capacities: &'a [f64],
    /// For each corridor, the flow towards its node of higher number. All zero between searches.
    flows: Vec<f64>,
    /// For each node that the last search reached, the way back.
    came_by: Vec<Option<Branch>>,
    reached: Vec<u32>,
}

impl<'a> MinCut<'a> {
    pub fn new(exits: &'a [SmallVec<[Branch; 4]>], capacities: &'a [f64]) -> Self {
        let flows = vec![0.0; capacities.len()];
        Self { exits, capacities, flows, came_by: vec![None; exits.len()], reached: Vec::new() }
    }

    /// The nodes on the side of `source`, which comes first, of a least cut between it and the sinks. `None` if
    /// that cut can carry `limit`.
    pub fn below(
        &mut self,
        limit: f64,
        source: u32,
        is_sink: impl Fn(u32) -> bool,
        meter: &mut WorkMeter,
    ) -> Result<Option<&[u32]>, Stopped> {
        let mut total = 0.0;
        let mut used = Vec::new();
        while total < limit {
            let sink = self.search(source, &is_sink);
            meter.spend(5 * self.reached.len())?;
            let Some(sink) = sink else { break };
            total += self.augment(source, sink, &mut used);
        }
        for corridor in used {
            self.flows[corridor as usize] = 0.0;
        }
        Ok(if total < limit { Some(&self.reached) } else { None })
    }

    fn room(&self, corridor: u32, from: u32, to: u32) -> f64 {
        let flow = self.flows[corridor as usize];
        self.capacities[corridor as usize] - if from < to { flow } else { -flow }
    }

    /// Breadth first through corridors with room, to the nearest sink.
    fn search(&mut self, source: u32, is_sink: impl Fn(u32) -> bool) -> Option<u32> {
        for node in self.reached.drain(..) {
            self.came_by[node as usize] = None;
        }
        self.came_by[source as usize] = Some(Branch { corridor: 0, to: source });
        self.reached.push(source);
        let mut index = 0;
        while let Some(&from) = self.reached.get(index) {
            index += 1;
            for &Branch { corridor, to } in &self.exits[from as usize] {
                if self.came_by[to as usize].is_none() && self.room(corridor, from, to) > MIN_ROOM {
                    self.came_by[to as usize] = Some(Branch { corridor, to: from });
                    self.reached.push(to);
                    if is_sink(to) {
                        return Some(to);
                    }
                }
            }
        }
        None
    }

    /// Sends all that it can along the way that the search found, and adds the way's corridors to `used`.
    fn augment(&mut self, source: u32, sink: u32, used: &mut Vec<u32>) -> f64 {
        let mut amount = f64::INFINITY;
        let mut to = sink;
        while to != source
            && let Some(back) = self.came_by[to as usize]
        {
            amount = amount.min(self.room(back.corridor, back.to, to));
            to = back.to;
        }
        to = sink;
        while to != source
            && let Some(back) = self.came_by[to as usize]
        {
            self.flows[back.corridor as usize] += if back.to < to { amount } else { -amount };
            used.push(back.corridor);
            to = back.to;
        }
        amount
    }
}
