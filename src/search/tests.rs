use super::prunes::Prunes;
use super::*;
use crate::maze::Maze;

fn cells(rows: &str, steps: u32) -> [u64; 2] {
    let maze = Maze::sketch(rows, steps);
    let costs = Costs::count(&maze, 100);
    [Prunes::NONE, Prunes::ALL].map(|prunes| costs.with(prunes).map_or(0, |outcome| outcome.cells_entered))
}

#[test]
fn the_counts_are_those_of_a_search_followed_by_hand() {
    // S, then each way round to D.
    assert_eq!(cells("S./.D", 3), [5, 0], "parity");
    assert_eq!(cells("S./.D", 4), [5, 0], "free cells");
    assert_eq!(cells("S./.D", 2), [3, 3], "both stop at the first escape");
    // The plain search goes two cells to the left, and the pruned one turns back at the first.
    assert_eq!(cells("..S.D", 2), [5, 4], "distance");
}

#[test]
fn a_search_gives_up_only_if_it_needs_more_cells_than_it_may_enter() {
    let run = |steps, max_cells| {
        let outcome = Search::in_usual_order(false, max_cells).run(&mut MarkedGrid::new(&Maze::sketch("S./.D", steps)));
        (outcome.cells_entered, outcome.ending)
    };
    assert_eq!([run(3, 5), run(3, 4)], [(5, Ending::NoEscape), (4, Ending::GaveUp)]);
    assert_eq!([run(2, 3), run(2, 2)], [(3, Ending::Escaped), (2, Ending::GaveUp)]);
}
