//! `show`: what the editor shows, in the terminal.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use super::input::{self, BudgetArg};
use super::{Exit, batch};
use crate::maze::Maze;
use crate::render::{Card, INVALID, Style};
use crate::solve::refine_reason;
use crate::solve::{Budget, feasible_lengths, solve};
use crate::text::counted;

/// The feasible lengths are a side note here. `solve --lengths` gives them the whole budget.
const SURVEY_TIME: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Args {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Show only this case, counted from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    #[command(flatten)]
    budget: BudgetArg,
}

pub fn run(args: &Args) -> Result<Exit> {
    let document = input::parse(&args.file)?;
    let cases = document.cases();
    let shown = match args.case.map(NonZeroUsize::get) {
        None => 0..cases.len(),
        Some(number) if number <= cases.len() => number - 1..number,
        Some(number) => {
            bail!("there is no case {number}: {} has {}", input::name(&args.file), counted(cases.len(), "case"))
        }
    };
    let broken = input::explain_broken(&args.file, &document, shown.clone());
    let solved = batch::print(shown.clone(), |index| {
        let (text, outcome) = match cases[index].maze() {
            Some(maze) => card(index + 1, maze, &args.budget),
            None => (format!("Case {}: {INVALID}", index + 1), Exit::Findings),
        };
        (if index == shown.start { text } else { format!("\n{text}") }, outcome)
    })?;
    Ok(broken.max(solved))
}

fn card(number: usize, maze: &Maze, budget: &BudgetArg) -> (String, Exit) {
    let verdict = solve(maze, &budget.start());
    let feasible = feasible_lengths(&maze.grid, &Budget::new(SURVEY_TIME));
    let verdict = refine_reason(&verdict, maze, &feasible).unwrap_or(verdict);
    let text = Card { number, maze, verdict: Some(&verdict), feasible: &feasible }.render(Style::Terminal, None, None);
    (text, if verdict.answer().is_none() { Exit::Findings } else { Exit::Fine })
}
