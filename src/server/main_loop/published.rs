//! The diagnostics that the client shows for files that no open document speaks for.

use rustc_hash::FxHashSet;
use tower_lsp::lsp_types::{Diagnostic, Url};

use crate::server::lsp::outbox::Outbox;
use crate::server::lsp::uri::{normalized, path_of};

pub struct Published {
    outbox: Outbox,
    /// The normalized URIs of the closed files that have diagnostics in the client.
    closed_files: FxHashSet<Url>,
    /// The source files that have diagnostics from the last run of a solution.
    sources: Vec<Url>,
}

impl Published {
    pub fn new(outbox: Outbox) -> Self {
        Self { outbox, closed_files: FxHashSet::default(), sources: Vec::new() }
    }

    pub fn has_closed_files(&self) -> bool {
        !self.closed_files.is_empty()
    }

    /// Sends nothing for a file that was clean and still is.
    pub fn show_closed_file(&mut self, uri: Url, diagnostics: Vec<Diagnostic>) {
        let had_any = self.closed_files.remove(&uri);
        if !diagnostics.is_empty() {
            self.closed_files.insert(uri.clone());
        } else if !had_any {
            return;
        }
        self.outbox.publish(uri, None, diagnostics);
    }

    /// The file is opened. Its document's diagnostics will replace these, unless the client spells its URI another way.
    pub fn hand_to_editor(&mut self, uri: &Url) {
        let ours = normalized(uri);
        if self.closed_files.remove(&ours) && ours != *uri {
            self.outbox.publish(ours, None, Vec::new());
        }
    }

    /// The document is closed. Its diagnostics stay until those of the file on disk replace them, if any can.
    pub fn take_from_editor(&mut self, uri: &Url) {
        if path_of(uri).is_some() && normalized(uri) == *uri {
            self.closed_files.insert(uri.clone());
        } else {
            self.outbox.publish(uri.clone(), None, Vec::new());
        }
    }

    pub fn show_sources(&mut self, sources: Vec<(Url, Vec<Diagnostic>)>) {
        for outdated in self.sources.drain(..) {
            self.outbox.publish(outdated, None, Vec::new());
        }
        for (uri, diagnostics) in sources {
            self.sources.push(uri.clone());
            self.outbox.publish(uri, None, diagnostics);
        }
    }
}
