//! `show`: what the editor shows, in the terminal or as SVG.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use super::input::{self, BudgetArg};
use super::{Exit, batch};
use crate::audit::pruning::search_costs;
use crate::budget::Budget;
use crate::maze::Maze;
use crate::render::svg::{self, Panel};
use crate::render::{Card, INVALID, SearchCosts, Style};
use crate::solve::{FeasibleLengths, Verdict, feasible_lengths, refine_reason, solve};
use crate::syntax::Case;
use crate::text::counted;

/// The feasible lengths are a side note here. `solve --lengths` gives them the whole budget.
const LENGTHS_TIME: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Args {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Show only this case, counted from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    budget: BudgetArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Words, and drawings in characters
    Text,
    /// One SVG document, for a statement or a slide
    Svg,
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
    let reading = input::explain_broken(&args.file, &document, shown.clone());
    let solving = match args.format {
        Format::Text => print_cards(cases, shown, &args.budget)?,
        Format::Svg => print_svg(cases, shown, &args.budget)?,
    };
    Ok(reading.max(solving))
}

fn print_cards(cases: &[Case], shown: Range<usize>, budget: &BudgetArg) -> io::Result<Exit> {
    batch::print(shown.clone(), |index| {
        let number = index + 1;
        let blank_line = if index == shown.start { "" } else { "\n" };
        let Some(maze) = cases[index].maze() else {
            return (format!("{blank_line}Case {number}: {INVALID}"), Exit::Findings);
        };
        let (verdict, feasible) = explained_verdict(maze, budget);
        let card = Card { number, maze, verdict: Some(&verdict), feasible: &feasible };
        let pruning = search_costs(maze).map(SearchCosts::sentence);
        (format!("{blank_line}{}", card.render(Style::Terminal, None, pruning)), exit_for(&verdict))
    })
}

fn print_svg(cases: &[Case], shown: Range<usize>, budget: &BudgetArg) -> io::Result<Exit> {
    let draw = |index: usize| {
        let number = index + 1;
        let Some(maze) = cases[index].maze() else { return (Panel::of_broken_case(number), Exit::Findings) };
        let (verdict, feasible) = explained_verdict(maze, budget);
        (Panel::of_case(number, maze, Some(&verdict), || feasible), exit_for(&verdict))
    };
    let (panels, exits): (Vec<Panel>, Vec<Exit>) = batch::collect(shown, draw).into_iter().unzip();
    io::stdout().write_all(svg::document(&panels).as_bytes())?;
    Ok(exits.into_iter().fold(Exit::Fine, Exit::max))
}

/// The verdict with the plainest reason that the feasible lengths can give it, and those lengths.
fn explained_verdict(maze: &Maze, budget: &BudgetArg) -> (Verdict, FeasibleLengths) {
    let verdict = solve(maze, &budget.start());
    let feasible = feasible_lengths(&maze.grid, &Budget::new(LENGTHS_TIME));
    (refine_reason(&verdict, maze, &feasible).unwrap_or(verdict), feasible)
}

fn exit_for(verdict: &Verdict) -> Exit {
    if verdict.answer().is_some() { Exit::Fine } else { Exit::Findings }
}
