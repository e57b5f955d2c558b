//! Verdicts, reasons, lengths and moves as short texts.

use crate::maze::{Direction, Maze, Path};
use crate::solve::{FeasibleLengths, Reason, Verdict};
use crate::text::counted;

/// What stands for the verdict of a broken case.
pub const INVALID: &str = "INVALID";

pub fn verdict_word(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Yes(_) => "YES",
        Verdict::No(_) => "NO",
        Verdict::Unknown | Verdict::InternalError => "UNKNOWN",
    }
}

/// The verdict with a few words of reason, for the end of a header line.
pub fn label(verdict: &Verdict) -> String {
    let reason = match *verdict {
        Verdict::Yes(_) => return "YES".into(),
        Verdict::Unknown => return "UNKNOWN: out of time".into(),
        Verdict::InternalError => return "UNKNOWN: internal error".into(),
        Verdict::No(reason) => reason,
    };
    match reason {
        Reason::Parity => "NO: wrong parity".into(),
        Reason::Unreachable => "NO: door walled off".into(),
        Reason::TooShort { shortest } => format!("NO: shortest path is {shortest}"),
        Reason::TooFewCells { cells } => format!("NO: cells for at most {}", counted(cells - 1, "step")),
        Reason::TooFewOfColour { .. } => "NO: too few cells of one colour".into(),
        Reason::AboveLongest { longest } => format!("NO: longest path is {longest}"),
        Reason::AboveBound { bound } => format!("NO: no path longer than {bound}"),
        Reason::Gap { below, above } => format!("NO: gap between {below} and {above}"),
        Reason::NoPath => "NO: no path of that length".into(),
    }
}

/// What stops the dog, in terms that can be checked by eye.
pub fn reason(reason: Reason, maze: &Maze) -> String {
    let (t, steps) = (maze.steps, counted(maze.steps, "step"));
    match reason {
        Reason::Parity => format!(
            "T has the wrong parity: every path from S to D takes an {} number of steps.",
            parity_word(maze.grid.manhattan())
        ),
        Reason::Unreachable => "The door is walled off: no path leads from S to D.".into(),
        Reason::TooShort { shortest } => {
            format!("T is too short: the shortest path takes {}.", counted(shortest, "step"))
        }
        Reason::TooFewCells { cells } => {
            format!("T is too long: {steps} need {} cells, and only {cells} lie on any route from S to D.", t + 1)
        }
        Reason::TooFewOfColour { like_start, have, need } => format!(
            "T is too long: on a checkerboard, {steps} need {need} cells of {}, and the routes from S to D have only {have}.",
            if like_start { "S's colour" } else { "the colour that S is not" }
        ),
        Reason::AboveLongest { longest } => {
            format!("T is too long: the longest path takes {}.", counted(longest, "step"))
        }
        Reason::AboveBound { bound } => format!("T is too long: no path takes more than {}.", counted(bound, "step")),
        Reason::Gap { below, above } => {
            format!("T falls in a gap: there are paths of {below} and of {above} steps, and none between.")
        }
        Reason::NoPath => format!("No path takes exactly {steps}: every way was tried."),
    }
}

fn parity_word(number: u32) -> &'static str {
    if number.is_multiple_of(2) { "even" } else { "odd" }
}

/// The parity test with its arithmetic.
pub fn parity(maze: &Maze) -> String {
    let (steps, distance) = (maze.steps, maze.grid.manhattan());
    let difference = steps.abs_diff(distance);
    format!(
        "{}: T − Manhattan distance = {steps} − {distance} = {}{difference}, {}.",
        if maze.parity_ok() { "Parity passes" } else { "Parity fails" },
        if steps < distance { "−" } else { "" },
        parity_word(difference)
    )
}

/// Such as `2, (gap), 6, 8 … 14`.
pub fn lengths(feasible: &FeasibleLengths) -> String {
    const MAX_RUNS: usize = 6;
    let lengths: Vec<u32> = feasible.lengths().collect();
    let describe = |run: &[u32]| match run {
        [first, second, _, .., last] => format!("{first}, {second} … {last}"),
        _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
    };
    let mut runs: Vec<String> = lengths.chunk_by(|a, b| b - a == 2).map(describe).collect();
    if runs.len() > MAX_RUNS {
        let hidden = MAX_RUNS - 2..runs.len() - 1;
        runs.splice(hidden.clone(), [format!("({} more runs)", hidden.len())]);
    }
    match (feasible.is_complete(), runs.is_empty()) {
        (true, true) => "none".into(),
        (true, false) => runs.join(", (gap), "),
        (false, true) => format!("not known yet; none is above {}", feasible.upper_bound()),
        (false, false) => {
            format!("{} (only partly known; none is above {})", runs.join(", ?, "), feasible.upper_bound())
        }
    }
}

/// Such as `↓2 →3`.
pub fn moves(path: &Path) -> String {
    const MAX_RUNS: usize = 24;
    let directions: Vec<Direction> = path.cells().windows(2).filter_map(|pair| pair[0].direction_to(pair[1])).collect();
    let mut runs = directions.chunk_by(PartialEq::eq);
    let describe = |run: &[Direction]| format!("{}{}", ['↑', '↓', '←', '→'][run[0] as usize], run.len());
    let shown = runs.by_ref().take(MAX_RUNS).map(describe).collect::<Vec<_>>().join(" ");
    match runs.map(<[Direction]>::len).sum::<usize>() {
        0 => shown,
        rest => format!("{shown}, and {}", counted(rest, "more step")),
    }
}
