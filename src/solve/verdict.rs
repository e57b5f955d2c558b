//! What the solver answers.

use crate::maze::Path;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Yes(Path),
    No(Reason),
    /// The budget ran out first.
    Unknown,
    /// The solver caught a bug of its own, and logged it. It is shown as UNKNOWN.
    InternalError,
}

impl Verdict {
    /// Whether it is YES, unless it is UNKNOWN.
    pub fn answer(&self) -> Option<bool> {
        match self {
            Self::Yes(_) => Some(true),
            Self::No(_) => Some(false),
            Self::Unknown | Self::InternalError => None,
        }
    }
}

/// Why the answer is NO, the simplest reasons first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Parity,
    Unreachable,
    TooShort {
        shortest: u32,
    },
    /// Only `cells` cells, S and D included, lie on any route, and T needs T + 1.
    TooFewCells {
        cells: u32,
    },
    /// Too few of the cells that lie on any route have one checkerboard colour: that of S, or the other.
    TooFewOfColour {
        like_start: bool,
        have: u32,
        need: u32,
    },
    /// `longest` is the length of a real path, and none is longer.
    AboveLongest {
        longest: u32,
    },
    /// No path is longer than `bound`, though the longest may be shorter.
    AboveBound {
        bound: u32,
    },
    /// The nearest feasible T on both sides.
    Gap {
        below: u32,
        above: u32,
    },
    /// A finished search found no path, and nothing more is known.
    NoPath,
}
