//! Verdicts, reasons, lengths and moves as short texts.

use crate::maze::{Direction, Maze, Path};
use crate::solve::{FeasibleLengths, Reason, Verdict};
use crate::text::counted;

/// The verdict of a case that has errors.
pub const INVALID: &str = "INVALID";

/// The most runs of feasible lengths, and of moves in one direction, that fit in a line.
pub(super) const MAX_LENGTH_RUNS: usize = 6;
const MAX_MOVE_RUNS: usize = 24;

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
        Reason::Parity => "NO: wrong parity (even or odd)".into(),
        Reason::Unreachable => "NO: walls block the way".into(),
        Reason::TooShort { shortest } => format!("NO: shortest path is {shortest}"),
        Reason::TooFewCells { cells } => format!("NO: too few cells, only {cells} usable"),
        Reason::TooFewOfColour { .. } => "NO: too few cells of one colour".into(),
        Reason::AboveLongest { longest } => format!("NO: longest path is {longest}"),
        Reason::AboveBound { bound } => format!("NO: no path longer than {bound}"),
        Reason::Gap { below, above } => format!("NO: nearest paths take {below} and {above} steps"),
        Reason::NoPath => "NO: no path of that length".into(),
    }
}

/// Such as `Case 2: NO`. `verdict` is `None` while the case is being solved.
pub fn title(number: usize, verdict: Option<&Verdict>) -> String {
    format!("Case {number}: {}", verdict.map_or("being solved", verdict_word))
}

/// The verdict as a sentence.
pub fn summary(verdict: Option<&Verdict>, maze: &Maze) -> String {
    match verdict {
        Some(Verdict::Yes(path)) => format!("The dog can reach the door in exactly {}.", counted(path.steps(), "step")),
        Some(&Verdict::No(why)) => reason(why, maze),
        Some(Verdict::Unknown) => "The solver ran out of time.".into(),
        Some(Verdict::InternalError) => "The solver has a bug. Please report this case.".into(),
        None => "The answer appears here when it is found.".into(),
    }
}

/// What stops the dog, in terms that can be checked by eye.
fn reason(reason: Reason, maze: &Maze) -> String {
    let steps = counted(maze.steps, "step");
    match reason {
        Reason::Parity => format!(
            "T has the wrong parity: every path from S to D takes an {} number of steps.",
            parity_word(maze.grid.manhattan())
        ),
        Reason::Unreachable => "Walls block every path from S to D.".into(),
        Reason::TooShort { shortest } => {
            format!("T is too short: the shortest path takes {}.", counted(shortest, "step"))
        }
        Reason::TooFewCells { cells } => {
            let need = u64::from(maze.steps) + 1;
            format!("T is too long: {steps} need {need} cells, but paths from S to D can use only {cells}.")
        }
        Reason::TooFewOfColour { like_start, have, need } => format!(
            "T is too long: on a chessboard, {steps} need {need} cells {}, but paths can use only {have}.",
            colour_words(like_start)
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

pub(super) fn colour_words(like_start: bool) -> &'static str {
    if like_start { "of the same colour as S" } else { "of the opposite colour to S" }
}

pub fn parity_word(number: u32) -> &'static str {
    if number.is_multiple_of(2) { "even" } else { "odd" }
}

/// The parity test, with the two numbers that it compares.
pub fn parity(maze: &Maze) -> String {
    let steps = maze.steps;
    let distance = maze.grid.manhattan();
    let (of_steps, of_distance) = (parity_word(steps), parity_word(distance));
    if maze.parity_ok() {
        format!("Parity passes: T ({steps}) and the distance without walls ({distance}) are both {of_steps}.")
    } else {
        format!(
            "Parity fails: T ({steps}) is {of_steps}, but the distance without walls ({distance}) is {of_distance}."
        )
    }
}

/// Such as `2, (gap), 6, 8 … 14`.
pub fn lengths(feasible: &FeasibleLengths) -> String {
    lengths_in_runs(feasible, MAX_LENGTH_RUNS)
}

/// The same, with the middle left out if there are more than `max_runs` runs. That is at least 2.
pub(super) fn lengths_in_runs(feasible: &FeasibleLengths, max_runs: usize) -> String {
    let lengths: Vec<u32> = feasible.lengths().collect();
    let describe = |run: &[u32]| match run {
        [first, second, _, _, .., last] => format!("{first}, {second} … {last}"),
        _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
    };
    let mut runs: Vec<String> = lengths.chunk_by(|a, b| b - a == 2).map(describe).collect();
    let separator = if feasible.is_complete() { ", (gap), " } else { ", ?, " };
    let list = if runs.len() > max_runs {
        let last = runs.remove(runs.len() - 1);
        format!("{}, (others), {last}", runs[..max_runs - 1].join(separator))
    } else {
        runs.join(separator)
    };
    let bound = feasible.upper_bound();
    match (feasible.is_complete(), list.is_empty()) {
        (true, true) => "none".into(),
        (true, false) => list,
        (false, true) => format!("not known yet, but none is above {bound}"),
        (false, false) => format!("{list} (maybe more, up to {bound})"),
    }
}

/// Such as `↓2 →3`.
pub fn moves(path: &Path) -> String {
    let directions: Vec<Direction> = path.cells().windows(2).filter_map(|step| step[0].direction_to(step[1])).collect();
    let mut runs = directions.chunk_by(PartialEq::eq);
    let describe = |run: &[Direction]| format!("{}{}", arrow(run[0]), run.len());
    let shown = runs.by_ref().take(MAX_MOVE_RUNS).map(describe).collect::<Vec<_>>().join(" ");
    match runs.map(<[Direction]>::len).sum::<usize>() {
        0 => shown,
        rest => format!("{shown}, and {}", counted(rest, "more step")),
    }
}

pub(super) fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Up => '↑',
        Direction::Down => '↓',
        Direction::Left => '←',
        Direction::Right => '→',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_stand_for_two_lengths_or_more() {
        let lengths_of = |sketch: &str| {
            let budget = crate::budget::Budget::new(std::time::Duration::MAX);
            lengths(&crate::solve::feasible_lengths(&Maze::sketch(sketch, 1).grid, &budget))
        };
        assert_eq!(lengths_of("S.../..../...D"), "5, 7, 9, 11");
        assert_eq!(lengths_of("S.../..../..../...D"), "6, 8 … 14");
    }

    #[test]
    fn a_bug_in_the_solver_is_not_called_out_of_time() {
        assert_eq!(label(&Verdict::InternalError), "UNKNOWN: internal error");
        assert_eq!(label(&Verdict::Unknown), "UNKNOWN: out of time");
    }
}
