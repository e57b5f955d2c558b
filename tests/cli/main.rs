//! The commands, run as a user runs them.

mod check;
mod fmt;
mod limits;
mod names;
mod package;
mod project;
mod rules;
mod show;
mod solve;
mod test_sets;

use project::Project;

#[test]
fn bad_usage_exits_with_2() {
    let project = Project::new();
    for args in ["frobnicate", "solve --budget-ms soon", "check --format xml", "show --case 0", "solve a b"] {
        let run = project.run(args);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{args}");
        assert!(run.stderr.contains("--help"), "{args}: {}", run.stderr);
    }
}

#[test]
fn a_missing_file_is_named() {
    for command in ["solve", "show", "check", "fmt", "audit"] {
        let run = Project::new().run(&format!("{command} gone.maze"));
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{command}");
        assert!(run.stderr.starts_with("error: cannot read gone.maze: "), "{}", run.stderr);
    }
}

#[test]
fn completions_know_the_commands() {
    let run = Project::new().run("completions bash");
    assert!(run.code == 0 && run.stdout.contains("--budget-ms"));
}
