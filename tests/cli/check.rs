//! `check`, with its answer files and settings.

use expect_test::expect;

use crate::project::{CLEAN, Project, SHORT_ROW, as_typed, source};

const JSON: &str = "check --format json";

#[test]
fn each_broken_file_has_exactly_one_error() {
    let mut lines: Vec<String> = Vec::new();
    for (name, bytes) in as_typed("broken-") {
        let run = Project::new().pipe("check --format concise -", bytes);
        assert_eq!((run.code, run.stdout.lines().count()), (1, 1), "{name}");
        lines.push(run.stdout.replace("<stdin>", &name["broken-".len()..]));
    }
    lines.sort();
    expect![[r#"
        extra-row:5:1: error[wrong-size]: The header says 2 rows of 3 cells, but the grid has 3 rows of 3 cells. Correct the header or the grid.
        header-without-t:5:1: error[missing-number]: Expected 3 numbers, `N M T`, found 2. Add T, the second at which the door opens.
        long-row:7:1: error[row-width]: Expected 3 cells in this row, found 4. Remove 1 cell.
        missing-row:5:1: error[missing-rows]: Add 1 more row of 3 cells: N is 3, and the grid has 2 rows.
        negative-t:5:5: error[bad-number]: Expected a number for T, the second at which the door opens, found `-3`. Write it without a minus sign.
        no-start:5:1: error[missing-start]: This grid has no start. Put an `S` where the dog begins.
        overflowing-header:5:1: error[bad-number]: Expected a number for N, the number of rows, found `999999999999999999999999999999`. Write a number up to 2147483647, the largest that an `int` can store.
        short-row:7:1: error[row-width]: Expected 3 cells in this row, found 2. Add 1 cell.
        swapped-header:5:1: error[swapped-size]: The header says 3 rows of 2 cells, but the grid has 2 rows of 3 cells. Swap N and M: rows come first.
        two-doors:7:2: error[extra-door]: Expected one `D`, found 2. Keep only one.
        unknown-cell:7:2: error[unknown-cell]: Expected `S`, `D`, `X` or `.`, found `#`. Did you mean a wall, `X`?
        zero-size-header:5:1: error[zero-size]: Expected at least 1 row and 1 column, found 0 rows of 0 cells. Give the grid's size, or end the input with exactly `0 0 0`.
    "#]].assert_eq(&lines.concat());
}

#[test]
fn each_clear_file_has_only_warnings_and_none_twice() {
    for (name, bytes) in as_typed("clear-") {
        let project = Project::new().with("a.maze", bytes);
        let run = project.run(JSON);
        let mut codes: Vec<_> = run.json().iter().map(|it| it["code"].to_string()).collect();
        codes.sort();
        assert!(!codes.is_empty() && codes.windows(2).all(|pair| pair[0] != pair[1]), "{name}: {codes:?}");
        assert_eq!((run.code, project.run("check --strict").code), (0, 1), "{name}");
    }
}

#[test]
fn the_four_formats() {
    let project = Project::new().with("a,b.maze", SHORT_ROW);
    let print = |format| project.run(&format!("check --format {format}")).stdout;
    expect![[r#"
        error[row-width]: Expected 3 cells in this row, found 2. Add 1 cell.
         --> a,b.maze:3:1
          |
        1 | 2 3 3
          |   - M is 3
        2 | SD.
        3 | X.
          | ^^

        a,b.maze:3:1: error[row-width]: Expected 3 cells in this row, found 2. Add 1 cell.
        {"file":"a,b.maze","line":3,"column":1,"severity":"error","code":"row-width","message":"Expected 3 cells in this row, found 2. Add 1 cell."}
        ::error file=a%2Cb.maze,line=3,col=1,title=row-width::Expected 3 cells in this row, found 2. Add 1 cell.
    "#]].assert_eq(&["full", "concise", "json", "github"].map(print).concat());
}

#[test]
fn columns_count_characters_and_any_line_end_counts() {
    let run = Project::new().pipe("check --format json -", "2 2 1\r\nSD\r/*😀é*/ .#\n0 0 0\n");
    assert_eq!(run.diagnostics().last().unwrap(), "3:9 error unknown-cell");
}

#[test]
fn every_file_can_be_shown_in_full() {
    for (name, bytes) in as_typed("") {
        let run = Project::new().pipe("check -", bytes);
        assert!(run.code < 2 && run.stderr.starts_with("Checked 1 file"), "{name}: {}", run.stderr);
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let project = Project::new().with("a.maze", "\x1b[2J\x07\u{9b}title\n2 2 1\nSD\n.\x1b\n0 0 0\n");
    for args in ["check", "check --format concise", "check --format github", "solve a.maze", "show a.maze"] {
        let run = project.run(args);
        let printed = run.stdout + &run.stderr;
        assert!(run.code == 1 && !printed.contains(|c: char| c.is_control() && c != '\n'), "{args}: {printed:?}");
    }
}

#[test]
fn expected_answers_are_compared() {
    let check = |answers: &str| {
        let project = Project::new().with("a.maze", source("tests/data/as-typed/clean.maze")).with("a.ans", answers);
        let run = project.run(JSON);
        assert_eq!(run.code, i32::from(!run.stdout.is_empty()));
        run.diagnostics().join(", ")
    };
    assert_eq!(check("\u{FEFF}YES\r\nNO \r\n\r\nYES"), "");
    assert_eq!(check("YES\nYES\nYes\n"), "5:1 error wrong-expected-answer, 8:1 error wrong-expected-answer");
    assert_eq!(check("YES\nYES\n"), "5:1 error answer-count");
    assert_eq!(check("YES\nNO\n"), "8:1 error answer-count");
    assert_eq!(check(""), "1:1 error answer-count");
}

#[test]
fn an_answer_that_cannot_be_checked_in_time_is_a_warning() {
    let corpus = |extension| source(&format!("tests/data/corpus/large.{extension}"));
    let project = Project::new().with("a.maze", corpus("maze")).with("a.ans", corpus("ans"));
    let run = project.run("check --format json --budget-ms 0");
    assert!(run.code == 0 && run.stdout.contains("unchecked-answer"));
}

#[test]
fn the_nearest_settings_apply() {
    let long = "2 2 99\nSD\n.. \n0 0 0\n";
    let project = Project::new()
        .with("maze.toml", "[limits]\nsteps = [1, 99]\n[rules]\ntrailing-space = \"error\"\n")
        .with("deep/er/a.maze", long)
        .with("own/maze.toml", "\u{FEFF}[rules]\r\ntrailing-space = \"off\"\r\noutside-limits = \"hint\"\r\n")
        .with("own/a.maze", long);
    let check = |path| {
        let run = project.pipe(&format!("{JSON} --strict {path}"), long);
        (run.code, run.diagnostics().join(", "))
    };
    assert_eq!(check("deep"), (1, "3:3 error trailing-space".into()));
    assert_eq!(check("-"), check("deep"));
    assert_eq!(check("own/../deep/er/a.maze"), check("deep"));
    assert_eq!(check("own"), (0, "1:5 hint outside-limits".into()));
}

#[test]
fn bad_settings_are_reported_once_with_their_line() {
    let project = Project::new().with("maze.toml", "[rules]\n\nrow-width = \"off\"\n");
    let project = project.with("a.maze", CLEAN).with("b.maze", CLEAN);
    for args in ["check", "check maze.toml", "gen", "audit a.maze"] {
        let run = project.run(args);
        assert_eq!((run.code, run.stderr.matches("maze.toml:3:13: ").count()), (2, 1), "{args}: {}", run.stderr);
    }
}

#[test]
fn a_case_without_a_verdict_fails_at_any_severity() {
    let project = Project::new().with("maze.toml", "[rules]\nrow-width = \"hint\"\n").with("a.maze", SHORT_ROW);
    assert_eq!(project.run("check").code, 1);
}

#[test]
fn folders_are_walked_without_what_is_ignored() {
    let names = ["b.maze", "a/c.maze", "build/d.maze", ".hidden/e.maze", "f.txt"];
    let project = names.iter().fold(Project::new(), |project, name| project.with(name, SHORT_ROW));
    let project = project.with(".gitignore", "build/\n");
    #[cfg(unix)]
    for (target, link) in [("..", "a/up"), ("loop.maze", "loop.maze")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    let files = |args| {
        let name = |it: &serde_json::Value| it["file"].as_str().unwrap().replace('\\', "/");
        project.run(args).json().iter().map(name).collect::<Vec<_>>()
    };
    assert_eq!(files(JSON), ["a/c.maze", "b.maze"]);
    assert_eq!(files("check --format json f.txt gone.maze build/d.maze f.txt"), ["f.txt", "build/d.maze"]);
}

#[test]
fn ignore_rules_stop_at_the_root_of_a_repository() {
    let project = Project::new()
        .with(".gitignore", "*\n")
        .with("repo/.git/info/exclude", "excluded.maze\n")
        .with("repo/.gitignore", "/deep/build/\n")
        .with("worktree/.git", "gitdir: ../repo/.git\n");
    let names = ["repo/deep/a", "repo/deep/build/b", "repo/excluded", "worktree/c", "worktree/excluded"];
    let project = names.iter().fold(project, |project, name| project.with(&format!("{name}.maze"), SHORT_ROW));
    assert_eq!(project.files_with_findings("repo"), ["repo/deep/a.maze"]);
    assert_eq!(project.files_with_findings("repo/deep"), ["repo/deep/a.maze"]);
    assert_eq!(project.files_with_findings("worktree"), ["worktree/c.maze"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_that_nobody_named_is_never_opened() {
    let project = Project::new().with("deep/1.in", CLEAN).with(".git/info/other", "");
    for name in [".gitignore", ".ignore", ".git/info/exclude", "maze.toml", "a.maze"] {
        make_pipe(&project, name);
    }
    for name in [".gitignore", ".git", "maze.toml", "problem.yaml", "1.ans", "1.out", "2.in"] {
        make_pipe(&project, &format!("deep/{name}"));
    }
    for args in ["check --strict", "check --strict deep", "fmt --check"] {
        assert_eq!(project.run(args).code, 0, "{args}");
    }
    assert_eq!(project.run("solve --write deep").code, 2);
}

#[cfg(unix)]
fn make_pipe(project: &Project, name: &str) {
    assert!(std::process::Command::new("mkfifo").arg(project.path(name)).status().unwrap().success());
}

#[test]
fn strict_fails_where_there_is_nothing_to_check() {
    let project = Project::new().with("good/a.maze", CLEAN).with("none/a.txt", "");
    let project = project.with("empty.maze", "").with("ended.maze", "0 0 0\n");
    for paths in ["none", "good none", "empty.maze", "ended.maze", "-"] {
        assert_eq!(project.run(&format!("check {paths}")).code, 0, "{paths}");
        assert_eq!(project.run(&format!("check --strict {paths}")).code, 1, "{paths}");
    }
}
