//! Files on disk: finding, watching, decoding and atomically writing them.

mod companions;
mod context;
mod encoding;
mod files;
mod walk;
mod watch;

pub use companions::{ConfigFile, answers_path, config_path, update_config};
pub use context::FileContext;
pub use encoding::Decoded;
pub use files::{MAX_BYTES, TOO_LARGE, bom_of, read, read_if_present, read_stdin, write_atomically};
pub use walk::{FileKind, walk};
pub use watch::Watcher;
