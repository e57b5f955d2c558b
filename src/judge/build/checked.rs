//! The second build of a C or C++ source, with warnings and sanitizers. It is made while the first is, to save time.

use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::builder::Builder;
use super::{Build, Program};
use crate::budget::Cancel;
use crate::judge::JudgeError;
use crate::judge::language::Language;

/// Without optimisation it builds faster, and keeps every memory access and every recursive call.
const WARNING_FLAGS: &str = "-O0 -g1 -Wreturn-type -Wuninitialized -Wformat";
/// The program continues after a bad memory access, because a harmless one often comes before the one that matters.
const SANITIZER_FLAGS: &str = "-fsanitize=address,undefined -fsanitize-recover=address -D_GLIBCXX_ASSERTIONS";
const SANITIZER_OPTIONS: [(&str, &str); 3] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:halt_on_error=0:print_legend=0:color=never"),
    ("UBSAN_OPTIONS", "color=never"),
    // Under `_GLIBCXX_DEBUG`, a message would otherwise be wrapped.
    ("GLIBCXX_DEBUG_MESSAGE_LENGTH", "1000"),
];
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct DebugBuild {
    pub program: Program,
    pub has_sanitizers: bool,
}

/// Dropping it stops the compiler.
pub struct BackgroundBuild {
    result: Arc<OnceLock<Option<DebugBuild>>>,
    cancel: Cancel,
    thread: Option<JoinHandle<()>>,
}

impl BackgroundBuild {
    pub fn start(builder: &Builder) -> Option<Self> {
        let builder = builder.takes_gcc_flags().then(|| builder.clone())?;
        let (result, cancel) = (Arc::new(OnceLock::new()), Cancel::default());
        let (shared_result, shared_cancel) = (result.clone(), cancel.clone());
        let thread = thread::spawn(move || _ = shared_result.set(build(builder, &shared_cancel)));
        Some(Self { result, cancel, thread: Some(thread) })
    }

    pub fn wait(&self, cancel: &Cancel) -> Result<Option<&DebugBuild>, JudgeError> {
        while self.thread.as_ref().is_some_and(|thread| !thread.is_finished()) {
            if cancel.is_cancelled() {
                return Err(JudgeError::Cancelled);
            }
            thread::sleep(POLL_INTERVAL);
        }
        Ok(self.result.get().and_then(Option::as_ref))
    }
}

impl Drop for BackgroundBuild {
    fn drop(&mut self) {
        self.cancel.cancel();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn build(mut with_warnings: Builder, cancel: &Cancel) -> Option<DebugBuild> {
    with_warnings.add_flags(WARNING_FLAGS);
    let mut with_sanitizers = with_warnings.clone();
    with_sanitizers.add_flags(SANITIZER_FLAGS);
    if with_sanitizers.source.language == Language::Cpp {
        with_sanitizers.source_bytes().extend(include_bytes!("include/checked_cin.h"));
    }
    // Some installations, such as MinGW, have no sanitizers.
    for (mut builder, has_sanitizers) in [(with_sanitizers, true), (with_warnings, false)] {
        if let Build::Ready(mut program) = builder.build(cancel).ok()? {
            program.invocation.environment.extend(SANITIZER_OPTIONS.map(|(name, value)| (name.into(), value.into())));
            return Some(DebugBuild { program, has_sanitizers });
        }
    }
    None
}
