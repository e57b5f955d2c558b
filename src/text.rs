//! The small pieces that every message is made of: plurals, YES and NO, and users' text made safe to show.

use std::fmt::Display;

/// The most characters of a user's text that a diagnostic quotes, so that the advice after it stays in view.
const LONGEST_QUOTE: usize = 30;

/// The word that a judge expects.
pub fn yes_or_no(is_yes: bool) -> &'static str {
    if is_yes { "YES" } else { "NO" }
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// `1,000,000`.
pub fn with_commas(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// The words with a capital and a full stop.
pub fn sentence(words: impl Display) -> String {
    let mut sentence = format!("{words:#}");
    let begins_with_file_name = sentence.starts_with("maze.toml");
    if !begins_with_file_name && let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !sentence.ends_with('.') {
        sentence.push('.');
    }
    sentence
}

/// The text on one line, with whatever a terminal could act on or hide written as an escape.
pub fn printable(text: &str) -> String {
    /// Rust's escaping would put a backslash before these, and they harm nothing.
    const KEPT: [char; 3] = ['\'', '"', '\\'];
    let mut shown = String::new();
    // Whole runs are escaped, so that an accent stays on its letter.
    for part in text.split_inclusive(KEPT) {
        let run = part.trim_end_matches(KEPT);
        shown.extend(run.escape_debug());
        shown.push_str(&part[run.len()..]);
    }
    shown
}

/// At most `longest` characters of the text as [`printable`] gives them, and `…` if there are more.
pub fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}

/// The user's text in backquotes: short, on one line, and with control codes and Markdown made harmless.
pub fn quoted(text: &str) -> String {
    let shown = shortened(text, LONGEST_QUOTE);
    // As in Markdown, backquotes are quoted by a longer run of them.
    let longest_run = shown.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let quote = "`".repeat(longest_run + 1);
    let space = if longest_run > 0 { " " } else { "" };
    format!("{quote}{space}{shown}{space}{quote}")
}
