//! The answers that an author expects: those in NAME.ans, and those written beside cases.
//!
//! A fix for NAME.ans changes another file, so the server offers it and these rules do not.

use super::{Description, File, Report, Site, Violation};
use crate::lint::answers::{Answers, AnswersFile};
use crate::lint::edit::{Edit, Fix};
use crate::maze::Limits;
use crate::solve::Verdict;
use crate::syntax::{Case, Span};
use crate::text::{counted, quoted, yes_or_no};

pub struct WrongExpectedAnswer {
    file: Box<str>,
    line: usize,
    expected: Box<str>,
    is_yes: bool,
}

impl Violation for WrongExpectedAnswer {
    fn check_file(file: &File, report: &mut Report) {
        for AnswersFile { label, answers } in file.inputs.answers {
            for Expectation { case, line, expected } in expectations(file.document.cases(), answers) {
                if let Some(is_yes) = solved_answer(file, case)
                    && expected != yes_or_no(is_yes)
                {
                    let violation = Self { file: label.as_str().into(), line, expected: expected.into(), is_yes };
                    report.add(file.document.cases()[case].title(), violation);
                }
            }
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new(format!(
            "The answer is {}, but line {} of the {} says {}. Update that file, or correct the case.",
            yes_or_no(self.is_yes),
            self.line,
            self.file,
            quoted(&self.expected)
        ))
    }
}

pub struct AnswerCount {
    file: Box<str>,
    answers: usize,
}

impl Violation for AnswerCount {
    fn check_file(file: &File, report: &mut Report) {
        let cases = file.document.cases();
        for AnswersFile { label, answers } in file.inputs.answers {
            let count = answers.lines().count();
            // A new case that is still being typed has no answer yet, and one diagnostic already.
            if count == cases.len() || count == valid_count(cases) {
                continue;
            }
            let differs =
                |(index, (_, expected))| solved_answer(file, index).is_some_and(|it| yes_or_no(it) != expected);
            let first_difference = (0..cases.len()).zip(answers.lines()).position(differs).unwrap_or(count);
            let case = cases.get(first_difference).or(file.document.terminator()).or(cases.last());
            report.add(case.map(Case::title).unwrap_or_default(), Self { file: label.as_str().into(), answers: count });
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        Description::new(format!(
            "This file has {} and the {file} has {}. They first differ here. Update the {file}.",
            counted(site.document.cases().len(), "case"),
            counted(self.answers, "answer"),
            file = self.file
        ))
    }
}

pub struct NoteInAnswers {
    file: Box<str>,
    line: usize,
}

impl Violation for NoteInAnswers {
    fn check_file(file: &File, report: &mut Report) {
        for AnswersFile { label, answers } in file.inputs.answers {
            if let Some(line) = answers.first_note() {
                let span = file.document.cases().first().map_or(Span::at(0), Case::title);
                report.add(span, Self { file: label.as_str().into(), line });
            }
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new(format!(
            "Line {} of the {} has a note, which a judge would expect solutions to print. Remove it before a \
             judge uses that file.",
            self.line, self.file
        ))
    }
}

pub struct WrongWrittenAnswer {
    is_yes: bool,
}

impl Violation for WrongWrittenAnswer {
    fn check_file(file: &File, report: &mut Report) {
        for written in &file.document.answers {
            if let Some(is_yes) = solved_answer(file, written.case)
                && is_yes != written.is_yes
            {
                report.add(written.span, Self { is_yes });
            }
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new(format!(
            "This says {}, but the answer is {}. Correct the note or the case.",
            yes_or_no(!self.is_yes),
            yes_or_no(self.is_yes)
        ))
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let answer = yes_or_no(self.is_yes);
        vec![Fix::new(format!("Change it to {answer}"), [Edit::replace(site.span, answer)])]
    }
}

pub struct UncheckedAnswer {
    is_solver_bug: bool,
}

impl Violation for UncheckedAnswer {
    fn check_file(file: &File, report: &mut Report) {
        let mut check = |case: usize, span: Span| {
            if let Some(verdict) = (file.inputs.verdict)(case)
                && verdict.answer().is_none()
            {
                report.add(span, Self { is_solver_bug: matches!(*verdict, Verdict::InternalError) });
            }
        };
        for written in &file.document.answers {
            check(written.case, written.span);
        }
        let Some(AnswersFile { answers, .. }) = file.inputs.answers.first() else { return };
        let cases = file.document.cases();
        for Expectation { case, .. } in expectations(cases, answers) {
            check(case, cases[case].title());
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new(if self.is_solver_bug {
            "maze-lsp hit a bug in its solver, so this case's expected answer is not checked. Please report this case."
        } else {
            "The solver ran out of time, so this case's expected answer is not checked. Give it more time, with \
             `--budget-ms` or the editor's \"Try longer\"."
        })
    }
}

/// A line of NAME.ans, and the index of the case that it is about.
struct Expectation<'a> {
    case: usize,
    line: usize,
    expected: &'a str,
}

/// Pairs each line of NAME.ans with its case, where that is certain.
///
/// Missing answers may belong to invalid cases that are still being typed. If the numbers of answers and cases differ
/// for any other reason, no line can be paired.
fn expectations<'a>(cases: &'a [Case], answers: &'a Answers) -> impl Iterator<Item = Expectation<'a>> {
    let is_broken = |case: &Case| !case.has_maze();
    let count = answers.lines().count();
    let valid = valid_count(cases);
    let first_broken = cases.iter().position(is_broken).unwrap_or(cases.len());
    let last_broken = cases.iter().rposition(is_broken).unwrap_or(0);

    let is_count_possible = (valid..=cases.len()).contains(&count);
    let missing = cases.len().saturating_sub(count);
    // With some broken cases answered and some not, only the cases above and below them all have a known line.
    let is_uncertain = move |case| missing > 0 && count > valid && (first_broken..=last_broken).contains(&case);
    let mut skipped = 0;
    let answered = (0..cases.len()).filter(move |&index| {
        let has_no_answer = skipped < missing && is_broken(&cases[index]);
        skipped += usize::from(has_no_answer);
        !has_no_answer
    });
    let pairs = answered.zip(answers.lines()).map(|(case, (line, expected))| Expectation { case, line, expected });
    pairs.filter(move |expectation| is_count_possible && !is_uncertain(expectation.case))
}

fn valid_count(cases: &[Case]) -> usize {
    cases.iter().filter(|case| case.has_maze()).count()
}

/// `None` until the solver has decided the case.
fn solved_answer(file: &File, case: usize) -> Option<bool> {
    (file.inputs.verdict)(case)?.answer()
}
