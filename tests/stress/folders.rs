//! `stress FOLDER`, and the limits that a result names. Each language's recipe starts one of the compiled solutions.

use serde_json::{Value, json};

use crate::harness::SOLUTIONS;
use crate::workbench::Workbench;

const NARROW: &str = "[limits]\nrows = [2, 2]\ncolumns = [2, 3]\n";

fn homework() -> Workbench {
    let recipe = |language: &str, name: &str| {
        format!("[languages.{language}]\nbuild = []\nrun = [{:?}, {name:?}]\n", *SOLUTIONS)
    };
    let settings = [NARROW, &recipe("c", "right"), &recipe("cpp", "title-case")].concat();
    Workbench::with(&[
        ("class/maze.toml", &settings),
        ("class/=1+1.cpp", ""),
        ("class/二班/张三.c", ""),
        ("class/notes.txt", ""),
    ])
}

#[test]
fn a_folder_gets_one_row_for_each_source() {
    let workbench = homework();
    let run = |format: &str| {
        let printed = workbench.run(&["stress", "class", "--format", format], &[]);
        assert_eq!(printed.code, 1, "{printed:?}");
        printed.output.replace("\\\\", "/").replace('\\', "/")
    };
    let table = "solution     result        why\n\
        =1+1.cpp     wrong format  It does not print its answers as the judge expects. [answer-spelling]\n\
        二班/张三.c  passed\n";
    assert_eq!(run("text"), table);

    let csv = run("csv");
    let [heading, formula, chinese] = csv.lines().collect::<Vec<&str>>()[..] else { panic!("{csv}") };
    assert_eq!(heading, "\u{FEFF}solution,outcome,causes,cautions,cpu_ms,memory_kib,summary");
    assert!(
        formula.starts_with("'=1+1.cpp,wrong-format,answer-spelling,,") && formula.contains(",\"'=1+1.cpp: "),
        "{csv}"
    );
    assert!(chinese.starts_with("二班/张三.c,passed,,,"), "{csv}");
}

#[test]
fn a_cause_without_a_name_is_in_the_row_too() {
    let settings = format!("[languages.c]\nbuild = []\nrun = [{:?}, 'even-t-only']\n", *SOLUTIONS);
    let workbench = Workbench::with(&[("maze.toml", &settings), ("a.c", "")]);
    for format in ["text", "csv"] {
        let printed = workbench.run(&["stress", ".", "--format", format], &[]);
        assert!(printed.output.contains("It gave a wrong NO exactly when T is odd"), "{printed:?}");
    }
}

#[test]
fn a_folder_without_sources_is_an_error() {
    let printed = Workbench::with(&[("class/notes.txt", "")]).run(&["stress", "class"], &[]);
    assert!(printed.code == 2 && printed.errors.contains("no .c, .cpp"), "{printed:?}");
}

#[test]
fn the_problems_solution_keeps_the_problems_limits_in_a_subtask() {
    let problem = format!("[solution]\ncommand = ['{}', 'small-array']", *SOLUTIONS);
    let files =
        [("hdu/maze.toml", &*problem), ("hdu/easy/maze.toml", NARROW), ("hdu/easy/1.in", "2 2 1\nSD\n..\n0 0 0\n")];
    let json = Workbench::with(&files).json("stress", &["--cases", "hdu/easy/1.in"]);
    json.assert("crash", &[], &[], &["N 2 to 6"]);
}

#[test]
fn the_cases_of_a_subtask_do_not_narrow_the_limits() {
    let files = [
        ("maze.toml", "[limits]\ntime-ms = 9000"),
        ("easy/maze.toml", NARROW),
        ("easy/1.in", "2 2 1\nSD\n..\n0 0 0\n"),
    ];
    let workbench = Workbench::with(&files);
    let limits_of = |options: &[&str], outcome: &str, words: &str| -> Value {
        let json = workbench.json("stress", &[options, &["--cases", "easy/1.in", &SOLUTIONS, "small-array"]].concat());
        json.assert(outcome, &[], &[], &[words]);
        json.value["limits"].clone()
    };
    let mut limits = limits_of(&[], "crash", "Limits of maze.toml: N 2 to 6");
    assert!(limits["settings"].take().as_str().unwrap().ends_with("maze.toml"));
    let expected = json!({"rows": [2, 6], "columns": [2, 6], "steps": [1, 49], "time_ms": 9000, "memory_mib": 32, "settings": null});
    assert_eq!(limits, expected);
    assert_eq!(limits_of(&["--whole-files"], "passed", "N 2 to 2")["rows"], json!([2, 2]));
}
