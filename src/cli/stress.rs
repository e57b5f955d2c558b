//! `stress`: tests a solution, and prints the smallest input that it fails on.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Parser;
use serde::Serialize;

use super::progress::Progress;
use super::{Exit, batch, input, tell};
use crate::budget::{Budget, Cancel};
use crate::config::Config;
use crate::judge::{self, GivenFile, JudgeError, Outcome, Solution, StressReport, StressRequest};
use crate::solve::solve;
use crate::workspace;

/// The solver's allowance for one given case. It is counted work, so that the result is the same on every machine.
const SOLVER_WORK: u64 = 500_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    /// A .c, .cpp, .cc, .cxx, .java, .py or .rs file to build, or a program and its arguments. No shell is used.
    /// By default, the solution that maze.toml names
    #[arg(trailing_var_arg = true, value_name = "SOLUTION", value_hint = clap::ValueHint::CommandWithArguments)]
    solution: Vec<String>,
}

#[derive(Clone, Parser)]
#[command(name = "maze-lsp stress")]
struct Options {
    /// The CPU time for one file, in milliseconds [default: limits.time-ms, or 2000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    time_limit_ms: Option<u64>,
    /// Try the cases of this file or folder first. May be repeated
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// Another seed gives other cases [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The failing input on standard output, and the explanation on standard error
    Text,
    /// One object, with the outcome, its causes and the failing input
    Json,
}

#[derive(Serialize)]
struct Record<'a> {
    outcome: Outcome,
    causes: &'a [&'a str],
    cautions: &'a [&'a str],
    message: &'a str,
    input: Option<&'a str>,
    passed: usize,
    cpu_ms: Option<u128>,
    memory_kib: Option<u64>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (options, words) = options_and_solution(args);
    let (paths, listed) = input::files(&options.cases);
    if listed == Exit::CouldNotRun || (paths.is_empty() && !options.cases.is_empty()) {
        return Ok(Exit::CouldNotRun);
    }
    let settings_folder = settings_folder(&paths, &words);
    let config = input::config(&settings_folder)?;
    let (solution, folder) = chosen_solution(words, &config, &settings_folder)?;

    let mut exit = Exit::Fine;
    let mut given = Vec::new();
    for path in &paths {
        let (file, read) = read_given(path)?;
        given.push(file);
        exit = exit.max(read);
    }
    if exit == Exit::CouldNotRun {
        return Ok(exit);
    }

    let time_limit = options.time_limit_ms.map(Duration::from_millis);
    let seed = options.seed.unwrap_or(judge::DEFAULT_SEED);
    let request = StressRequest { solution, folder, config, time_limit, given, seed, cancel: cancel_on_interrupt()? };
    let bar = Progress::new("Testing", 100);
    let result = judge::stress(&request, &mut |step| {
        bar.set_position(step.percent.into());
        bar.set_message(format!("Testing: {}", step.message));
    });
    drop(bar);

    let report = match result {
        Err(error @ JudgeError::MissingCompiler { .. }) => {
            StressReport::new(Outcome::BuildFailed, crate::text::sentence(error))
        }
        result => result?,
    };
    print(&report, options.format.unwrap_or(Format::Text))?;
    Ok(match report.outcome {
        Outcome::Passed => exit,
        Outcome::BuildFailed => Exit::CouldNotRun,
        _ => Exit::Findings,
    })
}

/// A program's arguments are its own. A source takes none, so options may follow it.
fn options_and_solution(args: &Args) -> (Options, Vec<String>) {
    let earlier = args.options.clone();
    let is_followed_by_options = match &args.solution[..] {
        [first, second, ..] => judge::is_source(Path::new(first)) && second.starts_with("--"),
        _ => false,
    };
    if !is_followed_by_options {
        return (earlier, args.solution.clone());
    }
    let later = match Options::try_parse_from(&args.solution) {
        Ok(later) => later,
        // A script that is run as a program may have options of its own.
        Err(_) if which::which(&args.solution[0]).is_ok() => return (earlier, args.solution.clone()),
        Err(error) => error.exit(),
    };
    let options = Options {
        time_limit_ms: later.time_limit_ms.or(earlier.time_limit_ms),
        cases: [earlier.cases, later.cases].concat(),
        seed: later.seed.or(earlier.seed),
        format: later.format.or(earlier.format),
    };
    (options, args.solution[..1].to_vec())
}

/// Where the search for maze.toml begins: at the given cases, else at the source if it has one, else here.
fn settings_folder(paths: &[PathBuf], words: &[String]) -> PathBuf {
    let source = words.first().map(Path::new).filter(|path| judge::is_source(path));
    let mut folders = paths.first().map(PathBuf::as_path).into_iter().chain(source).map(input::folder_of);
    folders.find(|folder| workspace::config_path(folder).is_some()).unwrap_or(Path::new(".")).into()
}

/// With the folder that its relative paths, and those of `[languages]`, start from.
fn chosen_solution(words: Vec<String>, config: &Config, settings_folder: &Path) -> Result<(Solution, PathBuf)> {
    let config_folder = workspace::config_path(settings_folder).map_or(".".into(), |path| path.with_file_name(""));
    if words.is_empty() {
        let Some(solution) = Solution::of(config) else {
            bail!("no solution to test; name one, as in `maze-lsp stress solution.cpp`");
        };
        return Ok((solution, config_folder));
    }
    Ok(match Solution::from_words(words) {
        Solution::Source(path) => (Solution::Source(std::path::absolute(path)?), config_folder),
        command => (command, ".".into()),
    })
}

/// The file, and whether all its cases can be used. Broken ones are explained on standard error.
pub fn read_given(path: &Path) -> Result<(GivenFile, Exit)> {
    let document = input::parse(path)?;
    let cases = document.cases();
    let mut exit = input::explain_broken(path, &document, 0..cases.len());
    let budget = Budget::new(Duration::MAX).with_work(SOLVER_WORK);
    let mut answers = Vec::new();
    let answer = |index: usize| solve(cases[index].maze()?, &budget).answer();
    batch::solve(0..cases.len(), answer, |solved| {
        answers.extend(solved);
        Ok(())
    })?;
    if answers.contains(&None) {
        exit = exit.max(Exit::Findings);
    }
    Ok((GivenFile::new(input::name(path), &document, |index| answers[index]), exit))
}

/// The solution has a process group of its own, so Ctrl-C does not reach it. Cancelling ends it.
pub fn cancel_on_interrupt() -> Result<Cancel> {
    let cancel = Cancel::default();
    let on_signal = cancel.clone();
    ctrlc::set_handler(move || on_signal.cancel()).context("cannot watch for Ctrl-C")?;
    Ok(cancel)
}

fn print(report: &StressReport, format: Format) -> Result<()> {
    if format == Format::Text {
        io::stdout().write_all(report.input.as_deref().unwrap_or_default().as_bytes())?;
        tell(&report.message);
        return Ok(());
    }
    let record = Record {
        outcome: report.outcome,
        causes: &report.causes,
        cautions: &report.cautions,
        message: &report.message,
        input: report.input.as_deref(),
        passed: report.passed,
        cpu_ms: report.cpu_time.map(|time| time.as_millis()),
        memory_kib: report.peak_memory.map(|bytes| bytes >> 10),
    };
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&record)?)?)
}
