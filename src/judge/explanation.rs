//! One thing that a report tells the user: a cause of a failure, or a caution.

use super::SourceNote;
use crate::audit::Mistake;

#[derive(Clone, Debug)]
pub struct Explanation {
    /// Its name in `causes` or `cautions`, if it has one.
    pub name: Option<&'static str>,
    /// Whole sentences. The first says what is wrong, and is also shown alone, in the table for a folder. Quoted code
    /// follows on lines that start with two spaces.
    pub text: String,
    pub source_note: Option<SourceNote>,
}

impl Explanation {
    pub fn named(name: &'static str, text: impl Into<String>) -> Self {
        Self { name: Some(name), text: text.into(), source_note: None }
    }

    pub fn unnamed(text: impl Into<String>) -> Self {
        Self { name: None, text: text.into(), source_note: None }
    }

    pub fn of_mistake(mistake: &Mistake) -> Self {
        Self::named(mistake.name, mistake.diagnosis)
    }

    /// On one line.
    pub fn first_sentence(&self) -> String {
        let first = self.text.split_inclusive(". ").next().unwrap_or_default();
        first.split_whitespace().collect::<Vec<&str>>().join(" ")
    }

    /// Adds the name to the first line of `text`. It comes last, so that a reader meets the plain words first.
    pub fn with_name(&self, text: &str) -> String {
        let (first_line, quoted_code) = text.split_at(text.find('\n').unwrap_or(text.len()));
        self.name.map_or_else(|| text.into(), |name| format!("{first_line} [{name}]{quoted_code}"))
    }
}
