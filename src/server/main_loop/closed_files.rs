//! Checks the tests of the workspace that are not open, on one thread.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::{self, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;
use tower_lsp::lsp_types::Diagnostic;

use crate::budget::Budget;
use crate::pool::WaitFor;
use crate::problem::{FileContext, SettingsCache, Solving, easy_verdicts, folder_of};
use crate::server::diagnostics;
use crate::server::event::{ClosedFileReport, Event, Events};
use crate::server::known_tests::KnownTests;
use crate::server::lsp::extensions::Tally;
use crate::server::snapshot::{Environment, Snapshot};
use crate::server::tasks::blocking;
use crate::syntax::{BYTE_ORDER_MARK, Document};
use crate::workspace::{self, Decoded};

/// Starting a job costs more than checking a small file, so one job takes this many, for this long at most.
const FILES_PER_JOB: usize = 200;
const TIME_PER_JOB: Duration = Duration::from_millis(20);

pub struct ClosedFiles {
    events: Events,
    tests: Arc<KnownTests>,
    to_read: VecDeque<PathBuf>,
    /// The files whose expected answers wait for verdicts, with the tallies that were last reported.
    unsolved: BTreeMap<PathBuf, (Snapshot, Tally)>,
    /// Those of the unsolved that may have new verdicts.
    to_count: BTreeSet<PathBuf>,
    is_checking: bool,
    /// Verdicts came while a file was being checked, so its report may have missed them.
    had_verdicts_meanwhile: bool,
}

impl ClosedFiles {
    pub fn new(events: Events) -> Self {
        Self {
            events,
            tests: Arc::default(),
            to_read: VecDeque::new(),
            unsolved: BTreeMap::new(),
            to_count: BTreeSet::new(),
            is_checking: false,
            had_verdicts_meanwhile: false,
        }
    }

    pub fn set_tests(&mut self, tests: Arc<KnownTests>) {
        self.tests = tests;
    }

    /// The newest changes come first, since the user is likely to be looking at them.
    pub fn check_again(&mut self, paths: Vec<PathBuf>) {
        if paths.len() > FILES_PER_JOB && !self.to_read.is_empty() {
            let new: FxHashSet<&PathBuf> = paths.iter().collect();
            self.to_read.retain(|path| !new.contains(path));
        }
        paths.into_iter().rev().for_each(|path| self.to_read.push_front(path));
    }

    pub fn count_again(&mut self) {
        self.to_count.extend(self.unsolved.keys().cloned());
        self.had_verdicts_meanwhile = true;
    }

    /// `open` are the paths of the open documents.
    pub fn start_next_job(&mut self, env: &Environment, open: impl FnOnce() -> FxHashSet<PathBuf>) {
        if self.is_checking || (self.to_read.is_empty() && self.to_count.is_empty()) {
            return;
        }
        self.is_checking = true;
        self.had_verdicts_meanwhile = false;
        let open = open();
        self.unsolved.retain(|path, _| !open.contains(path));
        // Each job counts one file and reads some, so that neither kind of work can hold up the other.
        let to_count = self.to_count.pop_first().and_then(|path| Some((self.unsolved.get(&path)?.clone(), path)));
        let mut to_read: VecDeque<PathBuf> = self.to_read.drain(..self.to_read.len().min(FILES_PER_JOB)).collect();
        to_read.retain(|path| !open.contains(path));

        let (env, tests, events) = (env.clone(), self.tests.clone(), self.events.clone());
        drop(blocking(move || {
            let start = Instant::now();
            let mut settings = SettingsCache::default();
            let count =
                |((snapshot, tally), path): (_, PathBuf)| guarded(&path, || diagnose(&path, snapshot, Some(tally)));
            let mut reports = Vec::from_iter(to_count.map(count));
            while let Some(path) = to_read.pop_front() {
                let is_test = tests.paths.contains(&path);
                reports.push(guarded(&path, || {
                    if is_test { read(&env, &path, &tests, &mut settings) } else { report(&path, Vec::new()) }
                }));
                if start.elapsed() > TIME_PER_JOB {
                    break;
                }
            }
            events.send(Event::ClosedFilesChecked(reports, to_read.into()));
        }));
    }

    /// Gives the diagnostics to publish.
    pub fn finish_job(
        &mut self,
        reports: Vec<ClosedFileReport>,
        left: Vec<PathBuf>,
    ) -> Vec<(PathBuf, Vec<Diagnostic>)> {
        self.is_checking = false;
        self.check_again(left);
        let news = |ClosedFileReport { path, diagnostics, unsolved }| {
            // The old snapshot was kept until now, so that the cases which are still there went on being solved.
            self.unsolved.remove(&path);
            if let Some(unsolved) = unsolved {
                self.unsolved.insert(path.clone(), unsolved);
                if self.had_verdicts_meanwhile {
                    self.to_count.insert(path.clone());
                }
            }
            Some((path, diagnostics?))
        };
        reports.into_iter().filter_map(news).collect()
    }
}

/// A panic fails this one file, which must not look clean.
fn guarded(path: &Path, check: impl FnOnce() -> ClosedFileReport) -> ClosedFileReport {
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|_| report(path, vec![diagnostics::internal_error()]))
}

fn report(path: &Path, diagnostics: Vec<Diagnostic>) -> ClosedFileReport {
    ClosedFileReport { path: path.into(), diagnostics: Some(diagnostics), unsolved: None }
}

fn read(env: &Environment, path: &Path, tests: &KnownTests, settings: &mut SettingsCache) -> ClosedFileReport {
    let (document, context) = match load(path, tests, settings) {
        Ok(loaded) => loaded,
        Err(error) => return report(path, diagnostics::of_unreadable_file(&error)),
    };
    let verdicts = easy_verdicts(&document, &context, Solving::CasesWithAnswers, &Budget::new(env.settings.budget()));
    let findings = verdicts.map(|verdicts| context.findings(&document, |case| verdicts[case].clone(), Vec::new()));
    // Nearly all files are clean, and only a diagnostic needs the lines and columns of a snapshot.
    if findings.as_ref().is_some_and(Vec::is_empty) && context.answers_error.is_none() {
        return report(path, Vec::new());
    }
    let Some(snapshot) = Snapshot::of_closed_file(env.clone(), path, document, context) else {
        return report(path, Vec::new());
    };
    if let Some(findings) = findings {
        return report(path, diagnostics::of_findings(&snapshot, &findings));
    }
    // Without this wait, a wrong answer that is still wrong would disappear for a moment.
    if snapshot.expects_answers() {
        snapshot.settle(WaitFor::ShortAttempt);
    }
    diagnose(path, snapshot, None)
}

fn load(path: &Path, tests: &KnownTests, settings: &mut SettingsCache) -> io::Result<(Document, FileContext)> {
    let Decoded { mut text, bom, .. } = workspace::read_if_present(path)?.ok_or(ErrorKind::NotFound)?;
    // Editors do not count a byte order mark as a column.
    if text.starts_with(BYTE_ORDER_MARK) {
        text.remove(0);
    }
    let config = settings.lenient(folder_of(path)).config.clone();
    let context = if tests.may_have_answers(path) {
        FileContext::load(path, config, bom)
    } else {
        FileContext { config, bom, ..FileContext::default() }
    };
    Ok((Document::parse(text), context))
}

fn diagnose(path: &Path, snapshot: Snapshot, reported: Option<Tally>) -> ClosedFileReport {
    // Only a file with expected answers is solved at all.
    if !snapshot.expects_answers() {
        return report(path, diagnostics::of_maze(&snapshot));
    }
    let tally = snapshot.tally();
    let diagnostics = (reported != Some(tally)).then(|| diagnostics::of_maze(&snapshot));
    let unsolved = (tally.solving > 0).then_some((snapshot, tally));
    ClosedFileReport { path: path.into(), diagnostics, unsolved }
}
