//! `stress`: tests a solution, and prints the smallest input that it fails on.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::audit::SolvedFile;
use super::progress::Progress;
use super::{Exit, input, tell};
use crate::audit::{FileCase, SolvedCase, judge_input};
use crate::judge::{self, Failure, Fault, Solution};
use crate::maze::Maze;
use crate::render::{Drawing, label};
use crate::solve::{Budget, Cancel, Verdict, solve};
use crate::text::counted;

/// For the path or the reason in the explanation. The answer itself is known by then.
const EXPLAINING_TIME: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    /// Stop each run of the program after this many milliseconds
    #[arg(long, value_name = "N", default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(1..))]
    time_limit_ms: u64,
    /// Try the cases of this file first
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,
    /// Another seed gives other cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The solution and its arguments. No shell is used
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM", value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let limits = input::config(args.cases.as_deref().map_or(Path::new("."), input::folder_of))?.limits;
    let file = args.cases.as_deref().map(SolvedFile::read).transpose()?;
    let (entries, outcome) = file.map_or((Vec::new(), Exit::Fine), |file| (file.entries, file.outcome));
    if outcome == Exit::CouldNotRun {
        return Ok(outcome);
    }
    let given: Vec<SolvedCase> =
        entries.into_iter().filter_map(|FileCase { maze, yes }| Some(SolvedCase { maze, yes: yes? })).collect();

    // The solution has a process group of its own, so Ctrl-C does not reach it. Cancelling ends it.
    let cancel = Cancel::default();
    let on_signal = cancel.clone();
    ctrlc::set_handler(move || on_signal.cancel()).context("cannot watch for Ctrl-C")?;
    let time_limit = Duration::from_millis(args.time_limit_ms);
    let solution = Solution { command: args.command.clone(), folder: ".".into(), time_limit, cancel };

    let bar = Progress::new("Testing", 100);
    let result = solution.stress(&given, &limits, args.seed, &mut |progress| match progress {
        judge::Progress::Testing { percent, passed } => {
            bar.set_position(percent.into());
            bar.set_message(format!("Testing, {} passed", counted(passed, "case")));
        }
        judge::Progress::Shrinking { cases, cells } => {
            bar.set_message(format!("Shrinking a failure, {} in {}", counted(cells, "cell"), counted(cases, "case")));
        }
    });
    drop(bar);

    match result? {
        judge::Outcome::Passed { cases } => {
            tell(format_args!("The solution passed {}.", counted(cases, "case")));
            Ok(outcome)
        }
        judge::Outcome::Failed(failure) => {
            io::stdout().write_all(judge_input(failure.cases.iter().map(|case| &case.maze)).as_bytes())?;
            tell(explain(&failure));
            Ok(Exit::Findings)
        }
    }
}

fn explain(Failure { cases, wrong }: &Failure) -> String {
    let mut lines = vec![format!("Case {} of {}: {wrong}.", wrong.case + 1, cases.len())];
    match &wrong.fault {
        Fault::WrongAnswer { .. } => lines.extend(right_answer(&cases[wrong.case].maze)),
        Fault::Crash { .. } => lines.push("Run it on this input under a debugger or a sanitizer.".into()),
        Fault::TimeOut { .. } => {
            lines.push("Check that it stops at `0 0 0` and prunes its search, or raise --time-limit-ms.".into());
        }
        Fault::NoAnswer => lines.push("Answer every case up to `0 0 0`, on standard output.".into()),
        _ => lines.push("Print exactly YES or NO for each case, one a line, and nothing else.".into()),
    }
    if cases.len() > 1 && matches!(wrong.fault, Fault::WrongAnswer { .. } | Fault::Crash { .. }) {
        lines.push("It takes more than one case to show this. Look for state that is not reset between them.".into());
    }
    lines.join("\n")
}

/// The path that the solution missed, or why there is none.
fn right_answer(maze: &Maze) -> Option<String> {
    let grid = &maze.grid;
    match solve(maze, &Budget::new(EXPLAINING_TIME)) {
        Verdict::Yes(path) if grid.rows().max(grid.columns()) <= Drawing::MAX_COLUMNS => {
            let drawing = Drawing::new(grid, &path);
            let rows: String = (0..grid.rows()).map(|row| format!("\n  {}", drawing.row(row))).collect();
            Some(format!("It missed this path of {}:{rows}", counted(maze.steps, "step")))
        }
        verdict @ Verdict::No(_) => Some(format!("The right answer is {}.", label(&verdict))),
        _ => None,
    }
}
