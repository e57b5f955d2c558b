//! The models use shortcuts. Here they are compared with searches that take none.

use super::*;
use crate::audit::{StaleState, unlimited};
use crate::generate::Generator;
use crate::maze::{Cell, Direction, Tile};
use crate::search::marked_grid::ORDERS;
use crate::search::prunes::passes_prunes;

struct Plain<'a> {
    name: &'a str,
    maze: &'a Maze,
    order: [usize; 4],
    prunes_by_distance: bool,
    visits: Vec<u32>,
}

impl Plain<'_> {
    fn enter(&mut self, cell: Cell, left: u32) -> bool {
        let grid = &self.maze.grid;
        let allowed = match (self.name, grid.tile(cell)) {
            (_, Tile::Wall) => return false,
            ("start-unmarked", Tile::Start) | ("through-the-door", Tile::Door) => 2,
            ("revisits-cells", _) => u32::MAX,
            _ => 1,
        };
        let (index, is_door) = (grid.index(cell), cell == grid.door());
        if self.visits[index] == allowed || (self.prunes_by_distance && cell.manhattan(grid.door()) > left) {
            return false;
        } else if left == 0 {
            return is_door;
        } else if is_door && self.name != "through-the-door" {
            self.visits[index] += u32::from(self.name == "door-erased");
            return false;
        }
        self.visits[index] += 1;
        let found = self.order.into_iter().any(|way| self.enter(cell.step(Direction::ALL[way]), left - 1));
        self.visits[index] -= u32::from(self.name != "no-backtrack");
        found
    }
}

fn says_yes(name: &str, maze: &Maze, order: usize, prunes_by_distance: bool) -> bool {
    let visits = vec![0; maze.grid.tiles().len()];
    Plain { name, maze, order: ORDERS[order], prunes_by_distance, visits }.enter(maze.grid.start(), maze.steps)
}

#[test]
fn models_agree_with_plain_searches() {
    let (limits, budget) = (Limits { rows: 1..=5, columns: 1..=5, steps: 1..=13, ..Limits::default() }, unlimited());
    let mut generator = Generator::new(5, &limits, &budget).unwrap();
    for SolvedCase { maze, yes } in (0..1500).map(|_| generator.ordinary().unwrap()) {
        let context = StaleState::new(&limits).context(&maze, yes);
        let survivors = |name| Mistake::named(name).unwrap().survivors(&context, &mut WorkMeter::new(&budget));
        for name in ["start-unmarked", "through-the-door", "revisits-cells"] {
            let fails = !yes && passes_prunes(&maze) && says_yes(name, &maze, 0, true);
            assert_eq!(survivors(name) == Ok(Variants::None), fails, "{name}\n{maze}");
        }
        let (erased, stuck) = (survivors("door-erased").unwrap(), survivors("no-backtrack").unwrap());
        for order in 0..24 {
            for (prunes, style) in [(true, 0), (false, 3)] {
                assert_eq!(erased.contains(order), says_yes("door-erased", &maze, order, prunes) == yes, "{maze}");
                let is_right = says_yes("no-backtrack", &maze, order, prunes) == yes;
                assert_eq!(stuck.contains(style * 24 + order), is_right, "{maze}");
            }
        }
    }
}

#[test]
fn there_are_24_different_orders() {
    assert!(ORDERS.is_sorted_by(|a, b| a < b));
    assert!(ORDERS.iter().all(|order| (0..4).all(|way| order.contains(&way))));
}
