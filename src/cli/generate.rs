//! `gen`: a strong, valid test file, or a folder of them.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, bail};

use super::{Exit, input, tell};
use crate::audit::limits::LimitEnd;
use crate::audit::slow::SlowSolution;
use crate::generate::{GeneratedSet, Kind, Request, Shortfall, generate_set};
use crate::maze::{Limits, SolvedCase, input_within};
use crate::text::{counted, yes_or_no};
use crate::workspace::{self, MAX_BYTES};

const DEFAULT_COUNT: usize = 100;
const WIDEN_THE_LIMITS: &str = "Allow more values of N, M and T in maze.toml";

#[derive(clap::Args)]
pub struct Args {
    /// A number that chooses the random cases. The same number gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases a file has [default: 100, or 1 with tests.one-case]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// Which cases to make
    #[arg(long, value_enum, default_value_t = KindArg::Mixed)]
    kind: KindArg,
    /// Write the inputs and their answers into this folder (1.in, 1.ans and so on) instead of printing the cases
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How many files to write, from small cases to large [default: 1]
    #[arg(long, value_name = "N", requires = "out")]
    files: Option<NonZeroUsize>,
    /// Make only cases that a short solution (examples/strong.cpp) passes in time. For grids up to 8x8 this is always
    /// on
    #[arg(long)]
    solvable: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindArg {
    /// Cases that reject solutions which are wrong, are too slow, or guess the answer
    Mixed,
    /// Small grids that are easy to read
    Small,
    /// Cases with the smallest or largest N, M or T
    Edge,
    /// The slowest cases for a depth-first search, even one that checks distance, even or odd T, and free cells
    Hard,
}

pub fn run(args: &Args) -> Result<Exit> {
    // The files must be within the limits of the folder that they go to, which may be a subtask's.
    let limits = input::config(args.out.as_deref().unwrap_or(Path::new(".")))?.limits;
    let request = request(args, &limits)?;
    if let Some(folder) = &args.out {
        refuse_to_overwrite(folder, request.files)?;
    }
    let GeneratedSet { files, shortfall } = generate_set(request, &limits)?;
    match &args.out {
        Some(folder) => write_files(folder, &files, &limits)?,
        None => io::stdout().write_all(input_within(&files[0], &limits).as_bytes())?,
    }
    if limits.one_case && request.files == 1 {
        tell("note: one case rejects few wrong solutions. Write a whole set with `--out FOLDER --files N`.");
    } else {
        tell_shortfall(&shortfall, &request, &limits);
    }
    if shortfall.is_too_hard_for_example {
        let advice = if request.example_must_pass(&limits) {
            "Ask for fewer cases in a file, or raise time-ms in maze.toml."
        } else {
            "Check your own solution with `maze-lsp verify`, or add --solvable to get cases that this search can pass."
        };
        tell(format_args!(
            "warning: these cases may be too hard for any short solution. Even the fast search in examples/strong.cpp \
             may run out of time. {advice}"
        ));
    }
    Ok(Exit::Fine)
}

fn request(args: &Args, limits: &Limits) -> Result<Request> {
    let count = match args.count.map(NonZeroUsize::get) {
        None | Some(1) if limits.one_case => 1,
        Some(count) if limits.one_case => {
            bail!(
                "with tests.one-case in maze.toml a file has only one case; for {count} cases, use `--out FOLDER \
                 --files {count}`"
            )
        }
        count => count.unwrap_or(DEFAULT_COUNT),
    };
    let kind = match args.kind {
        KindArg::Mixed => Kind::Mixed,
        KindArg::Small => Kind::Small,
        KindArg::Edge => Kind::Edge,
        KindArg::Hard => Kind::Hard,
    };
    let files = args.files.map_or(1, NonZeroUsize::get);
    Ok(Request { seed: args.seed, kind, files, count, max_bytes: MAX_BYTES as u64, is_solvable: args.solvable })
}

/// Checks before anything is written, so that an error never leaves half a set. An old `.out` would be read as answers.
fn refuse_to_overwrite(folder: &Path, files: usize) -> Result<()> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        entries => entries.with_context(|| format!("cannot write into {}", input::name(folder)))?,
    };
    let is_needed = |path: &PathBuf| {
        let number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
        let has_ending = ["in", "ans", "out"].iter().any(|ending| path.extension().is_some_and(|it| it == *ending));
        has_ending && number.is_some_and(|number: usize| (1..=files).contains(&number))
    };
    if let Some(path) = entries.flatten().map(|entry| entry.path()).filter(is_needed).min() {
        bail!(
            "{} already exists, and `gen` never overwrites a file; move it away, or choose another folder",
            input::name(&path)
        );
    }
    Ok(())
}

fn write_files(folder: &Path, files: &[Vec<SolvedCase>], limits: &Limits) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", input::name(folder)))?;
    for (index, cases) in files.iter().enumerate() {
        let answers: String = cases.iter().map(|case| yes_or_no(case.yes).to_owned() + "\n").collect();
        for (ending, text) in [("in", input_within(cases, limits)), ("ans", answers)] {
            let path = folder.join(format!("{}.{ending}", index + 1));
            workspace::write_new(&path, text.as_bytes())
                .with_context(|| format!("cannot write {}", input::name(&path)))?;
        }
    }
    tell(format_args!("Wrote {} with answers to {}.", counted(files.len(), "input"), input::name(folder)));
    Ok(())
}

/// Says what the cases do not do, and how to fix that.
fn tell_shortfall(shortfall: &Shortfall, request: &Request, limits: &Limits) {
    let flag = if limits.one_case { "--files" } else { "--count" };
    if !shortfall.missed.is_empty() {
        let advice = if shortfall.is_too_short { &format!("Raise {flag}") } else { WIDEN_THE_LIMITS };
        let list = solution_list(shortfall.missed.iter().map(|mistake| (mistake.name, mistake.summary)));
        tell(format_args!("note: these wrong solutions may pass. {advice} to reject more of them.{list}"));
    }
    let needs_open_grid = |end: &&LimitEnd| request.is_solvable && matches!(end, LimitEnd::LongYes { .. });
    let (too_hard, unreached): (Vec<&LimitEnd>, Vec<&LimitEnd>) = shortfall.unreached.iter().partition(needs_open_grid);
    if !unreached.is_empty() {
        tell(format_args!("note: no case reaches these limits: {}. Raise {flag}.", listed(unreached)));
    }
    if !too_hard.is_empty() {
        tell(format_args!(
            "note: these cases lack {}. With --solvable a long path needs walls on both sides, so it covers only \
             about half of the grid. Lower the largest T in maze.toml to that length.",
            listed(too_hard)
        ));
    }

    let needed = if limits.one_case {
        shortfall.total_needed.max(request.files + 1)
    } else {
        shortfall.total_needed.div_ceil(request.files).max(shortfall.per_file_needed).max(request.count + 1)
    };
    let list = |solutions: &[&SlowSolution]| solution_list(solutions.iter().map(|it| (it.name, it.summary)));
    if !shortfall.need_more_cases.is_empty() {
        let list = list(&shortfall.need_more_cases);
        tell(format_args!("note: there are too few cases to reject these solutions. Raise {flag} to {needed}.{list}"));
    } else if shortfall.lacks_slow_yes {
        tell(format_args!(
            "note: a search may be fast on every YES case if it tries the four directions in a lucky order. Raise \
             {flag} to {needed} to get a slow YES for every order."
        ));
    }

    let (guessing, slow): (Vec<_>, Vec<_>) = shortfall.beyond_limits.iter().partition(|it| it.guess.is_some());
    if !slow.is_empty() {
        tell(format_args!(
            "note: no file within these limits takes long enough to reject these slow solutions. {WIDEN_THE_LIMITS}, \
             or lower time-ms there.{}",
            list(&slow)
        ));
    }
    if !guessing.is_empty() {
        tell(format_args!(
            "note: no case was found that rejects these solutions. {WIDEN_THE_LIMITS}, or try another --seed.{}",
            list(&guessing)
        ));
    }
}

/// An indented line for each name and what that solution does. Each line starts with a newline.
fn solution_list<'a>(solutions: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> String {
    let width = solutions.clone().map(|(name, _)| name.len()).max().unwrap_or(0);
    solutions.map(|(name, summary)| format!("\n  {name:width$}  {summary}")).collect()
}

fn listed(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<String>>().join(", ")
}
