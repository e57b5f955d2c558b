//! Telling that a file has changed without reading it.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::problem::FileContext;

/// The state of a file and of all that its context is loaded from. Links are followed.
#[derive(Default, PartialEq, Eq)]
pub struct Stamps(Vec<(PathBuf, Stamp)>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    modified: Option<SystemTime>,
    bytes: u64,
    /// Differs for another file of the same size and age, such as a copy that has kept its date.
    identity: [u64; 3],
}

impl Stamps {
    pub fn of(file: &Path) -> Self {
        Self(FileContext::sources(file).filter_map(|path| Stamp::of(&path).map(|stamp| (path, stamp))).collect())
    }
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self { modified: file.modified().ok(), bytes: file.len(), identity: identity(&file) })
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> [u64; 3] {
    use std::os::unix::fs::MetadataExt;
    [file.ino(), file.ctime() as u64, file.ctime_nsec() as u64]
}

#[cfg(not(unix))]
fn identity(_: &Metadata) -> [u64; 3] {
    [0; 3]
}
