//! One thing that a report tells the user: a cause of a failure, or a caution.

use super::SourceNote;

#[derive(Clone, Debug)]
pub struct Explanation {
    /// Its name in `causes` or `cautions`, if it has one.
    pub name: Option<&'static str>,
    /// Whole sentences: what is wrong, and what to do. Quoted code follows on lines that start with two spaces.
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

    /// On one line.
    pub fn first_sentence(&self) -> String {
        let first = self.text.split_inclusive(". ").next().unwrap_or_default();
        first.split_whitespace().collect::<Vec<&str>>().join(" ")
    }
}
