//! The program that scripts/fuzz runs. `MAZE_FUZZ_TARGET` chooses what it checks.
#![no_main]

use std::sync::LazyLock;

use maze_lsp::internal::fuzz::{FuzzTarget, TARGETS};

static TARGET: LazyLock<FuzzTarget> = LazyLock::new(|| {
    let wanted = std::env::var("MAZE_FUZZ_TARGET").unwrap_or_default();
    TARGETS.into_iter().find(|(name, _)| *name == wanted).expect("the target is reader, transport or edits").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
