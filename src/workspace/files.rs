//! Reading within the limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::Decoded;
use crate::syntax::Bom;

/// The most that a file or a message may hold.
pub const MAX_BYTES: usize = 64 << 20;

pub const TOO_LARGE: &str = "it is over the limit of 64 MiB; split it into smaller files";

pub fn read(path: &Path) -> io::Result<Decoded> {
    let file = File::open(path)?;
    read_limited(&file, file.metadata()?.len())
}

pub fn read_stdin() -> io::Result<Decoded> {
    read_limited(io::stdin().lock(), 0)
}

/// For files that nobody named. A pipe or a device in their place would block for ever, so it counts as absent.
pub fn read_if_present(path: &Path) -> io::Result<Option<Decoded>> {
    path.is_file().then(|| read(path)).transpose()
}

fn read_limited(source: impl Read, expected_len: u64) -> io::Result<Decoded> {
    let too_large = || io::Error::new(ErrorKind::FileTooLarge, TOO_LARGE);
    if expected_len > MAX_BYTES as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected_len as usize + 1);
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(too_large()) } else { Ok(Decoded::new(bytes)) }
}

/// Editors hide a file's mark from the server, so it has to look for itself.
pub fn bom_of(path: &Path) -> Option<Bom> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path))?.ok()?.take(3).read_to_end(&mut start).ok()?;
    Bom::of(&start)
}

/// Replaces or creates a file. On any failure the original is whole. A link keeps pointing at the new text.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let original = fs::metadata(&target).ok();
    if original.as_ref().is_some_and(|original| original.permissions().readonly() || !original.is_file()) {
        let cause = "it is read-only, or not a regular file; make it writable first";
        return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
    }
    if original.is_some() {
        // Renaming asks only the folder, and would replace someone else's file.
        File::options().write(true).open(&target)?;
    }
    // Past this limit a write ends the process, and would leave the draft behind.
    #[cfg(unix)]
    if rustix::process::getrlimit(rustix::process::Resource::Fsize)
        .current
        .is_some_and(|most| bytes.len() as u64 > most)
    {
        return Err(io::Error::new(ErrorKind::FileTooLarge, "it is over this process's file size limit, `ulimit -f`"));
    }
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut draft = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
    if let Some(original) = original {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and anyone else's draft has the right owner as a rule.
            _ = fchown(draft.as_file(), Some(original.uid()), Some(original.gid()));
        }
        draft.as_file().set_permissions(original.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}
