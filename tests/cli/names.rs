//! How paths are printed.

use std::path::Path;

use crate::project::{Project, SHORT_ROW};

#[cfg(unix)]
#[test]
fn no_terminal_or_log_obeys_a_name() {
    for name in
        ["a\u{202E}b.maze", "::error::a.maze", "\t::error::a.maze", "a\n::error::b.maze", "##[error]\u{9B}.maze"]
    {
        let project = Project::new().with(name, format!("{SHORT_ROW}\n"));
        let formats = ["full", "concise", "json", "github"].map(|format| format!("check --format {format}"));
        let others = ["solve", "show", "audit", "fmt --check", "solve --write", "package --format zip --out z", "fmt"];
        for command in formats.iter().map(String::as_str).chain(others) {
            let run = project.run(&format!("{command} {name}"));
            let printed = run.stdout + &run.stderr;
            assert!(printed.contains(".maze"), "{command}: {printed:?}");
            assert!(!printed.contains(['\u{202E}', '\u{9B}']) && !printed.contains("##["), "{command}: {printed:?}");
            assert!(!printed.lines().any(|line| line.trim_start().starts_with("::error::")), "{command}: {printed:?}");
        }
        assert_eq!(project.files_with_findings("."), [name]);
    }
}

#[test]
fn a_wrong_argument_is_quoted_safely() {
    let run = Project::new().run("show a.maze b\u{202E}\n::error::c.maze");
    assert!(run.code == 2 && run.stderr.contains(r"b\u{202e}\n::error::c.maze"), "{}", run.stderr);
}

#[test]
fn an_annotation_names_its_file_from_the_root_of_the_repository() {
    let project = Project::new().with("repo/.git/HEAD", "").with("repo/data/a.maze", SHORT_ROW);
    let project = project.with("repo/module/.git", "").with("repo/module/b.maze", SHORT_ROW);
    let annotated = |folder: &str, path: &str, checkout: &Path| {
        let mut command = project.command(&format!("check --format github {path}"));
        let output = command.current_dir(project.path(folder)).env("GITHUB_WORKSPACE", checkout).output().unwrap();
        String::from_utf8(output.stdout).unwrap().split(['=', ',']).nth(1).unwrap().to_owned()
    };
    let checkout = project.path("repo");
    for (folder, path) in [("repo", "data"), ("repo/data", "."), ("repo/module", "../data/a.maze"), ("", "repo/data")] {
        assert_eq!(annotated(folder, path, &checkout), "data/a.maze");
        assert_eq!(annotated(folder, path, Path::new("")), "data/a.maze");
    }
    assert_eq!(annotated("repo/module", ".", &checkout), "module/b.maze");
}
