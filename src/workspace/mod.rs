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

#[allow(unused_imports)]
pub use answers_file::{answers_candidates, answers_files, answers_path};
pub use config_file::{ConfigFile, absolute_folder, config_path, update_config};
pub use context::FileContext;
pub use encoding::Decoded;
#[allow(unused_imports)]
pub use inputs::{FileKind, is_input};
#[allow(unused_imports)]
pub use read::{MAX_BYTES, TOO_LARGE, Version, bom_of, read, read_bytes, read_for_update, read_if_present, read_stdin};
#[allow(unused_imports)]
pub use walk::{Found, is_skipped, list_within, walk, walk_within};
pub use watch::Watcher;
#[allow(unused_imports)]
pub use write::{finish_writes_on_interrupt, write_atomically, write_if_unchanged, write_new, write_new_folder};
