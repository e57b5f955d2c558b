//! The folders that builds are made in. A successful build is kept in the user's cache, under a key of all its inputs.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

/// Holds the whole key, because two keys can have the same hash. Its modification time is the build's last use.
const KEY_FILE: &str = ".key";
/// With sanitizers a build takes up to a megabyte.
const BUILDS_KEPT: usize = 100;
/// A build that was used this recently may still be running.
const MIN_AGE_TO_REMOVE: Duration = Duration::from_secs(60 * 60);

pub enum BuildFolder {
    Cached(PathBuf),
    /// Removed when it is dropped.
    Temporary(TempDir),
}

impl BuildFolder {
    pub fn find(key: &[u8]) -> Option<Self> {
        let folder = cached_folder(key)?;
        let key_file = folder.join(KEY_FILE);
        if fs::read(&key_file).ok()? != key {
            return None;
        }
        _ = File::options().append(true).open(key_file).and_then(|file| file.set_modified(SystemTime::now()));
        Some(Self::Cached(folder))
    }

    /// It is made inside the cache, so that a rename is enough to keep it. Without a cache, builds are not kept.
    pub fn new() -> io::Result<Self> {
        let in_cache = root().and_then(|root| fs::create_dir_all(&root).and_then(|()| TempDir::new_in(root)).ok());
        in_cache.map_or_else(TempDir::new, Ok).map(Self::Temporary)
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Cached(path) => path,
            Self::Temporary(folder) => folder.path(),
        }
    }

    /// If another process has just kept the same build, this one stays temporary.
    pub fn keep(self, key: &[u8]) -> Self {
        let Some(cached) = cached_folder(key) else { return self };
        if fs::write(self.path().join(KEY_FILE), key).and_then(|()| fs::rename(self.path(), &cached)).is_err() {
            return self;
        }
        remove_old_builds();
        Self::Cached(cached)
    }

    /// Takes a damaged build out of the cache.
    pub fn discard(self) {
        _ = fs::remove_dir_all(self.path());
    }
}

fn root() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("maze-lsp").join("builds"))
}

fn cached_folder(key: &[u8]) -> Option<PathBuf> {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    Some(root()?.join(format!("{:016x}", hasher.finish())))
}

fn remove_old_builds() {
    let Some(Ok(entries)) = root().map(fs::read_dir) else { return };
    let mut builds: Vec<(Duration, PathBuf)> = Vec::new();
    for folder in entries.flatten().map(|entry| entry.path()) {
        // A build that was killed has no key.
        let metadata = fs::metadata(folder.join(KEY_FILE)).or_else(|_| fs::metadata(&folder));
        let age = metadata.ok().and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
        builds.push((age.unwrap_or_default(), folder));
    }
    builds.sort();
    for (_, folder) in builds.iter().skip(BUILDS_KEPT).filter(|(age, _)| *age > MIN_AGE_TO_REMOVE) {
        _ = fs::remove_dir_all(folder);
    }
}
