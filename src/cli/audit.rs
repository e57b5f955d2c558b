//! `audit`: which known wrong solutions a file catches.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::progress::Progress;
use super::{Exit, batch, input, tell};
use crate::audit::slow::{CELLS_PER_FILE, cells_entered};
use crate::audit::{Audit, Coverage, FileCase, Memo, Mistake, audit};
use crate::solve::{Budget, solve};
use crate::text::counted;

/// The solver's allowance for one case. It is counted work, so that the result is the same on every machine.
const SOLVER_WORK: u64 = 500_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A line for each mistake
    Text,
    /// One object, with the names of those caught and missed
    Json,
}

/// What the file does to one wrong solution.
struct Line {
    name: &'static str,
    status: Coverage,
    detail: String,
}

#[derive(Serialize)]
struct Record {
    caught: Vec<&'static str>,
    missed: Vec<&'static str>,
    undecided: Vec<&'static str>,
    harmless: Vec<&'static str>,
    unreached: Vec<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let limits = input::config(input::folder_of(&args.file))?.limits;
    let SolvedFile { entries, numbers, outcome } = SolvedFile::read(&args.file)?;

    let progress = Progress::new("Auditing", 2);
    let found = audit(&entries, &limits, &mut Memo::default(), &Budget::new(Duration::MAX));
    progress.inc(1);
    let slow: Vec<Line> = slow_lines(&entries);
    drop(progress);
    let logic: Vec<Line> = found.statuses().map(|(mistake, status)| line(mistake, status, &found, &numbers)).collect();

    let text = match args.format {
        Format::Text => report(&entries, &found, &logic, &slow),
        Format::Json => serde_json::to_string(&record(&found, &logic, &slow))?,
    };
    writeln!(io::stdout(), "{text}")?;
    if found.uncaught().next().is_none() {
        return Ok(outcome);
    } else if matches!(args.format, Format::Text) {
        tell("\nIn an editor, the lens at the top of the file adds what is missing. `maze-lsp gen` starts afresh.");
    }
    Ok(outcome.max(Exit::Findings))
}

/// The valid cases of a file, with their answers.
pub struct SolvedFile {
    pub entries: Vec<FileCase>,
    /// The number of each among all the cases, from 1.
    pub numbers: Vec<usize>,
    /// Not fine if a case is broken or has no verdict. Those are explained on standard error.
    pub outcome: Exit,
}

impl SolvedFile {
    pub fn read(path: &Path) -> Result<Self> {
        let document = input::parse(path)?;
        let cases = document.cases();
        let mut outcome = input::explain_broken(path, &document, 0..cases.len());
        let budget = Budget::new(Duration::MAX).with_work(SOLVER_WORK);
        let solved = |index: usize| {
            let maze = cases[index].maze()?.clone();
            let yes = solve(&maze, &budget).answer();
            Some((FileCase { maze, yes }, index + 1))
        };
        let mut both: (Vec<FileCase>, Vec<usize>) = Default::default();
        batch::solve(0..cases.len(), solved, |results| {
            both.extend(results.into_iter().flatten());
            Ok(())
        })?;
        let (entries, numbers) = both;
        for (_, number) in entries.iter().zip(&numbers).filter(|(entry, _)| entry.yes.is_none()) {
            tell(format_args!("{}: case {number} is too hard to solve, so it counts for nothing.", input::name(path)));
            outcome = outcome.max(Exit::Findings);
        }
        Ok(Self { entries, numbers, outcome })
    }
}

fn line(mistake: &'static Mistake, status: Coverage, found: &Audit, numbers: &[usize]) -> Line {
    let mut catchers = (0..numbers.len()).filter(|&case| found.caught_by(case).any(|caught| caught == mistake));
    let detail = match (status, catchers.next(), catchers.count()) {
        (Coverage::Caught, None, _) => "by several cases together".to_owned(),
        (Coverage::Caught, Some(first), 0) => format!("by case {}", numbers[first]),
        (Coverage::Caught, Some(first), more) => format!("by case {} and {more} more", numbers[first]),
        (Coverage::Harmless, ..) => "No case within the limits can show it.".to_owned(),
        (Coverage::Missed | Coverage::Undecided, ..) => mistake.summary.to_owned(),
    };
    Line { name: mistake.name, status, detail }
}

fn slow_lines(entries: &[FileCase]) -> Vec<Line> {
    let lines = cells_entered(entries).map(|(slow, cells)| match cells > CELLS_PER_FILE {
        true => Line { name: slow.name, status: Coverage::Caught, detail: String::new() },
        false => {
            let detail = format!("{} It enters {}.", slow.summary, counted(cells, "cell"));
            Line { name: slow.name, status: Coverage::Missed, detail }
        }
    });
    lines.collect()
}

fn record(found: &Audit, logic: &[Line], slow: &[Line]) -> Record {
    let names = |wanted: &[Coverage]| {
        logic.iter().chain(slow).filter(|line| wanted.contains(&line.status)).map(|line| line.name).collect()
    };
    Record {
        caught: names(&[Coverage::Caught]),
        missed: names(&[Coverage::Missed, Coverage::Undecided]),
        undecided: names(&[Coverage::Undecided]),
        harmless: names(&[Coverage::Harmless]),
        unreached: found.unreached.iter().map(ToString::to_string).collect(),
    }
}

fn report(entries: &[FileCase], found: &Audit, logic: &[Line], slow: &[Line]) -> String {
    let answers = |yes: bool| entries.iter().filter(|entry| entry.yes == Some(yes)).count();
    let balance = format!("{}: {} YES, {} NO", counted(entries.len(), "case"), answers(true), answers(false));
    let slow_title = format!("Slow solutions, at over {} million cells entered", CELLS_PER_FILE / 1_000_000);
    let limits = match found.unreached.iter().map(ToString::to_string).collect::<Vec<String>>().join(", ") {
        unreached if unreached.is_empty() => "Every limit is reached.".to_owned(),
        unreached => format!("Limits that no case reaches: {unreached}"),
    };
    [balance, section("Logic mistakes", logic), section(&slow_title, slow), limits].join("\n\n")
}

fn section(title: &str, lines: &[Line]) -> String {
    let count = |status: Coverage| lines.iter().filter(|line| line.status == status).count();
    let mut text =
        format!("{title}: {} of {} caught", count(Coverage::Caught), lines.len() - count(Coverage::Harmless));
    let width = lines.iter().map(|line| line.name.len()).max().unwrap_or(0);
    for Line { name, status, detail } in lines {
        let status = match status {
            Coverage::Caught => "caught",
            Coverage::Missed => "MISSED",
            Coverage::Undecided => "UNDECIDED",
            Coverage::Harmless => "harmless",
        };
        text += format!("\n  {status:9} {name:width$}  {detail}").trim_end();
    }
    text
}
