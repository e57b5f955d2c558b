//! The product's own limits.

use std::fs::File;

use crate::project::{CLEAN, Project};

const MAX_BYTES: usize = 64 << 20;

#[test]
fn a_file_over_64_mib_is_refused() {
    let project = Project::new();
    File::create(project.path("a.maze")).unwrap().set_len(MAX_BYTES as u64 + 1).unwrap();
    let named = ["solve", "show", "check", "fmt"].map(|command| project.run(&format!("{command} a.maze")));
    for run in named.into_iter().chain([project.pipe("solve", vec![b'\n'; MAX_BYTES + 1])]) {
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains("64 MiB"), "{}", run.stderr);
    }
}

#[test]
fn a_file_of_exactly_64_mib_is_read() {
    let run = Project::new().pipe("solve", format!("{CLEAN}//{}", "a".repeat(MAX_BYTES - CLEAN.len() - 2)));
    assert_eq!((run.code, run.stdout.as_str()), (0, "YES\n"));
}

#[test]
fn a_grid_over_the_limit_is_refused_and_the_others_are_solved() {
    let row_of = |cells: usize| format!("1 {cells} 2\nSD{}\n{CLEAN}", ".".repeat(cells - 2));
    assert_eq!(Project::new().pipe("solve", row_of(4_000_000)).stdout, "NO\nYES\n");
    for text in [row_of(4_000_001), format!("2147483647 2147483647 1\n{CLEAN}")] {
        let run = Project::new().pipe("solve", &text);
        assert!(run.code == 2 && run.stdout == "INVALID\nYES\n" && run.stderr.contains("4,000,000"), "{}", run.stderr);
        assert_eq!(Project::new().pipe("check -", &text).code, 2);
    }
}

#[test]
fn a_file_with_over_a_million_errors_is_refused_and_left_alone() {
    let text = format!("{}{CLEAN}", "1 2 \n".repeat(1_000_001));
    let project = Project::new().with("a.maze", &text);
    for args in ["solve a.maze", "check --format concise"] {
        let run = project.run(args);
        assert!(run.code == 2 && (run.stdout + &run.stderr).matches("1,000,000 errors").count() == 1, "{args}");
    }
    assert!(project.run("fmt").code == 2 && project.read("a.maze") == text.as_bytes());
}
