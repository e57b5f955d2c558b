//! The corridors that a solution uses, as a small graph. Most of a solution is whole, so each run of whole corridors
//! becomes one edge.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::program::{WHOLE, is_fraction};
use crate::solve::engines::junction_graph::{Branch, JunctionGraph};

pub struct Support<'a> {
    graph: &'a JunctionGraph<'a>,
    values: &'a [f64],
    /// The junction of each node, ascending: S, D, and those with a corridor that is taken in part.
    pub junctions: Vec<u32>,
    /// For each node, its edges to other nodes. An edge is named after one of its corridors.
    pub exits: Vec<SmallVec<[Branch; 4]>>,
    /// For each junction, its node if it has one.
    nodes: Vec<Option<u32>>,
}

impl<'a> Support<'a> {
    /// Also gives the junctions of each cycle of whole corridors, which has no node.
    pub fn with_cycles(graph: &'a JunctionGraph, values: &'a [f64]) -> (Self, Vec<Vec<u32>>) {
        let count = graph.junctions.len();
        let mut support = Self { graph, values, junctions: Vec::new(), exits: Vec::new(), nodes: vec![None; count] };
        for (index, junction) in (0..).zip(&graph.junctions) {
            if junction.is_end || junction.exits.iter().any(|branch| is_fraction(values[branch.corridor as usize])) {
                support.nodes[index as usize] = Some(support.junctions.len() as u32);
                support.junctions.push(index);
            }
        }
        let mut exits = vec![SmallVec::new(); support.junctions.len()];
        let mut passed = FixedBitSet::with_capacity(graph.corridors.len());
        for (from, &junction) in (0..).zip(&support.junctions) {
            for first in support.taken(junction) {
                if !passed[first.corridor as usize]
                    && let Some(last) = support.run(first).inspect(|step| passed.insert(step.corridor as usize)).last()
                    && let Some(to) = support.nodes[last.to as usize]
                {
                    exits[from as usize].push(Branch { to, ..first });
                    exits[to as usize].push(Branch { to: from, ..first });
                }
            }
        }
        let mut cycles = Vec::new();
        for junction in 0..count as u32 {
            if let Some(first) = support.taken(junction).next().filter(|first| !passed[first.corridor as usize]) {
                let steps = support.run(first).take_while(|step| !passed.put(step.corridor as usize));
                cycles.push(steps.map(|step| step.to).collect());
            }
        }
        (Self { exits, ..support }, cycles)
    }

    /// The junctions of these nodes, in order, and then those of the runs between them.
    pub fn junctions_among(&self, nodes: &[u32]) -> Vec<u32> {
        let mut members = FixedBitSet::with_capacity(self.junctions.len());
        members.extend(nodes.iter().map(|&node| node as usize));
        let mut junctions: Vec<u32> = nodes.iter().map(|&node| self.junctions[node as usize]).collect();
        for &node in nodes {
            let exits = &self.exits[node as usize];
            // Only the end that named an edge has its corridor, so each run is followed once.
            let is_inside =
                |first: &Branch| exits.iter().any(|edge| edge.corridor == first.corridor && members[edge.to as usize]);
            for first in self.taken(self.junctions[node as usize]).filter(is_inside) {
                junctions.extend(self.run(first).map(|step| step.to).filter(|&to| self.nodes[to as usize].is_none()));
            }
        }
        junctions
    }

    #[inline]
    fn taken(&self, junction: u32) -> impl Iterator<Item = Branch> {
        let exits = self.graph.junctions[junction as usize].exits.iter().copied();
        exits.filter(|branch| self.values[branch.corridor as usize] > WHOLE)
    }

    /// The corridors from `first` to the next node. On a cycle without one, it never ends.
    #[inline]
    fn run(&self, first: Branch) -> impl Iterator<Item = Branch> {
        std::iter::successors(Some(first), |last| match self.nodes[last.to as usize] {
            Some(_) => None,
            None => self.taken(last.to).find(|onward| onward.corridor != last.corridor),
        })
    }
}
