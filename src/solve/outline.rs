//! The plain proofs: what distance and counting say, with no search.

use super::Reason;

/// The measures of a grid whose door can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub shortest: u32,
    /// Of the cells that lie on some route, how many have the checkerboard colour of S.
    pub like_start: u32,
    pub unlike_start: u32,
}

impl Outline {
    /// Why no path takes `steps`, which has the right parity, if a plain proof shows it.
    pub fn reason(self, steps: u32) -> Option<Reason> {
        let cells = self.like_start + self.unlike_start;
        let lacks = |like_start, have, need| (have < need).then_some(Reason::TooFewOfColour { like_start, have, need });
        if steps < self.shortest {
            Some(Reason::TooShort { shortest: self.shortest })
        } else if steps >= cells {
            Some(Reason::TooFewCells { cells })
        } else {
            lacks(true, self.like_start, steps / 2 + 1).or(lacks(false, self.unlike_start, steps.div_ceil(2)))
        }
    }

    /// The colour bound: a path alternates colours, so the scarcer one limits it.
    pub fn bound(self) -> u32 {
        let odd = self.shortest % 2;
        2 * (self.like_start - 1).min(self.unlike_start - odd) + odd
    }
}
