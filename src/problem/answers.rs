//! The files with an input's answers.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{answers_names, has_extension, pair_key, printable_path};
use crate::lint::Answers;
use crate::workspace::{self, Decoded, first_bytes};

/// Enough of a file's start to tell answers from a program or a log.
const FIRST_BYTES: u64 = 64;

/// The answers files that an input has, each once.
pub fn answers_files(input: &Path) -> Vec<PathBuf> {
    let mut files = answers_names(input);
    files.retain(|path| path.is_file() && !is_program(path));
    // Several names are one file where the file system ignores letter case, or through a link.
    if files.len() > 1 {
        let mut seen = FxHashSet::default();
        files.retain(|path| seen.insert(real_path(path)));
    }
    files
}

/// The input's answers files that are wrong. `answers` has one entry a case, and `None` where it is not known.
pub fn stale_answers(input: &Path, answers: &[Option<bool>]) -> Result<Vec<PathBuf>> {
    let mut stale = Vec::new();
    for path in answers_files(input) {
        let decoded = workspace::read(&path).with_context(|| format!("cannot read {}", printable_path(&path)))?;
        if !Answers::new(decoded.text).agrees_with(answers) {
            stale.push(path);
        }
    }
    Ok(stale)
}

/// What a message calls an answers file after "the".
pub fn answers_label(path: &Path) -> String {
    if has_extension(path, "txt") {
        return format!("file {}", printable_path(path.file_name().unwrap_or_default().as_ref()));
    }
    format!(".{} file", path.extension().unwrap_or_default().display())
}

fn is_answers_of(input: &Path, file: &Path) -> bool {
    // Another spelling is the same file where the file system ignores letter case.
    answers_names(input).iter().any(|name| name == file)
        || answers_files(input).iter().any(|answers| real_path(answers) == real_path(file))
}

pub fn begins_with_answer(path: &Path) -> bool {
    let Some(start) = first_bytes(path, FIRST_BYTES) else { return false };
    let answers = Answers::new(Decoded::new(start).text);
    answers.lines().next().is_some_and(|(_, word)| ["YES", "NO"].iter().any(|it| word.eq_ignore_ascii_case(it)))
}

/// The `answers` files that belong to none of the `inputs`.
pub fn unused_answers<'a>(answers: &'a [PathBuf], inputs: &[PathBuf]) -> Vec<&'a PathBuf> {
    let mut by_key: FxHashMap<OsString, Vec<&PathBuf>> = FxHashMap::default();
    inputs.iter().for_each(|input| by_key.entry(pair_key(input)).or_default().push(input));
    let is_used =
        |file: &Path| by_key.get(&pair_key(file)).into_iter().flatten().any(|input| is_answers_of(input, file));
    answers.iter().filter(|file| !is_used(file)).collect()
}

/// `a.out` may be the answers of `a.in`, or a compiled program.
fn is_program(path: &Path) -> bool {
    // Text has none of these control characters, though in UTF-16 it has NULs.
    let is_binary = |byte: &u8| matches!(byte, 0x01..=0x08 | 0x7F);
    has_extension(path, "out")
        && first_bytes(path, FIRST_BYTES).is_some_and(|start| start.starts_with(b"#!") || start.iter().any(is_binary))
}

pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
