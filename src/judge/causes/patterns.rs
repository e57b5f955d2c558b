//! The simplest fact that separates a program's wrong answers from its right ones.

use crate::audit::{Mistake, easy_case};
use crate::budget::Budget;
use crate::generate::enumerate::Size;
use crate::judge::explanation::Explanation;
use crate::maze::{Cell, Direction, Grid, Maze, SolvedCase, Tile};
use crate::search::prunes::{free_cells, passes_prunes};
use crate::solve::shortest_distance;

/// A rule that predicts fewer wrong answers than this may fit by chance.
const MIN_WRONG_ANSWERS: usize = 4;
/// A fact is stated only if chance would make it hold for all the wrong cases less often than this.
const MAX_CHANCE: f64 = 1e-4;
/// An edge of the grid is blamed only if the program misses this share of the paths that use it.
const MIN_PERCENT_MISSED: usize = 85;
/// Rules are tested by a plain search, which is quick up to this T.
const MAX_STEPS: u32 = 12;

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

fn same_answer_always(answers: &[Answered]) -> Option<Explanation> {
    let always = |yes| answers.iter().all(|it| it.says_yes == yes) && count_wrong(answers) >= MIN_WRONG_ANSWERS;
    if always(false) {
        let text = "It says NO to every case. Check the condition for reaching D at time T, and each condition that \
            says NO early. When a recursive call finds a path, check that its result is returned to the code that \
            prints.";
        Some(Explanation::named("never-yes", text))
    } else {
        always(true)
            .then(|| Explanation::unnamed("It says YES to every case. Check the value that decides what it prints."))
    }
}

/// A description that predicts all its wrong answers, or all its wrong NOs.
pub fn exact_rule(answers: &[Answered], budget: &Budget) -> Option<Explanation> {
    let small: Vec<Answered> = answers.iter().filter(|it| it.case.maze.steps <= MAX_STEPS).copied().collect();
    same_answer_always(answers)
        .or_else(|| other_puzzle(&small, budget))
        .or_else(|| missing_steps(&small))
        .or_else(|| exact_fact(answers))
        .or_else(|| breadth_first(&small))
}

fn count_wrong(answers: &[Answered]) -> usize {
    answers.iter().filter(|it| it.is_wrong()).count()
}

fn with_right_answer<'a>(yes: bool, answers: &[Answered<'a>]) -> Vec<Answered<'a>> {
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
    type SaysYes<'a> = &'a dyn Fn(&Maze) -> bool;
    let puzzles: [(SaysYes, &str); 5] = [
        (
            &|maze| !escapes(&maze.grid, maze.steps),
            "It prints YES when the answer is NO, and NO when it is YES. Swap \
            the two words.",
        ),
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
    let fits = |says_yes: SaysYes| {
        answers
            .iter()
            .all(|it| (!it.says_yes && !passes_prunes(&it.case.maze)) || it.says_yes == says_yes(&it.case.maze))
    };
    let (_, text) =
        puzzles.into_iter().find(|(says_yes, _)| count_wrong(answers) >= MIN_WRONG_ANSWERS && fits(says_yes))?;
    Some(Explanation::unnamed(text))
}

/// The program misses the escapes that need some direction, or some edge of the grid.
fn missing_steps(answers: &[Answered]) -> Option<Explanation> {
    let escapes = with_right_answer(true, answers);
    let missed = count_wrong(&escapes);
    // The percentage of the escapes forbidden by a rule that the program missed. It is 0 if it missed an allowed one.
    let percent_missed = |is_allowed: &dyn Fn(&Grid, Direction, Cell) -> bool| {
        let is_found = |it: &&Answered| has_escape(&it.case.maze, &mut vec![it.case.maze.grid.start()], is_allowed);
        let allowed: Vec<&Answered> = escapes.iter().filter(is_found).collect();
        let fits = missed >= MIN_WRONG_ANSWERS
            && allowed.len() >= 2 * MIN_WRONG_ANSWERS
            && allowed.iter().all(|it| it.says_yes);
        if fits { missed * 100 / (escapes.len() - allowed.len()) } else { 0 }
    };
    // The sets of directions, or of the edges that they lead to, smallest first.
    let mut sets: Vec<Vec<Direction>> =
        (1..15).map(|bits| Direction::ALL.into_iter().filter(|&way| bits >> way as u32 & 1 == 1).collect()).collect();
    sets.sort_by_key(Vec::len);
    let named = |set: &[Direction], names: [&str; 4]| {
        set.iter().map(|&way| names[way as usize]).collect::<Vec<_>>().join(" or ")
    };

    if let Some(set) = sets.iter().find(|set| percent_missed(&|_, way, _| !set.contains(&way)) == 100) {
        let text = format!(
            "It behaves like a search that never moves {}. Check the row and column change for each of the four \
             directions, and that each change is added to the current cell.",
            named(set, ["up", "down", "left", "right"])
        );
        return Some(Explanation::named("missing-direction", text));
    }
    let avoids_edges = |set: &&Vec<Direction>| {
        let is_inside = |grid: &Grid, cell: Cell| {
            set.iter().map(|&way| cell.step(way)).all(|next| next.row < grid.rows() && next.column < grid.columns())
        };
        // Some programs test a cell only before they step to it, and so never test S. A program that is off by one may
        // also find a few of these escapes by leaving the grid on the other side.
        percent_missed(&|grid, _, to| is_inside(grid, to)) >= MIN_PERCENT_MISSED
            || percent_missed(&|grid, _, to| is_inside(grid, to) && is_inside(grid, grid.start())) >= MIN_PERCENT_MISSED
    };
    sets.iter().find(avoids_edges).map(|set| {
        Explanation::unnamed(format!(
            "It misses only paths that use {}. Look at how it checks that a cell is inside the grid, and whether it \
             counts rows and columns from 0 or from 1.",
            named(set, ["the first row", "the last row", "the first column", "the last column"])
        ))
    })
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
    let is_explained = |it: &Answered| {
        spare_steps(it).is_some_and(|spare| spare <= 2) || has_shortest_path_via_neighbour(&it.case.maze)
    };
    let missed = count_wrong(&with_right_answer(true, answers));
    if finds_shortest && missed >= MIN_WRONG_ANSWERS && answers.iter().filter(|it| it.says_yes).all(is_explained) {
        return Mistake::named("shortest-only").map(Explanation::of_mistake);
    }
    let says_yes_only_in_time = answers.iter().all(|it| !it.says_yes || spare_steps(it).is_some());
    let early: Vec<Answered> =
        answers.iter().filter(|it| spare_steps(it) > Some(0) && passes_prunes(&it.case.maze)).copied().collect();
    let accepts_early = count_wrong(&early) >= MIN_WRONG_ANSWERS && early.iter().all(|it| it.says_yes);
    Mistake::named("within-t").filter(|_| says_yes_only_in_time && accepts_early).map(Explanation::of_mistake)
}

/// Whether the shortest path to some neighbour of D takes T - 1 steps.
fn has_shortest_path_via_neighbour(maze: &Maze) -> bool {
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
    /// The words that follow "when" in the message.
    words: String,
    /// What to check, if the fact suggests anything.
    advice: &'static str,
    holds: Box<dyn Fn(&Maze) -> bool>,
}

const CHECK_PRUNES: &str = " Check each condition that says NO without a search, and whether it needs < or >.";
const CHECK_RESULT: &str = " Check the condition that chooses between YES and NO after the search.";
const CHECK_SIDES: &str = " Check that it never uses N for M, or M for N.";
const CHECK_SIZES: &str = " Check that its arrays and its number types are large enough.";

/// The facts that hold for all these mazes, simplest first.
fn common_facts(wrong: &[&Maze]) -> Vec<Fact> {
    type Simple = (&'static str, &'static str, fn(&Maze) -> bool);
    const SIMPLE: [Simple; 17] = [
        ("the grid has more columns than rows", CHECK_SIDES, |it| it.grid.columns() > it.grid.rows()),
        ("the grid has more rows than columns", CHECK_SIDES, |it| it.grid.rows() > it.grid.columns()),
        ("the grid is not square", CHECK_SIDES, |it| it.grid.rows() != it.grid.columns()),
        ("T is odd", " Check how it tests for even and odd.", |it| it.steps % 2 == 1),
        ("T is even", " Check how it tests for even and odd.", |it| it.steps % 2 == 0),
        ("T is 1", "", |it| it.steps == 1),
        ("T is more than the distance from S to D without walls", CHECK_PRUNES, |it| it.steps > it.grid.manhattan()),
        ("T equals the distance from S to D without walls", CHECK_PRUNES, |it| it.steps == it.grid.manhattan()),
        ("the path must use every free cell", CHECK_PRUNES, |it| it.steps + 1 == free_cells(it)),
        ("the path must use all the free cells, or all but one", CHECK_PRUNES, |it| it.steps + 2 >= free_cells(it)),
        ("the grid has more than T free cells", CHECK_RESULT, |it| it.steps < free_cells(it)),
        ("D cannot be reached at all", "", |it| shortest_distance(&it.grid).is_none()),
        ("T is more than the length of the shortest path", "", |it| {
            shortest_distance(&it.grid).is_some_and(|least| least < it.steps)
        }),
        ("S and D are in the same row", " Check how it finds S and D.", |it| it.grid.start().row == it.grid.door().row),
        ("S and D are next to each other", "", |it| it.grid.manhattan() == 1),
        ("D is above S or to its left", " Check that it uses absolute values when it computes a distance.", |it| {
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

/// Looks only at the cases whose right answer is `yes`. Returns the fact that holds for all the wrong answers and for
/// the fewest correct ones, and whether it holds for no correct one.
fn narrowest_fact(answers: &[Answered], yes: bool) -> Option<(Fact, bool)> {
    let side = with_right_answer(yes, answers);
    let wrong: Vec<&Maze> = side.iter().filter(|it| it.is_wrong()).map(|it| &it.case.maze).collect();
    let with_count = |fact: Fact| (side.iter().filter(|it| (fact.holds)(&it.case.maze)).count(), fact);
    let (covered, fact) = common_facts(&wrong).into_iter().map(with_count).min_by_key(|(covered, _)| *covered)?;
    let chance = (covered as f64 / side.len() as f64).powf(wrong.len() as f64);
    (wrong.len() >= MIN_WRONG_ANSWERS && chance < MAX_CHANCE).then_some((fact, covered == wrong.len()))
}

fn exact_fact(answers: &[Answered]) -> Option<Explanation> {
    let is_exact = |yes| narrowest_fact(answers, yes).is_some_and(|(_, is_exact)| is_exact);
    [true, false].into_iter().find(|&yes| is_exact(yes)).and_then(|yes| best_fact(answers, yes))
}

/// What its wrong answers have in common, among the cases with this right answer.
pub fn best_fact(answers: &[Answered], yes: bool) -> Option<Explanation> {
    let (Fact { words, advice, .. }, is_exact) = narrowest_fact(answers, yes)?;
    let mistake = if yes { "gave a wrong NO" } else { "gave a wrong YES" };
    let when = if is_exact { "exactly when" } else { "only when" };
    // Many mistakes show only when T is large, but only one depends on the grid's shape.
    let advice = if is_exact || advice == CHECK_SIDES { advice } else { "" };
    Some(Explanation::unnamed(format!("It {mistake} {when} {words} ({} cases were tried).{advice}", answers.len())))
}
