//! `solve` and `show`.

use std::io::{BufRead, BufReader};

use expect_test::expect;
use serde_json::json;

use crate::project::{Project, as_typed, source};

#[test]
fn every_file_as_typed_gives_its_answers() {
    for (name, bytes) in as_typed("") {
        let run = Project::new().pipe("solve", bytes);
        assert_eq!(run.stdout.as_bytes(), source(&format!("tests/data/as-typed/{name}.ans")), "{name}");
        let broken = usize::from(name.starts_with("broken-"));
        assert_eq!((run.code as usize, run.stderr.lines().count()), (broken, broken), "{name}: {}", run.stderr);
    }
}

#[test]
fn the_judge_corpus_is_answered_in_order() {
    let run = Project::new().pipe("solve -", source("tests/data/corpus/judge.maze"));
    assert!(run.code == 0 && run.stdout.as_bytes() == source("tests/data/corpus/judge.ans"));
}

#[test]
fn json_has_the_reason_or_the_path() {
    let text =
        "Title\n2 2 3\nSD\n..\n2 2 2 SD ..\n2 2 2 SX XD\n2 3 1 S.. ..D\n2 2 5 SD ..\n3 4 5 SD.. .XX. ....\n2 2\n";
    let run = Project::new().pipe("solve --format json", text);
    expect![[r#"
        {"case":1,"line":2,"verdict":"YES","parity_ok":true,"path":[[0,0],[1,0],[1,1],[0,1]]}
        {"case":2,"line":5,"verdict":"NO","parity_ok":false,"reason":"parity"}
        {"case":3,"line":6,"verdict":"NO","parity_ok":true,"reason":"unreachable"}
        {"case":4,"line":7,"verdict":"NO","parity_ok":true,"reason":"too-short"}
        {"case":5,"line":8,"verdict":"NO","parity_ok":true,"reason":"too-long"}
        {"case":6,"line":9,"verdict":"NO","parity_ok":true,"reason":"no-path"}
        {"case":7,"line":10,"verdict":"INVALID","parity_ok":null}
        <stdin>:10:1: error[missing-number]: case 7: Expected 3 numbers, `N M T`, found 2. Add T, the second at which the door opens.
    "#]].assert_eq(&(run.stdout + &run.stderr));
    assert_eq!(run.code, 1);
}

#[test]
fn lengths_are_those_of_the_corpus() {
    let run = Project::new().pipe("solve --format json --lengths", source("tests/data/corpus/lengths.maze"));
    let expected = String::from_utf8(source("tests/data/corpus/lengths.txt")).unwrap();
    assert_eq!(run.json().len(), expected.lines().count());
    for (record, line) in run.json().iter().zip(expected.lines()) {
        let lengths: Vec<u32> = line.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        assert_eq!((&record["lengths"], &record["lengths_complete"]), (&json!(lengths), &json!(true)), "{record}");
    }
}

#[test]
fn a_spent_budget_gives_unknown_and_never_a_wrong_verdict() {
    let run = Project::new().pipe("solve --budget-ms 0", source("tests/data/corpus/large.maze"));
    let expected = String::from_utf8(source("tests/data/corpus/large.ans")).unwrap();
    assert!(run.stdout.lines().zip(expected.lines()).all(|(found, right)| found == right || found == "UNKNOWN"));
    assert!(run.code == 1 && run.stdout.contains("UNKNOWN") && run.stderr.contains("--budget-ms"));
}

#[test]
fn an_empty_file_has_no_answers() {
    let run = Project::new().run("solve");
    assert_eq!((run.code, run.stdout + &run.stderr), (0, String::new()));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let project = Project::new().with("a.maze", "2 2 1\nSD\n..\n".repeat(50_000));
    for args in ["solve --format json a.maze", "show a.maze", "check a.maze"] {
        let mut child = project.command(args).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && !stderr.contains("pipe"), "{args}: {stderr}");
    }
}

#[test]
fn show_explains_one_case() {
    let project = Project::new().with("a.maze", source("examples/sample.maze"));
    expect![[r#"
        Case 2: YES
          The dog can reach the door in exactly 5 steps.
            S─┐ X ·
            · │ X ·
            · └───D
          Moves: →1 ↓2 →2.
          Parity passes: T (5) and the distance without walls (5) are both odd.
          Shortest path: 5 steps. T values that give YES: 5, 7.
          Visits to cells in a depth-first search (a prune skips moves that cannot work):
            no prunes                     8
            parity only                   8
            distance only                 7
            free cells only               8
            all three                     7
    "#]]
    .assert_eq(&project.run("show --case 2 a.maze").stdout);
    let run = project.run("show --case 3 a.maze");
    assert_eq!((run.code, run.stderr.as_str()), (2, "error: there is no case 3: a.maze has 2 cases\n"));
}

#[test]
fn the_tour_shows_each_kind_of_verdict_and_the_examples_are_clean() {
    let project = Project::new().with("tour.maze", source("examples/tour.maze"));
    let project = project.with("a.maze", source("examples/sample.maze")).with("a.ans", source("examples/sample.ans"));
    assert_eq!(project.run("check --strict").code, 0);
    let shown = project.run("show tour.maze").stdout;
    let summaries: Vec<_> = shown.split("\n\n").map(|card| card.lines().nth(1).unwrap().trim()).collect();
    expect![[r#"
        The dog can reach the door in exactly 29 steps.
        T has the wrong parity: every path from S to D takes an even number of steps.
        The dog can reach the door in exactly 6 steps.
        Walls block every path from S to D.
        T is too short: the shortest path takes 6 steps.
        T is too long: 8 steps need 9 cells, but paths from S to D can use only 7.
        T is too long: on a chessboard, 8 steps need 5 cells of the same colour as S, but paths can use only 4.
        T is too long: the longest path takes 4 steps.
        T falls in a gap: there are paths of 1 and of 9 steps, and none between.
    "#]]
    .assert_eq(&(summaries.join("\n") + "\n"));
}
