//! One attempt at a case that is costly for some search. Their cost decides which attempts are kept.

use super::Generator;
use crate::audit::slow::{Room, Trap};
use crate::maze::{Cell, Direction, Maze, SolvedCase};
use crate::search::prunes::{free_cells, passes_distance};

/// How often, in percent, S or D is in a corner, where it blocks the fewest paths.
const CORNER_PERCENT: u32 = 80;
/// How often T is one of the [`TOP_STEPS`] longest that the trap allows. It is costliest there, but a YES may then be
/// hard to find.
const TOP_PERCENT: u32 = 70;
const TOP_STEPS: u32 = 6;
/// If the limits allow, T is this far above the number of free cells, so that a slightly loose prune still works.
const STEPS_ABOVE_CELL_COUNT: u32 = 2;
/// How often a hidden NO has its door walled in. That is a NO for certain, but not the costliest.
const WALLED_IN_PERCENT: u32 = 20;
/// The others have up to this many walls. Each wall about halves the cost.
const MAX_WALLS: u32 = 3;

impl Generator<'_> {
    /// It is not reserved, and may be a repeat of an earlier attempt.
    pub(in crate::generate) fn draft_trap(&mut self, trap: Trap) -> Option<SolvedCase> {
        let mut room = Room::within(&self.limits);
        if trap == Trap::TooFewCells {
            room = room.shrunk_to(*self.limits.steps.end());
        }
        let mut maze = self.fill_room(room, trap)?;
        maze.steps = self.trap_steps(&maze, trap)?;
        if maze.parity_ok() == (trap == Trap::WrongParity) {
            maze.steps -= 1;
        }
        if !passes_distance(&maze) || (maze.steps >= free_cells(&maze)) != (trap == Trap::TooFewCells) {
            return None;
        }
        let is_yes_wanted = matches!(trap, Trap::ManyPaths | Trap::WrongTurn);
        self.padded(&maze).filter(|case| case.yes == is_yes_wanted && self.is_fast_for_example(case))
    }

    /// Puts S, D and the trap's walls into the room.
    fn fill_room(&mut self, room: Room, trap: Trap) -> Option<Maze> {
        // A walk that is too short to fill the room has the most choices in the middle.
        let is_walk_short = *self.limits.steps.end() < room.cells() / 2;
        let door = if is_walk_short && self.rng.chance(50) { room.centre() } else { self.random_corner_or_cell(room) };
        let mut start = if door == room.centre() { self.near(door)? } else { self.random_corner_or_cell(room) };
        let mut around_door: Vec<Cell> = Direction::ALL.map(|way| door.step(way)).into();
        around_door.retain(|&cell| room.contains(cell));

        let mut walls = Vec::new();
        if trap == Trap::WrongTurn {
            // The door has one way in, and S is next to it. A search that steps there first has shut the door.
            let way_in = self.rng.pick(&around_door)?;
            start = way_in.step(self.rng.pick(&Direction::ALL)?);
            walls.extend(around_door.into_iter().filter(|&cell| cell != way_in));
        } else if trap == Trap::HiddenNo && self.rng.chance(WALLED_IN_PERCENT) {
            walls = around_door;
        }
        if matches!(trap, Trap::HiddenNo | Trap::WrongTurn) {
            for _ in 0..self.rng.below(MAX_WALLS + 1) {
                // Walls near a corner make dead ends, which the free-cell prune still counts as usable.
                let corner = self.random_corner_or_cell(room);
                walls.push(self.near(corner)?);
            }
        }
        room.maze(start, door, &walls)
    }

    fn trap_steps(&mut self, maze: &Maze, trap: Trap) -> Option<u32> {
        let free = free_cells(maze);
        if trap == Trap::TooFewCells {
            // One more, since the parity may take one off.
            return self.steps(free + STEPS_ABOVE_CELL_COUNT + 1, u32::MAX).or_else(|| self.steps(free, u32::MAX));
        }
        let longest = (free - 1).min(*self.limits.steps.end());
        let fewest = if self.rng.chance(TOP_PERCENT) { longest.saturating_sub(TOP_STEPS - 1) } else { 1 };
        self.steps(fewest, longest)
    }

    fn random_corner_or_cell(&mut self, room: Room) -> Cell {
        if self.rng.chance(CORNER_PERCENT) {
            Cell::new(self.rng.below(2) * (room.rows - 1), self.rng.below(2) * (room.columns - 1))
        } else {
            self.cell_in(room)
        }
    }

    pub(super) fn cell_in(&mut self, room: Room) -> Cell {
        Cell::new(self.rng.below(room.rows), self.rng.below(room.columns))
    }

    /// A cell up to three steps away, which may be outside the room.
    fn near(&mut self, mut cell: Cell) -> Option<Cell> {
        for _ in 0..self.rng.within(1..=3)? {
            cell = cell.step(self.rng.pick(&Direction::ALL)?);
        }
        Some(cell)
    }
}
