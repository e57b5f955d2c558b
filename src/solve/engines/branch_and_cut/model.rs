//! The longest path as a program in whole numbers. Every constraint made here holds for every path, whichever
//! junctions it is given, so a poor choice of them can cost time but never make a verdict wrong.
//!
//! There is a variable for each corridor, which is 1 if the path takes it, and then one for each junction, which is 1
//! if the path skips it. The cost is lower by one for each further cell that the path takes in.

use fixedbitset::FixedBitSet;

use super::program::{Constraint, Domain, End, LinearProgram};
use crate::maze::Cell;
use crate::solve::engines::junction_graph::JunctionGraph;

#[derive(Clone, Copy)]
pub struct PathModel<'a> {
    pub graph: &'a JunctionGraph<'a>,
}

impl PathModel<'_> {
    /// It says only how many corridors meet at each junction, which allows cycles beside the path.
    pub fn program(self) -> LinearProgram {
        let mut costs: Vec<i32> = self.graph.corridors.iter().map(|corridor| -(corridor.cells as i32)).collect();
        let mut domains = vec![Domain::BINARY; costs.len()];
        let mut constraints = Vec::new();
        for (index, junction) in (0..).zip(&self.graph.junctions) {
            let mut terms: Vec<_> = junction.exits.iter().map(|branch| (branch.corridor, 1)).collect();
            terms.push((self.skip(index), 2));
            constraints.push(Constraint::exactly(terms, if junction.is_end { 1 } else { 2 }));
            domains.push(if junction.is_end { Domain::only(0) } else { Domain::BINARY });
            costs.push(1);
        }
        LinearProgram { costs, domains, constraints }
    }

    /// The variable that says whether a junction is skipped.
    #[inline]
    pub fn skip(self, junction: u32) -> u32 {
        self.graph.corridors.len() as u32 + junction
    }

    /// Whether a variable takes in or leaves out cells. The others are single edges between two junctions.
    #[inline]
    pub fn is_about_cells(self, variable: usize) -> bool {
        self.graph.corridors.get(variable).is_none_or(|corridor| corridor.cells > 0)
    }

    /// The end that leaves a variable's cells out, or else takes them in. For a single edge, the end nearer `value`.
    pub fn first_guess(self, variable: usize, value: f64, leaves_out: bool) -> End {
        let is_high = match self.graph.corridors.get(variable) {
            None => leaves_out,
            Some(corridor) if corridor.cells > 0 => !leaves_out,
            Some(_) => value >= 0.5,
        };
        if is_high { End::High } else { End::Low }
    }

    /// The row and column of a variable's junction, or of one end of its corridor.
    pub fn place(self, variable: usize) -> Cell {
        let graph = self.graph;
        graph.grid.unpadded(match variable.checked_sub(graph.corridors.len()) {
            Some(junction) => graph.junctions[junction].cell,
            None => graph.corridors[variable].from as usize,
        })
    }

    /// The cost of a path of this many steps.
    pub fn cost_of(self, steps: u32) -> i64 {
        self.graph.junctions.len() as i64 - 1 - i64::from(steps)
    }

    /// A path does not both skip a junction and take a corridor that meets it.
    pub fn skip_cut(self, junction: u32, branch: usize) -> Constraint {
        let corridor = self.graph.junctions[junction as usize].exits[branch].corridor;
        Constraint::at_least(vec![(corridor, -1), (self.skip(junction), -1)], -1)
    }

    /// To visit the first junction of `set`, a path must enter the set and leave it. `None` if the set holds S or D.
    pub fn subtour_cut(self, set: &[u32]) -> Option<Constraint> {
        if set.iter().any(|&junction| self.graph.junctions[junction as usize].is_end) {
            return None;
        }
        let mut terms: Vec<_> = self.boundary(set).into_iter().map(|corridor| (corridor, 1)).collect();
        terms.push((self.skip(*set.first()?), 2));
        Some(Constraint::at_least(terms, 2))
    }

    /// The corridors with just one end in a set, which lists no junction twice.
    fn boundary(self, set: &[u32]) -> Vec<u32> {
        let members = self.members(set);
        let branches = set.iter().flat_map(|&junction| &self.graph.junctions[junction as usize].exits);
        branches.filter(|branch| !members[branch.to as usize]).map(|branch| branch.corridor).collect()
    }

    pub fn members(self, set: &[u32]) -> FixedBitSet {
        let mut members = FixedBitSet::with_capacity(self.graph.junctions.len());
        members.extend(set.iter().map(|&junction| junction as usize));
        members
    }
}
