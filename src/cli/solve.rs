//! `solve`: one line for each case.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::Result;
use ropey::Rope;
use serde::Serialize;

use super::input::{self, BudgetArg};
use super::{Exit, batch, report, tell};
use crate::maze::Maze;
use crate::render::{INVALID, verdict_word};
use crate::solve::{Reason, Verdict, feasible_lengths, solve};

#[derive(clap::Args)]
pub struct Args {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also list every T that is known to be feasible
    #[arg(long)]
    lengths: bool,
    #[command(flatten)]
    budget: BudgetArg,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// YES, NO, UNKNOWN or INVALID
    Text,
    /// One object a line, with the reason or the path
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

#[derive(Default, Serialize)]
struct Lengths {
    lengths: Vec<u32>,
    lengths_complete: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let document = input::parse(&args.file)?;
    let cases = document.cases();
    let broken = input::explain_broken(&args.file, &document, 0..cases.len());
    let rope = (args.format == Format::Json).then(|| Rope::from_str(&document.text));
    let solved = batch::print(0..cases.len(), |index| {
        let maze = cases[index].maze();
        let (verdict, lengths) = maze.map(|maze| answer(maze, args)).unzip();
        let lengths = args.lengths.then(|| lengths.flatten().unwrap_or_default());
        let word = verdict.as_ref().map_or(INVALID, verdict_word);
        let text = match &rope {
            None => text_line(word, lengths.filter(|_| maze.is_some())),
            Some(rope) => {
                let (line, _) = report::place(rope, cases[index].span.start());
                let (reason, path) = details(verdict.as_ref());
                let parity_ok = maze.map(Maze::parity_ok);
                let record = Record { case: index + 1, line, verdict: word, parity_ok, reason, path, lengths };
                serde_json::to_string(&record).expect("a record is plain data").into()
            }
        };
        (
            text,
            if matches!(verdict, Some(Verdict::Unknown | Verdict::InternalError)) {
                Exit::Findings
            } else {
                Exit::Fine
            },
        )
    })?;
    if solved != Exit::Fine {
        tell("UNKNOWN means that the solver ran out of time. Raise --budget-ms to give it longer.");
    }
    Ok(broken.max(solved))
}

/// The verdict comes first, and the lengths get what is left of the budget.
fn answer(maze: &Maze, args: &Args) -> (Verdict, Option<Lengths>) {
    let budget = args.budget.start();
    let verdict = solve(maze, &budget);
    if !args.lengths {
        return (verdict, None);
    }
    let feasible = feasible_lengths(&maze.grid, &budget);
    let verdict = crate::solve::refine_reason(&verdict, maze, &feasible).unwrap_or(verdict);
    let mut lengths: Vec<u32> = feasible.lengths().collect();
    if let (Verdict::Yes(_), Err(place)) = (&verdict, lengths.binary_search(&maze.steps)) {
        lengths.insert(place, maze.steps);
    }
    (verdict, Some(Lengths { lengths, lengths_complete: feasible.is_complete() }))
}

fn text_line(word: &'static str, lengths: Option<Lengths>) -> Cow<'static, str> {
    let Some(Lengths { lengths, lengths_complete }) = lengths else { return word.into() };
    let listed: String = lengths.iter().map(|steps| format!(" {steps}")).collect();
    format!("{word}{listed}{}", if lengths_complete { "" } else { " ?" }).into()
}

/// The `reason` and the `path` of a record.
fn details(verdict: Option<&Verdict>) -> (Option<&'static str>, Option<Vec<[u32; 2]>>) {
    match verdict {
        Some(Verdict::Yes(path)) => (None, Some(path.cells().iter().map(|cell| [cell.row, cell.column]).collect())),
        Some(Verdict::No(reason)) => (Some(reason_code(reason)), None),
        Some(Verdict::Unknown | Verdict::InternalError) | None => (None, None),
    }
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
