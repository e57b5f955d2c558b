//! The patterns of `tests.files`.

use std::path::Path;
use std::sync::Arc;

use globset::{Glob, GlobBuilder, GlobSet, GlobSetBuilder};

use crate::syntax::Span;
use crate::text::quoted;

#[derive(Clone, Debug, Default)]
pub struct Patterns {
    pub written: Vec<String>,
    globs: Arc<GlobSet>,
    /// The list's place in maze.toml.
    pub span: Span,
}

impl Patterns {
    /// The error is a message for the user.
    pub(super) fn new(written: Vec<String>, span: Span) -> Result<Self, String> {
        let mut builder = GlobSetBuilder::new();
        for pattern in &written {
            builder.add(glob(pattern)?);
        }
        let globs = builder.build().map_err(|_| "These patterns are too large. Write fewer or shorter ones.")?;
        Ok(Self { written, globs: Arc::new(globs), span })
    }

    pub fn is_empty(&self) -> bool {
        self.written.is_empty()
    }

    /// The indices of those that match. `path` is relative to the folder of maze.toml.
    pub fn matching(&self, path: &Path) -> Vec<usize> {
        self.globs.matches(path)
    }

    /// Whether a file below this folder could match. `folder` is relative to the folder of maze.toml.
    pub fn may_match_below(&self, folder: &Path) -> bool {
        self.written.iter().any(|pattern| {
            let mut parts = pattern.trim_start_matches("./").split('/').peekable();
            for name in folder {
                match parts.next() {
                    // Either of these can stand for several folders.
                    Some(part) if part.contains("**") || part.contains('{') => return true,
                    Some(part) if name == part || part.contains(['*', '?', '[', '\\']) => {}
                    _ => return false,
                }
            }
            parts.peek().is_some()
        })
    }

    /// As in a shell, `*` does not match a hidden name. Only a pattern that spells out the dot does.
    pub fn names_hidden_files(&self) -> bool {
        self.written.iter().any(|pattern| pattern.trim_start_matches("./").split('/').any(|part| part.starts_with('.')))
    }
}

impl PartialEq for Patterns {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

fn glob(pattern: &str) -> Result<Glob, String> {
    let refusal = |why: &str| format!(r#"{} {why}. Write a pattern such as "data/**/*.in"."#, quoted(pattern));
    if pattern.starts_with('/') || pattern.split('/').any(|part| part == "..") {
        return Err(refusal("leads out of the folder of maze.toml"));
    }
    if pattern.is_empty() || pattern.ends_with('/') {
        return Err(refusal("matches no file"));
    }
    // As in a shell, `*` stays within one folder.
    let glob = GlobBuilder::new(pattern.trim_start_matches("./")).literal_separator(true).build();
    glob.map_err(|error| refusal(&format!("is not a pattern: {}", error.kind())))
}
