//! The repairs that a finding offers, the likeliest first.

use super::words::layout_advice;
use super::{Edit, Finding, Fix, Problem, Rule, apply, flaw_fix, format, is_real_case, write};
use crate::syntax::{Case, Document};

impl Finding {
    pub fn fixes(&self, document: &Document) -> Vec<Fix> {
        let cases = document.cases();
        let fix = match self.problem {
            Problem::Flaw { case, flaw } => return flaw_fix::fixes(&document.text, &cases[case], flaw),
            Problem::Layout { rule, .. } => mend_layout(document, rule),
            Problem::StrayText { .. } | Problem::AfterTerminator { cases: 0 } => remove_stray_text(document),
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
                let answer = crate::text::yes_or_no(is_yes);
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

fn mend_layout(document: &Document, rule: Rule) -> Option<Fix> {
    // New lines would lack the prefix, and half a wrapping is read differently, so it all goes at once.
    let unwraps = document.is_wrapped && matches!(rule, Rule::LinePrefix | Rule::JoinedLines | Rule::HtmlBreak);
    let alone = if unwraps { None } else { format::mend(document, rule) };
    Some(Fix::new(layout_advice(rule).1, alone.or_else(|| format(document, |_| true))?))
}

/// `None` in the odd text where a note is all that keeps two pieces of data apart.
fn remove_stray_text(document: &Document) -> Option<Fix> {
    let unread = document.unread();
    let scraps = if unread.iter().any(is_real_case) { &[] } else { unread };
    let spans = document.notes.iter().copied().chain(scraps.iter().map(|entry| entry.span));
    let edits = write::remove(&document.text, spans);
    let after = Document::parse(apply(&document.text, &edits));
    let [old, new] = [document, &after].map(|it| it.cases().iter().filter_map(Case::maze));
    old.eq(new).then(|| Fix::new("Remove all stray text", edits))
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
