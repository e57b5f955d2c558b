//! `package`: a test set in the form that a judge takes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::input::{self, BudgetArg, name};
use super::report::{self, Reporter};
use super::solve::explain_no_answer;
use super::{Exit, failure, tell};
use crate::lint::{Rule, Severity};
use crate::package::{self, Problem, Submissions, TestFile};
use crate::problem::{CheckedFile, Solving};
use crate::text::counted;
use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The files or folders of the test set
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum)]
    format: Format,
    /// The folder or the zip to create. Nothing is overwritten
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    budget: BudgetArg,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// An ICPC problem package, as a folder
    Kattis,
    /// A flat zip of 1.in, 1.out and so on
    Zip,
}

pub fn run(args: &Args) -> Result<Exit> {
    let out = name(&args.out);
    let is_empty_folder = args.out.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if args.out.symlink_metadata().is_ok() && !(args.format == Format::Kattis && is_empty_folder) {
        bail!("{out} exists already, and nothing is overwritten. Remove it, or choose another --out");
    }
    let files = match read_set(args) {
        Ok(files) => files,
        Err(exit) => {
            tell("No package is written.");
            return Ok(exit);
        }
    };
    let cases: usize = files.iter().map(|file| file.cases.len()).sum();
    let summary = format!("Wrote {out}: {} in {}.", counted(cases, "case"), counted(files.len(), "file"));
    match args.format {
        Format::Kattis => write_kattis(files, args),
        Format::Zip => write_zip(&files, &args.out),
    }?;
    tell(summary);
    Ok(Exit::Fine)
}

fn write_zip(files: &[TestFile], out: &Path) -> Result<()> {
    let zip = package::flat_zip(files)?;
    let written = std::fs::create_dir_all(input::folder_of(out)).and_then(|()| workspace::write_new(out, &zip));
    written.with_context(|| format!("cannot write {}", name(out)))
}

fn write_kattis(files: Vec<TestFile>, args: &Args) -> Result<()> {
    let folder = problem_folder(&args.paths[0]);
    let config = input::config(&folder)?;
    let submissions = Submissions::read(&folder, config.solution_source.as_deref())?;
    let package = package::kattis(Problem { files, limits: config.limits, submissions })?;
    workspace::write_new_folder(&args.out, &package.files)
        .with_context(|| format!("cannot write {}", name(&args.out)))?;

    for note in package.notes {
        tell(format_args!("note: {note}"));
    }
    let short_name = args.out.file_name().unwrap_or_default().as_encoded_bytes();
    if !short_name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        tell("note: `verifyproblem` wants only a-z and 0-9 in the name of the package's folder. Rename it.");
    }
    Ok(())
}

fn problem_folder(path: &Path) -> PathBuf {
    if let Some(folder) = input::folder_with_submissions(path) {
        return folder;
    }
    let start = if path.is_dir() { path } else { input::folder_of(path) };
    workspace::config_path(start).map_or_else(|| start.into(), |config| input::folder_of(&config).into())
}

/// Every file of the set, if all are fit for a judge. Whatever is not is explained on standard error.
fn read_set(args: &Args) -> Result<Vec<TestFile>, Exit> {
    let (set, mut exit) = input::test_set(&args.paths);
    if !set.empty_folders.is_empty() {
        exit = exit.max(Exit::Findings);
    }
    if exit != Exit::Fine {
        return Err(exit);
    }

    let mut files = Vec::new();
    for path in &set.files {
        match read_file(path, &args.budget) {
            Ok(Some(file)) => files.push(file),
            Ok(None) => exit = exit.max(Exit::Findings),
            Err(error) => exit = exit.max(failure(&error)),
        }
    }
    if exit == Exit::Fine { Ok(files) } else { Err(exit) }
}

/// `None` if the file is not fit for a judge.
fn read_file(path: &Path, budget: &BudgetArg) -> Result<Option<TestFile>> {
    let checked = input::checked(path, input::config(input::folder_of(path))?, Solving::AllCases, budget)?;
    if tell_of_errors(path, &checked) {
        return Ok(None);
    }
    let mut answers = Vec::new();
    for (index, verdict) in checked.verdicts.iter().enumerate() {
        let Some(verdict) = verdict else { continue };
        match verdict.answer() {
            Some(is_yes) => answers.push(is_yes),
            None => explain_no_answer(path, index, verdict),
        }
    }
    if answers.len() < checked.verdicts.len() {
        return Ok(None);
    }

    let folder = workspace::absolute_folder(input::folder_of(path))?;
    let file = TestFile {
        path: folder.join(path.file_name().unwrap_or_default()),
        limits: checked.context.config.limits.clone(),
        cases: checked.document.cases().iter().filter_map(|case| case.maze().cloned()).collect(),
        answers,
    };
    if let Some(objection) = objection(&file, &checked) {
        tell(format_args!("error: {}: {objection}.", name(path)));
        return Ok(None);
    }
    if !checked.document.unread().is_empty() {
        tell(format_args!("note: {}: what follows `0 0 0` is left out.", name(path)));
    }
    Ok(Some(file))
}

/// Returns whether there are any.
fn tell_of_errors(path: &Path, file: &CheckedFile) -> bool {
    let reporter = Reporter::new(report::Format::Concise, path, &file.document.text);
    let mut has_errors = false;
    for (finding, severity) in file.findings() {
        let rule = finding.rule();
        if severity == Severity::Error || !rule.can_be_off() || rule == Rule::WrongWrittenAnswer {
            let description = finding.describe(&file.document, &file.context.config.limits);
            tell(reporter.render(finding.span, rule, Severity::Error, &description));
            has_errors = true;
        }
    }
    has_errors
}

/// What would spoil a contest, though its rule is only a warning or has been turned off.
fn objection(file: &TestFile, checked: &CheckedFile) -> Option<String> {
    if file.cases.is_empty() {
        return Some("it has no case. Add one, or delete the file".into());
    }
    if file.limits.one_case && file.cases.len() > 1 {
        return Some("`tests.one-case` is set, but it has several cases. Give each a file".into());
    }
    if let Some(index) = file.cases.iter().position(|maze| !file.limits.admit(maze)) {
        return Some(format!("case {} is outside the limits. Change it, or the limits in maze.toml", index + 1));
    }
    let answers: Vec<_> = file.answers.iter().copied().map(Some).collect();
    if checked.context.answers.iter().any(|it| !it.answers.agrees_with(&answers)) {
        return Some("its answers are stale. Update them with `maze-lsp solve --write`".into());
    }
    None
}
