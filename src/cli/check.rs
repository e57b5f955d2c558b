//! `check`: the editor's diagnostics, for files and folders.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::input::{self, BudgetArg};
use super::report::{Format, Reporter};
use super::{Exit, batch, failure, tell};
use crate::config::Config;
use crate::lint::{Answers, Rule, Severity};
use crate::solve::{Verdict, solve};
use crate::syntax::Document;
use crate::text::counted;
use crate::workspace::{self, FileContext, FileKind};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders, or - for standard input
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Exit with 1 on warnings too
    #[arg(long)]
    strict: bool,
    #[arg(long, value_enum, default_value_t = Format::Full)]
    format: Format,
    #[command(flatten)]
    budget: BudgetArg,
}

struct Checker<'a> {
    args: &'a Args,
    /// By the path of their maze.toml. `None` for bad ones, which are explained once.
    configs: FxHashMap<Option<PathBuf>, Option<Config>>,
    files: usize,
    /// By severity.
    counts: [usize; 3],
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut checker = Checker { args, configs: FxHashMap::default(), files: 0, counts: [0; 3] };
    let outcome = input::for_each_file(&args.paths, |path| checker.check(path));
    if args.format == Format::Full && checker.files > 0 {
        let [errors, warnings, _] = checker.counts;
        let (files, errors, warnings) =
            (counted(checker.files, "file"), counted(errors, "error"), counted(warnings, "warning"));
        tell(format_args!("Checked {files}: {errors}, {warnings}."));
    }
    Ok(outcome)
}

impl Checker<'_> {
    fn check(&mut self, path: &Path) -> Result<Exit> {
        let decoded = input::read(path)?;
        let Some(config) = self.config(input::folder_of(path)) else { return Ok(Exit::CouldNotRun) };
        if FileKind::of(path) == Some(FileKind::Config) {
            self.files += 1;
            return Ok(Exit::Fine);
        }
        let context = FileContext { config, answers: answers(path)?, bom: decoded.bom, ..FileContext::default() };
        let document = Document::parse(decoded.text);
        let verdicts = self.verdicts(&document, &context)?;
        let findings = context.findings(&document, |case| verdicts[case].clone(), Vec::new());
        let graded = || findings.iter().map(|finding| (finding, context.severity(finding)));
        self.files += 1;
        let mut outcome = Exit::Fine;
        for (finding, severity) in graded() {
            self.counts[severity as usize] += 1;
            outcome = outcome.max(self.outcome(finding.rule(), severity));
        }
        let reporter = Reporter::new(self.args.format, path, &document.text);
        let mut stdout = io::BufWriter::new(io::stdout().lock());
        let printed = graded().try_for_each(|(finding, severity)| {
            let description = finding.describe(&document, &context.config.limits);
            writeln!(stdout, "{}", reporter.render(finding.span, finding.rule(), severity, &description))
        });
        // A reader that stops early must not turn errors into success.
        Ok(printed.and_then(|()| stdout.flush()).map_or_else(|error| failure(&error.into()).max(outcome), |()| outcome))
    }

    fn config(&mut self, folder: &Path) -> Option<Config> {
        let load = || input::config(folder).map_err(|error| failure(&error)).ok();
        self.configs.entry(workspace::config_path(folder)).or_insert_with(load).clone()
    }

    /// Only a case with an expected answer needs solving.
    fn verdicts(&self, document: &Document, context: &FileContext) -> io::Result<Vec<Option<Arc<Verdict>>>> {
        let mut verdicts = Vec::new();
        let verdict = |index: usize| {
            let maze = document.cases()[index].maze().filter(|_| context.expects_answer(document, index))?;
            Some(Arc::new(solve(maze, &self.args.budget.start())))
        };
        batch::solve(0..document.cases().len(), verdict, |ready| {
            verdicts.extend(ready);
            Ok(())
        })?;
        Ok(verdicts)
    }

    fn outcome(&self, rule: Rule, severity: Severity) -> Exit {
        match severity {
            _ if rule.is_refusal() => Exit::CouldNotRun,
            _ if !rule.can_be_off() => Exit::Findings,
            Severity::Error => Exit::Findings,
            Severity::Warning if self.args.strict => Exit::Findings,
            Severity::Warning | Severity::Hint => Exit::Fine,
        }
    }
}

fn answers(maze: &Path) -> Result<Option<Answers>> {
    let path = workspace::answers_path(maze);
    if input::is_stdin(maze) || path == maze {
        return Ok(None);
    }
    let decoded = workspace::read_if_present(&path).with_context(|| format!("cannot read {}", input::name(&path)))?;
    Ok(decoded.map(|decoded| Answers(decoded.text)))
}
