//! `verify`. Each language's recipe starts one of the compiled solutions, so a file's extension says what it does.

use serde_json::{Value, json};

use crate::harness::SOLUTIONS;
use crate::workbench::Workbench;

const RIGHT: &str = "a.c";
const SHORTEST_ONLY: &str = "a.cpp";
const SPINS: &str = "a.py";
const ABORTS: &str = "a.java";
/// Wine reports the supervisor's CPU time as the program's, and that can pass 100 ms.
const LIMIT_MS: u64 = if cfg!(windows) { 400 } else { 100 };
/// Only the second needs more than a shortest path.
const EASY: &str = "2 2 1\nSD\n..\n0 0 0\n";
const DETOUR: &str = "2 2 3\nSD\n..\n0 0 0\n";

fn problem(submissions: &[(&str, &str)]) -> Workbench {
    let mut settings = format!("[limits]\ntime-ms = {LIMIT_MS}\n");
    for (language, name) in [("c", "right"), ("cpp", "shortest-only"), ("python", "spins"), ("java", "aborts")] {
        settings += &format!("[languages.{language}]\nbuild = []\nrun = [{:?}, {name:?}]\n", *SOLUTIONS);
    }
    let workbench = Workbench::with(&[("maze.toml", &settings), ("data/1.in", EASY), ("data/2.in", DETOUR)]);
    for (folder, name) in submissions {
        workbench.write(&format!("submissions/{folder}/{name}"), "");
    }
    workbench
}

fn verdicts(solution: &Value) -> Vec<&str> {
    solution["results"].as_array().unwrap().iter().map(|result| result["verdict"].as_str().unwrap()).collect()
}

#[test]
fn each_solution_gets_the_verdict_of_its_folder() {
    let workbench = problem(&[
        ("accepted", RIGHT),
        ("wrong_answer", SHORTEST_ONLY),
        ("time_limit_exceeded", SPINS),
        ("run_time_error", ABORTS),
    ]);
    let json = workbench.json("verify", &[]);
    assert!(json.code == 0 && json.value["ok"] == true, "{json:?}");
    let solutions = json.value["solutions"].as_array().unwrap();
    let expected = [["accepted"; 2], ["accepted", "wrong_answer"], ["time_limit_exceeded"; 2], ["run_time_error"; 2]];
    assert_eq!(solutions.iter().map(verdicts).collect::<Vec<_>>(), expected);
    assert_eq!(json.value["slowest_accepted"]["solution"], "accepted/a.c");

    let text = workbench.run(&["verify", "data/2.in"], &[]).output;
    let row = text.lines().find(|line| line.contains("2.in  ")).unwrap().split_whitespace();
    let codes: Vec<&str> = row.filter(|word| word.starts_with(char::is_uppercase)).collect();
    assert_eq!(codes, ["AC", "WA", "TLE", "RTE"], "{text}");
    assert!(!text.contains("1.in"), "{text}");
    assert!(
        codes.iter().all(|code| text.contains(&format!(
            "{code} = \
        "
        ))),
        "a code is not explained in {text}"
    );
}

#[test]
fn the_time_limit_is_compared_with_the_fastest_too_slow_solution() {
    let workbench = problem(&[("time_limit_exceeded", SPINS)]);
    let json = workbench.json("verify", &["data/1.in"]);
    assert!(json.value["fastest_too_slow"]["cpu_ms"].as_u64().unwrap() > LIMIT_MS, "{json:?}");
    let text = workbench.run(&["verify", "data/1.in"], &[]).output;
    assert!(text.contains(&format!("times the time limit of {LIMIT_MS} ms")), "{text}");
}

#[test]
fn a_wrong_solution_that_survives_is_offered_a_case_that_rejects_it() {
    let workbench = problem(&[("wrong_answer", SHORTEST_ONLY)]);
    let json = workbench.json("verify", &["data/1.in"]);
    let solution = &json.value["solutions"][0];
    assert!(json.code == 1 && solution["ok"] == false, "{json:?}");
    workbench.write("offered.in", solution["input"].as_str().unwrap());
    assert_eq!(workbench.json("verify", &["offered.in"]).code, 0);
}

#[test]
fn a_solution_in_the_wrong_folder_is_explained() {
    let workbench = problem(&[("accepted", SHORTEST_ONLY), ("wrong_answer", ABORTS)]);
    workbench.write("submissions/accepted/broken.rs", "fn main() { absent() }");
    workbench.write("submissions/accepted/notes.txt", "");
    let printed = workbench.run(&["verify"], &[]);
    for words in ["accepted/a.cpp gets WA on", "Case 1: wrong answer", "belong in run_time_error", "broken.rs:1"] {
        assert!(printed.code == 1 && printed.output.contains(words), "no {words:?} in {printed:?}");
    }
    assert!(printed.errors.contains("notes.txt is not run"), "{printed:?}");
}

#[cfg(unix)]
#[test]
fn a_wrong_solution_that_also_crashes_is_told_both() {
    let workbench = problem(&[("wrong_answer", SHORTEST_ONLY)]);
    let run = r#"["sh", "-c", "read n m t; [ $t = 1 ] && echo NO"]"#;
    workbench.write("maze.toml", &format!("[languages.cpp]\nbuild = []\nrun = {run}\n"));
    let printed = workbench.run(&["verify"], &[]);
    assert!(printed.code == 1 && printed.output.contains("It gets WA too"), "{printed:?}");
}

#[test]
fn a_subtask_has_its_own_time_limit() {
    let workbench = problem(&[("time_limit_exceeded", SPINS)]);
    workbench.write("data/maze.toml", "[limits]\ntime-ms = 50");
    let json = workbench.json("verify", &["data"]);
    assert_eq!((json.code, &json.value["fastest_too_slow"]["limit_ms"]), (0, &json!(50)), "{json:?}");
}

#[test]
fn a_set_that_a_judge_could_not_use_is_not_verified() {
    let workbench = problem(&[("accepted", RIGHT)]);
    workbench.write("data/1.out", "NO\n");
    let printed = workbench.run(&["verify"], &[]);
    assert!(printed.code == 1 && printed.errors.contains("1.out is out of date"), "{printed:?}");
    let printed = problem(&[]).run(&["verify"], &[]);
    assert!(printed.code == 2 && printed.errors.contains("submissions/accepted"), "{printed:?}");
}

/// The words of the command that a message tells the user to run.
fn command_in(message: &Value) -> Vec<String> {
    let command = message.as_str().unwrap().split("`maze-lsp ").nth(1).unwrap().split('`').next().unwrap();
    command.split(' ').map(String::from).collect()
}

#[test]
fn the_command_that_is_printed_shows_the_failure() {
    let workbench = problem(&[("accepted", SHORTEST_ONLY), ("accepted", SPINS), ("accepted/parts", SHORTEST_ONLY)]);
    let json = workbench.json("verify", &["data/2.in"]);
    let solutions = json.value["solutions"].as_array().unwrap();
    let commands: Vec<Vec<String>> = solutions.iter().map(|solution| command_in(&solution["message"])).collect();
    assert_eq!(commands.iter().map(|words| &words[0]).collect::<Vec<_>>(), ["stress", "stress", "verify"]);
    for words in &commands[..2] {
        let printed = workbench.run(&words.iter().map(String::as_str).collect::<Vec<_>>(), &[]);
        assert_eq!(printed.code, 1, "{words:?}: {printed:?}");
    }
}

#[test]
fn a_solution_must_earn_its_score() {
    let workbench = problem(&[("accepted", RIGHT), ("wrong_answer", SHORTEST_ONLY)]);
    assert_eq!(workbench.json("verify", &[]).value["solutions"][0]["score"], Value::Null);
    for (folder, text, score) in [("sample", EASY, None), ("easy", EASY, Some(40)), ("hard", DETOUR, Some(60))] {
        workbench.write(&format!("{folder}/1.in"), text);
        let settings = score.map(|score| format!("subtask.score = {score}"));
        workbench.write(&format!("{folder}/maze.toml"), &settings.unwrap_or_default());
    }
    std::fs::remove_dir_all(workbench.path("data")).unwrap();
    let settings = std::fs::read_to_string(workbench.path("maze.toml")).unwrap();
    for (scores, code) in [("", 1), ("'wrong_answer/a.cpp' = 60", 1), ("'wrong_answer/a.cpp' = 40", 0)] {
        workbench.write("maze.toml", &format!("{settings}[scores]\n{scores}"));
        let json = workbench.json("verify", &[]);
        let solutions = &json.value["solutions"];
        assert_eq!((json.code, &solutions[0]["score"], &solutions[1]["score"]), (code, &json!(100), &json!(40)));
    }
    let printed = workbench.run(&["verify", "hard"], &[]);
    assert!(printed.code == 0 && printed.errors.contains("[scores] is not checked"), "{printed:?}");
    workbench.write("maze.toml", &format!("{settings}[scores]\n'wrong_answer/b.cpp' = 40"));
    let printed = workbench.run(&["verify"], &[]);
    assert!(printed.code == 2 && printed.errors.contains("no such solution"), "{printed:?}");
}

#[test]
fn the_solutions_of_a_subtask_run_on_its_files_alone() {
    let workbench = problem(&[("partially_accepted", SHORTEST_ONLY)]);
    workbench.write("easy/1.in", EASY);
    workbench.write("easy/submissions/accepted/a.cpp", "");
    let json = workbench.json("verify", &[]);
    let own = &json.value["solutions"][1];
    assert!(json.code == 0 && own["name"] == "easy/submissions/accepted/a.cpp", "{json:?}");
    assert_eq!(verdicts(own), ["accepted"]);
    assert!(workbench.run(&["verify"], &[]).errors.contains("no solution is accepted"));
}

#[test]
fn a_solution_gets_the_bytes_of_the_file() {
    let workbench = problem(&[("accepted", RIGHT)]);
    workbench.write("notes.maze", &format!("// a note\n{EASY}"));
    assert_eq!(workbench.json("verify", &[]).code, 0);
    workbench.write("data/1.in", &format!("// a note\n{EASY}"));
    let json = workbench.json("verify", &[]);
    assert_eq!(json.code, 1);
    let words = command_in(&json.value["solutions"][0]["message"]);
    assert_eq!(workbench.run(&words.iter().map(String::as_str).collect::<Vec<_>>(), &[]).code, 0);
    assert_eq!(workbench.json("verify", &[]).code, 0);
}

#[test]
fn a_wrong_answer_must_be_one_on_an_icpc_judge() {
    for (program, words) in [("one-line", "only its spaces"), ("exits-with-ten", "belong in run_time_error")] {
        let workbench = problem(&[("wrong_answer", RIGHT)]);
        workbench.write("maze.toml", &format!("[languages.c]\nbuild = []\nrun = [{:?}, {program:?}]", *SOLUTIONS));
        workbench.write("data/1.in", &format!("2 2 2\nSD\n..\n{EASY}"));
        let printed = workbench.run(&["verify"], &[]);
        assert!(printed.code == 1 && printed.output.contains(words), "{printed:?}");
    }
}

#[test]
fn sleep_is_not_charged_as_cpu_time() {
    let workbench = problem(&[("accepted", RIGHT)]);
    let recipe = format!("[languages.c]\nbuild = []\nrun = [{:?}, \"dozes\"]", *SOLUTIONS);
    workbench.write("maze.toml", &format!("[limits]\ntime-ms = {LIMIT_MS}\n{recipe}"));
    let json = workbench.json("verify", &["data/1.in"]);
    assert_eq!(verdicts(&json.value["solutions"][0]), ["accepted"], "{json:?}");
}
