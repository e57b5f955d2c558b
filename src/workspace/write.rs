//! Writing all or nothing. The bytes go to a draft beside the file, which then takes its name.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use parking_lot::RwLock;
use tempfile::NamedTempFile;

use super::read::DiskState;

/// Shared by all who have a draft on disk. Ctrl-C waits to have it alone.
static DRAFTS: RwLock<()> = RwLock::new(());

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Linux gives up on a chain of links at this length too.
const MAX_LINKS: usize = 40;
/// Windows does not replace a file while anyone reads it, as an editor or a virus scanner does for a moment.
const READERS_TIME: Duration = Duration::from_secs(1);

/// Makes Ctrl-C wait for the current write, so that it leaves no draft. A process can have only one such handler.
pub fn finish_writes_on_interrupt() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        let _no_drafts = DRAFTS.write();
        std::process::exit(INTERRUPTED);
    })
}

/// Creates a file. Fails with [`ErrorKind::AlreadyExists`] if anything has its name.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _drafting = DRAFTS.read();
    let target = std::path::absolute(path)?;
    let draft = draft(&target, None, bytes)?;
    draft.persist_noclobber(&target)?;
    Ok(())
}

/// Creates a folder with all these files or none. Their paths start from it. An empty folder may be there.
pub fn write_new_folder(path: &Path, files: &[(PathBuf, Vec<u8>)]) -> io::Result<()> {
    let _drafting = DRAFTS.read();
    let target = link_target(path)?;
    let exists = target.exists();
    if exists && target.read_dir()?.next().is_some() {
        return Err(ErrorKind::DirectoryNotEmpty.into());
    }
    let place = target.parent().filter(|_| !exists).unwrap_or(&target);
    fs::create_dir_all(place)?;
    let mut draft = tempfile::tempdir_in(place)?;
    for (relative, bytes) in files {
        check_size_limit(bytes.len())?;
        let file = draft.path().join(relative);
        fs::create_dir_all(file.parent().unwrap_or(draft.path()))?;
        File::create_new(file)?.write_all(bytes)?;
    }
    if exists {
        // It may be someone's current folder, so it is filled and not replaced.
        let entries = draft.path().read_dir()?.collect::<io::Result<Vec<_>>>()?;
        return entries.iter().try_for_each(|entry| fs::rename(entry.path(), target.join(entry.file_name())));
    }
    fs::rename(draft.path(), &target)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Replaces or creates a file, unless someone has saved it since `state` was read. On any failure the original is
/// whole. A link keeps pointing at the new text.
pub fn write_if_unchanged(path: &Path, state: &DiskState, bytes: &[u8]) -> io::Result<()> {
    let _drafting = DRAFTS.read();
    let target = link_target(path)?;
    let original = fs::metadata(&target).ok();
    if let Some(original) = &original {
        if original.permissions().readonly() || !original.is_file() {
            let cause = "it is read-only, or not a regular file; make it writable first";
            return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
        }
        // A rename needs only the right to write to the folder, and would replace someone else's file.
        File::options().write(true).open(&target)?;
    }
    let mut draft = draft(&target, original.as_ref(), bytes)?;
    draft.as_file().sync_all()?;
    let started = Instant::now();
    while DiskState::on_disk(&target)? == *state {
        match draft.persist(&target) {
            Ok(_) => return Ok(()),
            Err(refused) if cfg!(windows) && started.elapsed() < READERS_TIME => draft = refused.file,
            Err(refused) => return Err(refused.error),
        }
        std::thread::sleep(READERS_TIME / 100);
    }
    Err(io::Error::other("another program has just saved it; try again"))
}

/// Where a chain of symbolic links ends, whether or not a file is there. For any other path, that path made absolute.
pub(super) fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("it is a link that leads back to itself; remove it first"))
}

/// The draft is deleted when it is dropped.
fn draft(target: &Path, original: Option<&Metadata>, bytes: &[u8]) -> io::Result<NamedTempFile> {
    check_size_limit(bytes.len())?;
    // The library's own way of creating it would let only its owner read it.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut draft = tempfile::Builder::new().make_in(target.parent().unwrap_or(target), create)?;
    if let Some(original) = original {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away. Anyone else is most likely the owner already.
            _ = fchown(draft.as_file(), Some(original.uid()), Some(original.gid()));
        }
        draft.as_file().set_permissions(original.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft)
}

/// A write past `ulimit -f` ends the process, and would leave the draft behind.
#[cfg(unix)]
fn check_size_limit(len: usize) -> io::Result<()> {
    let limit = rustix::process::getrlimit(rustix::process::Resource::Fsize).current;
    if limit.is_some_and(|limit| len as u64 > limit) {
        return Err(io::Error::new(ErrorKind::FileTooLarge, "it is over this process's file size limit, `ulimit -f`"));
    }
    Ok(())
}

#[cfg(not(unix))]
fn check_size_limit(_len: usize) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::read::read_for_update;

    #[test]
    fn a_save_made_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.maze");
        write_if_unchanged(&path, &DiskState::ABSENT, b"old").unwrap();
        let (_, state) = read_for_update(&path).unwrap();
        fs::write(&path, "new").unwrap();
        assert!(write_if_unchanged(&path, &state, b"ours").is_err());
        assert!(write_if_unchanged(&path, &DiskState::ABSENT, b"ours").is_err());
        assert_eq!(write_new(&path, b"ours").unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_dangling_link_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for (link, target) in [("a.ans", "b.ans"), ("b.ans", "c.ans"), ("loop.ans", "loop.ans")] {
            std::os::unix::fs::symlink(target, path(link)).unwrap();
        }
        assert!(write_new(&path("a.ans"), b"NO\n").is_err());
        write_if_unchanged(&path("a.ans"), &DiskState::ABSENT, b"YES\n").unwrap();
        assert_eq!(fs::read(path("c.ans")).unwrap(), b"YES\n");
        assert!(write_if_unchanged(&path("loop.ans"), &DiskState::ABSENT, b"YES\n").is_err());
        assert!(["a.ans", "b.ans", "loop.ans"].iter().all(|link| path(link).is_symlink()));
    }
}
