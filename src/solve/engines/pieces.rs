//! Tells apart the path and the loops of a cover, and joins them.

use super::cover::Cover;
use crate::solve::meter::{Stopped, WorkMeter};

/// A union-find over the pieces of a cover in which every cell but the ends has two links or none.
pub struct Pieces {
    /// For each linked cell, the piece that it began in.
    labels: Vec<u32>,
    parents: Vec<u32>,
    /// The cells that are not on the path, loop by loop.
    pub stray: Vec<u32>,
}

/// The label of the piece that holds the start. It stays a root, and 0 is no piece.
const PATH: u32 = 1;

impl Pieces {
    /// Splices each loop into whatever runs beside it.
    pub fn splice(cover: &mut Cover, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let mut pieces = Self::label(cover, meter)?;
        let mut stray = std::mem::take(&mut pieces.stray);
        for cell in stray.iter().map(|&cell| cell as usize) {
            meter.spend(4)?;
            for side in cover.unlinked(cell) {
                let beside = cover.board.step(cell, side);
                if let Some(along) = cover.links(cell).find(|&along| cover.links(beside).contains(along))
                    && pieces.join(cell, beside)
                {
                    cover.flip(cell, along, side);
                }
            }
        }
        stray.retain(|&cell| pieces.of(cell as usize) != PATH);
        Ok(Self { stray, ..pieces })
    }

    fn label(cover: &Cover, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let board = cover.board;
        let mut pieces = Self { labels: vec![0; board.open.len()], parents: vec![0], stray: Vec::new() };
        let mut unlabelled = cover.size + 1;
        for first in std::iter::once(board.start).chain(0..board.open.len()) {
            meter.spend(1)?;
            if unlabelled == 0 {
                break;
            } else if pieces.labels[first] == 0 && cover.is_linked(first) {
                let label = pieces.parents.len() as u32;
                pieces.parents.push(label);
                let rest = cover.follow(first, cover.links(first).next()).map(|(_, cell)| cell);
                for cell in std::iter::once(first).chain(rest.take_while(|&cell| cell != first)) {
                    meter.spend(1)?;
                    pieces.labels[cell] = label;
                    pieces.stray.extend((label != PATH).then_some(cell as u32));
                    unlabelled -= 1;
                }
            }
        }
        Ok(pieces)
    }

    /// The piece that a linked cell is in now.
    pub fn of(&mut self, cell: usize) -> u32 {
        let mut piece = self.labels[cell] as usize;
        while self.parents[piece] as usize != piece {
            self.parents[piece] = self.parents[self.parents[piece] as usize];
            piece = self.parents[piece] as usize;
        }
        piece as u32
    }

    /// Counts the pieces of two cells as one, and says whether they were apart.
    pub fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.of(one), self.of(other));
        self.parents[one.max(other) as usize] = one.min(other);
        one != other
    }

    pub fn is_on_path(&mut self, cell: usize) -> bool {
        self.of(cell) == PATH
    }
}
