use std::time::Duration;

use super::*;
use crate::budget::Budget;
use crate::render::Marking;
use crate::solve::feasible_lengths;

fn random_grid(random: &mut fastrand::Rng) -> Grid {
    let columns = random.u32(2..=5);
    let cells = columns * random.u32(1..=5);
    let mut tiles: Vec<Tile> = (2..cells).map(|_| if random.u8(..4) == 0 { Tile::Wall } else { Tile::Open }).collect();
    tiles.extend([Tile::Start, Tile::Door]);
    random.shuffle(&mut tiles);
    Grid::new(columns, &tiles).unwrap()
}

#[test]
fn every_no_has_a_drawing_that_agrees_with_its_reason() {
    let mut random = fastrand::Rng::with_seed(13);
    let mut reasons_seen = std::collections::HashSet::new();
    for _ in 0..400 {
        let grid = random_grid(&mut random);
        let feasible = feasible_lengths(&grid, &Budget::new(Duration::MAX));
        for steps in 1..=grid.tiles().len() as u32 {
            let maze = Maze { grid: grid.clone(), steps };
            let verdict = feasible.verdict(&maze).unwrap();
            let Verdict::No(reason) = verdict else { continue };
            let drawing = Drawing::of_verdict(&maze, &verdict, || &feasible).unwrap();
            assert!(!drawing.is_escape() && !drawing.legend().is_empty());
            let picture: String = drawing.rows().collect();
            assert!(!picture.contains(['─', '│', '┐', '┘', '┌', '└']), "it looks like an escape: {picture}");
            for legend in [drawing.legend_line(), drawing.short_legend(Marking::Characters)] {
                let legend = legend.unwrap_or_default();
                assert!(
                    "░●○".chars().all(|sign| legend.contains(sign) == picture.contains(sign)),
                    "{legend} {picture}"
                );
            }
            assert_agrees(&drawing, reason, &maze);
            reasons_seen.insert(std::mem::discriminant(&reason));
        }
    }
    assert_eq!(reasons_seen.len(), 7, "all but the two reasons of an unfinished search");
}

fn assert_agrees(drawing: &Drawing, reason: Reason, maze: &Maze) {
    let door = drawing.fill(maze.grid.door());
    let lengths: Vec<u32> = drawing.paths().map(Path::steps).collect();
    let legend = drawing.legend_line().unwrap_or_default();
    match reason {
        Reason::Parity => assert_eq!(door == Some(Fill::Square), maze.steps % 2 == 1),
        Reason::Unreachable => assert_eq!((drawing.fill(maze.grid.start()), door), (Some(Fill::Dot), None)),
        Reason::TooFewCells { cells } => assert_eq!(drawing.count(Fill::Dot), cells as usize),
        Reason::TooFewOfColour { have, .. } => assert_eq!(drawing.count(Fill::Square), have as usize),
        Reason::TooShort { shortest } => assert!(lengths == [shortest] && legend.contains("the shortest")),
        Reason::AboveLongest { longest } => assert!(lengths == [longest] && legend.contains("the longest")),
        Reason::Gap { below, above } => assert!(lengths == [below, above] && !legend.contains("found")),
        Reason::AboveBound { .. } | Reason::NoPath => panic!("the search of {maze:?} did not finish"),
    }
}

#[test]
fn a_path_is_called_the_nearest_only_if_that_is_known() {
    let maze = Maze::sketch("S.D/.X./...", 4);
    let feasible = feasible_lengths(&maze.grid, &Budget::new(Duration::MAX));
    let drawing = Drawing::of_verdict(&maze, &Verdict::No(Reason::NoPath), || &feasible).unwrap();
    assert!(drawing.legend_line().unwrap().contains("length is closest to T"));
}

#[test]
fn a_path_of_one_step_is_drawn_in_every_direction() {
    let drawn = |rows: &str, subject: fn(Path) -> Subject| {
        let grid = Grid::sketch(rows).unwrap();
        let drawing = Drawing { grid: &grid, subject: subject(shortest_path(&grid).unwrap()) };
        drawing.rows().collect::<Vec<_>>().join("/")
    };
    let grids = ["SD", "DS", "S./D.", ".D/.S"];
    assert_eq!(grids.map(|rows| drawn(rows, Subject::Escape)), ["S─D", "D─S", "S┐·/D┘·", "· D┐/· S┘"]);
    let no_escape = |path| Subject::OtherPaths(vec![(path, PathRank::Shortest)]);
    assert_eq!(grids.map(|rows| drawn(rows, no_escape)), ["S→D", "D←S", "S↓·/D ·", "· D↑/· S"]);
}
