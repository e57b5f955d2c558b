//! The plain proofs: what distance and counting say, with no search.

use super::verdict::Reason;

/// What limits the length of a path on a grid whose door can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub shortest: u32,
    /// Of the cells that lie on some route, how many have the checkerboard colour of S.
    pub like_start: u32,
    pub unlike_start: u32,
}

impl Bounds {
    /// Why no path takes `steps`, which has the right parity, if a plain proof shows it.
    pub fn reason(self, steps: u32) -> Option<Reason> {
        let cells = self.like_start + self.unlike_start;
        let need_like = steps / 2 + 1;
        let need_unlike = steps.div_ceil(2);
        if steps < self.shortest {
            Some(Reason::TooShort { shortest: self.shortest })
        } else if steps >= cells {
            Some(Reason::TooFewCells { cells })
        } else if self.like_start < need_like {
            Some(Reason::TooFewOfColour { like_start: true, have: self.like_start, need: need_like })
        } else if self.unlike_start < need_unlike {
            Some(Reason::TooFewOfColour { like_start: false, have: self.unlike_start, need: need_unlike })
        } else {
            None
        }
    }

    /// The colour bound: a path alternates colours, so the rarer one limits it.
    pub fn colour_bound(self) -> u32 {
        let odd = self.shortest % 2;
        2 * (self.like_start - 1).min(self.unlike_start - odd) + odd
    }
}
