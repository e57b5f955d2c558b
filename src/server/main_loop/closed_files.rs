//! Checks the files of the workspace that are not open, one at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_lsp::lsp_types::{Diagnostic, Url};

use super::published::Published;
use crate::pool::WaitFor;
use crate::server::diagnostics;
use crate::server::event::{ClosedFileReport, Event, Events};
use crate::server::lsp::extensions::Tally;
use crate::server::snapshot::{Environment, Snapshot};
use crate::server::tasks::blocking;
use crate::workspace::{self, ConfigFile, FileKind};

pub struct ClosedFiles {
    events: Events,
    /// The inputs and the maze.toml files of the workspace, open or not.
    pub in_workspace: Arc<BTreeSet<PathBuf>>,
    to_read: BTreeSet<PathBuf>,
    /// The files whose expected answers wait for verdicts, with the tallies that were last reported.
    unsolved: BTreeMap<PathBuf, (Snapshot, Tally)>,
    /// Those of the unsolved that may have new verdicts.
    to_count: BTreeSet<PathBuf>,
    is_checking: bool,
    /// Verdicts came while a file was being checked, so its report may have missed them.
    had_verdicts_meanwhile: bool,
    /// Reading and counting take turns, so that neither can starve the other.
    counts_next: bool,
}

impl ClosedFiles {
    pub fn new(events: Events) -> Self {
        Self {
            events,
            in_workspace: Arc::default(),
            to_read: BTreeSet::new(),
            unsolved: BTreeMap::new(),
            to_count: BTreeSet::new(),
            is_checking: false,
            had_verdicts_meanwhile: false,
            counts_next: false,
        }
    }

    pub fn add(&mut self, paths: Vec<PathBuf>) {
        Arc::make_mut(&mut self.in_workspace).extend(paths.iter().cloned());
        self.to_read.extend(paths);
    }

    pub fn remove(&mut self, paths: Vec<PathBuf>) {
        for path in paths {
            Arc::make_mut(&mut self.in_workspace).remove(&path);
            self.to_read.insert(path);
        }
    }

    pub fn check_again(&mut self, path: PathBuf) {
        self.to_read.insert(path);
    }

    pub fn count_again(&mut self) {
        self.to_count.extend(self.unsolved.keys().cloned());
        self.had_verdicts_meanwhile = true;
    }

    pub fn start_next_job(&mut self, env: &Environment, published: &Published, is_open: impl Fn(&Url) -> bool) {
        while !self.is_checking {
            let Some((path, needs_reading)) = self.next_file() else { return };
            let uri = Url::from_file_path(&path).ok().filter(|uri| !is_open(uri));
            let Some(uri) = uri else {
                self.unsolved.remove(&path);
                continue;
            };
            if !self.in_workspace.contains(&path) {
                self.start(path.clone(), move || report(path, Vec::new()));
            } else if needs_reading {
                let env = env.clone();
                let has_diagnostics = published.has_diagnostics(&uri);
                self.start(path.clone(), move || read(env, uri, path, has_diagnostics));
            } else if let Some((snapshot, reported)) = self.unsolved.get(&path).cloned() {
                self.start(path.clone(), move || diagnose(path, snapshot, Some(reported)));
            }
        }
    }

    /// The file, and whether it has to be read or only counted.
    fn next_file(&mut self) -> Option<(PathBuf, bool)> {
        self.counts_next = !self.counts_next;
        if (self.counts_next || self.to_read.is_empty())
            && let Some(path) = self.to_count.pop_first()
        {
            return Some((path, false));
        }
        self.to_read.pop_first().map(|path| (path, true))
    }

    fn start(&mut self, path: PathBuf, job: impl FnOnce() -> ClosedFileReport + Send + 'static) {
        self.is_checking = true;
        self.had_verdicts_meanwhile = false;
        let events = self.events.clone();
        let checking = blocking(job);
        tokio::spawn(async move {
            let checked = checking.await.unwrap_or_else(|_| report(path, vec![diagnostics::internal_error()]));
            events.send(Event::ClosedFileChecked(Box::new(checked)));
        });
    }

    /// Gives the diagnostics to publish, if there is news.
    pub fn finish_job(&mut self, report: ClosedFileReport) -> Option<(Url, Vec<Diagnostic>)> {
        let ClosedFileReport { path, diagnostics, unsolved } = report;
        self.is_checking = false;
        // The old snapshot was kept until now, so that the cases which are still there went on being solved.
        self.unsolved.remove(&path);
        if let Some(unsolved) = unsolved {
            self.unsolved.insert(path.clone(), unsolved);
            if self.had_verdicts_meanwhile {
                self.to_count.insert(path.clone());
            }
        }
        Some((Url::from_file_path(path).ok()?, diagnostics?))
    }
}

fn report(path: PathBuf, diagnostics: Vec<Diagnostic>) -> ClosedFileReport {
    ClosedFileReport { path, diagnostics: Some(diagnostics), unsolved: None }
}

fn read(env: Environment, uri: Url, path: PathBuf, has_diagnostics: bool) -> ClosedFileReport {
    if FileKind::of(&path) == Some(FileKind::Config) {
        let diagnostics = ConfigFile::read(&path).map(|file| diagnostics::of_config(&file, env.client.encoding));
        return report(path, diagnostics.unwrap_or_else(|error| unreadable(&error)));
    }
    let snapshot = match load(env, uri, &path) {
        Ok(snapshot) => snapshot,
        Err(error) => return report(path, unreadable(&error)),
    };
    // Without this wait, a wrong answer that is still wrong would vanish for a blink.
    if has_diagnostics && snapshot.expects_answers() {
        snapshot.settle(WaitFor::ShortAttempt);
    }
    diagnose(path, snapshot, None)
}

fn load(env: Environment, uri: Url, path: &Path) -> io::Result<Snapshot> {
    let decoded = workspace::read_if_present(path)?.ok_or(ErrorKind::NotFound)?;
    // Editors do not count a byte order mark as a column.
    let text = decoded.text.strip_prefix('\u{FEFF}').unwrap_or(&decoded.text);
    Ok(Snapshot::new(env, uri, None, text))
}

fn unreadable(error: &io::Error) -> Vec<Diagnostic> {
    match error.kind() {
        ErrorKind::NotFound => Vec::new(),
        _ => vec![diagnostics::cannot_read("this file", error)],
    }
}

fn diagnose(path: PathBuf, snapshot: Snapshot, reported: Option<Tally>) -> ClosedFileReport {
    // Only a file with expected answers is solved at all.
    if !snapshot.expects_answers() {
        return report(path, diagnostics::of_maze(&snapshot));
    }
    let tally = snapshot.tally();
    let diagnostics = (reported != Some(tally)).then(|| diagnostics::of_maze(&snapshot));
    let unsolved = (tally.solving > 0).then_some((snapshot, tally));
    ClosedFileReport { path, diagnostics, unsolved }
}
