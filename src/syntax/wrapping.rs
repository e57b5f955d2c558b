//! Input that is kept inside a source comment or a quotation.

use std::collections::BTreeSet;

use super::chars::{is_digit, is_line_end, is_space};

/// What to look through to find the data. The default looks through nothing.
#[derive(Debug, Default)]
pub struct Wrapping {
    /// The marks that begin each line, without spaces, such as `//` or `>`.
    prefix: String,
    /// Whether `/*` and `*/` are only marks, with data between them.
    pub opens_blocks: bool,
}

/// More marks than these are a ruler, and matching them on every line would be slow.
const MAX_MARKS: usize = 16;

/// Each prefix that is tried costs a reading of the whole text.
const MAX_PREFIXES: usize = 3;

/// The marks before the numbers that begin a line. The likeliest to hide the data sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Prefix {
    has_only_one_number: bool,
    len: usize,
    marks: String,
}

/// Whether a character may begin the lines of a comment or a quotation.
pub fn is_mark(c: char) -> bool {
    "/*>#;%|!-".contains(c)
}

impl Wrapping {
    /// What to try, in order, on a text that has no header in plain sight.
    pub fn candidates(text: &str) -> Vec<Self> {
        let found: BTreeSet<Prefix> = text.split(is_line_end).filter_map(prefix_of_numbers).collect();
        let prefixes: Vec<&str> = found.iter().take(MAX_PREFIXES).map(|prefix| prefix.marks.as_str()).collect();
        let mut candidates: Vec<Self> = prefixes.iter().map(|prefix| Self::lines(prefix)).collect();
        if text.contains("/*") {
            candidates.push(Self::blocks("*"));
            candidates.extend(prefixes.iter().filter(|&&prefix| prefix != "*").map(|prefix| Self::blocks(prefix)));
        }
        // A header after a label, as in `// Input: 3 4 5`, does not give its prefix away.
        let usual = ["//", "#"].into_iter().filter(|prefix| !prefixes.contains(prefix) && text.contains(prefix));
        candidates.extend(usual.map(Self::lines));
        candidates
    }

    fn lines(prefix: &str) -> Self {
        Self { prefix: prefix.into(), opens_blocks: false }
    }

    fn blocks(prefix: &str) -> Self {
        Self { prefix: prefix.into(), opens_blocks: true }
    }

    pub fn has_prefix(&self) -> bool {
        !self.prefix.is_empty()
    }

    pub fn is_quotation(&self) -> bool {
        self.prefix.starts_with(['>', '|'])
    }

    /// How many bytes of `line` are the prefix: 0 if it has none.
    pub fn prefix_len(&self, line: &str) -> usize {
        let mut rest = line;
        for mark in self.prefix.chars() {
            rest = rest.trim_start_matches(is_space);
            match rest.strip_prefix(mark) {
                Some(after) if block_end_len(rest).is_none() => rest = after,
                _ => return 0,
            }
        }
        line.len() - rest.len()
    }
}

/// The length of a `*/` or `**/` at the start of `text`.
pub fn block_end_len(text: &str) -> Option<usize> {
    let stars = text.bytes().take_while(|&byte| byte == b'*').count();
    (stars > 0 && text[stars..].starts_with('/')).then_some(stars + 1)
}

fn prefix_of_numbers(line: &str) -> Option<Prefix> {
    let rest = line.trim_start_matches(|c| is_mark(c) || is_space(c));
    let mut start = &line[..line.len() - rest.len()];
    if !start.ends_with("--") {
        start = start.strip_suffix('-').unwrap_or(start); // a minus sign
    }
    let words = rest.split(is_space).filter(|word| !word.is_empty());
    let numbers = words.take(2).take_while(|word| word.starts_with(is_digit)).count();
    let marks: String = start.chars().filter(|&c| is_mark(c)).collect();
    if numbers == 0 || marks.is_empty() || marks.len() > MAX_MARKS || marks.contains("/*") {
        return None;
    }
    Some(Prefix { has_only_one_number: numbers == 1, len: marks.len(), marks })
}
