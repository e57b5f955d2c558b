//! `show`: what the editor shows, in the terminal, as SVG or as a web page.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::input::{self, BudgetArg};
use super::{Exit, batch, tell};
use crate::budget::Budget;
use crate::maze::Maze;
use crate::render::page::{CaseView, PageCase, PageData, cases_to_hold};
use crate::render::svg::{self, Panel};
use crate::render::{Card, INVALID};
use crate::search::prunes::{Prunes, free_cells};
use crate::search::{Ending, Recordings};
use crate::solve::{FeasibleLengths, Verdict, feasible_lengths, refine_reason, solve};
use crate::syntax::{Case, Document};
use crate::text::{counted, with_commas};

/// The feasible lengths are a side note here. `solve --lengths` gives them the whole budget.
const LENGTHS_TIME: Duration = Duration::from_millis(300);
/// An open grid of 8 by 8. On a larger one, a search is nearly always too long to count.
const MAX_SEARCHED_CELLS: u32 = 64;

#[derive(clap::Args)]
pub struct Args {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Show only this case, counted from 1
    #[arg(long, value_name = "N")]
    case: Option<NonZeroUsize>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    budget: BudgetArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Words, and drawings in characters
    Text,
    /// One SVG picture, for a problem statement or a slide
    Svg,
    /// One web page that plays each search step by step, and needs no network
    Html,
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
        Format::Html => print_page(&args.file, &document, shown, &args.budget)?,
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
        (format!("{blank_line}{}", card.for_terminal(prune_table(maze))), exit_for(&verdict))
    })
}

/// The cells that a search enters with each prune. Empty for a large grid.
fn prune_table(maze: &Maze) -> Vec<String> {
    if free_cells(maze) > MAX_SEARCHED_CELLS {
        return Vec::new();
    }
    let recordings = Recordings::new(maze, 0);
    let choices = [
        ("no prunes", Prunes::NONE),
        ("parity only", Prunes { parity: true, ..Prunes::NONE }),
        ("distance only", Prunes { distance: true, ..Prunes::NONE }),
        ("free cells only", Prunes { free_cells: true, ..Prunes::NONE }),
        ("all three", Prunes::ALL),
    ];
    let line = |(name, prunes)| {
        let cells = match recordings.with(prunes).map(|index| recordings.both[index].outcome) {
            Ok(outcome) if outcome.ending == Ending::GaveUp => format!("over {}", with_commas(outcome.cells_entered)),
            Ok(outcome) => with_commas(outcome.cells_entered),
            Err(_) => "0".into(),
        };
        format!("  {name:<16}{cells:>15}")
    };
    let heading = "Visits to cells in a depth-first search (a prune skips moves that cannot work):";
    [heading.into()].into_iter().chain(choices.map(line)).collect()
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

fn print_page(file: &Path, document: &Document, shown: Range<usize>, budget: &BudgetArg) -> io::Result<Exit> {
    let page_case = |index: usize| {
        let number = index + 1;
        let Some(maze) = document.cases()[index].maze() else {
            return (PageCase::new(document, CaseView::of_broken_case(number)), Exit::Findings);
        };
        let (verdict, feasible) = explained_verdict(maze, budget);
        (PageCase::new(document, CaseView::new(number, maze, Some(&verdict), &feasible)), exit_for(&verdict))
    };
    let held = cases_to_hold(shown.clone(), shown.start);
    let (cases, exits): (Vec<PageCase>, Vec<Exit>) = batch::collect(held, page_case).into_iter().unzip();
    let file = Some(file).filter(|file| !input::is_stdin(file));
    let mut data = PageData::new(file, document.cases().len(), shown.start + 1, cases);
    io::stdout().write_all(data.fit_into_page().as_bytes())?;
    if data.cases_held() < shown.len() {
        let held = data.cases_held();
        tell(format_args!("The page holds the first {held} of {} cases. Use `--case N` for another.", shown.len()));
    }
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
