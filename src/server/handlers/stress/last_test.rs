//! Keeps the last test's marks in the editor only for as long as the files that it tested are unchanged.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use tokio::sync::oneshot;
use tokio::time::sleep;
use tower_lsp::lsp_types::notification::Notification;
use tower_lsp::lsp_types::{Diagnostic, Url};

use crate::judge::Solution;
use crate::server::event::{DocumentEvent, Event};
use crate::server::failures::Failures;
use crate::server::session::Session;
use crate::server::tasks::blocking;

/// A header may lie outside every watched folder, so these few files are polled.
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// A larger file, such as a compiled program, is compared only by its time and size.
const MAX_COMPARED_BYTES: u64 = 1 << 20;

enum ResultOutdated {}

impl Notification for ResultOutdated {
    type Params = serde_json::Map<String, serde_json::Value>;
    const METHOD: &'static str = "maze/resultOutdated";
}

/// What a test shows in the editor.
pub struct Marks {
    pub sources: Vec<(Url, Vec<Diagnostic>)>,
    pub cases: Vec<(Url, Failures)>,
}

/// What a result depends on, as it was tested.
pub struct TestedState {
    files: BTreeMap<PathBuf, FileState>,
    /// Open files of cases, with their versions.
    pub documents: Vec<(Url, Option<i32>)>,
}

struct FileState {
    /// `None` if the file does not exist.
    time_and_size: Option<(SystemTime, u64)>,
    digest: u64,
}

#[derive(Clone, Default)]
pub struct LastTest(Arc<Mutex<Option<Remembered>>>);

struct Remembered {
    solution: Solution,
    dependencies: Vec<PathBuf>,
    /// The marks are removed when this is dropped.
    keeps_marks: Option<oneshot::Sender<()>>,
}

impl LastTest {
    fn lock(&self) -> MutexGuard<'_, Option<Remembered>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The files that the build of this solution read, if it is the last one tested.
    pub fn dependencies_of(&self, solution: &Solution) -> Vec<PathBuf> {
        let last = self.lock();
        last.iter().filter(|last| last.solution == *solution).flat_map(|last| last.dependencies.clone()).collect()
    }

    pub fn remember(&self, solution: Solution, dependencies: Vec<PathBuf>) {
        *self.lock() = Some(Remembered { solution, dependencies, keeps_marks: None });
    }

    /// Shows the marks until `tested` changes or [`Self::remove_marks`] is called.
    pub fn show_marks(&self, session: &Session, marks: Marks, tested: TestedState) {
        let (keeps_marks, removed) = oneshot::channel();
        if let Some(last) = &mut *self.lock() {
            last.keeps_marks = Some(keeps_marks);
        }
        let session = session.clone();
        let marked: Vec<Url> = marks.cases.iter().map(|(uri, _)| uri.clone()).collect();
        marks.publish(&session);
        tokio::spawn(async move {
            tokio::select! {
                biased;
                _ = removed => {}
                () = tested.wait_for_change(&session) => session.outbox.tell::<ResultOutdated>(Default::default()),
            }
            let cases = marked.into_iter().map(|uri| (uri, Failures::default())).collect();
            Marks { sources: Vec::new(), cases }.publish(&session);
        });
    }

    pub fn remove_marks(&self) {
        if let Some(last) = &mut *self.lock() {
            last.keeps_marks = None;
        }
    }
}

impl Marks {
    fn publish(self, session: &Session) {
        session.events.send(Event::SourcesDiagnosed(self.sources));
        for (uri, failures) in self.cases {
            session.tell(&uri, DocumentEvent::SolutionFailed(failures));
        }
    }
}

impl TestedState {
    /// These files as they are now.
    pub fn of<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let files = files.into_iter().map(|file| (file.clone(), FileState::of(file))).collect();
        Self { files, documents: Vec::new() }
    }

    pub fn extend(&mut self, other: Self) {
        self.files.extend(other.files);
        self.documents.extend(other.documents);
    }

    /// Saving a file again with the same text is no change.
    pub fn have_files_changed(&mut self) -> bool {
        self.files.iter_mut().any(|(file, state)| {
            if time_and_size(file) == state.time_and_size {
                return false;
            }
            std::mem::replace(state, FileState::of(file)).digest != state.digest
        })
    }

    pub async fn have_documents_changed(&self, session: &Session) -> bool {
        for (uri, version) in &self.documents {
            if session.snapshot(uri).await.is_ok_and(|open| open.is_some_and(|open| open.version != *version)) {
                return true;
            }
        }
        false
    }

    async fn wait_for_change(mut self, session: &Session) {
        loop {
            sleep(POLL_INTERVAL).await;
            match blocking(move || (self.have_files_changed(), self)).await {
                Ok((false, same)) if !same.have_documents_changed(session).await => self = same,
                _ => return,
            }
        }
    }
}

impl FileState {
    fn of(file: &Path) -> Self {
        let time_and_size = time_and_size(file);
        let mut hasher = DefaultHasher::new();
        match time_and_size {
            Some((_, ..=MAX_COMPARED_BYTES)) => std::fs::read(file).ok().hash(&mut hasher),
            _ => time_and_size.hash(&mut hasher),
        }
        Self { time_and_size, digest: hasher.finish() }
    }
}

fn time_and_size(file: &Path) -> Option<(SystemTime, u64)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Whether a file was written between `start` and now. A date in the future says nothing.
pub fn was_written_since(file: &Path, start: SystemTime) -> bool {
    time_and_size(file).is_some_and(|(written, _)| start < written && written <= SystemTime::now())
}
