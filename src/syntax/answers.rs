//! The YES and NO that authors write beside their cases.

use super::chars::is_space;
use super::{Document, Span};

#[derive(Clone, Copy, Debug)]
pub struct WrittenAnswer {
    pub case: usize,
    /// The word itself.
    pub span: Span,
    pub is_yes: bool,
}

/// Words that may stand beside an answer without making it prose.
const LABELS: [&str; 14] = [
    "ans", "answer", "be", "case", "expect", "expected", "is", "out", "output", "print", "prints", "result", "should",
    "the",
];

pub fn is_answer(word: &str) -> bool {
    word.eq_ignore_ascii_case("yes") || word.eq_ignore_ascii_case("no")
}

/// Gives each answer to its case. One that could belong to several is left out, for it cannot be checked.
pub fn find(document: &Document) -> Vec<WrittenAnswer> {
    let (text, cases) = (&document.text, document.cases());
    let mut found: Vec<WrittenAnswer> = Vec::new();
    // Answers on lines of their own, each with the number of cases above it.
    let mut between: Vec<(usize, Span)> = Vec::new();
    let answer = |case, span| WrittenAnswer { case, span, is_yes: text[span].eq_ignore_ascii_case("yes") };
    let end = document.unread().first().map_or(text.len(), |entry| entry.span.start());
    for &note in document.notes.iter().take_while(|note| note.start() < end) {
        let Some(word) = answer_in(text, note) else { continue };
        let above = cases.partition_point(|case| case.span.start() < note.start());
        let is_beside = |case: Span| note.start() < case.end() || text[case.until(note)].chars().all(is_space);
        if above > 0 && is_beside(cases[above - 1].span) {
            found.push(answer(above - 1, word));
        } else {
            between.push((above, word));
        }
    }
    let are_titles = between.first().is_some_and(|&(above, _)| above == 0);
    for run in between.chunk_by(|a, b| a.0 == b.0) {
        let (above, first_word) = run[0];
        let is_after_end = document.terminator().is_some_and(|terminator| terminator.span < first_word);
        let first_case = match run.len() {
            count if count == cases.len() => Some(0),
            _ if is_after_end => None,
            1 if are_titles => Some(above).filter(|&next| next < cases.len()),
            count => above.checked_sub(count).filter(|_| !are_titles),
        };
        if let Some(first_case) = first_case {
            found.extend(run.iter().zip(first_case..).map(|(&(_, word), case)| answer(case, word)));
        }
    }
    found.sort_by_key(|answer| answer.case);
    found
}

/// The answer in `// NO`, `expected: yes` or `NO (parity)`, but not in `no walls here`.
fn answer_in(text: &str, note: Span) -> Option<Span> {
    let note_text = &text[note];
    let mut words = note_text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let is_label = |word: &str| word.parse::<u32>().is_ok() || LABELS.iter().any(|it| it.eq_ignore_ascii_case(word));
    let word = words.find(|word| !is_label(word))?;
    let start = word.as_ptr().addr() - note_text.as_ptr().addr();
    let after = note_text[start + word.len()..].trim_start();
    let is_explained =
        matches!(word, "YES" | "NO") && (after.starts_with([':', ',', '(', '-']) || after.starts_with("because"));
    let stands_alone =
        if is_explained { !words.any(|word| matches!(word, "YES" | "NO")) } else { words.next().is_none() };
    (is_answer(word) && stands_alone).then(|| Span::new(note.start() + start, note.start() + start + word.len()))
}
