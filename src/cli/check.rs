//! `check`: the editor's diagnostics, for files and folders.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::input::{self, BudgetArg};
use super::report::{Format, Reporter};
use super::{Exit, failure, tell};
use crate::lint::{Description, Rule, Severity};
use crate::problem::{CheckedFile, FileKind, SetWarning, SettingsCache, Solving, folder_of};
use crate::text::counted;
use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The files or folders to check, or - for standard input
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also exit with 1 for a warning, a file with no case, or a folder with no test
    #[arg(long)]
    strict: bool,
    /// How to print each error and warning
    #[arg(long, value_enum, default_value_t = Format::Full)]
    format: Format,
    #[command(flatten)]
    budget: BudgetArg,
}

struct Checker<'a> {
    args: &'a Args,
    settings: SettingsCache,
    files: usize,
    errors: usize,
    warnings: usize,
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut checker = Checker { args, settings: SettingsCache::default(), files: 0, errors: 0, warnings: 0 };
    let (set, mut exit) = input::test_set_without_warnings(&args.paths);
    if args.strict && !set.empty_folders.is_empty() {
        exit = exit.max(Exit::Findings);
    }
    for warning in &set.warnings {
        exit = exit.max(checker.report(warning).unwrap_or_else(|error| failure(&error)));
    }
    for path in &set.files {
        exit = exit.max(checker.check(path).unwrap_or_else(|error| failure(&error)));
    }
    if args.format == Format::Full && checker.files > 0 {
        tell(format_args!(
            "Checked {}: {}, {}.",
            counted(checker.files, "file"),
            counted(checker.errors, "error"),
            counted(checker.warnings, "warning")
        ));
    }
    Ok(exit)
}

impl Checker<'_> {
    fn check(&mut self, path: &Path) -> Result<Exit> {
        let settings = self.settings.lenient(folder_of(path));
        if !settings.errors.is_empty() {
            return Ok(Exit::CouldNotRun); // explained with the set
        }
        if FileKind::of(path) == FileKind::Config && path.is_file() {
            self.files += 1;
            return Ok(Exit::Fine);
        }
        let file = input::checked(path, settings.config.clone(), Solving::CasesWithAnswers, &self.args.budget)?;
        self.files += 1;

        let exits = file.findings().map(|(finding, severity)| self.count(finding.rule(), severity));
        let mut exit = exits.max().unwrap_or(Exit::Fine);
        // A reader that stops early must not turn errors into success.
        if let Err(error) = self.print(path, &file) {
            exit = exit.max(failure(&error.into()));
        }
        if self.args.strict && file.document.cases().is_empty() {
            let advice = match FileKind::of(path) {
                FileKind::Answers => "To check an answers file, give the name of its input file",
                _ => "Add one, or delete the file",
            };
            tell(format_args!("error: {} has no case. {advice}.", input::name(path)));
            self.errors += 1;
            exit = exit.max(Exit::Findings);
        }
        Ok(exit)
    }

    fn print(&self, path: &Path, file: &CheckedFile) -> io::Result<()> {
        let reporter = Reporter::new(self.args.format, path, &file.document.text);
        let mut stdout = io::BufWriter::new(io::stdout().lock());
        for (finding, severity) in file.findings() {
            let description = finding.describe(&file.document, &file.context.config.limits);
            writeln!(stdout, "{}", reporter.render(finding.span, finding.rule(), severity, &description))?;
        }
        stdout.flush()
    }

    fn report(&mut self, warning: &SetWarning) -> Result<Exit> {
        let SetWarning { file, span, rule, severity, message } = warning;
        let text = workspace::read_text(file).with_context(|| format!("cannot read {}", input::name(file)))?;
        let line =
            Reporter::new(self.args.format, file, &text).render(*span, *rule, *severity, &Description::new(message));
        _ = writeln!(io::stdout(), "{line}"); // if the pipe is closed, the exit code is enough
        Ok(self.count(*rule, *severity))
    }

    /// Counts one diagnostic, and gives the exit code that it calls for.
    fn count(&mut self, rule: Rule, severity: Severity) -> Exit {
        self.errors += usize::from(severity == Severity::Error);
        self.warnings += usize::from(severity == Severity::Warning);
        if rule.is_refusal() {
            return Exit::CouldNotRun;
        }
        let has_no_verdict = !rule.can_be_off();
        let is_severe = severity == Severity::Error || (severity == Severity::Warning && self.args.strict);
        if has_no_verdict || is_severe { Exit::Findings } else { Exit::Fine }
    }
}
