//! `verify`: runs the solutions of `submissions` on a test set, and shows a table of their verdicts.

mod findings;
mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use findings::{Margin, Margins};
use serde::Serialize;

use super::progress::Progress;
use super::stress::{cancel_on_interrupt, read_given};
use super::{Exit, input, tell};
use crate::judge::verify::{Obstacle, Ruling, SUBMISSIONS, Submissions, TestFile, Verified, VerifyRequest, verify};
use crate::lint::Answers;
use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The test files, or folders of them [default: the folder that holds submissions]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A table of solutions against files, and what to do about it
    Text,
    /// One object, with every verdict and time
    Json,
}

#[derive(Serialize)]
struct Record<'a> {
    ok: bool,
    files: Vec<&'a str>,
    solutions: Vec<SolutionRecord<'a>>,
    slowest_accepted: Option<Margin<'a>>,
    fastest_too_slow: Option<Margin<'a>>,
}

#[derive(Serialize)]
struct SolutionRecord<'a> {
    name: &'a str,
    expected: Ruling,
    ok: bool,
    message: Option<String>,
    input: Option<&'a str>,
    results: Vec<ResultRecord<'a>>,
}

#[derive(Serialize)]
struct ResultRecord<'a> {
    file: &'a str,
    verdict: Ruling,
    cpu_ms: u128,
    memory_kib: u64,
    stopped: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let folder = problem_folder(args.paths.first().map_or(Path::new("."), PathBuf::as_path))?;
    let config = input::config(&folder)?;
    let found = Submissions::find(&folder).with_context(|| format!("cannot list {SUBMISSIONS}"))?;
    for name in &found.others {
        tell(format_args!("{SUBMISSIONS}/{name} is not run: it is not a source file in the folder of a verdict."));
    }
    if found.sources.is_empty() {
        bail!("no solution to run; put a source file in {SUBMISSIONS}/accepted");
    }
    let paths = if args.paths.is_empty() { vec![from_here(&folder)] } else { args.paths.clone() };
    let (files, mut exit) = read_files(&paths)?;
    if exit == Exit::CouldNotRun {
        return Ok(exit);
    } else if files.is_empty() {
        bail!("no case to run the solutions on; make some with `maze-lsp gen --out data --files 10`");
    }

    let request = VerifyRequest { folder, config, submissions: found.sources, files, cancel: cancel_on_interrupt()? };
    let bar = Progress::new("Verifying", request.submissions.len() * (1 + request.files.len()));
    let result = verify(&request, &|step| {
        bar.inc(1);
        bar.set_message(format!("Verifying: {step}"));
    });
    drop(bar);
    let all = result?;

    for verified in &all {
        exit = exit.max(match verified.obstacle {
            Some(Obstacle::CouldNotStart(_)) => Exit::CouldNotRun,
            _ if verified.is_as_expected() => Exit::Fine,
            _ => Exit::Findings,
        });
    }
    let text = match args.format {
        Format::Text => [table::table(&all, &request.files), findings::text(&all, &request.files)].join("\n\n"),
        Format::Json => serde_json::to_string(&record(&all, &request.files, exit))?,
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(exit)
}

fn problem_folder(path: &Path) -> Result<PathBuf> {
    if !input::is_stdin(path) {
        path.metadata().with_context(|| format!("cannot read {}", input::name(path)))?;
    }
    input::folder_with_submissions(path).with_context(|| {
        format!("no {SUBMISSIONS} folder beside maze.toml; put a source file in {SUBMISSIONS}/accepted")
    })
}

/// The same folder as `.`, `..` and so on, so that the names of its files are short.
fn from_here(folder: &Path) -> PathBuf {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    match here.ancestors().position(|ancestor| ancestor == folder) {
        Some(0) => ".".into(),
        Some(levels) => std::iter::repeat_n("..", levels).collect(),
        None => folder.into(),
    }
}

/// The files that have a case to run, and whether the set is sound. What is wrong with it goes to standard error.
fn read_files(paths: &[PathBuf]) -> Result<(Vec<TestFile>, Exit)> {
    let (paths, mut exit) = input::files(paths);
    let mut files = Vec::new();
    for path in &paths {
        let limits = input::config(input::folder_of(path))?.limits;
        let (given, read) = read_given(path, &crate::budget::Cancel::default())?;
        let file = TestFile { given, limits };
        exit = exit.max(read);
        for remark in file.remarks() {
            tell(remark);
        }
        for answers_path in crate::problem::answers_files(path) {
            if !file.given.contradicts(&Answers::new(workspace::read(&answers_path)?.text)) {
                continue;
            }
            let name = input::name(&answers_path);
            tell(format_args!(
                "{name} is stale, so a judge would reject a right solution. Run `maze-lsp solve --write`."
            ));
            exit = exit.max(Exit::Findings);
        }
        if !file.given.is_empty() {
            files.push(file);
        }
    }
    Ok((files, exit))
}

fn record<'a>(all: &'a [Verified], files: &'a [TestFile], exit: Exit) -> Record<'a> {
    let Margins { slowest_accepted, fastest_too_slow } = Margins::of(all, files);
    Record {
        ok: exit == Exit::Fine,
        files: files.iter().map(|file| file.given.name.as_str()).collect(),
        solutions: all.iter().map(|verified| solution_record(verified, files)).collect(),
        slowest_accepted,
        fastest_too_slow,
    }
}

fn solution_record<'a>(verified: &'a Verified, files: &'a [TestFile]) -> SolutionRecord<'a> {
    let results = verified.results.iter().zip(files).map(|(result, file)| ResultRecord {
        file: &file.given.name,
        verdict: result.ruling,
        cpu_ms: result.cpu_time.as_millis(),
        memory_kib: result.peak_memory >> 10,
        stopped: result.is_cut_short,
    });
    SolutionRecord {
        name: &verified.submission.name,
        expected: verified.submission.expected,
        ok: verified.is_as_expected(),
        message: findings::about(verified, files),
        input: verified.stressed.as_ref().and_then(|report| report.input.as_deref()),
        results: results.collect(),
    }
}
