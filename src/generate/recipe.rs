//! The kinds of case that make a file strong.

use super::trail::Cheat;
use crate::maze::Direction::{Down, Left, Right, Up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// A YES built round a random walk.
    Walk(Walk),
    /// Random walls, and a T that stands in this relation to the paths between them.
    Terrain(Fit),
    /// A NO that this illegal move would make YES.
    Cheat(Cheat),
    /// A long T among few walls, which takes every search a while even with every prune.
    Deep { yes: bool },
    /// An open room that costs dearly without one prune.
    Costly(Missing),
    /// Anything at all of this size or T, for limits that allow nothing better.
    Any(Extreme),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    Free,
    /// It needs every free cell.
    EveryCell,
    At(Extreme),
}

/// A corner of the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    None,
    Smallest,
    Largest,
    Tall,
    Wide,
    FewestSteps,
    MostSteps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// YES, with no step to spare.
    Direct,
    /// YES by the shortest path, which walls make longer than the Manhattan distance.
    Detour,
    /// YES, though walls make the shortest path far longer than the Manhattan distance.
    Winding,
    /// YES by more than the shortest path, and NO two steps later.
    Longest,
    /// NO, and YES two steps later by the shortest path.
    JustTooShort,
    /// NO, and YES two steps sooner.
    JustTooLong,
    /// NO between two values of T that are YES.
    Gap,
    Unreachable,
    /// NO at the smallest T, which has the right parity.
    TooFar,
    /// NO without a single wall.
    Bare,
    /// NO by parity, and YES one step sooner and later.
    OffByOne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Parity,
    Count,
    EarlyExit,
}

/// Fifty cases, the most telling first, because a short file takes only the head.
pub const PLAN: [Recipe; 50] = [
    Recipe::Terrain(Fit::Longest),
    Recipe::Terrain(Fit::JustTooLong),
    Recipe::Walk(Walk::At(Extreme::Wide)),
    Recipe::Walk(Walk::At(Extreme::Tall)),
    Recipe::Terrain(Fit::Gap),
    Recipe::Walk(Walk::At(Extreme::FewestSteps)),
    Recipe::Walk(Walk::At(Extreme::MostSteps)),
    Recipe::Walk(Walk::EveryCell),
    Recipe::Cheat(Cheat::ThroughWall),
    Recipe::Walk(Walk::At(Extreme::Largest)),
    Recipe::Terrain(Fit::JustTooShort),
    Recipe::Terrain(Fit::Direct),
    Recipe::Terrain(Fit::OffByOne),
    Recipe::Terrain(Fit::Detour),
    Recipe::Terrain(Fit::Unreachable),
    Recipe::Walk(Walk::At(Extreme::Smallest)),
    Recipe::Cheat(Cheat::OffEdge(Down)),
    Recipe::Cheat(Cheat::OffEdge(Right)),
    Recipe::Walk(Walk::Free),
    Recipe::Cheat(Cheat::OffEdge(Up)),
    Recipe::Cheat(Cheat::OffEdge(Left)),
    Recipe::Terrain(Fit::Longest),
    Recipe::Cheat(Cheat::Diagonal),
    Recipe::Cheat(Cheat::TwoDiagonals),
    Recipe::Walk(Walk::EveryCell),
    Recipe::Cheat(Cheat::RoundEdge(Right)),
    Recipe::Cheat(Cheat::RoundEdge(Down)),
    Recipe::Cheat(Cheat::NextRow),
    Recipe::Terrain(Fit::Longest),
    Recipe::Cheat(Cheat::RoundEdge(Left)),
    Recipe::Cheat(Cheat::RoundEdge(Up)),
    Recipe::Cheat(Cheat::PreviousRow),
    Recipe::Costly(Missing::Parity),
    Recipe::Costly(Missing::Parity),
    Recipe::Costly(Missing::Count),
    Recipe::Costly(Missing::Count),
    Recipe::Costly(Missing::EarlyExit),
    Recipe::Costly(Missing::EarlyExit),
    Recipe::Deep { yes: true },
    Recipe::Deep { yes: false },
    Recipe::Terrain(Fit::Gap),
    Recipe::Terrain(Fit::Winding),
    Recipe::Walk(Walk::EveryCell),
    Recipe::Terrain(Fit::Bare),
    Recipe::Cheat(Cheat::ThereAndBack),
    Recipe::Walk(Walk::Free),
    Recipe::Terrain(Fit::TooFar),
    Recipe::Terrain(Fit::Longest),
    Recipe::Walk(Walk::Free),
    Recipe::Terrain(Fit::Longest),
];

/// The NO cases that get past every prune, and that look like a YES.
pub const TRICKY: [Recipe; 4] = [
    Recipe::Terrain(Fit::Gap),
    Recipe::Terrain(Fit::JustTooLong),
    Recipe::Cheat(Cheat::ThroughWall),
    Recipe::Terrain(Fit::JustTooShort),
];

impl Recipe {
    /// Whether it can be repeated without end, and without making a file slow or huge.
    pub fn is_ordinary(self) -> bool {
        !matches!(self, Self::Deep { .. } | Self::Costly(_) | Self::Walk(Walk::At(_)))
    }
}
