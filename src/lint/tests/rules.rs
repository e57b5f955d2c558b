//! What particular rules find and fix. Each rule also has an example in tests/cli/rules.rs.

use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::budget::Budget;
use crate::solve::{Verdict, solve};

const YES: &str = "2 2 1\nSD\n..\n";
const NO: &str = "2 2 2\nSD\n..\n";

fn one_case() -> Limits {
    Limits { one_case: true, ..Limits::default() }
}

fn ans_file(text: &str) -> AnswersFile {
    AnswersFile { label: ".ans file".into(), answers: Answers::new(text.into()) }
}

/// Each finding about the answers, as its code and the number of its case.
fn against_answers(text: &str, answers: &str) -> Vec<(&'static str, usize)> {
    let document = parse(text);
    let verdict =
        |case: usize| Some(Arc::new(solve(document.cases()[case].maze()?, &Budget::new(Duration::from_secs(60)))));
    let inputs = Inputs { limits: &Limits::default(), answers: &[ans_file(answers)], bom: None, verdict: &verdict };
    let found = check_file(&document, &inputs).into_iter().filter(|it| it.rule().code().contains("answer"));
    found.map(|it| (it.rule().code(), document.case_at(it.span.start()).map_or(0, |index| index + 1))).collect()
}

#[test]
fn a_half_typed_case_hides_no_wrong_answer() {
    let wrong = |case| ("wrong-expected-answer", case);
    assert_eq!(against_answers(&format!("{YES}{NO}2 2"), "NO\nYES\n"), [wrong(1), wrong(2)]);
    assert_eq!(against_answers(&format!("{YES}2 2 1\nS\n{NO}"), "YES\nYES\n"), [wrong(3)]);
    assert_eq!(against_answers(&format!("2 2\n{YES}{NO}"), "YES\nNO\n"), []);
    // One of the two broken cases has an answer, so the line of the case between them is in doubt.
    let text = format!("{YES}2 2\n{YES}2 2\n{NO}");
    assert_eq!(against_answers(&text, "NO\nNO\nNO\nYES\n"), [wrong(1), wrong(5), ("answer-count", 1)]);
}

#[test]
fn notes_and_nuls_among_the_answers_are_no_answers() {
    let text = format!("{YES}{NO}");
    assert_eq!(against_answers(&text, "# checked\nYES // easy\nNO\n"), [("note-in-answers", 1)]);
    assert_eq!(against_answers(&text, "Y\0E\0S\0\n\0N\0O\0\n\0"), []);
}

#[test]
fn an_unknown_case_is_reported_once() {
    let rules = |text: &str, answers: &[AnswersFile]| {
        let verdict = |_| Some(Arc::new(Verdict::Unknown));
        let inputs = Inputs { limits: &one_case(), answers, bom: None, verdict: &verdict };
        check_file(&parse(text), &inputs).iter().map(Finding::rule).collect::<Vec<_>>()
    };
    assert_eq!(rules(YES, &[]), [Rule::UnknownVerdict]);
    assert_eq!(rules(YES, &[ans_file("YES")]), [Rule::UncheckedAnswer]);
    assert_eq!(rules(&format!("{YES}// YES\n"), &[]), [Rule::StrayText, Rule::UncheckedAnswer]);
}

#[test]
fn changing_n_and_m_together_offers_a_resize() {
    let resized = |text| fixed(Rule::WrongSize, text).pop().unwrap();
    assert_eq!(resized("3 3 2\nS.\nXD\n"), "3 3 2\nS..\nXD.\n...\n");
    assert_eq!(resized("2 2 2\nSX.\n...\n..D\n0 0 0\n"), "2 2 2\nSX\n.D\n0 0 0\n");
    assert_eq!(fixed(Rule::SwappedSize, "3 2 2\nS..\n.D.\n"), ["2 3 2\nS..\n.D.\n", "3 2 2\nS.\n.D\n..\n"]);
}

#[test]
fn no_fix_grows_with_the_numbers_in_a_header() {
    for size in ["2 2000000", "2000000 2", "2 5000", "5000 2", "100 100", "2 400", "400 1"] {
        for rows in ["", "SD\n", "SD\n..\n", "SD\n...\n", "S\n.\nD\n"] {
            let document = parse(&format!("{size} 3\n{rows}0 0 0\n"));
            let fixes = findings(&document).into_iter().flat_map(|finding| finding.fixes(&document));
            let bytes: usize = fixes.flat_map(|fix| fix.edits).map(|edit| edit.text.len()).sum();
            assert!(bytes < 2_000, "{bytes} bytes for {size} and {rows:?}");
        }
    }
}

#[test]
fn the_line_being_typed_is_not_called_blank() {
    for typed in ["2 2 ", "2 2 3\n", "2 2 3\nS.\n"] {
        let rules: Vec<Rule> = findings(&parse(&format!("{typed}\n{YES}0 0 0\n"))).iter().map(Finding::rule).collect();
        assert!(matches!(rules[..], [Rule::MissingNumber | Rule::MissingRows]), "{rules:?} for {typed:?}");
    }
    assert_eq!(marked(Rule::BlankLine, &format!("{YES}\n2 2 3\n\n0 0 0\n")), ["\n"]);
}

#[test]
fn commas_in_a_header_are_one_warning_with_a_fix() {
    let text = "2,2, 1\nSD\n..\n0,0,0\n";
    assert_eq!(findings(&parse(text)).len(), 1);
    assert_eq!(fixed(Rule::HeaderSpacing, text), [format!("{YES}0 0 0\n")]);
}

#[test]
fn text_with_nuls_is_warned_of_and_only_utf16_is_fixed() {
    let utf16: String = format!("{YES}0 0 0\n").chars().flat_map(|c| [c, '\0']).collect();
    assert_eq!(findings(&parse(&utf16)).len(), 1);
    assert_eq!(fixed(Rule::Utf16, &utf16), [format!("{YES}0 0 0\n")]);
    let binary = format!("PK\0\0\n{YES}");
    assert_eq!(marked(Rule::Utf16, &binary).len(), 1);
    assert_eq!(formatted(&parse(&binary)), None);
}

#[test]
fn with_one_case_a_file_has_no_terminator_and_no_second_case() {
    let rules = |text: &str| check(&parse(text), &one_case()).iter().map(Finding::rule).collect::<Vec<_>>();
    assert_eq!(rules(YES), []);
    assert_eq!(rules(&format!("{YES}{NO}0 0 0\n")), [Rule::ExtraCase, Rule::ExtraTerminator]);

    for text in [YES, "2 2 1 sd .. 0 0 0", "// 2 2 1\r\n// SD\r\n// ..\r\n// 0 0 0\r\n"] {
        assert_eq!(into_formatted(parse(text), &one_case()).unwrap().document.text, YES);
        assert_eq!(without_notes(parse(text), &one_case()).unwrap().document.text, YES);
    }

    let maze = [Maze::sketch("SD/..", 1)];
    assert_eq!(apply("", &write::add_cases(&parse(""), &one_case(), &maze).unwrap()), YES);
    assert_eq!(write::add_cases(&parse(NO), &one_case(), &maze), None);
}
