//! What a finding says: what was found, and what to do next.

use super::{Finding, Problem, Rule, flaw_words, outside_limits};
use crate::maze::Limits;
use crate::syntax::{Case, Document, Span};
use crate::text::{counted, quoted, yes_or_no};

/// Plain text, with code in backquotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    pub message: String,
    /// The other place, where two disagree.
    pub related: Option<(Span, String)>,
}

impl Description {
    pub fn new(message: String) -> Self {
        Self { message, related: None }
    }

    pub fn related(self, span: Span, label: impl Into<String>) -> Self {
        Self { related: Some((span, label.into())), ..self }
    }
}

impl Finding {
    pub fn describe(&self, document: &Document, limits: &Limits) -> Description {
        let cases = document.cases();
        let places = |count: usize| if count == 1 { String::new() } else { format!(" ({count} places)") };
        Description::new(match &self.problem {
            &Problem::Flaw { case, flaw } => return flaw_words::describe(&document.text, &cases[case], flaw),
            &Problem::Duplicate { original, .. } => {
                let message =
                    format!("This case repeats case {}, so it tests nothing new. Change or remove it.", original + 1);
                return Description::new(message).related(cases[original].title(), "the first of the two");
            }
            &Problem::Layout { rule, count } => {
                let (found, advice) = layout_advice(rule);
                format!("{found}{}. {advice}, or format the file.", places(count))
            }
            &Problem::StrayText { count } => stray_text(document, self.span, count),
            Problem::MissingTerminator => "The input has no end mark. Add a last line `0 0 0`.".into(),
            Problem::AfterTerminator { cases: 0 } => "A judge reads nothing after `0 0 0`. Remove this text.".into(),
            &Problem::AfterTerminator { cases } => format!(
                "A judge stops at `0 0 0`, which leaves {} unread. Move `0 0 0` to the end.",
                counted(cases, "case")
            ),
            &Problem::OutsideLimits { case } => beyond_limits(&cases[case], limits),
            Problem::ZeroSteps { .. } => {
                "T is 0: the answer is NO, and some accepted solutions stop reading here. Use 1 or more.".into()
            }
            Problem::Utf16 => {
                "This file is UTF-16, which solutions cannot read. Save it as UTF-8, or run `maze-lsp fmt`.".into()
            }
            &Problem::WrongWrittenAnswer { is_yes } => format!(
                "This says {}, but the answer is {}. Correct the note or the case.",
                yes_or_no(!is_yes),
                yes_or_no(is_yes)
            ),
            Problem::WrongExpectedAnswer { line, expected, is_yes } => format!(
                "The answer is {}, but line {line} of the .ans file says {}. Update that file, or correct the case.",
                yes_or_no(*is_yes),
                quoted(expected)
            ),
            &Problem::AnswerCount { answers } => format!(
                "This file has {} and its .ans file has {}. They first differ here. Update the .ans file.",
                counted(cases.len(), "case"),
                counted(answers, "answer")
            ),
            Problem::UncheckedAnswer => {
                "The solver ran out of time, so this case's expected answer is not checked. Give it a larger budget."
                    .into()
            }
            Problem::WrongSolution { what_happened } => format!("{what_happened} Fix the solution, and run it again."),
        })
    }
}

/// What a layout rule found, and the repair.
pub(super) fn layout_advice(rule: Rule) -> (&'static str, &'static str) {
    match rule {
        Rule::ByteOrderMark => ("A byte order mark keeps solutions from reading the first number", "Remove the mark"),
        Rule::LineEnding => ("Expected LF line ends, found CRLF or CR", "Use LF line ends"),
        Rule::FinalNewline => ("The last line has no line end", "Add the final newline"),
        Rule::BlankLine => ("A blank line can throw off solutions that read by character", "Remove blank lines"),
        Rule::Indentation => ("Indentation can be read as cells", "Remove the indentation"),
        Rule::TrailingSpace => ("A trailing space can be read as a cell", "Remove trailing spaces"),
        Rule::HeaderSpacing => ("Expected one plain space between numbers", "Use single spaces in headers"),
        Rule::SpacedCells => ("Expected no space between cells", "Remove the spaces between cells"),
        Rule::JoinedLines => ("Expected a line end here", "Put each header and row on its own line"),
        Rule::SplitHeader => ("Expected N, M and T on one line", "Join each header's numbers"),
        Rule::HtmlBreak => ("`<br>` is left over from a web page", "Use real line ends"),
        Rule::LinePrefix => ("The data is inside a comment or a quotation", "Remove the marks around it"),
        Rule::LowerCase => ("Solutions know only upper-case `S`, `D` and `X`", "Use upper case"),
        Rule::FullWidth => ("Solutions cannot read full-width characters", "Use ASCII characters"),
        Rule::Ellipsis => ("`…` is one character, where solutions need three dots", "Write out the dots"),
        Rule::PaddedNumber => ("Expected no leading zero or `+`", "Write plain numbers"),
        _ => ("This is not the judge's form", "Mend it"),
    }
}

fn stray_text(document: &Document, first: Span, count: usize) -> String {
    let text = &document.text[first];
    let what = if text.starts_with("```") { "A code fence".into() } else { quoted(text) };
    if document.entries.is_empty() {
        return format!("{what} is not data, and the file has no case. Begin one with a line `N M T`.");
    }
    let (others, them) = match count {
        1 => (String::new(), "it"),
        _ => (format!(" (the first of {count} notes)"), "them"),
    };
    format!("{what} is not data{others}, and a solution would try to read it. Remove {them} before judging.")
}

fn beyond_limits(case: &Case, limits: &Limits) -> String {
    let (mut found, mut settings) = (Vec::new(), Vec::new());
    for (field, value) in outside_limits(case, limits) {
        let (&low, &high) = (field.limit(limits).start(), field.limit(limits).end());
        found.push(format!("{} from {low} to {high}, found {value}", field.letter()));
        settings.push(format!("`{} = [{}, {}]`", field.key(), low.min(value), high.max(value)));
    }
    format!(
        "Expected {}. If your judge allows this, set {} under `[limits]` in maze.toml.",
        found.join("; "),
        settings.join(" and ")
    )
}
