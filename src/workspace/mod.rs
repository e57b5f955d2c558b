//! Files on disk: finding, watching, decoding and atomically writing them.

mod encoding;
mod files;
mod neighbours;
mod walk;
mod watch;

pub use encoding::{Decoded, Mark};
pub use files::{MAX_BYTES, TOO_LARGE, mark_of, read, read_if_present, read_stdin, write_atomically};
pub use neighbours::{ConfigFile, answers_path, config_path, update_config};
pub use walk::{FileKind, walk};
pub use watch::Watcher;
