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
        // A table, since the processor cannot guess which way a path goes.
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][direction as usize];
        Self::new(self.row.wrapping_add_signed(down), self.column.wrapping_add_signed(right))
    }

    /// The move that leads to `other`, if it is a neighbour.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == other)
    }
}
