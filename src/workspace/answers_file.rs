//! The file that holds an input's answers.

use std::path::{Path, PathBuf};

use super::read::first_bytes;

/// The places where an input's answers may lie, in the order in which they are tried.
pub fn answers_candidates(input: &Path) -> Vec<PathBuf> {
    let extensions: &[&str] = match input.extension().and_then(|extension| extension.to_str()) {
        Some("in") => &["ans", "out"],
        Some("IN") => &["ans", "ANS", "out", "OUT"],
        _ => &["ans"],
    };
    extensions.iter().map(|extension| input.with_extension(extension)).collect()
}

/// Where an input's answers lie, or else the place for new ones.
pub fn answers_path(input: &Path) -> PathBuf {
    answers_files(input).into_iter().next().unwrap_or_else(|| input.with_extension("ans"))
}

/// Those of the candidates that are there.
pub fn answers_files(input: &Path) -> Vec<PathBuf> {
    let mut files = answers_candidates(input);
    files.retain(|path| path.is_file() && !is_program(path));
    files
}

/// `a.out` is the answers of `a.in` to a judge, and a program to a compiler.
fn is_program(path: &Path) -> bool {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("out")) {
        return false;
    }
    // Text has none of these control characters, though in UTF-16 it has NULs.
    let is_binary = |byte: &u8| matches!(byte, 0x01..=0x08 | 0x7F);
    first_bytes(path, 64).is_some_and(|start| start.starts_with(b"#!") || start.iter().any(is_binary))
}
