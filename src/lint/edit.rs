//! Changes to a text.

use crate::syntax::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }
}

/// A named change. Its edits are in order and do not overlap.
#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}

impl Fix {
    pub fn new(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        let mut edits: Vec<Edit> = edits.into_iter().collect();
        edits.sort_by_key(|edit| edit.span);
        Self { title: title.into(), edits }
    }
}

/// Adds an edit after the others. Edits that touch are merged, so that there are few and their order is clear.
pub fn push(edits: &mut Vec<Edit>, span: Span, text: &str) {
    match edits.last_mut() {
        Some(last) if last.span.end() == span.start() => {
            last.span = last.span.to(span);
            last.text.push_str(text);
        }
        _ => edits.push(Edit::replace(span, text)),
    }
}

/// `edits` must be in order and must not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        result.push_str(&text[copied..edit.span.start()]);
        result.push_str(&edit.text);
        copied = edit.span.end();
    }
    result + &text[copied..]
}
