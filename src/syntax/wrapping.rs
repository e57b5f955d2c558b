//! Input that is kept inside a source comment or a quotation.

use super::chars::{is_line_end, is_space, narrow};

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

fn is_mark(c: char) -> bool {
    "/*>#;%|!-".contains(c)
}

impl Wrapping {
    /// What to try, in order, on a text that has no header in plain sight.
    pub fn candidates(text: &str) -> Vec<Self> {
        let best = text.split(is_line_end).filter_map(prefix_of_numbers).min();
        let prefix = best.map(|(_, _, prefix)| prefix);
        let lines = prefix.clone().map(|prefix| Self { prefix, opens_blocks: false });
        let blocks =
            text.contains("/*").then(|| Self { prefix: prefix.unwrap_or_else(|| "*".into()), opens_blocks: true });
        lines.into_iter().chain(blocks).collect()
    }

    pub fn has_prefix(&self) -> bool {
        !self.prefix.is_empty()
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

/// The marks before the numbers that begin a line, ranked: a likelier header first, then fewer marks.
fn prefix_of_numbers(line: &str) -> Option<(bool, usize, String)> {
    let rest = line.trim_start_matches(|c| is_mark(c) || is_space(c));
    let mut marks = &line[..line.len() - rest.len()];
    if !marks.ends_with("--") {
        marks = marks.strip_suffix('-').unwrap_or(marks); // a minus sign
    }
    let words = rest.split(is_space).filter(|word| !word.is_empty());
    let numbers = words.take(2).take_while(|word| word.starts_with(|c| narrow(c).is_ascii_digit())).count();
    let prefix: String = marks.chars().filter(|&c| is_mark(c)).collect();
    (numbers > 0 && (1..=MAX_MARKS).contains(&prefix.len()) && !prefix.contains("/*")).then_some((
        numbers == 1,
        prefix.len(),
        prefix,
    ))
}
