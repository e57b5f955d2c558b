//! `maze-lsp stress`, on compiled solutions.

#[path = "stress/folders.rs"]
mod folders;
#[path = "solutions/harness.rs"]
mod harness;
#[path = "stress/sources.rs"]
mod sources;
#[path = "stress/verdicts.rs"]
mod verdicts;
#[path = "stress/verify.rs"]
mod verify;
#[path = "stress/workbench.rs"]
mod workbench;

use std::fs::File;
use std::time::{Duration, Instant};

use expect_test::expect;
use harness::{LOGIC_MISTAKES, MAZE_LSP, Project, Ran, SOLUTIONS};

/// For the runs that must not time out, however busy the machine is.
const PATIENT: [&str; 2] = ["--time-limit-ms", "60000"];
const HASTY: [&str; 2] = ["--time-limit-ms", "500"];

fn stress(project: &Project, options: &[&str], solution: &[&str]) -> Ran {
    project.run(MAZE_LSP, &[&["stress"], options, &["--", &SOLUTIONS], solution].concat(), "")
}

/// A failure of this kind, whose input is a valid file.
fn failure(project: &Project, options: &[&str], solution: &[&str], kind: &str) -> Ran {
    let ran = stress(project, options, solution);
    assert!(ran.code == 1 && ran.errors.contains(&format!(": {kind}: ")), "{solution:?}: {ran:?}");
    project.fine(&["check", "--strict", "-"], &ran.output);
    ran
}

fn cases(ran: &Ran) -> usize {
    ran.output.lines().filter(|line| line.contains(' ')).count() - 1
}

fn cells(ran: &Ran) -> usize {
    ran.output.matches(['S', 'D', 'X', '.']).count()
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(30), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn assert_forked_child_ends(project: &Project) {
    assert!(project.0.path().join("forked").exists());
    wait_until("the child had ended", || File::open(project.0.path().join("alive")).unwrap().try_lock().is_ok());
}

#[test]
fn right_solutions_pass() {
    for name in ["right", "crlf", "chatty"] {
        let ran = stress(&Project::new(""), &PATIENT, &[name]);
        assert!(ran.code == 0 && ran.output.is_empty() && ran.errors.contains("passed"), "{name}: {ran:?}");
    }
}

#[test]
fn each_listed_mistake_is_shrunk_to_an_input_that_shows_it() {
    let project = Project::new("");
    for (index, name) in LOGIC_MISTAKES.into_iter().enumerate() {
        let variant = index * 29;
        let ran = failure(&project, &PATIENT, &[name, &variant.to_string()], "wrong answer");
        assert!(cells(&ran) <= 16, "{name}: {ran:?}");
        assert!(
            ran.errors.lines().any(|line| line.starts_with("Cause: ")
                && line.ends_with(&format!(
                    " \
            [{name}]"
                ))),
            "{name}: {ran:?}"
        );
        assert_eq!(cases(&ran), if name.starts_with("stale") { 2 } else { 1 }, "{name}: {ran:?}");
        assert_eq!(project.accepted(name, [variant], &ran.output), [0; 0], "{name}: {ran:?}");
    }
}

/// With `MAZE_VARIANTS=16` and `--nocapture`, this gives the share of variants that are named.
#[test]
fn a_mistake_is_named_with_and_without_prunes() {
    let variants: usize = std::env::var("MAZE_VARIANTS").map_or(2, |count| count.parse().unwrap());
    let causes = |name: &str, variant: usize| {
        let ran =
            stress(&Project::new(""), &[&PATIENT[..], &["--format", "json"]].concat(), &[name, &variant.to_string()]);
        let report: serde_json::Value = serde_json::from_str(&ran.output).unwrap();
        serde_json::from_value::<Vec<String>>(report["causes"].clone()).unwrap()
    };
    let mut unnamed = Vec::new();
    for name in LOGIC_MISTAKES {
        // Steps of 7 go through all 16 sets of prunes and styles, and each has another order of directions.
        for variant in (0..variants).map(|index| index * 7 % 16 * 24 + index) {
            if !causes(name, variant).contains(&name.into()) {
                unnamed.push((name, variant));
            }
        }
    }
    let total = variants * LOGIC_MISTAKES.len();
    println!("{} of {total} were named. Not named: {unnamed:?}", total - unnamed.len());
    assert!(unnamed.len() * 10 <= total, "{unnamed:?}");
}

#[test]
fn a_missed_path_is_drawn() {
    let ran = failure(&Project::new(""), &PATIENT, &["shortest-only"], "wrong answer");
    expect![[r#"
        2 2 3
        SD
        ..
        0 0 0
        SOLUTION: wrong answer: expected YES, but the solution printed NO.
        It missed this path of 3 steps:
          S D
          └─┘
        Cause: It behaves like a breadth-first search (BFS), which finds only shortest paths. A longer path of exactly T steps also means YES. Use a depth-first search (DFS), and remove each visited mark when you go back. [shortest-only]
        Limits of maze.toml: N 2 to 6, M 2 to 6, T 1 to 49, 60000 ms, 32 MiB (as on HDU).
    "#]]
    .assert_eq(&format!("{}SOLUTION: {}", ran.output, ran.errors.split_once(": ").unwrap().1));
}

#[test]
fn a_mistake_that_needs_a_large_grid_keeps_only_what_it_needs() {
    let ran = failure(&Project::new(""), &PATIENT, &["five-rows"], "wrong answer");
    assert!(ran.output.starts_with("6 2 1\n") && !ran.output.contains('X'), "{ran:?}");
}

#[test]
fn given_cases_come_first_and_are_shrunk_too() {
    let project = Project::new("");
    let options = [&PATIENT[..], &["--cases", "given.maze"]].concat();
    let give = |text: &str| std::fs::write(project.0.path().join("given.maze"), text).unwrap();
    give(&project.fine(&["gen", "--count", "50"], ""));
    for name in ["no-backtrack", "through-the-door", "stale-grid"] {
        assert!(cells(&failure(&project, &options, &[name], "wrong answer")) <= 16, "{name}");
    }
    // No generated case has more than four rows here, so only the given one can fail.
    std::fs::write(project.0.path().join("maze.toml"), "[limits]\nrows = [2, 4]").unwrap();
    give("6 3 6\nS..\n...\n...\n...\n...\n.D.\n0 0 0\n");
    let ran = stress(&project, &options, &["five-rows"]);
    assert!(ran.code == 1 && ran.output.starts_with("6 2 "), "{ran:?}");
}

#[test]
fn the_limits_of_maze_toml_apply() {
    let project = Project::new("rows = [4, 5]\ncolumns = [4, 5]\nsteps = [5, 20]");
    assert_eq!(cells(&failure(&project, &PATIENT, &["within-t"], "wrong answer")), 16);
    assert_eq!(stress(&project, &PATIENT, &["five-rows"]).code, 0);
}

#[test]
fn a_wrong_format_is_quoted() {
    for (name, count, words) in [
        ("title-case", 1, "printed \"Yes\""),
        ("one-line", 2, "YES\""),
        ("escapes", 1, "printed \"\\u{1b}[2JYES\""),
        ("silent", 1, "printed no line"),
        ("first-case-only", 2, "answers only the first case"),
        ("answers-the-terminator", 1, "an extra line, \"NO\""),
        ("floods", 1, "too much output"),
    ] {
        let ran = failure(&Project::new(""), &PATIENT, &[name], "wrong format");
        assert!(ran.errors.contains(words) && ran.errors.len() < 600 && cases(&ran) == count, "{name}: {ran:?}");
    }
}

#[test]
fn a_crash_is_told_by_its_exit_status_or_its_abort() {
    let project = Project::new("");
    let ran = failure(&project, &PATIENT, &["small-array"], "crash");
    assert!(ran.errors.contains("exit status 3") && ran.errors.contains("no room for row 4"), "{ran:?}");
    failure(&project, &PATIENT, &["aborts"], "crash");
}

#[test]
fn a_crash_is_shrunk_and_its_cause_quoted() {
    let project = Project::new("");
    let ran = failure(&project, &PATIENT, &["small-array"], "crash");
    assert!(ran.output.starts_with("5 2 1\n") && ran.errors.contains("no room for row 4"), "{ran:?}");
    assert_eq!(cells(&failure(&project, &PATIENT, &["aborts"], "crash")), 4);
}

#[test]
fn a_time_out_is_shrunk() {
    let project = Project::new("");
    let rows = "S.X...\n..X...\nXX....\n......\n......\n.....D";
    std::fs::write(project.0.path().join("given.maze"), format!("6 6 10\n{rows}\n0 0 0\n")).unwrap();
    for options in [&[][..], &["--cases", "given.maze"]] {
        let ran = failure(&project, &[&HASTY, options].concat(), &["hangs-when-walled-in"], "time-out");
        assert!(cells(&ran) <= 16 && ran.output.contains('X'), "{ran:?}");
    }
}

#[test]
fn processes_that_the_solution_starts_are_ended() {
    for (name, options, kind) in [("forks-and-hangs", HASTY, "time-out"), ("forks-and-exits", PATIENT, "wrong format")]
    {
        let project = Project::new("");
        failure(&project, &options, &[name], kind);
        assert_forked_child_ends(&project);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_them_too() {
    use rustix::process::{Pid, Signal, kill_process};

    let project = Project::new("");
    let arguments = [&["stress"], &PATIENT[..], &[&SOLUTIONS, "forks-and-hangs"]].concat();
    let mut child = project.command(MAZE_LSP, &arguments, "").stderr(std::process::Stdio::null()).spawn().unwrap();
    wait_until("the solution had forked", || project.0.path().join("forked").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_forked_child_ends(&project);
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_that_leaves_its_group_is_ended_even_if_stress_is_killed() {
    let project = Project::new("");
    let arguments = [&["stress"], &PATIENT[..], &[&SOLUTIONS, "forks-out-of-the-group"]].concat();
    let mut child = project.command(MAZE_LSP, &arguments, "").spawn().unwrap();
    wait_until("the solution had forked", || project.0.path().join("forked").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_forked_child_ends(&project);
}

#[test]
fn no_shell_is_used() {
    let project = Project::new("");
    let ran = project.run(MAZE_LSP, &["stress", "--", "echo YES > made"], "");
    assert!(ran.code == 2 && ran.output.is_empty() && ran.errors.contains("not run in a shell"), "{ran:?}");
    assert!(!project.0.path().join("made").exists());
}
