//! `verify`: runs the solutions in `submissions` on the tests, and shows their verdicts and scores.

mod json;
mod margins;
mod messages;
mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::input::{self, BudgetArg};
use super::stress::cancel_on_interrupt;
use super::{Exit, contest, tell};
use crate::problem::contest::Contest;
use crate::problem::printable_path;
use crate::problem::verify::{CannotRun, Mismatch, verify};

#[derive(clap::Args)]
pub struct Args {
    /// The test files, or folders of them [default: the problem's folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    budget: BudgetArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A table with the result of each solution on each file, and what to fix
    Text,
    /// One object, with every result, time and score
    Json,
}

pub fn run(args: &Args) -> Result<Exit> {
    let first = args.paths.first().map_or(Path::new("."), PathBuf::as_path);
    if !input::is_stdin(first) {
        first.metadata().with_context(|| format!("cannot read {}", printable_path(first)))?;
    }
    let problem = Contest::find_problem(first)?;
    let paths = if args.paths.is_empty() { vec![from_here(&problem.folder)] } else { args.paths.clone() };
    let (contest, mut exit) = contest::read(problem, &paths, &args.budget)?;
    let Some(contest) = contest else { return Ok(exit) };
    if contest.submissions.solutions.is_empty() {
        bail!("there is no solution to run. Put a source file in submissions/accepted, beside maze.toml");
    } else if contest.files.is_empty() && !contest.errors.is_empty() {
        return Ok(exit);
    } else if contest.files.is_empty() {
        bail!("there is no test to run the solutions on. Make some with `maze-lsp gen --out data --files 10`");
    }

    let all = contest::with_progress_bar("Verifying", contest.steps_to_run(), cancel_on_interrupt()?, |progress| {
        verify(&contest, progress)
    })?;
    for verified in &all {
        exit = exit.max(match verified.mismatch {
            None => Exit::Fine,
            Some(Mismatch::CannotRun(CannotRun::CouldNotStart(_))) => Exit::CouldNotRun,
            Some(_) => Exit::Findings,
        });
    }
    let text = match args.format {
        Format::Text => [table::table(&all, &contest), messages::text(&all, &contest)].join("\n\n"),
        Format::Json => json::text(&all, &contest, exit == Exit::Fine),
    };
    writeln!(io::stdout(), "{text}")?;
    for warning in crate::problem::verify::warnings(&all, &contest) {
        tell(format_args!("warning: {warning}"));
    }
    Ok(exit)
}

/// An absolute path as a short one from the current folder, if one of the two contains the other.
fn from_here(path: &Path) -> PathBuf {
    let here = crate::workspace::absolute_folder(Path::new(".")).unwrap_or_default();
    match here.ancestors().position(|ancestor| ancestor == path) {
        Some(0) => ".".into(),
        Some(levels) => std::iter::repeat_n("..", levels).collect(),
        None => path.strip_prefix(&here).unwrap_or(path).into(),
    }
}
