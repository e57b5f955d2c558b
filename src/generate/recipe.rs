//! The kinds of case that make a file strong.

use super::random_walk::IllegalMove;
use crate::maze::Direction::{Down, Left, Right, Up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// A YES built around a random walk.
    Walk(WalkKind),
    /// Random walls, and a T that is chosen by this rule.
    RandomWalls(StepsRule),
    /// A NO that this illegal move would make YES.
    IllegalMove(IllegalMove),
    /// A long T among few walls, which takes every search a while even with every prune.
    Deep { yes: bool },
    /// A case with this T, on any grid that the limits allow. It is built as a YES, or is purely random.
    Spread { steps: u32, is_walk: bool },
    /// A case with the longest path that the limits allow.
    Longest(LongCase),
    /// Anything at all of this size or T, for limits that allow nothing better.
    Any(Extreme),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkKind {
    Free,
    /// It needs every free cell.
    EveryCell,
    At(Extreme),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LongCase {
    /// A YES with only one way to go, so any search passes if its stack is deep enough. It fills up to half a grid.
    Corridor,
    /// A NO on the largest grid, which gets past the textbook prunes. S is walled in, so any search ends at once.
    WalledIn,
    /// A YES on the largest grid, with no walls.
    Open,
}

/// The smallest or largest size or T that the limits allow.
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
pub enum StepsRule {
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
    /// NO because the walls leave too few cells, though the grid has enough.
    TooFewCells,
    /// NO without a single wall.
    NoWalls,
    /// NO by parity, and YES one step sooner and later.
    OffByOne,
}

/// The most useful first, because a short file takes only the first few.
pub const PLAN: &[Recipe] = &[
    Recipe::RandomWalls(StepsRule::Longest),
    Recipe::RandomWalls(StepsRule::JustTooLong),
    Recipe::Walk(WalkKind::At(Extreme::Wide)),
    Recipe::Walk(WalkKind::At(Extreme::Tall)),
    Recipe::RandomWalls(StepsRule::Gap),
    Recipe::Walk(WalkKind::At(Extreme::FewestSteps)),
    Recipe::Walk(WalkKind::At(Extreme::MostSteps)),
    Recipe::Walk(WalkKind::EveryCell),
    Recipe::IllegalMove(IllegalMove::ThroughWall),
    Recipe::Walk(WalkKind::At(Extreme::Largest)),
    Recipe::RandomWalls(StepsRule::JustTooShort),
    Recipe::RandomWalls(StepsRule::Direct),
    Recipe::RandomWalls(StepsRule::OffByOne),
    Recipe::RandomWalls(StepsRule::Detour),
    Recipe::RandomWalls(StepsRule::Unreachable),
    Recipe::Walk(WalkKind::At(Extreme::Smallest)),
    Recipe::IllegalMove(IllegalMove::OffEdge(Down)),
    Recipe::IllegalMove(IllegalMove::OffEdge(Right)),
    Recipe::Walk(WalkKind::Free),
    Recipe::IllegalMove(IllegalMove::OffEdge(Up)),
    Recipe::IllegalMove(IllegalMove::OffEdge(Left)),
    Recipe::RandomWalls(StepsRule::Longest),
    Recipe::IllegalMove(IllegalMove::Diagonal),
    Recipe::IllegalMove(IllegalMove::TwoDiagonals),
    Recipe::Walk(WalkKind::EveryCell),
    Recipe::IllegalMove(IllegalMove::WrapAround(Right)),
    Recipe::IllegalMove(IllegalMove::WrapAround(Down)),
    Recipe::IllegalMove(IllegalMove::NextRow),
    Recipe::RandomWalls(StepsRule::Longest),
    Recipe::IllegalMove(IllegalMove::WrapAround(Left)),
    Recipe::IllegalMove(IllegalMove::WrapAround(Up)),
    Recipe::IllegalMove(IllegalMove::PreviousRow),
    Recipe::Deep { yes: true },
    Recipe::Deep { yes: false },
    Recipe::RandomWalls(StepsRule::TooFewCells),
    Recipe::RandomWalls(StepsRule::TooFar),
    Recipe::RandomWalls(StepsRule::Winding),
    Recipe::RandomWalls(StepsRule::NoWalls),
    Recipe::Walk(WalkKind::EveryCell),
    Recipe::IllegalMove(IllegalMove::NextRowAndBack),
    Recipe::Walk(WalkKind::Free),
    Recipe::RandomWalls(StepsRule::Longest),
    Recipe::RandomWalls(StepsRule::Gap),
    Recipe::Walk(WalkKind::Free),
    Recipe::RandomWalls(StepsRule::Longest),
];

/// With limits larger than HDU's, random walks get stuck long before the largest T. These recipes reach it. The easiest
/// come first.
pub const LARGEST: [Recipe; 4] = [
    Recipe::Longest(LongCase::Corridor),
    Recipe::Longest(LongCase::WalledIn),
    Recipe::Any(Extreme::MostSteps),
    Recipe::Longest(LongCase::Open),
];

/// With limits larger than HDU's, these come before the plan, so that even a short file reaches every limit.
pub const FIRST_FOR_LARGE_LIMITS: [Recipe; 7] = [
    Recipe::Longest(LongCase::Open),
    Recipe::Any(Extreme::MostSteps),
    Recipe::Walk(WalkKind::At(Extreme::Tall)),
    Recipe::Walk(WalkKind::At(Extreme::FewestSteps)),
    Recipe::Walk(WalkKind::At(Extreme::Wide)),
    Recipe::Longest(LongCase::WalledIn),
    Recipe::Longest(LongCase::Corridor),
];

/// The NO cases that get past every prune, and that look like a YES.
pub const TRICKY: [Recipe; 4] = [
    Recipe::RandomWalls(StepsRule::Gap),
    Recipe::RandomWalls(StepsRule::JustTooLong),
    Recipe::IllegalMove(IllegalMove::ThroughWall),
    Recipe::RandomWalls(StepsRule::JustTooShort),
];

impl Recipe {
    /// Whether it can be repeated without end, and without making a file slow or huge.
    pub fn is_ordinary(self) -> bool {
        matches!(self, Self::Walk(WalkKind::Free | WalkKind::EveryCell) | Self::RandomWalls(_) | Self::IllegalMove(_))
    }
}
