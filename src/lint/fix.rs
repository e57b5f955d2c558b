//! The repairs that a finding offers, the likeliest first.

use super::words::layout_advice;
use super::{Edit, Finding, Fix, Problem, Rule, flaw_fix, format, is_real_case, write};
use crate::syntax::Document;

impl Finding {
    pub fn fixes(&self, document: &Document) -> Vec<Fix> {
        let cases = document.cases();
        let fix = match self.problem {
            Problem::Flaw { case, flaw } => return flaw_fix::fixes(&document.text, &cases[case], flaw),
            Problem::Layout { rule, .. } => Some(mend_layout(document, rule)),
            Problem::StrayText { .. } | Problem::AfterTerminator { cases: 0 } => Some(remove_stray_text(document)),
            Problem::AfterTerminator { .. } => Some(move_terminator(document)),
            Problem::MissingTerminator => Some(Fix::new("Add 0 0 0 at the end", [write::terminator(document)])),
            Problem::ZeroSteps { case } => cases[case].maze().map(|maze| {
                let steps = maze.grid.manhattan();
                Fix::new(format!("Set T to {steps}"), [Edit::replace(self.span, steps.to_string())])
            }),
            Problem::Duplicate { case, .. } => {
                Some(Fix::new("Remove this case", write::remove(&document.text, [cases[case].span])))
            }
            Problem::WrongWrittenAnswer { is_yes } => {
                let answer = super::words::answer(is_yes);
                Some(Fix::new(format!("Change it to {answer}"), [Edit::replace(self.span, answer)]))
            }
            // These are mended in another file, or not by an edit at all.
            Problem::OutsideLimits { .. }
            | Problem::Utf16
            | Problem::WrongExpectedAnswer { .. }
            | Problem::AnswerCount { .. }
            | Problem::UncheckedAnswer
            | Problem::WrongSolution { .. } => None,
        };
        fix.into_iter().filter(|fix| !fix.edits.is_empty()).collect()
    }
}

fn mend_layout(document: &Document, rule: Rule) -> Fix {
    // New lines would lack the prefix, and half a wrapping is read differently, so it all goes at once.
    let unwraps = document.is_wrapped && matches!(rule, Rule::LinePrefix | Rule::JoinedLines | Rule::HtmlBreak);
    let edits = if unwraps { format(document, |_| true).unwrap_or_default() } else { write::mend(document, rule) };
    Fix::new(layout_advice(rule).1, edits)
}

fn remove_stray_text(document: &Document) -> Fix {
    let unread = document.unread();
    let scraps = if unread.iter().any(is_real_case) { &[] } else { unread };
    let spans = document.notes.iter().copied().chain(scraps.iter().map(|entry| entry.span));
    Fix::new("Remove all stray text", write::remove(&document.text, spans))
}

fn move_terminator(document: &Document) -> Fix {
    let last_case = document.entries.iter().rposition(is_real_case).unwrap_or(0);
    let (above, below) = document.entries.split_at(last_case);
    let early = above.iter().filter(|entry| entry.is_terminator()).map(|entry| entry.span);
    let mut edits = write::remove(&document.text, early);
    if !below.iter().any(|entry| entry.is_terminator()) {
        edits.push(write::terminator(document));
    }
    Fix::new("Move 0 0 0 below the last case", edits)
}
