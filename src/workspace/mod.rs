//! Files on disk: watching, reading and safely writing them.

mod config_file;
mod encoding;
mod ignore_rules;
mod read;
mod watch;
mod write;

pub use config_file::{ConfigFile, absolute_folder, config_candidates, config_path, read_text, update_config};
pub use encoding::Decoded;
pub use ignore_rules::IgnoreRules;
pub use read::{
    DiskState, MAX_BYTES, TOO_LARGE, first_bytes, read, read_bytes, read_for_update, read_if_present, read_stdin,
};
pub use watch::Watcher;
pub use write::{finish_writes_on_interrupt, write_if_unchanged, write_new, write_new_folder};
