//! The YES and NO that authors write beside their cases.

use super::case::Case;
use super::chars::is_space;
use super::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenAnswer {
    /// The index of the case that it is about.
    pub case: usize,
    /// The word itself.
    pub span: Span,
    pub is_yes: bool,
}

/// Words that may stand before an answer without making it prose.
const LABELS: [&str; 14] = [
    "ans", "answer", "be", "case", "expect", "expected", "is", "out", "output", "print", "prints", "result", "should",
    "the",
];

/// An answer on a line of its own, whose case depends on where the others stand.
struct LoneAnswer {
    cases_above: usize,
    word: Span,
}

pub fn is_answer(word: &str) -> bool {
    word.eq_ignore_ascii_case("yes") || word.eq_ignore_ascii_case("no")
}

/// Gives each answer to its case. One that could belong to several is left out, because it cannot be checked.
pub fn find(text: &str, entries: &[Case], case_count: usize, notes: &[Span]) -> Vec<WrittenAnswer> {
    let cases = &entries[..case_count];
    let terminator = entries.get(case_count);
    let start_of_unread = entries.get(case_count + 1).map_or(text.len(), |entry| entry.span.start());
    let answer = |case, span| WrittenAnswer { case, span, is_yes: text[span].eq_ignore_ascii_case("yes") };

    let mut found = Vec::new();
    let mut lone = Vec::new();
    for &note in notes.iter().take_while(|note| note.start() < start_of_unread) {
        let Some(word) = answer_in(text, note) else { continue };
        let cases_above = cases.partition_point(|case| case.span.start() < note.start());
        let is_beside = |case: Span| note.start() < case.end() || text[case.until(note)].chars().all(is_space);
        if cases_above > 0 && is_beside(cases[cases_above - 1].span) {
            found.push(answer(cases_above - 1, word));
        } else {
            lone.push(LoneAnswer { cases_above, word });
        }
    }

    let stand_above_cases = lone.first().is_some_and(|first| first.cases_above == 0);
    for list in lone.chunk_by(|a, b| a.cases_above == b.cases_above) {
        let LoneAnswer { cases_above, word } = list[0];
        let first_case = if list.len() == cases.len() {
            Some(0)
        } else if terminator.is_some_and(|terminator| terminator.span < word) {
            None
        } else if stand_above_cases {
            (list.len() == 1 && cases_above < cases.len()).then_some(cases_above)
        } else {
            cases_above.checked_sub(list.len())
        };
        if let Some(first_case) = first_case {
            found.extend(list.iter().zip(first_case..).map(|(lone, case)| answer(case, lone.word)));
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
    let word = words.find(|word| !is_label(word)).filter(|word| is_answer(word))?;
    let start = word.as_ptr().addr() - note_text.as_ptr().addr();
    let end = start + word.len();

    let is_in_capitals = |word| matches!(word, "YES" | "NO");
    let after = note_text[end..].trim_start();
    let has_reason = is_in_capitals(word) && (after.starts_with([':', ',', '(', '-']) || after.starts_with("because"));
    let is_only_answer = if has_reason { !words.any(is_in_capitals) } else { words.next().is_none() };
    is_only_answer.then(|| Span::new(note.start() + start, note.start() + end))
}
