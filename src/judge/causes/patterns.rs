//! The simplest fact that separates a program's wrong answers from its right ones.

use crate::audit::easy_case;
use crate::budget::Budget;
use crate::generate::enumerate::Size;
use crate::judge::explanation::Explanation;
use crate::maze::{Cell, Direction, Grid, Maze, SolvedCase, Tile};
use crate::search::prunes::{free_cells, passes_prunes};
use crate::solve::shortest_distance;

/// A rule that predicts fewer wrong answers than this may fit by chance.
const FEWEST_WRONG: usize = 4;
/// A fact is stated only if chance would make it hold for all the wrong cases less often than this.
const CHANCE: f64 = 1e-4;
/// Rules are tested by a plain search, which is quick up to this T.
const MOST_STEPS: u32 = 12;

#[derive(Clone, Copy)]
pub struct Answered<'a> {
    pub case: &'a SolvedCase,
    pub says_yes: bool,
}

impl Answered<'_> {
    pub fn is_wrong(&self) -> bool {
        self.says_yes != self.case.yes
    }
}

pub fn same_answer_always(answers: &[Answered]) -> Option<Explanation> {
    let always = |yes| answers.iter().all(|it| it.says_yes == yes) && count_wrong(answers) >= FEWEST_WRONG;
    if always(false) {
        let text = "It says NO to every case. Check the test for reaching D at time T, and check that a success deep in \
            the recursion is passed back up to the line that prints.";
        Some(Explanation::named("never-yes", text))
    } else {
        always(true)
            .then(|| Explanation::unnamed("It says YES to every case. Check the value that decides what it prints."))
    }
}

/// A description that predicts all its wrong answers, or all its wrong NOs.
pub fn exact(answers: &[Answered], budget: &Budget) -> Option<Explanation> {
    let small: Vec<Answered> = answers.iter().filter(|it| it.case.maze.steps <= MOST_STEPS).copied().collect();
    other_puzzle(&small, budget)
        .or_else(|| missing_steps(&small))
        .or_else(|| exact_fact(answers))
        .or_else(|| breadth_first(&small))
}

fn count_wrong(answers: &[Answered]) -> usize {
    answers.iter().filter(|it| it.is_wrong()).count()
}

fn of_cases_that_are<'a>(yes: bool, answers: &[Answered<'a>]) -> Vec<Answered<'a>> {
    answers.iter().filter(|it| it.case.yes == yes).copied().collect()
}

/// The program is right about a slightly different puzzle.
fn other_puzzle(answers: &[Answered], budget: &Budget) -> Option<Explanation> {
    let escapes =
        |grid: &Grid, steps: u32| easy_case(Maze { grid: grid.clone(), steps }, budget).is_some_and(|it| it.yes);
    let without_walls = |maze: &Maze| {
        let open = |cell| Some(maze.grid.tile(cell)).filter(|&tile| tile != Tile::Wall).unwrap_or(Tile::Open);
        Size::of(maze).grid(open).is_some_and(|grid| escapes(&grid, maze.steps))
    };
    let puzzles: [(&dyn Fn(&Maze) -> bool, &str); 5] = [
        (&|maze| !escapes(&maze.grid, maze.steps), "It prints YES for NO, and NO for YES. Swap the two."),
        (
            &|maze| escapes(&maze.grid, maze.steps + 1),
            "Its answers are right for T + 1, so it counts one step too few. The dog is on S at time 0.",
        ),
        (
            &|maze| maze.steps > 1 && escapes(&maze.grid, maze.steps - 1),
            "Its answers are right for T - 1, so it counts one step too many. The dog is on S at time 0.",
        ),
        (&without_walls, "It answers as if there were no walls. Check that it compares each cell with a capital X."),
        (
            &|maze| (maze.steps..free_cells(maze)).any(|steps| escapes(&maze.grid, steps)),
            "It also accepts a path that is longer than T. The dog must reach D at exactly T.",
        ),
    ];
    // The usual prunes may say NO first.
    let fits = |says_yes: &dyn Fn(&Maze) -> bool| {
        answers
            .iter()
            .all(|it| (!it.says_yes && !passes_prunes(&it.case.maze)) || it.says_yes == says_yes(&it.case.maze))
    };
    let (_, text) = puzzles.into_iter().find(|(says_yes, _)| count_wrong(answers) >= FEWEST_WRONG && fits(says_yes))?;
    Some(Explanation::unnamed(text))
}

/// The program finds exactly the escapes that avoid some direction, or some edge of the grid.
fn missing_steps(answers: &[Answered]) -> Option<Explanation> {
    let escapes = of_cases_that_are(true, answers);
    let fits = |is_allowed: &dyn Fn(&Grid, Direction, Cell) -> bool| {
        let finds = |maze: &Maze| has_escape(maze, &mut vec![maze.grid.start()], is_allowed);
        count_wrong(&escapes) >= FEWEST_WRONG && escapes.iter().all(|it| it.says_yes == finds(&it.case.maze))
    };
    // Each set of the four directions, or of the edges that they lead to, but not all four.
    for set in 1..15 {
        let has = |way: Direction| set >> way as u32 & 1 == 1;
        let named = |names: [&'static str; 4]| {
            let chosen: Vec<&str> =
                Direction::ALL.into_iter().zip(names).filter(|&(way, _)| has(way)).map(|it| it.1).collect();
            chosen.join(" or ")
        };
        if fits(&|_, way, _| !has(way)) {
            let ways = named(["up", "down", "left", "right"]);
            let text = format!(
                "It misses exactly the escapes that need a step {ways}. Check the four direction offsets, and that each \
                is added to the current cell."
            );
            return Some(Explanation::named("missing-direction", text));
        }
        let is_on_edge = |grid: &Grid, cell: Cell, way: Direction| {
            let outside = cell.step(way);
            outside.row >= grid.rows() || outside.column >= grid.columns()
        };
        let is_avoided =
            |grid: &Grid, cell| Direction::ALL.into_iter().any(|way| has(way) && is_on_edge(grid, cell, way));
        // Some programs test a cell before they step to it, and so never test S.
        if fits(&|grid, _, to| !is_avoided(grid, to))
            || fits(&|grid, _, to| !is_avoided(grid, to) && !is_avoided(grid, grid.start()))
        {
            let edges = named(["the first row", "the last row", "the first column", "the last column"]);
            return Some(Explanation::unnamed(format!(
                "It misses exactly the escapes that use {edges}. Check its bounds test, and whether it counts rows and \
                columns from 0 or from 1."
            )));
        }
    }
    None
}

fn has_escape(maze: &Maze, path: &mut Vec<Cell>, is_allowed: &dyn Fn(&Grid, Direction, Cell) -> bool) -> bool {
    let (grid, at) = (&maze.grid, path[path.len() - 1]);
    let steps_left = maze.steps + 1 - path.len() as u32;
    if at == grid.door() || at.manhattan(grid.door()) > steps_left {
        return at == grid.door() && steps_left == 0;
    }
    Direction::ALL.into_iter().any(|way| {
        let next = at.step(way);
        if grid.tile(next) == Tile::Wall || path.contains(&next) || !is_allowed(grid, way, next) {
            return false;
        }
        path.push(next);
        let escapes = has_escape(maze, path, is_allowed);
        path.pop();
        escapes
    })
}

/// Breadth-first searches differ in small ways, but all find every shortest path and know only shortest distances.
fn breadth_first(answers: &[Answered]) -> Option<Explanation> {
    let spare_steps = |it: &Answered| it.case.maze.steps.checked_sub(shortest_distance(&it.case.maze.grid)?);
    let finds_shortest = answers.iter().filter(|it| spare_steps(it) == Some(0)).all(|it| it.says_yes);
    let is_explained =
        |it: &Answered| spare_steps(it).is_some_and(|spare| spare <= 2) || arrives_by_other_side(&it.case.maze);
    let missed = count_wrong(&of_cases_that_are(true, answers));
    if finds_shortest && missed >= FEWEST_WRONG && answers.iter().filter(|it| it.says_yes).all(is_explained) {
        let text = "This behaves like a breadth-first search, which reaches each cell only by a shortest path. A longer \
            path counts too, so search depth-first and undo each mark when you go back.";
        return Some(Explanation::named("shortest-only", text));
    }
    let says_yes_only_in_time = answers.iter().all(|it| !it.says_yes || spare_steps(it).is_some());
    let early: Vec<Answered> =
        answers.iter().filter(|it| spare_steps(it) > Some(0) && passes_prunes(&it.case.maze)).copied().collect();
    let accepts_early = count_wrong(&early) >= FEWEST_WRONG && early.iter().all(|it| it.says_yes);
    let text = "This behaves like a breadth-first search that accepts D when it is reached before T. The door opens at \
        exactly T, so search depth-first for a path of that length.";
    (says_yes_only_in_time && accepts_early).then(|| Explanation::named("within-t", text))
}

/// Whether the shortest path to some neighbour of D takes T - 1 steps.
fn arrives_by_other_side(maze: &Maze) -> bool {
    let door = maze.grid.door();
    Direction::ALL.map(|way| door.step(way)).into_iter().filter(|&it| maze.grid.tile(it) == Tile::Open).any(
        |neighbour| {
            let is_wall = |cell| cell == door || maze.grid.tile(cell) == Tile::Wall;
            let grid = Size::of(maze).grid_between(maze.grid.start(), neighbour, is_wall);
            grid.and_then(|grid| shortest_distance(&grid)).is_some_and(|distance| distance + 1 == maze.steps)
        },
    )
}

/// Something that is true of some mazes.
struct Fact {
    /// Follows "when".
    words: String,
    /// What to check, if the fact suggests anything.
    advice: &'static str,
    holds: Box<dyn Fn(&Maze) -> bool>,
}

const CHECK_PRUNES: &str = " Check each test that says NO without a search, and which way its comparison points.";
const CHECK_SIDES: &str = " Check that it never uses N for M, or M for N.";
const CHECK_SIZES: &str = " Check that its arrays and its number types are large enough.";

/// The facts that hold for all these mazes, simplest first.
fn common_facts(wrong: &[&Maze]) -> Vec<Fact> {
    type Simple = (&'static str, &'static str, fn(&Maze) -> bool);
    const SIMPLE: [Simple; 16] = [
        ("the grid has more columns than rows", CHECK_SIDES, |it| it.grid.columns() > it.grid.rows()),
        ("the grid has more rows than columns", CHECK_SIDES, |it| it.grid.rows() > it.grid.columns()),
        ("the grid is not square", CHECK_SIDES, |it| it.grid.rows() != it.grid.columns()),
        ("T is odd", " Check its parity test.", |it| it.steps % 2 == 1),
        ("T is even", " Check its parity test.", |it| it.steps % 2 == 0),
        ("T is 1", "", |it| it.steps == 1),
        ("T is more than the distance from S to D without walls", CHECK_PRUNES, |it| it.steps > it.grid.manhattan()),
        ("T equals the distance from S to D without walls", CHECK_PRUNES, |it| it.steps == it.grid.manhattan()),
        ("the path must use every free cell", CHECK_PRUNES, |it| it.steps + 1 == free_cells(it)),
        ("the path must use all the free cells, or all but one", CHECK_PRUNES, |it| it.steps + 2 >= free_cells(it)),
        ("D cannot be reached at all", "", |it| shortest_distance(&it.grid).is_none()),
        ("T is more than the shortest path needs", "", |it| {
            shortest_distance(&it.grid).is_some_and(|least| least < it.steps)
        }),
        ("S and D are in the same row", " Check how it finds S and D.", |it| it.grid.start().row == it.grid.door().row),
        ("S and D are next to each other", "", |it| it.grid.manhattan() == 1),
        ("D is above S or to its left", " Check that it takes absolute values in a distance.", |it| {
            it.grid.door().row < it.grid.start().row || it.grid.door().column < it.grid.start().column
        }),
        ("the grid has a wall", "", |it| it.grid.tiles().contains(&Tile::Wall)),
    ];
    type Measure = (&'static str, fn(&Maze) -> u32);
    const MEASURES: [Measure; 3] = [("N", |it| it.grid.rows()), ("M", |it| it.grid.columns()), ("T", |it| it.steps)];

    let simple = SIMPLE.map(|(words, advice, holds)| Fact { words: words.into(), advice, holds: Box::new(holds) });
    let thresholds = MEASURES.map(|(name, measure)| {
        let least = wrong.iter().map(|maze| measure(maze)).min().unwrap_or(0);
        Fact {
            words: format!("{name} is {least} or more"),
            advice: CHECK_SIZES,
            holds: Box::new(move |it| measure(it) >= least),
        }
    });
    simple.into_iter().chain(thresholds).filter(|fact| wrong.iter().all(|maze| (fact.holds)(maze))).collect()
}

/// Among the cases with this right answer: the fact that covers the fewest right ones, and whether it covers none.
fn narrowest_fact(answers: &[Answered], yes: bool) -> Option<(Fact, bool)> {
    let side = of_cases_that_are(yes, answers);
    let wrong: Vec<&Maze> = side.iter().filter(|it| it.is_wrong()).map(|it| &it.case.maze).collect();
    let with_count = |fact: Fact| (side.iter().filter(|it| (fact.holds)(&it.case.maze)).count(), fact);
    let (covered, fact) = common_facts(&wrong).into_iter().map(with_count).min_by_key(|(covered, _)| *covered)?;
    let chance = (covered as f64 / side.len() as f64).powf(wrong.len() as f64);
    (wrong.len() >= FEWEST_WRONG && chance < CHANCE).then_some((fact, covered == wrong.len()))
}

fn exact_fact(answers: &[Answered]) -> Option<Explanation> {
    let is_exact = |yes| narrowest_fact(answers, yes).is_some_and(|(_, is_exact)| is_exact);
    [true, false].into_iter().find(|&yes| is_exact(yes)).and_then(|yes| best_fact(answers, yes))
}

/// What its wrong answers have in common, among the cases with this right answer. Only an exact fact brings advice.
pub fn best_fact(answers: &[Answered], yes: bool) -> Option<Explanation> {
    let (Fact { words, advice, .. }, is_exact) = narrowest_fact(answers, yes)?;
    let mistake = if yes { "missed an escape" } else { "gave a wrong YES" };
    let (when, advice) = if is_exact { ("exactly when", advice) } else { ("only when", "") };
    Some(Explanation::unnamed(format!("In {} test cases, it {mistake} {when} {words}.{advice}", answers.len())))
}
