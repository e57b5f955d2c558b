//! `check`: the editor's diagnostics, for files and folders.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::checked_file::{CheckedFile, Solving};
use super::input::{self, BudgetArg, SettingsCheck, TestSet};
use super::report::{Format, Reporter};
use super::{Exit, failure, tell};
use crate::lint::{Rule, Severity};
use crate::text::counted;
use crate::workspace::FileKind;

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders, or - for standard input
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Exit with 1 on warnings too, on a file without a case, and on a folder without a file
    #[arg(long)]
    strict: bool,
    #[arg(long, value_enum, default_value_t = Format::Full)]
    format: Format,
    #[command(flatten)]
    budget: BudgetArg,
}

struct Checker<'a> {
    args: &'a Args,
    settings: SettingsCheck,
    files: usize,
    errors: usize,
    warnings: usize,
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut checker = Checker { args, settings: SettingsCheck::default(), files: 0, errors: 0, warnings: 0 };
    let set = TestSet::find(&args.paths);
    let mut exit = set.exit;
    if args.strict && set.has_empty_folder {
        exit = exit.max(Exit::Findings);
    }
    // A bad `tests.files` would leave files out of the set without a word.
    for folder in &set.settings_folders {
        exit = exit.max(checker.settings.of(folder));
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
        if self.settings.of(input::folder_of(path)) != Exit::Fine {
            return Ok(Exit::CouldNotRun);
        }
        if FileKind::of(path) == Some(FileKind::Config) && path.is_file() {
            self.files += 1;
            return Ok(Exit::Fine);
        }
        let file = CheckedFile::read(path, Solving::CasesWithAnswers, &self.args.budget)?;
        self.files += 1;

        let mut exit = Exit::Fine;
        for (finding, severity) in file.findings() {
            match severity {
                Severity::Error => self.errors += 1,
                Severity::Warning => self.warnings += 1,
                Severity::Hint => {}
            }
            exit = exit.max(self.exit_for(finding.rule(), severity));
        }
        // A reader that stops early must not turn errors into success.
        if let Err(error) = self.print(path, &file) {
            exit = exit.max(failure(&error.into()));
        }
        if self.args.strict && file.document.cases().is_empty() {
            tell(format_args!("error: {} has no case. Add one, or delete the file.", input::name(path)));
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

    fn exit_for(&self, rule: Rule, severity: Severity) -> Exit {
        if rule.is_refusal() {
            return Exit::CouldNotRun;
        }
        let withholds_verdict = !rule.can_be_off();
        let is_severe = severity == Severity::Error || (severity == Severity::Warning && self.args.strict);
        if withholds_verdict || is_severe { Exit::Findings } else { Exit::Fine }
    }
}
