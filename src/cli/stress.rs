//! `stress`: tests a solution and prints the smallest input that it fails on, or tests a folder of them.

mod output;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Parser;

use super::progress::Progress;
use super::{Exit, input, tell};
use crate::budget::Cancel;
use crate::judge::{self, GivenFile, JudgeError, Outcome, Solution, StressReport, StressRequest, UsedLimits};
use crate::parallel;
use crate::problem::{self, Settings};
use crate::text::{counted, sentence};
use output::Tested;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    /// A source file (.c, .cpp, .cc, .cxx, .java, .py or .rs), a folder of them, or a program and its arguments. It
    /// does not run in a shell [default: the solution named in maze.toml]
    #[arg(trailing_var_arg = true, value_name = "SOLUTION", value_hint = clap::ValueHint::CommandWithArguments)]
    solution: Vec<String>,
}

#[derive(Clone, Parser)]
#[command(name = "maze-lsp stress")]
struct Options {
    /// The CPU time limit for one run [default: limits.time-ms in maze.toml, or else HDU's 1000. Going over HDU's
    /// limit is usually only a caution]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    time_limit_ms: Option<u64>,
    /// Try the cases of this file or folder first. You can give this option more than once
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// Run each file of --cases as `verify` does: all its cases in one run, with the limits of its own maze.toml
    #[arg(long)]
    whole_files: bool,
    /// A number that chooses the random cases. Change it to get other cases [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How to print the result [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The failing input (on standard output) and the explanation (on standard error). For a folder, a table
    Text,
    /// One object for each solution, with the outcome, its causes, the failing input and the limits
    Json,
    /// One row for each solution, for a spreadsheet
    Csv,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (options, words) = options_and_solution(args);
    let (paths, listed) = input::files(&options.cases);
    if listed == Exit::CouldNotRun || (paths.is_empty() && !options.cases.is_empty()) {
        return Ok(Exit::CouldNotRun);
    }
    let solutions_folder = folder_of_solutions(&words);
    let cases_folder = paths.first().map(|path| input::folder_of(path));
    let (solution, mut folder) = chosen_solution(&words, cases_folder)?;
    let settings = match cases_folder.filter(|cases| options.whole_files && Settings::lenient(cases).file.is_some()) {
        Some(cases) => Settings::load(cases)?,
        None => Settings::for_solution(&solution, &folder, Path::new("."), cases_folder)?,
    };
    if !words.is_empty() && matches!(solution, Solution::Source(_)) {
        folder = settings.folder().into();
    }

    let mut request = settings.stress_request(solution, folder, &cancel_on_interrupt()?);
    request.time_limit = options.time_limit_ms.map(Duration::from_millis);
    request.seed = options.seed.unwrap_or(request.seed);
    let mut exit = Exit::Fine;
    for path in &paths {
        let (mut file, read) = read_given(path, &request.cancel)?;
        file.is_judged_whole = options.whole_files;
        request.given.push(file);
        exit = exit.max(read);
    }
    if exit == Exit::CouldNotRun {
        return Ok(exit);
    }
    let format = options.format.unwrap_or(Format::Text);
    let tested = match solutions_folder {
        Some(folder) => test_folder(folder, &request, format)?,
        None => test_one(&request, format)?,
    };
    Ok(exit.max(tested))
}

fn test_one(request: &StressRequest, format: Format) -> Result<Exit> {
    let bar = Progress::new("Testing", 100);
    let result = judge::stress(request, &mut |step| {
        bar.set_position(step.percent.into());
        bar.set_message(format!("Testing: {}", step.message));
    });
    drop(bar);
    let report = match result {
        Err(error @ JudgeError::MissingCompiler { .. }) => StressReport::new(Outcome::BuildFailed, sentence(error)),
        result => result?,
    };
    let exit = match report.outcome {
        Outcome::Passed => Exit::Fine,
        Outcome::BuildFailed => Exit::CouldNotRun,
        _ => Exit::Findings,
    };
    let tested = Tested { solution: request.solution.name(&request.folder), report, limits: UsedLimits::of(request) };
    match format {
        Format::Text => {
            io::stdout().write_all(tested.report.input.unwrap_or_default().as_bytes())?;
            tell(tested.report.message);
        }
        Format::Json => output::json(&[tested])?,
        Format::Csv => output::csv(&[tested])?,
    }
    Ok(exit)
}

/// Tests each source with the settings of `common`.
fn test_folder(folder: &Path, common: &StressRequest, format: Format) -> Result<Exit> {
    let name = input::name(folder);
    let sources = problem::sources_in(folder).with_context(|| format!("cannot list {name}"))?;
    if sources.is_empty() {
        bail!("{name} has no .c, .cpp, .cc, .cxx, .java, .py or .rs file to test");
    }
    let test = |index: usize| -> Result<Tested> {
        let path = &sources[index];
        let request = StressRequest { solution: Solution::Source(std::path::absolute(path)?), ..common.clone() };
        let report = match judge::stress(&request, &mut |_| {}) {
            Err(error) if error.could_not_start() => StressReport::new(Outcome::BuildFailed, sentence(error)),
            result => result?,
        };
        let solution = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into();
        Ok(Tested { solution, report, limits: UsedLimits::of(&request) })
    };
    let bar = Progress::new("Testing solutions", sources.len());
    let mut all = Vec::new();
    parallel::in_order(0..sources.len(), parallel::MAX_THREADS, test, |ready, finished| {
        bar.set_position(finished as u64);
        let ready = ready.into_iter().collect::<Result<Vec<Tested>>>()?;
        if format == Format::Json && !ready.is_empty() {
            bar.suspend(|| output::json(&ready))?;
        }
        all.extend(ready);
        anyhow::Ok(())
    })?;
    drop(bar);

    let passed = all.iter().filter(|tested| tested.report.outcome == Outcome::Passed).count();
    match format {
        Format::Text => output::table(&all)?,
        Format::Json => {}
        Format::Csv => output::csv(&all)?,
    }
    if format != Format::Json {
        tell(format_args!(
            "{passed} of {} passed. For the details of one, run `maze-lsp stress FILE`.",
            counted(all.len(), "solution")
        ));
        tell(UsedLimits::of(common));
    }
    Ok(if passed == all.len() { Exit::Fine } else { Exit::Findings })
}

/// The one word of the command line, if it names a folder.
fn folder_of_solutions(words: &[String]) -> Option<&Path> {
    if let [word] = words { Some(Path::new(word)).filter(|path| path.is_dir()) } else { None }
}

/// The words after a program are its arguments. After a source or a folder, they are our own options.
fn options_and_solution(args: &Args) -> (Options, Vec<String>) {
    let earlier = args.options.clone();
    let is_followed_by_options = match &args.solution[..] {
        [first, second, ..] => {
            (judge::is_source(first.as_ref()) || Path::new(first).is_dir()) && second.starts_with("--")
        }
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
        whole_files: earlier.whole_files || later.whole_files,
        seed: later.seed.or(earlier.seed),
        format: later.format.or(earlier.format),
    };
    (options, args.solution[..1].to_vec())
}

/// With the folder that its relative paths start from. A folder of solutions is returned as a source.
fn chosen_solution(words: &[String], cases_folder: Option<&Path>) -> Result<(Solution, PathBuf)> {
    if words.is_empty() {
        let here = Path::new(".");
        let is_named_here = Settings::lenient(here).solution().is_some();
        let saved = Settings::load(cases_folder.filter(|_| !is_named_here).unwrap_or(here))?.solution();
        let saved = saved.context("no solution to test; name one, as in `maze-lsp stress solution.cpp`")?;
        return Ok((saved.solution, saved.folder));
    }
    let solution = match Solution::from_words(words.to_vec()) {
        Solution::Command(command) if folder_of_solutions(words).is_none() => Solution::Command(command),
        _ => Solution::Source(std::path::absolute(&words[0])?),
    };
    Ok((solution, ".".into()))
}

/// The file, and whether all its cases can be used. Broken ones are explained on standard error.
fn read_given(path: &Path, cancel: &Cancel) -> Result<(GivenFile, Exit)> {
    let document = input::parse(path)?;
    let exit = input::explain_broken(path, &document, 0..document.cases().len());
    let file = problem::given_file(input::name(path), &document, cancel);
    let exit = if file.is_complete() { exit } else { exit.max(Exit::Findings) };
    Ok((file, exit))
}

/// The solution has a process group of its own, so Ctrl-C does not reach it. Cancelling ends it.
pub fn cancel_on_interrupt() -> Result<Cancel> {
    let cancel = Cancel::default();
    let on_signal = cancel.clone();
    ctrlc::set_handler(move || on_signal.cancel()).context("cannot watch for Ctrl-C")?;
    Ok(cancel)
}
