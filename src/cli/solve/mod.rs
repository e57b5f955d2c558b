//! `solve`: one line for each case.

mod write;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use ropey::Rope;
use serde::Serialize;

use super::input::{self, BudgetArg};
use super::{Exit, batch, report, tell};
use crate::maze::Maze;
use crate::render::{INVALID, verdict_word};
use crate::solve::{Reason, Verdict, feasible_lengths, refine_reason, solve};
use crate::syntax::Case;

#[derive(clap::Args)]
pub struct Args {
    /// The file to read, or - for standard input, which is the default. With --write, any files and folders
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Save the answers in each input's .ans or .out files. If it has none, create a .ans file
    #[arg(long, requires = "paths", conflicts_with_all = ["format", "lengths"])]
    pub write: bool,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also list every T for which the answer is known to be YES
    #[arg(long)]
    lengths: bool,
    #[command(flatten)]
    budget: BudgetArg,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// YES, NO, UNKNOWN or INVALID
    Text,
    /// One JSON object for each case, with the reason or the path
    Json,
}

#[derive(Serialize)]
struct Record {
    case: usize,
    line: usize,
    verdict: &'static str,
    parity_ok: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<[u32; 2]>>,
    #[serde(flatten)]
    lengths: Option<Lengths>,
}

#[derive(Clone, Default, Serialize)]
struct Lengths {
    lengths: Vec<u32>,
    lengths_complete: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    if args.write {
        return Ok(write::run(&args.paths, &args.budget));
    }
    match &args.paths[..] {
        [] => print(Path::new("-"), args),
        [path] if input::is_stdin(path) || !path.is_dir() => print(path, args),
        _ => bail!("`solve` prints the answers of one file. To save those of many, add --write. See --help"),
    }
}

fn print(path: &Path, args: &Args) -> Result<Exit> {
    let document = input::parse(path)?;
    let cases = document.cases();
    let broken = input::explain_broken(path, &document, 0..cases.len());
    // Only JSON gives line numbers.
    let rope = if args.format == Format::Json { Rope::from_str(&document.text) } else { Rope::new() };
    let is_out_of_time = AtomicBool::new(false);
    let solved = batch::print(0..cases.len(), |index| {
        let case = &cases[index];
        let result = case.maze().map(|maze| CaseResult::of(maze, args));
        let text = match args.format {
            Format::Text => text_line(result.as_ref()),
            Format::Json => report::json(&record(index, case, &rope, result.as_ref(), args)).into(),
        };
        let exit = match result.map(|result| result.verdict) {
            None | Some(Verdict::Yes(_) | Verdict::No(_)) => Exit::Fine,
            Some(Verdict::Unknown) => {
                is_out_of_time.store(true, Ordering::Relaxed);
                Exit::Findings
            }
            Some(Verdict::InternalError) => {
                explain_no_answer(path, index, &Verdict::InternalError);
                Exit::Findings
            }
        };
        (text, exit)
    })?;
    if is_out_of_time.into_inner() {
        tell("UNKNOWN means that the solver ran out of time. Raise --budget-ms to give it longer.");
    }
    // The process is about to end, and freeing a large file case by case would only delay that.
    std::mem::forget(document);
    Ok(broken.max(solved))
}

/// Says on standard error why a valid case got neither YES nor NO.
pub fn explain_no_answer(path: &Path, index: usize, verdict: &Verdict) {
    let why = if *verdict == Verdict::Unknown {
        "the solver ran out of time. Raise --budget-ms to give it longer"
    } else {
        "internal error: maze-lsp hit a bug in its solver. Please report this case"
    };
    tell(format_args!("{}: case {} is UNKNOWN: {why}.", input::name(path), index + 1));
}

struct CaseResult {
    verdict: Verdict,
    /// Only with `--lengths`.
    lengths: Option<Lengths>,
}

impl CaseResult {
    /// The verdict comes first, and the lengths get what is left of the budget.
    fn of(maze: &Maze, args: &Args) -> Self {
        let budget = args.budget.start();
        let verdict = solve(maze, &budget);
        if !args.lengths {
            return Self { verdict, lengths: None };
        }
        let feasible = feasible_lengths(&maze.grid, &budget);
        let verdict = refine_reason(&verdict, maze, &feasible).unwrap_or(verdict);
        let mut lengths: Vec<u32> = feasible.lengths().collect();
        if verdict.answer() == Some(true)
            && let Err(place) = lengths.binary_search(&maze.steps)
        {
            lengths.insert(place, maze.steps);
        }
        Self { verdict, lengths: Some(Lengths { lengths, lengths_complete: feasible.is_complete() }) }
    }
}

/// `result` is `None` for a broken case.
fn text_line(result: Option<&CaseResult>) -> Cow<'static, str> {
    let Some(result) = result else { return INVALID.into() };
    let word = verdict_word(&result.verdict);
    let Some(Lengths { lengths, lengths_complete }) = &result.lengths else { return word.into() };
    let listed: String = lengths.iter().map(|steps| format!(" {steps}")).collect();
    let more = if *lengths_complete { "" } else { " ?" };
    format!("{word}{listed}{more}").into()
}

fn record(index: usize, case: &Case, rope: &Rope, result: Option<&CaseResult>, args: &Args) -> Record {
    let (line, _) = report::place(rope, case.span.start());
    let parity_ok = case.maze().map(Maze::parity_ok);
    let mut record =
        Record { case: index + 1, line, verdict: INVALID, parity_ok, reason: None, path: None, lengths: None };
    if args.lengths {
        record.lengths = Some(result.and_then(|result| result.lengths.clone()).unwrap_or_default());
    }
    if let Some(CaseResult { verdict, .. }) = result {
        record.verdict = verdict_word(verdict);
        match verdict {
            Verdict::Yes(path) => record.path = Some(path.cells().iter().map(|cell| [cell.row, cell.column]).collect()),
            Verdict::No(reason) => record.reason = Some(reason_code(reason)),
            Verdict::Unknown | Verdict::InternalError => {}
        }
    }
    record
}

fn reason_code(reason: &Reason) -> &'static str {
    match reason {
        Reason::Parity => "parity",
        Reason::Unreachable => "unreachable",
        Reason::TooShort { .. } => "too-short",
        Reason::TooFewCells { .. }
        | Reason::TooFewOfColour { .. }
        | Reason::AboveLongest { .. }
        | Reason::AboveBound { .. } => "too-long",
        Reason::Gap { .. } | Reason::NoPath => "no-path",
    }
}
