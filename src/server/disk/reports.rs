//! The diagnostics of files that are not open.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::{Diagnostic, Url};

use crate::pool::Patience;
use crate::server::features::diagnostics;
use crate::server::neighbours::Neighbours;
use crate::server::protocol::Tally;
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::server::text::Text;
use crate::workspace::{self, ConfigFile, FileKind};

const WAIT_FOR_VERDICTS: Duration = Duration::from_millis(300);

pub struct Reports {
    session: Arc<Session>,
    /// The files with expected answers that still wait for verdicts, and how far they were at their last report.
    solving: FxHashMap<Url, (Snapshot, Tally)>,
}

impl Reports {
    pub fn new(session: Arc<Session>) -> Self {
        Self { session, solving: FxHashMap::default() }
    }

    pub fn clear(&mut self, path: &Path) {
        let Ok(uri) = Url::from_file_path(path) else { return };
        self.solving.remove(&uri);
        self.session.publish_closed(&uri, Vec::new());
    }

    pub fn check(&mut self, path: &Path) {
        let Some(uri) = Url::from_file_path(path).ok().filter(|uri| self.session.buffer(uri).is_none()) else { return };
        let read = if FileKind::of(path) == Some(FileKind::Config) { self.config(path) } else { self.maze(&uri, path) };
        let diagnostics = read.unwrap_or_else(|error| match error.kind() {
            ErrorKind::NotFound => Vec::new(),
            _ => vec![diagnostics::cannot_read("this file", &error)],
        });
        self.session.publish_closed(&uri, diagnostics);
    }

    fn config(&self, path: &Path) -> io::Result<Vec<Diagnostic>> {
        Ok(diagnostics::of_config(&ConfigFile::read(path)?, self.session.abilities.encoding))
    }

    fn maze(&mut self, uri: &Url, path: &Path) -> io::Result<Vec<Diagnostic>> {
        // Held to the end, so that the cases which are still there go on being solved.
        let _previous = self.solving.remove(uri);
        let Some(decoded) = workspace::read_if_present(path)? else { return Ok(Vec::new()) };
        // Editors do not count a byte order mark as a column.
        let text =
            Text::new(decoded.text.strip_prefix('\u{FEFF}').unwrap_or(&decoded.text), self.session.abilities.encoding);
        drop(decoded);
        let neighbours = Neighbours::new(Some(path.into()), true);
        let snapshot = Snapshot::new(uri.clone(), None, text, neighbours, self.session.solver.clone());
        if snapshot.expects_answers() {
            snapshot.wait_for_verdicts(Patience::UntilTried, WAIT_FOR_VERDICTS);
            let tally = snapshot.tally();
            self.solving.extend((tally.solving > 0).then(|| (uri.clone(), (snapshot.clone(), tally))));
        }
        Ok(diagnostics::of_maze(&snapshot))
    }

    /// Reports again on the files that have new verdicts.
    pub fn catch_up(&mut self) {
        self.solving.retain(|uri, (snapshot, reported)| {
            let tally = snapshot.tally();
            if std::mem::replace(reported, tally) != tally {
                self.session.publish_closed(uri, diagnostics::of_maze(snapshot));
            }
            tally.solving > 0 && self.session.buffer(uri).is_none()
        });
    }
}
