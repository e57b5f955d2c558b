//! Folders of 1.in and 1.out, and `solve --write`.

use crate::project::{CLEAN, Project, SHORT_ROW, source};

const YES_AND_NO: &str = "2 2 1\nSD\n..\n2 2 2\nSD\n..\n0 0 0\n";
const PROGRAM: &[u8] = b"\x7fELF\x02\x01\x01\0\0";

fn broken_files(names: &[&str]) -> Project {
    names.iter().fold(Project::new(), |project, name| project.with(name, SHORT_ROW))
}

#[test]
fn a_folder_stands_for_its_in_files_beside_its_maze_files() {
    let project = broken_files(&["10.in", "2.in", "Makefile.in", "config.h.in", "notes.txt"]);
    assert_eq!(project.files_with_findings("."), ["2.in", "10.in"]);
    assert_eq!(project.with("a.maze", SHORT_ROW).files_with_findings("."), ["2.in", "10.in", "a.maze"]);
}

#[test]
fn tests_files_reaches_into_a_subtask_with_its_own_limits() {
    let project = broken_files(&["a.maze", "data/x.txt", "other/1.in"])
        .with("maze.toml", "[tests]\nfiles = ['data/**']\n")
        .with("data/1.in", CLEAN)
        .with("data/1.out", "YES\n")
        .with("data/large/1.in", CLEAN)
        .with("data/large/maze.toml", "[limits]\nrows = [5, 8]\n");
    assert_eq!(project.files_with_findings("."), ["a.maze", "data/large/1.in", "data/x.txt"]);
    assert_eq!(project.files_with_findings("data"), ["data/large/1.in", "data/x.txt"]);
}

#[test]
fn a_bad_pattern_fails_even_where_it_hides_every_file() {
    let project = Project::new().with("maze.toml", "tests.files = '*.txt'\n").with("1.txt", SHORT_ROW);
    assert_eq!(project.run("check").code, 2);
}

#[test]
fn every_answers_file_of_an_input_is_checked() {
    let project = Project::new().with("a.in", CLEAN).with("a.out", "NO\n");
    assert_eq!(project.run("check --format json").diagnostics(), ["1:1 error wrong-expected-answer"]);
    assert_eq!(project.with("a.ans", "YES\n").run("check --strict").code, 1);
    assert_eq!(Project::new().with("a.in", CLEAN).with("a.out", PROGRAM).run("check --strict").code, 0);
    assert_eq!(Project::new().with("a.maze", CLEAN).with("a.out", "NO\n").run("check --strict").code, 1);
}

#[test]
fn answers_are_written_where_each_input_keeps_them() {
    let project = ["1.in", "2.in", "3.in", "a.in"].iter().fold(Project::new(), |it, name| it.with(name, YES_AND_NO));
    let project = project.with("2.out", "NO // why\r\n").with("3.out", "").with("3.ans", "").with("a.out", PROGRAM);
    let run = project.run("solve --write .");
    assert!(run.code == 0 && run.stdout.is_empty(), "{}", run.stderr);
    for name in ["1.ans", "3.ans", "3.out", "a.ans"] {
        assert_eq!(project.text(name), "YES\nNO\n", "{name}");
    }
    assert_eq!(project.text("2.out"), "YES // why\r\nNO\r\n");
    assert_eq!(project.read("a.out"), PROGRAM);
    assert!(!project.path("2.ans").exists() && !project.path("1.out").exists());
    assert_eq!(project.run("solve --write .").stderr, "Wrote 0 files, and found 5 up to date.\n");
}

#[test]
fn no_answers_are_written_for_a_file_that_lacks_one() {
    let project = Project::new().with("1.in", SHORT_ROW).with("1.out", "old\n").with("2.in", "").with("4.in", CLEAN);
    let project = project.with("3.in", source("tests/data/corpus/large.maze"));
    assert_eq!(project.run("solve --write --budget-ms 0 1.in 2.in 3.in").code, 1);
    assert_eq!(project.run("solve --write 1.in 4.in").code, 1);
    assert_eq!(project.text("1.out"), "old\n");
    assert_eq!(["2.ans", "3.ans", "4.ans"].map(|name| project.path(name).exists()), [false, false, true]);
}

#[test]
fn answers_never_replace_an_input_or_the_answers_of_another() {
    let project = Project::new().with("a.ans", CLEAN).with("b.maze", CLEAN).with("b.in", YES_AND_NO);
    for args in ["solve --write a.ans", "solve --write b.maze b.in", "solve --write -", "solve --write"] {
        assert_eq!(project.run(args).code, 2, "{args}");
    }
    assert_eq!(project.text("a.ans"), CLEAN);
    assert_eq!(project.text("b.ans"), "YES\n");
}

#[test]
fn answers_are_safe_from_a_file_of_the_same_name_that_is_not_in_the_set() {
    let project = Project::new().with("1.in", CLEAN).with("1.ans", "YES\n");
    let project = project.with("1.maze", YES_AND_NO).with("1.py", YES_AND_NO);
    for args in ["solve --write .", "solve --write 1.py"] {
        assert_eq!((project.run(args).code, project.text("1.ans").as_str()), (2, "YES\n"), "{args}");
    }
    assert_eq!(project.with("1.maze", format!("Title\n{CLEAN}")).run("solve --write .").code, 0);
}

#[test]
fn a_shells_star_may_name_the_answers_with_their_inputs() {
    let project = Project::new().with("1.in", CLEAN).with("1.out", "YES\n").with("2.ans", "NO\n");
    for command in ["check --strict", "solve --write", "fmt --check"] {
        assert_eq!(project.run(&format!("{command} 1.in 1.out")).code, 0, "{command}");
    }
    let alone = project.run("check --strict 1.in 2.ans");
    assert!(
        alone.code == 1
            && alone.stderr.contains("2.ans has no case. To check an answers file, give the name of its input file")
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_whole_files_and_no_draft() {
    use rustix::process::{Pid, Signal, kill_process};

    let project = (1..=300).fold(Project::new(), |project, number| project.with(&format!("{number}.in"), CLEAN));
    let mut child = project.command("solve --write .").spawn().unwrap();
    while !project.path("1.ans").exists() {
        assert!(child.try_wait().unwrap().is_none() || project.path("1.ans").exists());
        std::thread::yield_now();
    }
    // It may have finished by now.
    _ = kill_process(Pid::from_child(&child), Signal::INT);
    child.wait().unwrap();
    for entry in project.path("").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(name.ends_with(".in") || (name.ends_with(".ans") && project.text(&name) == "YES\n"), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_broken_link_to_a_test_or_a_subtask_is_an_error() {
    for (link, code) in [("data/2.in", 2), ("data/hard", 2), ("data/.#1.in", 0), ("result", 0)] {
        let project = Project::new().with("maze.toml", "tests.files = ['data/**/*.in']").with("data/1.in", CLEAN);
        std::os::unix::fs::symlink("nowhere", project.path(link)).unwrap();
        let run = project.run("check --strict");
        assert_eq!((run.code, run.stderr.contains(link)), (code, code == 2), "{link}: {}", run.stderr);
    }
}
