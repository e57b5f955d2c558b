//! The user's own cases, which a solution gets before the generated ones.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::last_test::TestedState;
use crate::budget::Cancel;
use crate::judge::{FailedCase, GivenFile, is_source};
use crate::problem::{FileKind, folder_of, given_file, printable_path};
use crate::server::failures::Failures;
use crate::server::handlers::solution::{Origin, files_in};
use crate::server::lsp::errors::request_failed;
use crate::server::lsp::uri::path_of;
use crate::server::snapshot::Snapshot;
use crate::syntax::Document;
use crate::workspace;

/// For a counter-example, beside a source that has no file of cases yet.
const NEW_FILE_NAME: &str = "tests.maze";

/// Each file, with its text in the editor if it is open.
pub struct CaseFiles(BTreeMap<PathBuf, Option<Snapshot>>);

impl CaseFiles {
    /// From a file of cases, that file. From a source, its problem's open files and the .maze files beside it.
    pub fn choose(origin: &Origin, open_documents: &[Snapshot]) -> Self {
        let open = open_documents.iter().filter_map(|open| Some((path_of(&open.uri)?, Some(open.clone()))));
        let mut files = BTreeMap::new();
        if is_source(&origin.file) {
            let is_maze = |file: &PathBuf| FileKind::of(file) == FileKind::Maze;
            files.extend(files_in(folder_of(&origin.file)).filter(is_maze).map(|file| (file, None)));
            files.extend(open.filter(|(file, _)| origin.shares_problem_with(file)));
        } else {
            files.insert(origin.file.clone(), None);
            files.extend(open.filter(|(file, _)| *file == origin.file));
        }
        Self(files)
    }

    pub fn state(&self) -> TestedState {
        let mut state = TestedState::of(self.0.iter().filter(|(_, open)| open.is_none()).map(|(file, _)| file));
        state.documents = self.0.values().flatten().map(|open| (open.uri.clone(), open.version)).collect();
        state
    }

    /// The failed cases of each open file.
    pub fn failures(&self, failed: &[FailedCase]) -> Vec<(Url, Failures)> {
        let of_file = |(index, open): (usize, &Option<Snapshot>)| {
            let open = open.as_ref()?;
            Some((open.uri.clone(), Failures::new(open.document(), failed.iter().filter(|it| it.file == index))))
        };
        self.0.values().enumerate().filter_map(of_file).collect()
    }

    pub fn given(&self, origin: &Origin, cancel: &Cancel) -> Result<Vec<GivenFile>> {
        let name = |file: &Path| {
            let short = folder_of(&origin.file).ancestors().find_map(|folder| file.strip_prefix(folder).ok());
            printable_path(short.unwrap_or(file))
        };
        self.0.iter().map(|(file, open)| given(file, name(file), open.as_ref(), cancel)).collect()
    }

    /// Where a counter-example may go: the open files, or else the closed ones, or else a new one.
    pub fn places_to_add(&self, origin: &Origin) -> Vec<PathBuf> {
        let has_open_file = self.0.values().any(Option::is_some);
        let files = self.0.iter().filter(|(_, open)| open.is_some() == has_open_file).map(|(file, _)| file.clone());
        if self.0.is_empty() { vec![origin.file.with_file_name(NEW_FILE_NAME)] } else { files.collect() }
    }
}

fn given(file: &Path, name: String, open: Option<&Snapshot>, cancel: &Cancel) -> Result<GivenFile> {
    let refusal = |why: &dyn Display| request_failed(format!("cannot use the cases of {name}: {why}"));
    let Some(open) = open else {
        let text = workspace::read(file).map_err(|error| refusal(&error))?.text;
        return Ok(given_file(name, &Document::parse(text), cancel));
    };
    match open.why_unsolved() {
        Some(why) => Err(refusal(&why)),
        None => Ok(given_file(name, open.document(), cancel)),
    }
}
