//! A location in a source, as compilers and stack traces write it: `a.cpp:12` or `a.cpp:12:5`.

use super::source::Source;
use crate::judge::SourceNote;
use crate::text::shortened;

/// In characters. An error in a C++ template can have thousands.
const MAX_MESSAGE_LENGTH: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// All the text before the line's number. It ends with the file's path.
    pub file: &'a str,
    pub line: u32,
    pub column: Option<u32>,
}

impl<'a> Location<'a> {
    pub fn at_end_of(text: &'a str) -> Option<Self> {
        let (before, last) = split_number(text)?;
        Some(match split_number(before) {
            Some((file, line)) => Self { file, line, column: Some(last) },
            None => Self { file: before, line: last, column: None },
        })
    }

    pub fn note(self, source: &Source, is_error: bool, message: &str) -> SourceNote {
        // Tools count columns differently, but agree where the line is ASCII.
        let text = source.line(self.line).unwrap_or_default();
        let column = self.column.filter(|&column| text.is_ascii() && (1..=text.len() + 1).contains(&(column as usize)));
        let message = shortened(message.trim(), MAX_MESSAGE_LENGTH);
        SourceNote { file: source.path.clone(), line: self.line.max(1), column, is_error, message }
    }
}

fn split_number(text: &str) -> Option<(&str, u32)> {
    let (before, digits) = text.rsplit_once(':')?;
    Some((before, digits.parse().ok()?))
}
