//! Each program in `students` is a right one with one mistake of a kind found in public solutions.

use std::path::Path;

use serde_json::Value;

use crate::workbench::Workbench;

/// The file, its outcome, its causes, its cautions, and words of its message.
type Report = (&'static str, &'static str, &'static str, &'static str, &'static str);

#[rustfmt::skip]
const REPORTS: &[Report] = &[
    ("01-accepted-no-count.cpp", "passed", "", "no-count-prune", ""),
    ("02-count-after-search.cpp", "passed", "", "no-count-prune", ""),
    ("03-oob-blamed-for-swap.cpp", "wrong-answer", "header-order", "", ""),
    ("04-oob-blamed-for-recursion.cpp", "crash", "endless-recursion", "", ""),
    ("05-oob-blamed-for-timeout.cpp", "passed", "", "no-count-prune out-of-bounds", ""),
    ("06-timeout-no-cause.cpp", "passed", "", "no-count-prune", ""),
    ("07-too-few-rows.cpp", "wrong-format", "misreads-grid", "", "one row too few"),
    ("08-prints-in-search.cpp", "wrong-format", "", "", "not inside the search"),
    ("09-one-case-two-lines.cpp", "wrong-answer", "one-case-only", "", "2 answers for one case"),
    ("10-TokenPerCell.java", "crash", "misreads-grid", "", "a whole word for each cell"),
    ("11-HeaderSwapped.java", "crash", "header-order", "", ""),
    ("12-freopen-both.cpp", "wrong-format", "reads-a-file", "", "freopen(\"a.in\""),
    ("13-no-newline-on-one-path.cpp", "wrong-format", "answer-spelling", "", "a newline after"),
    ("14-TwoMistakes.java", "wrong-answer", "start-unmarked stale-flag", "", ""),
    ("15-prune-reversed.cpp", "wrong-answer", "", "", "exactly when T is more than the distance"),
    ("16-MarkBeforePrune.java", "wrong-answer", "", "", "removes its visited mark"),
    ("17-ResultDropped.java", "wrong-answer", "never-yes", "", ""),
    ("18-StepsAddUp.java", "wrong-answer", "missing-direction", "", "up or left"),
    ("19-flood-skips-door.cpp", "wrong-answer", "shortest-only", "", "breadth-first"),
    ("20-global-end.cpp", "passed", "", "dialect", "Rename your `end`"),
    ("21-global-time.cpp", "passed", "", "dialect", "Rename your `time`"),
    ("22-no-cstring.cpp", "passed", "", "dialect", "#include <string.h>"),
    ("23-scanf_s.cpp", "passed", "", "dialect", "Replace `scanf_s`"),
    ("24-iostream-h.cpp", "passed", "", "dialect", "Replace <iostream.h>"),
    ("25-line-numbers.cpp", "build-failed", "damaged-paste", "", "line numbers"),
    ("26-gets.cpp", "passed", "", "dialect stray-space", "Replace `gets`"),
    ("27-int64.cpp", "passed", "", "dialect", "long long"),
    ("28-nbsp.cpp", "build-failed", "damaged-paste", "", "non-breaking"),
    ("29-html-entities.cpp", "build-failed", "damaged-paste", "", "HTML entities"),
    ("30-gbk-comment.py", "passed", "", "", "Save it as UTF-8"),
    ("31-python2.py", "build-failed", "", "", "Python 2"),
    ("32-big-local-array.cpp", "passed", "", "", ""),
    ("34-void-main.cpp", "passed", "", "dialect", "int main"),
    ("35-row-overflow.cpp", "passed", "", "out-of-bounds", "cin >> raw[r]"),
    ("Ok.java", "passed", "", "", ""),
    ("ok.c", "passed", "", "", ""),
    ("ok.cpp", "passed", "", "", ""),
    ("ok.py", "passed", "", "", ""),
];

fn names(list: &Value) -> String {
    list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect::<Vec<&str>>().join(" ")
}

#[test]
fn each_program_gets_a_true_report() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/students");
    let printed = Workbench::with(&[]).run(&["stress", "--format", "json", folder.to_str().unwrap()], &[]);
    let reports: Vec<Value> = printed.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(printed.code == 1 && reports.len() == REPORTS.len(), "{printed:?}");
    let is_true = |&(report, &(file, outcome, causes, cautions, words)): &(&Value, &Report)| {
        let message = report["message"].as_str().unwrap();
        // Whether an interpreter is over HDU's time depends on the machine.
        let given_cautions = names(&report["cautions"]);
        let has_cautions = given_cautions == cautions || (file.ends_with(".py") && given_cautions == "time");
        let has_names =
            report["solution"] == file && report["outcome"] == outcome && names(&report["causes"]) == causes;
        has_names && has_cautions && message.contains(words) && !message.contains("It goes wrong at")
    };
    let untrue: Vec<(&Value, &Report)> = reports.iter().zip(REPORTS).filter(|pair| !is_true(pair)).collect();
    assert!(untrue.is_empty(), "{untrue:#?}");
}
