//! A block as junctions and the corridors between them.

use smallvec::SmallVec;

use crate::maze::Direction;
use crate::solve::board::Board;
use crate::solve::engines::cover::Cover;
use crate::solve::meter::{Stopped, WorkMeter};
use crate::solve::route::{Route, opposite};

/// Keeps the graph and its plan to about 30 MiB.
const MAX_JUNCTIONS: usize = 150_000;

/// A fork, the start or the door.
pub struct Junction {
    pub cell: usize,
    pub is_end: bool,
    pub exits: SmallVec<[Exit; 4]>,
}

#[derive(Clone, Copy)]
pub struct Exit {
    pub corridor: u32,
    /// The junction at its other end.
    pub to: u32,
}

pub struct Corridor {
    from: u32,
    direction: Direction,
    /// How many cells lie between its junctions.
    pub cells: u32,
}

pub struct Graph<'a> {
    pub board: &'a Board,
    pub junctions: Vec<Junction>,
    pub corridors: Vec<Corridor>,
}

impl<'a> Graph<'a> {
    /// `None` if it would be too large.
    pub fn new(board: &'a Board, meter: &mut WorkMeter) -> Result<Option<Self>, Stopped> {
        let mut junctions = Vec::new();
        for cell in 0..board.open.len() {
            meter.spend(1)?;
            if board.open[cell] && board.is_junction(cell) {
                junctions.push(Junction { cell, is_end: board.is_end(cell), exits: SmallVec::new() });
            }
            if junctions.len() > MAX_JUNCTIONS {
                return Ok(None);
            }
        }
        let mut corridors = Vec::new();
        for from in 0..junctions.len() {
            let cell = junctions[from].cell;
            for (direction, _) in board.exits(cell) {
                let (steps, end) = board.corridor_end(cell, direction);
                meter.spend(4 * steps as usize)?;
                // A block has no corridor from a junction to itself.
                if cell < end {
                    let (to, corridor) = (junctions.partition_point(|other| other.cell < end), corridors.len() as u32);
                    corridors.push(Corridor { from: cell as u32, direction, cells: steps - 1 });
                    junctions[from].exits.push(Exit { corridor, to: to as u32 });
                    junctions[to].exits.push(Exit { corridor, to: from as u32 });
                }
            }
        }
        Ok(Some(Self { board, junctions, corridors }))
    }

    /// The route made of these corridors.
    pub fn route(&self, corridors: impl Iterator<Item = u32>, meter: &mut WorkMeter) -> Result<Route, Stopped> {
        let mut cover = Cover::new(self.board, &[], meter)?;
        for corridor in corridors {
            let Corridor { from, direction, .. } = self.corridors[corridor as usize];
            for (direction, cell) in self.board.corridor(from as usize, direction) {
                cover.toggle(cell, opposite(direction));
            }
        }
        cover.route(meter)
    }
}
