//! `stress` fails no right solution, passes no wrong one, and names no false cause.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use crate::harness::SOLUTIONS;
use crate::workbench::{Json, Workbench};

const THREE_CASES: &str = "2 2 1\nSD\n..\n2 2 2\nSD\n..\n2 2 3\nSD\n..\n0 0 0\n";
/// Few cases fit, so a pass takes little time.
const NARROW: &str = "[limits]\nrows = [2, 2]\ncolumns = [2, 3]\n";

fn stress(files: &[(&str, &str)], options: &[&str], name: &str) -> Json {
    Workbench::with(files).json("stress", &[options, &[&SOLUTIONS, name]].concat())
}

fn case_count(json: &Json) -> usize {
    json.value["input"].as_str().unwrap().matches('S').count()
}

#[test]
fn right_answers_with_a_bad_exit_status_are_not_sent_to_a_debugger() {
    let json = stress(&[], &[], "exits-with-ten");
    json.assert("crash", &[], &[], &["exit status 10", "return 0"]);
    assert!(!json.value.to_string().contains("debugger"));
}

#[test]
fn a_program_that_varies_is_unstable_and_gets_a_small_input() {
    for (name, most_cases) in [("tosses-a-coin", 1), ("slips-now-and-then", 1), ("crashes-now-and-then", 100)] {
        let json = stress(&[], &[], name);
        json.assert("unstable", &[], &[], &["passed this input in one run"]);
        assert!(case_count(&json) <= most_cases && !json.value.to_string().contains("state"), "{name}: {json:?}");
    }
}

#[test]
fn a_program_that_stops_after_one_case_is_named() {
    stress(&[], &[], "first-case-only").assert("wrong-format", &["one-case-only"], &[], &["tests.one-case"]);
    stress(&[], &[], "silent").assert("wrong-format", &[], &[], &["printed no line"]);
}

#[test]
fn a_mistake_that_is_not_known_gets_no_name() {
    for (name, words) in [
        ("jumps", ""),
        ("five-rows", "only when N is 6 or more"),
        ("skips-last-column", "only paths that use the last column"),
        ("m-for-n", "more rows than columns"),
        ("one-late", "right for T + 1"),
        ("off-the-top", "at the edge"),
        ("stale-walls", "depends on the cases before it"),
    ] {
        stress(&[], &[], name).assert("wrong-answer", &[], &[], &[words]);
    }
}

#[test]
#[cfg(unix)] // Its many runs take minutes under Wine.
fn a_missing_direction_and_a_search_that_gives_up_are_named() {
    stress(&[], &[], "never-up").assert("wrong-answer", &["missing-direction"], &[], &["never moves up."]);
    stress(&[], &[], "tires-late-into-yes").assert("wrong-answer", &["gives-up-says-yes"], &[], &[]);
}

#[test]
fn a_long_file_is_not_judged_on_time_as_a_whole() {
    let long = "2 2 1\nSD\n..\n".repeat(1_500) + "0 0 0\n";
    let files = [("maze.toml", NARROW), ("long.maze", &long)];
    let json = stress(&files, &["--time-limit-ms", "250", "--cases", "long.maze"], "takes-a-millisecond");
    json.assert("passed", &[], &[], &["long.maze's 1500 cases"]);
    let options = ["--time-limit-ms", "250", "--cases", "long.maze", "--whole-files"];
    stress(&files, &options, "takes-a-millisecond").assert("time-out", &[], &[], &["1500 cases", "answers were right"]);
}

#[test]
fn time_is_cpu_time() {
    let limit = ["--time-limit-ms", "100"];
    stress(&[("maze.toml", NARROW)], &limit, "naps").assert("passed", &[], &[], &[]);
    stress(&[], &limit, "spins").assert("time-out", &[], &[], &["100 ms of CPU time"]);
    stress(&[("maze.toml", "[limits]\ntime-ms = 120")], &[], "spins").assert("time-out", &[], &[], &["120 ms"]);
}

#[test]
fn memory_over_the_limit_is_a_caution_unless_the_user_set_it() {
    let settings = format!("{NARROW}memory-mib = 32");
    stress(&[("maze.toml", &settings)], &[], "takes-64-mib").assert("crash", &["memory"], &[], &["allows 32"]);
    let json = stress(&[("maze.toml", NARROW)], &[], "takes-64-mib");
    json.assert("passed", &[], &["memory"], &["HDU allows 32"]);
    assert!(json.value["memory_kib"].as_u64().unwrap() > 64 << 10);
    // Our own supervisor takes more than this, and must not be counted.
    let settings = format!("{NARROW}memory-mib = 4");
    stress(&[("maze.toml", &settings)], &[], "right").assert("passed", &[], &[], &[]);
}

#[test]
fn the_given_cases_are_counted_truly() {
    let files = [("a.maze", THREE_CASES)];
    let cases = ["--cases", "a.maze"];
    stress(&files, &cases, "silent").assert("wrong-format", &[], &[], &["fails 3 of 3 cases"]);
    stress(&files, &cases, "shortest-only").assert("wrong-answer", &["shortest-only"], &[], &["fails 1 of 3 cases"]);
    stress(&files, &cases, "aborts").assert("crash", &[], &[], &["2 cases could not be judged"]);
}

#[test]
fn cases_come_from_several_paths_and_a_change_of_form_is_reported() {
    let loose = THREE_CASES.replace('\n', " \r\n");
    let files = [("maze.toml", NARROW), ("data/1.in", THREE_CASES), ("data/2.in", &loose), ("b.maze", THREE_CASES)];
    let json = stress(&files, &["--cases", "data", "--cases", "b.maze"], "right");
    json.assert("passed", &[], &[], &["9 given", "2.in in the judge's exact form"]);
    assert_eq!(json.value.to_string().matches("exact form").count(), 1);
}

#[test]
fn a_message_that_is_not_utf8_is_still_quoted() {
    stress(&[], &[], "complains-in-gbk").assert("crash", &[], &[], &[": no room"]);
}

#[test]
fn paths_may_hold_spaces_and_chinese_characters() {
    let workbench = Workbench::with(&[("我的 测试/第 1 组.in", THREE_CASES)]);
    let program = Path::new(".").join("我的 测试").join(format!("解 答{EXE_SUFFIX}"));
    let program = program.to_str().unwrap();
    std::fs::copy(&*SOLUTIONS, workbench.path(program)).unwrap();
    let json = workbench.json("stress", &["--cases", "我的 测试", program, "shortest-only"]);
    json.assert("wrong-answer", &["shortest-only"], &[], &["第 1 组.in it fails 1 of 3"]);
}

#[test]
fn a_wrong_yes_is_shown_with_the_picture_of_the_no() {
    stress(&[], &[], "start-unmarked").assert("wrong-answer", &["start-unmarked"], &[], &["is NO: ", "not an escape"]);
}

#[test]
fn an_answer_to_the_last_line_is_explained() {
    stress(&[], &[], "answers-the-terminator").assert("wrong-format", &["no-terminator-test"], &[], &["`0 0 0`"]);
}

#[test]
fn an_empty_file_of_cases_is_told_of() {
    let json = stress(&[("maze.toml", NARROW), ("a.maze", "")], &["--cases", "a.maze"], "right");
    json.assert("passed", &[], &[], &["a.maze has no case"]);
}

#[test]
fn the_stored_hard_cases_reject_every_common_wrong_solution() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/judge/hard_cases");
    let audit = crate::workbench::Workbench::with(&[]).json("audit", &[folder]);
    let report = audit.value.to_string();
    assert!(audit.code == 0 && report.contains("gives-up-says-no") && !report.contains("\"missed\":[\""), "{report}");
}
