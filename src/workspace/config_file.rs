//! Finding, reading and updating maze.toml.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use parking_lot::Mutex;

use super::encoding::Decoded;
use super::read::{DiskState, read_for_update, read_if_present};
use super::write::{link_target, write_if_unchanged};
use crate::config::{self, BadSetting, Config};

/// An update holds its lock for one small write. Whoever holds it for longer than this is not updating maze.toml.
const LOCK_WAIT: Duration = Duration::from_secs(5);
const LOCK_RETRY: Duration = Duration::from_millis(2);

pub struct ConfigFile {
    pub text: String,
    pub config: Config,
    pub bad_settings: Vec<BadSetting>,
}

impl ConfigFile {
    pub fn read(path: &Path) -> io::Result<Self> {
        let text = read_text(path)?;
        let (config, bad_settings) = Config::parse(&text);
        Ok(Self { text, config, bad_settings })
    }
}

/// The text of a file of settings or answers, which has no use for NULs.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(toml_text(&read_if_present(path)?.ok_or(io::ErrorKind::NotFound)?))
}

/// UTF-16 without a byte order mark is ASCII with a NUL beside each character.
fn toml_text(decoded: &Decoded) -> String {
    decoded.text.replace('\0', "")
}

/// The nearest maze.toml in or above a folder.
pub fn config_path(folder: &Path) -> Option<PathBuf> {
    config_candidates(folder).into_iter().find(|path| path.is_file())
}

/// The place of a maze.toml in the folder and in each one above it, nearest first.
pub fn config_candidates(folder: &Path) -> Vec<PathBuf> {
    let Ok(folder) = absolute_folder(folder) else { return Vec::new() };
    folder.ancestors().map(|folder| folder.join(config::FILE_NAME)).collect()
}

/// A path whose ancestors are the folders above it. Links stay as they are, unless it has a `..`.
pub fn absolute_folder(folder: &Path) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(Path::new(".").join(folder))?;
    // The ancestors of a/../b would include a.
    if absolute.components().any(|component| component == Component::ParentDir) {
        return absolute.canonicalize();
    }
    Ok(absolute)
}

/// Rewrites a maze.toml, or creates it. Updates take turns, so that each sees the result of the one before.
pub fn update_config(path: &Path, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
    static UPDATING: Mutex<()> = Mutex::new(());
    let _among_threads = UPDATING.lock();
    let _among_processes = lock_folder_of(path);

    let written = if path.is_file() {
        let (old, state) = read_for_update(path).context("Cannot read maze.toml")?;
        let bytes = old.undecoded.restore(change(&toml_text(&old))?);
        write_if_unchanged(path, &state, &bytes.context("maze.toml is not valid text. Save it as UTF-8 first")?)
    } else {
        write_if_unchanged(path, &DiskState::ABSENT, change("")?.as_bytes())
    };
    written.context("Cannot write maze.toml")
}

/// The lock is on the folder, because an update replaces the file. Where a folder cannot be locked, as on Windows,
/// the later of two updates at the same moment fails and says so.
fn lock_folder_of(path: &Path) -> Option<File> {
    let target = link_target(path).ok()?;
    let folder = File::open(target.parent()?).ok()?;
    let deadline = Instant::now() + LOCK_WAIT;
    while matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) && Instant::now() < deadline {
        std::thread::sleep(LOCK_RETRY);
    }
    Some(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_many_updates_at_once_none_is_lost() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(config::FILE_NAME);
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| update_config(&path, |text| Ok(format!("{text}#\n"))).unwrap());
            }
        });
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "#\n".repeat(8));
    }

    #[cfg(unix)]
    #[test]
    fn an_update_waits_for_that_of_another_process() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(config::FILE_NAME);
        let lock_of_the_other = lock_folder_of(&path).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| update_config(&path, |text| Ok(format!("{text}# second\n"))).unwrap());
            std::thread::sleep(Duration::from_millis(50));
            std::fs::write(&path, "# first\n").unwrap();
            drop(lock_of_the_other);
        });
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "# first\n# second\n");
    }
}
