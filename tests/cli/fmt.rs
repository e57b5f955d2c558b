//! `fmt`, and how it writes.

use std::fs;

use crate::project::{CLEAN, Project, as_typed, source};

const UNTIDY: &str = "2 2 1 sd ..";

/// These hold more than the three cases, which only a fix may remove.
const WITH_MORE: [&str; 7] = [
    "answers-in-comments",
    "bare-answers",
    "case-after-terminator",
    "code-fence",
    "gbk-title",
    "note-after-header",
    "title-and-answers",
];

#[test]
fn each_clear_file_becomes_the_clean_one() {
    for (name, bytes) in as_typed("clear-") {
        let project = Project::new().with("a.maze", bytes);
        assert_eq!((project.run("fmt").code, project.run("fmt --check").code), (0, 0), "{name}");
        let is_clean = project.read("a.maze") == source("tests/data/as-typed/clean.maze");
        assert_eq!(is_clean, !WITH_MORE.contains(&&name["clear-".len()..]), "{name}");
        assert_eq!(project.run("solve a.maze").stdout, "YES\nNO\nYES\n", "{name}");
    }
}

#[test]
fn broken_cases_stay_as_they_are() {
    for (name, bytes) in as_typed("broken-") {
        let run = Project::new().pipe("fmt -", &bytes);
        assert!(run.stdout.as_bytes() == bytes && run.stderr.contains("1 broken case"), "{name}");
    }
}

#[test]
fn text_that_is_not_understood_keeps_its_bytes() {
    let project = Project::new()
        .with("gbk.maze", b"\xb2\xe2\xca\xd4\r\n2 2 1 is\r\nSD\r\n..\r\n")
        .with("other.maze", "def main():\r\n\n    pass  ");
    assert_eq!(project.run("fmt").code, 0);
    assert_eq!(project.read("gbk.maze"), b"\xb2\xe2\xca\xd4\n2 2 1 is\nSD\n..\n0 0 0\n");
    assert_eq!(project.read("other.maze"), b"def main():\r\n\n    pass  ");
}

#[test]
fn check_only_lists_the_files() {
    let project = Project::new().with("a.maze", UNTIDY).with("b.maze", CLEAN);
    let run = project.run("fmt --check");
    assert_eq!((run.code, run.stdout.as_str(), project.read("a.maze")), (1, "a.maze\n", UNTIDY.into()));
}

#[test]
fn a_read_only_file_stays_whole() {
    let project = Project::new().with("a.maze", UNTIDY).with("b.maze", UNTIDY);
    let mut permissions = fs::metadata(project.path("a.maze")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("a.maze"), permissions).unwrap();
    let run = project.run("fmt");
    assert!(run.code == 2 && run.stderr.contains("read-only"), "{}", run.stderr);
    assert_eq!((project.read("a.maze"), project.read("b.maze")), (UNTIDY.into(), CLEAN.into()));
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::new().with("real.txt", UNTIDY);
    fs::set_permissions(project.path("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", project.path("a.maze")).unwrap();
    assert_eq!(project.run("fmt a.maze").code, 0);
    assert!(project.path("a.maze").is_symlink() && project.read("real.txt") == CLEAN.as_bytes());
    assert_eq!(fs::metadata(project.path("real.txt")).unwrap().permissions().mode() & 0o777, 0o640);
}

/// A limit on the size of files is the full disk that needs no privileges.
#[cfg(unix)]
#[test]
fn no_room_leaves_the_original_and_no_draft() {
    let text = "2 2 1 sd ..\n".repeat(1_000);
    let project = Project::new().with("a.maze", &text);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -f 1; exec "$0" fmt"#, crate::project::BINARY]).current_dir(project.path(""));
    assert_eq!(shell.output().unwrap().status.code(), Some(2));
    assert!(project.read("a.maze") == text.as_bytes() && fs::read_dir(project.path("")).unwrap().count() == 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    let project = Project::new().with("a.maze", UNTIDY);
    for args in ["fmt -", "solve", "show", "check -"] {
        let (input, full) = (fs::File::open(project.path("a.maze")), fs::File::options().write(true).open("/dev/full"));
        let output = project.command(args).stdin(input.unwrap()).stdout(full.unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args}");
    }
}
