//! The rules. Each is a type that implements [`Violation`], which holds its check, its message and its fixes.
//!
//! To add one, copy `zero_steps.rs`, which has its test at the end. Declare the file and give it a line in the list
//! below, a section in docs/diagnostics.md, and an example in tests/cli/rules.rs.

mod answers;
mod cells;
mod duplicate_case;
mod finding;
mod header;
mod layout;
mod one_case;
mod outside_limits;
mod repair;
mod shape;
mod stray_text;
mod terminator;
mod too_many_errors;
mod unknown_verdict;
mod utf16;
mod wrong_solution;
mod zero_steps;

use std::sync::Arc;

pub use finding::{Description, Finding};
use finding::{Listed, Report, Site, Violation};
pub use layout::rule_for;
pub use outside_limits::outside_limits;

use super::answers::AnswersFile;
use crate::maze::Limits;
use crate::solve::Verdict;
use crate::syntax::{Bom, Case, Document, Flaw};

/// Makes [`Rule`] from the list, and the functions that run every rule's checks.
macro_rules! rules {
    ($($code:literal, $level:ident, $name:ident $(in $file:ident)?;)+) => {
        /// The name of a diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule { $($name,)+ }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$name,)+];

            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code,)+ }
            }

            fn level(self) -> Level {
                match self { $(Self::$name => Level::$level,)+ }
            }
        }

        $($(impl Listed for $file::$name {
            fn rule(&self) -> Rule { Rule::$name }
        })?)+

        fn run_flaw_checks(case: &Case, flaw: Flaw, report: &mut Report) {
            $($($file::$name::check_flaw(case, flaw, report);)?)+
        }

        fn run_case_checks(case: &Case, limits: &Limits, report: &mut Report) {
            $($($file::$name::check_case(case, limits, report);)?)+
        }

        fn run_file_checks(file: &File, report: &mut Report) {
            $($($file::$name::check_file(file, report);)?)+
        }
    };
}

// A code never changes once it is released. A rule that names no file is reported from outside `lint`.
rules! {
    "missing-header", Fatal, MissingHeader in header;
    "missing-number", Fatal, MissingNumber in header;
    "extra-number", Fatal, ExtraNumber in header;
    "bad-number", Fatal, BadNumber in header;
    "zero-size", Fatal, ZeroSize in header;
    "grid-too-large", Refusal, GridTooLarge in header;
    "swapped-size", Fatal, SwappedSize in shape;
    "wrong-size", Fatal, WrongSize in shape;
    "missing-rows", Fatal, MissingRows in shape;
    "extra-row", Fatal, ExtraRow in shape;
    "row-width", Fatal, RowWidth in shape;
    "unknown-cell", Fatal, UnknownCell in cells;
    "missing-start", Fatal, MissingStart in cells;
    "missing-door", Fatal, MissingDoor in cells;
    "extra-start", Fatal, ExtraStart in cells;
    "extra-door", Fatal, ExtraDoor in cells;
    "unreadable-file", Refusal, UnreadableFile in too_many_errors;
    "bad-setting", Fatal, BadSetting;
    "too-many-diagnostics", Fatal, TooManyDiagnostics;
    "wrong-expected-answer", Error, WrongExpectedAnswer in answers;
    "answer-count", Error, AnswerCount in answers;
    "wrong-solution", Error, WrongSolution in wrong_solution;
    "byte-order-mark", Warning, ByteOrderMark in layout;
    "utf-16", Warning, Utf16 in utf16;
    "line-ending", Warning, LineEnding in layout;
    "final-newline", Warning, FinalNewline in layout;
    "blank-line", Warning, BlankLine in layout;
    "indentation", Warning, Indentation in layout;
    "trailing-space", Warning, TrailingSpace in layout;
    "header-spacing", Warning, HeaderSpacing in layout;
    "spaced-cells", Warning, SpacedCells in layout;
    "joined-lines", Warning, JoinedLines in layout;
    "split-header", Warning, SplitHeader in layout;
    "html-break", Warning, HtmlBreak in layout;
    "line-prefix", Warning, LinePrefix in layout;
    "lower-case", Warning, LowerCase in layout;
    "full-width", Warning, FullWidth in layout;
    "ellipsis", Warning, Ellipsis in layout;
    "padded-number", Warning, PaddedNumber in layout;
    "stray-text", Warning, StrayText in stray_text;
    "missing-terminator", Warning, MissingTerminator in terminator;
    "after-terminator", Warning, AfterTerminator in terminator;
    "extra-case", Warning, ExtraCase in one_case;
    "extra-terminator", Warning, ExtraTerminator in one_case;
    "outside-limits", Warning, OutsideLimits in outside_limits;
    "zero-steps", Warning, ZeroSteps in zero_steps;
    "duplicate-case", Warning, DuplicateCase in duplicate_case;
    "wrong-written-answer", Warning, WrongWrittenAnswer in answers;
    "unchecked-answer", Warning, UncheckedAnswer in answers;
    "note-in-answers", Warning, NoteInAnswers in answers;
    "answers-without-input", Warning, AnswersWithoutInput;
    "unmatched-pattern", Warning, UnmatchedPattern;
    "unknown-verdict", Warning, UnknownVerdict in unknown_verdict;
}

/// What a rule's findings mean for the file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    /// The input is over one of maze-lsp's own limits.
    Refusal,
    /// Something gets no verdict, so the rule cannot be turned off.
    Fatal,
    Error,
    Warning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

impl Rule {
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.code() == code)
    }

    pub fn default_severity(self) -> Severity {
        if self.level() == Level::Warning { Severity::Warning } else { Severity::Error }
    }

    /// Whether it means that the input is over one of maze-lsp's own limits.
    pub fn is_refusal(self) -> bool {
        self.level() == Level::Refusal
    }

    pub fn can_be_off(self) -> bool {
        matches!(self.level(), Level::Error | Level::Warning)
    }
}

/// What the rules look at besides the text.
pub struct Inputs<'a> {
    pub limits: &'a Limits,
    pub answers: &'a [AnswersFile],
    pub bom: Option<Bom>,
    /// What is known so far of the case with this index.
    pub verdict: &'a dyn Fn(usize) -> Option<Arc<Verdict>>,
}

/// What a check of a whole file is given.
struct File<'a> {
    document: &'a Document,
    inputs: &'a Inputs<'a>,
    /// Found in one walk for all the layout rules.
    layout_issues: layout::LayoutIssues,
}

/// Every finding, in no particular order.
pub fn check_file(document: &Document, inputs: &Inputs) -> Vec<Finding> {
    if document.is_refused() {
        return flaws(document, 0).collect();
    }
    let mut report = Report::default();
    for case in document.cases() {
        if case.has_maze() {
            run_case_checks(case, inputs.limits, &mut report);
        } else {
            for flaw in case.flaws() {
                run_flaw_checks(case, flaw, &mut report);
            }
        }
    }
    let file = File { document, inputs, layout_issues: layout::LayoutIssues::of(document) };
    run_file_checks(&file, &mut report);
    report.into_findings()
}

/// Why the case with this index has no verdict.
pub fn flaws(document: &Document, index: usize) -> impl Iterator<Item = Finding> + use<> {
    let case = &document.cases()[index];
    let mut report = Report::default();
    for flaw in case.flaws() {
        run_flaw_checks(case, flaw, &mut report);
    }
    report.into_findings().into_iter()
}
