//! Two cases in a row, for a solution that keeps the first grid in its array while it searches the second.

use super::Generator;
use crate::generate::enumerate::Size;
use crate::generate::random_walk::{IllegalMove, RandomWalk};
use crate::maze::{Direction, Maze, SolvedCase, Tile};

/// About one draft in five of an illegal move is a NO that needs a search.
const SECOND_OF_PAIR_TRIES: usize = 20;
/// About one snake in ten starts at the right edge and gets a door that fits.
const SNAKE_TRIES: usize = 60;

impl Generator<'_> {
    /// A case that leaves cells behind, and a smaller one that could use them.
    pub(in crate::generate) fn larger_then_smaller(&mut self) -> Option<Vec<SolvedCase>> {
        let first = self.ordinary()?;
        let (size, way) = self.one_line_smaller(Size::of(&first.maze));
        let second = (0..SECOND_OF_PAIR_TRIES).find_map(|_| self.illegal_move(IllegalMove::OffEdge(way), size));
        Some(vec![first, second.or_else(|| self.ordinary())?])
    }

    /// A case that leaves its door behind, and a smaller NO with a path of exactly T steps to that door. Where T must
    /// be large, random cases hardly ever have such a path.
    pub(in crate::generate) fn door_then_path_to_it(&mut self) -> Option<Vec<SolvedCase>> {
        (0..SNAKE_TRIES).find_map(|_| self.draft_door_then_path_to_it())
    }

    fn draft_door_then_path_to_it(&mut self) -> Option<Vec<SolvedCase>> {
        let steps = *self.limits.steps.start();
        let larger = self.size_with(steps.saturating_add(1).saturating_mul(2));
        let (smaller, way) = self.one_line_smaller(larger);
        let snake = RandomWalk::snake(smaller, steps - 1, steps < smaller.cells() / 2, &mut self.rng)?;
        let snake = snake.maze(100, &mut self.rng)?.grid;
        // The path goes backwards along the snake, and leaves the grid at the corner where that starts.
        let (start, old_door, door) = (snake.door(), snake.start().step(way), self.rng.cell(smaller));
        let is_outside = old_door.row == smaller.rows || old_door.column == smaller.columns;
        if !is_outside || snake.tile(door) != Tile::Wall || start.manhattan(door) % 2 != steps % 2 {
            return None;
        }
        let first = larger.grid_between(start, old_door, |_| true)?;
        let second = smaller.grid_between(start, door, |cell| snake.tile(cell) == Tile::Wall)?;
        [first, second].into_iter().map(|grid| self.solve_if_new(Maze { grid, steps })).collect()
    }

    /// The size without its last row if the limits allow that, or else without its last column, and the direction
    /// towards the removed line.
    fn one_line_smaller(&self, size: Size) -> (Size, Direction) {
        if size.rows > *self.limits.rows.start() {
            (Size { rows: size.rows - 1, ..size }, Direction::Down)
        } else {
            (Size { columns: (size.columns - 1).max(1), ..size }, Direction::Right)
        }
    }
}
