//! `maze-lsp gen`, judged by the other commands and by compiled solutions.

#[path = "solutions/harness.rs"]
mod harness;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use harness::{LOGIC_MISTAKES, MAZE_LSP, Project, SOLUTIONS};

fn fifty(project: &Project, seed: usize) -> String {
    project.fine(&["gen", "--count", "50", "--seed", &seed.to_string()], "")
}

/// Returns the audit's report.
fn assert_strong(project: &Project, file: &str) -> String {
    project.fine(&["check", "--strict", "-"], file);
    assert_eq!(project.fine(&["solve"], file).lines().count(), 50);
    let report = project.fine(&["audit"], file);
    assert!(report.contains("The cases reach every limit."), "{report}");
    report
}

/// The unlisted solutions that pass the file of this seed, each in an order of directions of its own.
fn survivors(project: &Project, names: &str, seed: usize) -> Vec<String> {
    let file = fifty(project, seed);
    let expected = project.fine(&["solve"], &file);
    let passes = |&(index, name): &(usize, &str)| {
        let mut command = project.command(&SOLUTIONS, &[name, &((seed + index) % 24).to_string()], &file);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        let passes = expected.lines().all(|right| said.next().expect(name).unwrap() == right);
        child.kill().and_then(|()| child.wait()).unwrap();
        passes
    };
    names.lines().enumerate().filter(passes).map(|(_, name)| name.to_owned()).collect()
}

#[test]
fn fifty_cases_pass_check_and_audit() {
    let project = Project::new("");
    for seed in [0, 1, usize::MAX] {
        let report = assert_strong(&project, &fifty(&project, seed));
        assert!(report.contains("Rejects 14 of 14"), "{report}");
    }
}

#[test]
fn the_default_file_catches_the_slow_solutions_too() {
    let project = Project::new("");
    let ran = project.run(MAZE_LSP, &["gen"], "");
    assert_eq!(ran.errors, "");
    let report = project.fine(&["audit"], &ran.output);
    let expected = "Rejects 14 of 14 solutions with a logic mistake.\nRejects 3 of 3 slow solutions.\n\
        Rejects 2 of 2 solutions that guess.\nThe cases reach every limit.\n";
    assert_eq!(report.split_once('\n').unwrap().1, expected);
}

#[test]
fn on_8x8_the_textbook_solution_is_too_slow() {
    let project = Project::new("rows = [2, 8]\ncolumns = [2, 8]\nsteps = [1, 60]");
    let file = project.fine(&["gen", "--count", "20"], "");
    assert!(project.fine(&["audit"], &file).contains("Rejects 4 of 4"));
    assert_eq!(project.accepted("right", [0, 1, 2, 3], &file), [0; 0]);
}

#[test]
fn a_folder_is_written_with_answers_and_never_over() {
    let project = Project::new("");
    let read = |name: &str| std::fs::read_to_string(project.0.path().join(name)).unwrap();
    assert_eq!(project.fine(&["gen", "--out", "data", "--files", "5", "--count", "30"], ""), "");
    assert_eq!(project.fine(&["solve", "data/5.in"], ""), read("data/5.ans"));
    project.fine(&["check", "--strict", "data"], "");
    let report = project.fine(&["audit", "data"], "");
    for words in ["5 files, 150 cases", "Rejects 3 of 3", "No case is in two files.", "The cases reach every limit."] {
        assert!(report.contains(words), "{report}");
    }

    std::fs::create_dir(project.0.path().join("old")).unwrap();
    std::fs::write(project.0.path().join("old/2.ans"), "mine").unwrap();
    let ran = project.run(MAZE_LSP, &["gen", "--out", "old", "--files", "2"], "");
    assert!(ran.code == 2 && ran.errors.contains("2.ans already exists"), "{ran:?}");
    assert!(read("old/2.ans") == "mine" && !project.0.path().join("old/1.in").exists());
}

#[test]
fn with_one_case_to_a_file_there_is_no_terminator() {
    let project = Project::new("[tests]\none-case = true");
    let file = project.fine(&["gen"], "");
    assert!(!file.contains("0 0 0") && project.fine(&["solve"], &file).lines().count() == 1, "{file}");
    project.fine(&["gen", "--out", "data", "--files", "20"], "");
    project.fine(&["check", "--strict", "data"], "");
    assert!(project.fine(&["audit", "data"], "").contains("Rejects 11 of 11"));

    let ran = project.run(MAZE_LSP, &["gen", "--count", "5"], "");
    assert!(ran.code == 2 && ran.errors.contains("--files 5"), "{ran:?}");
}

#[test]
fn other_limits_are_honoured() {
    for (seed, limits) in [
        "rows = [2, 4]\ncolumns = [2, 4]",
        "rows = [3, 4]\ncolumns = [5, 5]\nsteps = [6, 12]",
        "rows = [1, 1]\ncolumns = [2, 9]",
        "rows = [2, 2]\ncolumns = [2, 2]",
        "steps = [0, 5]",
        "steps = [1, 2]",
        "rows = [8, 30]\ncolumns = [2, 40]\nsteps = [1, 999]",
    ]
    .into_iter()
    .enumerate()
    {
        let project = Project::new(limits);
        assert_strong(&project, &fifty(&project, seed));
    }
}

#[test]
fn a_seed_gives_one_file() {
    let project = Project::new("");
    let file = project.fine(&["gen", "--seed", "7"], "");
    assert_eq!(project.fine(&["solve"], &file).lines().count(), 100);
    assert_eq!(file, project.fine(&["gen", "--seed", "7"], ""));
    assert_ne!(file, project.fine(&["gen", "--seed", "8"], ""));
}

#[test]
fn the_textbook_solution_passes_and_the_listed_ones_fail() {
    let project = Project::new("");
    let file = fifty(&project, 3);
    assert_eq!(project.accepted("right", 0..24, &file).len(), 24);
    for (variant, name) in
        LOGIC_MISTAKES.into_iter().chain(["no-parity-prune", "no-count-prune", "no-early-exit"]).enumerate()
    {
        assert_eq!(project.accepted(name, [variant], &file), [0; 0], "{name}");
    }
}

/// With `MAZE_SEEDS=100` and `--nocapture`, this gives the figures in docs/dev/test-data.md.
#[test]
fn solutions_that_are_not_on_the_list_fail_too() {
    let project = Project::new("");
    let seeds: usize = std::env::var("MAZE_SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
    let names = project.run(&SOLUTIONS, &["unlisted"], "").output;
    let mut passed: Vec<String> = (0..seeds).flat_map(|seed| survivors(&project, &names, seed)).collect();
    passed.sort();
    let trials = seeds * names.lines().count();
    for is_held in [false, true] {
        let is_in = |name: &&str| name.starts_with("held-") == is_held;
        let (all, passes) =
            (names.lines().filter(is_in).count(), passed.iter().map(String::as_str).filter(is_in).count());
        println!("held out: {is_held}. {all} solutions passed {passes} of {} trials", all * seeds);
    }
    passed.chunk_by(String::eq).for_each(|same| println!("{} passed {} files", same[0], same.len()));
    assert!(trials > 100 && passed.len() * 100 <= trials * 3);
}

#[test]
fn what_cannot_be_done_is_said() {
    let short = Project::new("").run(MAZE_LSP, &["gen", "--count", "1"], "");
    assert!(short.code == 0 && short.errors.contains("Raise --count"), "{short:?}");
    let short = Project::new("").run(MAZE_LSP, &["gen", "--count", "20"], "");
    assert!(
        short.errors.contains(
            "too few cases to reject these \
        solutions"
        ),
        "{short:?}"
    );
    let is_explained = |line: &str| {
        line.starts_with(
            "  no-parity-prune \
        ",
        ) && line.contains("(even or odd)")
    };
    assert!(short.errors.lines().any(is_explained), "{short:?}");
    for (limits, count, cause) in [
        ("rows = [2, 2]\ncolumns = [2, 2]\nsteps = [1, 1]", "50", "only 48 different cases"),
        ("rows = [6, 2]", "50", "maze.toml:2"),
        ("", "0", "--count"),
        ("", "999999999", "64 MiB"),
    ] {
        let ran = Project::new(limits).run(MAZE_LSP, &["gen", "--count", count], "");
        assert!(ran.code == 2 && ran.output.is_empty() && ran.errors.contains(cause), "{ran:?}");
    }
}
