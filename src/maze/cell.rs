//! Places on a grid, and the moves between them.

/// A place on a grid, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    #[inline]
    pub fn opposite(self) -> Self {
        // Opposite directions are neighbours in `ALL`.
        Self::ALL[self as usize ^ 1]
    }
}

impl Cell {
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    pub fn manhattan(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    /// The next cell that way. Off the top or left it wraps to a cell that no grid contains.
    pub fn step(self, direction: Direction) -> Self {
        let Self { row, column } = self;
        match direction {
            Direction::Up => Self::new(row.wrapping_sub(1), column),
            Direction::Down => Self::new(row.wrapping_add(1), column),
            Direction::Left => Self::new(row, column.wrapping_sub(1)),
            Direction::Right => Self::new(row, column.wrapping_add(1)),
        }
    }

    /// The move that leads to `other`, if it is a neighbour.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == other)
    }
}
