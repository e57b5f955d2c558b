//! Files on disk: finding, watching, reading and atomically writing them.

mod answers_file;
mod config_file;
mod context;
mod encoding;
mod ignore_rules;
mod inputs;
mod read;
mod walk;
mod watch;
mod write;

pub use answers_file::{answers_files, answers_path};
pub use config_file::{ConfigFile, absolute_folder, config_candidates, config_path, update_config};
pub use context::FileContext;
pub use encoding::Decoded;
pub use ignore_rules::IgnoreRules;
pub use inputs::{FileKind, is_build_file, is_input};
pub use read::{
    DiskState, MAX_BYTES, TOO_LARGE, first_bytes, read, read_bytes, read_for_update, read_if_present, read_stdin,
};
pub use walk::{Found, is_skipped, walk, walk_within};
pub use watch::Watcher;
pub use write::{finish_writes_on_interrupt, write_if_unchanged, write_new, write_new_folder};
