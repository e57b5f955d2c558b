//! Reading a file, within the limit on its size.

use std::fs::{self, File, Metadata};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::time::SystemTime;

use super::encoding::Decoded;

/// The most that a file or a message may hold.
pub const MAX_BYTES: usize = 64 << 20;

pub const TOO_LARGE: &str = "it is over the limit of 64 MiB; split it into smaller files";

/// The state in which a file was read. It differs after any save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskState {
    /// Two saves may fall within one tick of the file system's clock, so the time alone is not enough.
    digest: Option<u64>,
    modified: Option<SystemTime>,
}

impl DiskState {
    /// Of a file that is not there.
    pub const ABSENT: Self = Self { digest: None, modified: None };

    pub(super) fn on_disk(path: &Path) -> io::Result<Self> {
        if !path.is_file() {
            return Ok(Self::ABSENT);
        }
        let digest = digest(&read_bytes(path)?);
        // The time is taken last, so that it also tells of a save during the reading.
        Ok(Self { digest: Some(digest), modified: modified(path) })
    }
}

fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

pub fn read(path: &Path) -> io::Result<Decoded> {
    read_bytes(path).map(Decoded::new)
}

/// For a file that will be given to [`super::write_if_unchanged`].
pub fn read_for_update(path: &Path) -> io::Result<(Decoded, DiskState)> {
    let modified = modified(path);
    let bytes = read_bytes(path)?;
    let state = DiskState { digest: Some(digest(&bytes)), modified };
    Ok((Decoded::new(bytes), state))
}

pub fn read_stdin() -> io::Result<Decoded> {
    read_limited(io::stdin().lock(), 0).map(Decoded::new)
}

/// For files that nobody named. A pipe or a device in their place would block for ever, so it counts as absent.
pub fn read_if_present(path: &Path) -> io::Result<Option<Decoded>> {
    let Some(file) = path.metadata().ok().filter(Metadata::is_file) else { return Ok(None) };
    Ok(Some(Decoded::new(read_limited(File::open(path)?, file.len())?)))
}

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_limited(&file, file.metadata()?.len())
}

fn read_limited(source: impl Read, expected_len: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::new(ErrorKind::FileTooLarge, TOO_LARGE);
    if expected_len > MAX_BYTES as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected_len as usize + 1);
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// `None` for anything but a regular file that can be read.
pub fn first_bytes(path: &Path, count: u64) -> Option<Vec<u8>> {
    if !path.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(count).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
