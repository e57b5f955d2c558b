//! What the page shows of a case before any search: its verdict, its picture and which T are YES.

use serde::Serialize;

use crate::maze::{Grid, Maze};
use crate::render::legend::LegendEntry;
use crate::render::svg::HAS_ERRORS;
use crate::render::svg::grid::{self, CELL, Detail};
use crate::render::{Drawing, INVALID, messages};
use crate::solve::{FeasibleLengths, Verdict};

/// The page fits a grid to the screen. With a longer side than this, numbers in its cells cannot be read.
const MAX_DETAILED_SIDE: u32 = 20;
/// The strip, which is the table under "Which T is YES?", shows at most this many values on each side of T.
const STRIP_REACH: u32 = 120;
/// The strip goes up to this T at least, so that a grid with no path has one too.
const MIN_STRIP_END: u32 = 12;

#[derive(Serialize)]
pub struct CaseView {
    /// From 1.
    pub(super) number: usize,
    verdict: &'static str,
    summary: String,
    picture: Option<Picture>,
}

#[derive(Serialize)]
struct Picture {
    rows: Vec<String>,
    seconds: u32,
    svg: String,
    legend: Vec<LegendItem>,
    strip: Strip,
}

#[derive(Serialize)]
struct LegendItem {
    svg: String,
    meaning: String,
}

#[derive(Serialize)]
struct Strip {
    first: u32,
    marks: String,
}

impl CaseView {
    /// `verdict` is `None` while the case is being solved.
    pub fn new(number: usize, maze: &Maze, verdict: Option<&Verdict>, feasible: &FeasibleLengths) -> Self {
        let picture = grid::fits(&maze.grid).then(|| Picture::new(maze, verdict, feasible));
        let mut summary = messages::summary(verdict, maze);
        if picture.is_none() {
            summary = format!("{summary} {}", grid::too_large(&maze.grid));
        }
        Self { number, verdict: verdict.map_or("SOLVING", messages::verdict_word), summary, picture }
    }

    pub fn of_broken_case(number: usize) -> Self {
        Self { number, verdict: INVALID, summary: HAS_ERRORS.into(), picture: None }
    }
}

impl Picture {
    fn new(maze: &Maze, verdict: Option<&Verdict>, feasible: &FeasibleLengths) -> Self {
        let grid = &maze.grid;
        let detail = if grid.rows().max(grid.columns()) <= MAX_DETAILED_SIDE { Detail::Fine } else { Detail::Coarse };
        let drawing = verdict.and_then(|verdict| Drawing::of_verdict(maze, verdict, || feasible));
        let item = |LegendEntry { sign, meaning }| LegendItem { svg: svg(1, 1, &grid::sample(sign, detail)), meaning };
        Self {
            rows: grid.to_string().lines().map(String::from).collect(),
            seconds: maze.steps,
            svg: svg(grid.rows(), grid.columns(), &grid::draw(grid, drawing.as_ref(), detail)),
            legend: drawing.iter().flat_map(Drawing::legend).map(item).collect(),
            strip: Strip::new(maze, verdict.and_then(Verdict::answer), feasible),
        }
    }
}

fn svg(rows: u32, columns: u32, elements: &str) -> String {
    format!("<svg viewBox=\"0 0 {} {}\" aria-hidden=\"true\">{elements}</svg>", columns * CELL, rows * CELL)
}

impl Strip {
    /// `answer` is for the case's own T. It may be known before the answers for other values are.
    fn new(maze: &Maze, answer: Option<bool>, feasible: &FeasibleLengths) -> Self {
        let bound = feasible.upper_bound();
        // A T far above every path would scroll all that is YES out of the strip.
        let middle = if maze.steps <= bound + STRIP_REACH / 2 { maze.steps } else { bound };
        // The strip has odd values in its upper row, so it starts odd and ends even.
        let first = middle.saturating_sub(STRIP_REACH) | 1;
        let last = (bound.max(middle) + 1).clamp(MIN_STRIP_END, middle + STRIP_REACH).next_multiple_of(2);
        let mut lengths: Vec<u32> = feasible.lengths().collect();
        if answer == Some(true) {
            lengths.push(maze.steps);
            lengths.sort_unstable();
        }
        let mark = |steps: u32| {
            let is_between = lengths.first().is_some_and(|&shortest| shortest < steps) && lengths.last() > Some(&steps);
            if lengths.binary_search(&steps).is_ok() {
                'y'
            } else if !(steps == maze.steps && answer.is_some() || is_known_no(&maze.grid, steps, feasible)) {
                'u'
            } else if is_between && steps % 2 == maze.grid.manhattan() % 2 {
                'g'
            } else {
                'n'
            }
        };
        Self { first, marks: (first..=last).map(mark).collect() }
    }
}

fn is_known_no(grid: &Grid, steps: u32, feasible: &FeasibleLengths) -> bool {
    feasible.is_complete()
        || steps > feasible.upper_bound()
        || matches!(feasible.verdict(&Maze { grid: grid.clone(), steps }), Some(Verdict::No(_)))
}
