//! Reads the errors and warnings of GCC, Clang, javac and rustc.

use std::path::PathBuf;

use super::location::Location;
use super::{BuildFailure, Source};
use crate::judge::SourceNote;
use crate::text::shortened;

/// The first errors matter. The rest mostly follow from them.
const LINES_SHOWN: usize = 20;
const MAX_LINE_LENGTH: usize = 200;

/// What follows the location, and whether it marks an error.
const MARKERS: [(&str, bool); 3] = [(": error: ", true), (": fatal error: ", true), (": warning: ", false)];

/// `problem` says what went wrong, for a log that has no error with a line.
pub fn failure(source: &Source, log: String, problem: &str, depends_on: Vec<PathBuf>) -> BuildFailure {
    let mut errors = notes(source, &log);
    errors.retain(|note| note.is_error);
    let summary = if let Some(first) = errors.first() {
        format!("{0} does not compile. {0}:{1}: {2}", source.name, first.line, first.message)
    } else {
        let linker_error = log.find("undefined reference").and_then(|at| log[at..].lines().next());
        let note = Location { file: "", line: 1, column: None }.note(source, true, linker_error.unwrap_or(problem));
        let summary = format!("{} does not build: {}.", source.name, note.message);
        errors.push(note);
        summary
    };
    let mut lines: Vec<String> = log.lines().map(|line| shortened(&line.replace('\t', " "), MAX_LINE_LENGTH)).collect();
    if lines.len() > LINES_SHOWN {
        lines.truncate(LINES_SHOWN);
        lines.push("…".into());
    }
    BuildFailure { summary, details: lines.join("\n"), errors, cause: None, depends_on, log }
}

/// The errors and warnings that concern the source itself.
pub fn notes(source: &Source, log: &str) -> Vec<SourceNote> {
    let is_own = |location: &Location| source.is_named_by(location.file) || location.file == source.name;
    let mut notes = Vec::new();
    // An error inside a template is shown at the line of the source that used it.
    let mut instantiation = None;
    let mut previous = "";
    for line in log.lines() {
        if let Some((location, _)) = line.split_once(":   required from here") {
            instantiation = Location::at_end_of(location).filter(is_own);
        } else if let Some((location, is_error, message)) = gcc_style(line).or_else(|| rustc_style(previous, line)) {
            if is_own(&location) {
                notes.push(location.note(source, is_error, message));
            } else if is_error && let Some(location) = instantiation.take() {
                notes.push(location.note(source, is_error, message));
            }
        }
        previous = line;
    }
    notes.dedup();
    notes
}

/// `a.cpp:3:5: error: message`
fn gcc_style(line: &str) -> Option<(Location<'_>, bool, &str)> {
    MARKERS.into_iter().find_map(|(marker, is_error)| {
        let (location, message) = line.split_once(marker)?;
        Some((Location::at_end_of(location)?, is_error, message))
    })
}

/// `error[E0425]: message`, and on the next line ` --> a.rs:3:5`
fn rustc_style<'a>(heading: &'a str, line: &'a str) -> Option<(Location<'a>, bool, &'a str)> {
    let location = Location::at_end_of(line.trim_start().strip_prefix("--> ")?)?;
    let (level, message) = heading.split_once(": ")?;
    let is_error = level.starts_with("error");
    if is_error || level == "warning" { Some((location, is_error, message)) } else { None }
}
