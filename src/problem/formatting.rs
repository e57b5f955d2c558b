//! When a file must not be formatted.

use std::path::{Path, PathBuf};

use super::answers::real_path;
use super::names::FileKind;
use super::settings::{BadSettings, Settings};
use crate::maze::Limits;
use crate::syntax::Document;
use crate::workspace::{config_candidates, read_text};

/// A file with no grid may be the input of another problem, unless it is a .maze file.
pub fn belongs_to_this_problem(path: &Path, document: &Document) -> bool {
    // For a link, the name that counts is that of the file that would be written.
    document.has_grid() || FileKind::of(&real_path(path)) == FileKind::Maze
}

/// A bad setting is an error here only if it may hide `tests.one-case`, which decides whether a file ends with `0 0 0`.
pub fn limits_for_formatting(folder: &Path) -> Result<Limits, BadSettings> {
    let settings = Settings::lenient(folder);
    let mentions_one_case = |path: &PathBuf| read_text(path).is_ok_and(|text| text.contains("one-case"));
    match settings.errors.into_iter().next() {
        Some(bad) if config_candidates(folder).iter().any(mentions_one_case) => Err(bad),
        _ => Ok(settings.config.limits),
    }
}
