//! `fmt`, and how it writes.

use std::fs;

use crate::project::{CLEAN, Project, as_typed, source};

const UNTIDY: &str = "2 2 1 sd ..";

/// These hold more than their cases, which only a fix or `--drop-notes` may remove.
const WITH_MORE: [&str; 15] = [
    "quoted-then-picture",
    "answers-in-comments",
    "bare-answers",
    "case-after-terminator",
    "code-fence",
    "gbk-title",
    "html-tag",
    "label-before-header",
    "markdown-table",
    "note-after-header",
    "parity-picture",
    "parity-picture-in-prose",
    "source-with-cell-names",
    "title-and-answers",
    "wiki-braces",
];

/// The clean file, cut down to as many cases as a file in as-typed has answers.
fn clean_form(answers: &str) -> String {
    if answers.lines().count() == 1 {
        return CLEAN.into();
    }
    let clean = String::from_utf8(source("tests/data/as-typed/clean.maze")).unwrap();
    if answers.lines().count() == 2 { clean.replace("3 3 4\n..S\n.X.\nD..\n", "") } else { clean }
}

fn answers_of(name: &str) -> String {
    String::from_utf8(source(&format!("tests/data/as-typed/{name}.ans"))).unwrap()
}

#[test]
fn each_clear_file_becomes_the_clean_one() {
    for (name, bytes) in as_typed("clear-") {
        let project = Project::new().with("a.maze", bytes);
        assert_eq!((project.run("fmt").code, project.run("fmt --check").code), (0, 0), "{name}");
        let is_clean = project.read("a.maze") == clean_form(&answers_of(&name)).as_bytes();
        assert_eq!(is_clean, !WITH_MORE.contains(&&name["clear-".len()..]), "{name}");
        assert_eq!(project.run("solve a.maze").stdout, answers_of(&name), "{name}");
    }
}

#[test]
fn dropping_notes_gives_what_a_judge_takes_and_keeps_every_case() {
    for (name, bytes) in as_typed("clear-") {
        let run = Project::new().pipe("fmt --drop-notes -", bytes);
        let after_terminator = run.stdout.strip_prefix(&clean_form(&answers_of(&name))).expect(&name);
        assert_eq!((run.code, after_terminator.is_empty()), (0, name != "clear-case-after-terminator"), "{name}");
    }
    for (name, bytes) in as_typed("broken-") {
        let run = Project::new().pipe("fmt --drop-notes -", [b"Title\n", &bytes[..]].concat());
        assert!(run.stdout.as_bytes() == bytes && run.stderr.contains("1 INVALID case"), "{name}");
    }
}

#[test]
fn dropping_notes_says_when_one_of_them_held_a_case() {
    let run = Project::new().pipe("fmt --drop-notes -", format!("> 2 2 2\n> S.\n> .D\nAlso try:\n{CLEAN}"));
    assert!(run.stdout == CLEAN && run.stderr.contains("commented out or quoted"), "{}", run.stderr);
    assert_eq!(Project::new().pipe("fmt --drop-notes -", format!("Also try:\n{CLEAN}")).stderr, "");
}

#[test]
fn a_slip_in_the_settings_never_ends_a_one_case_file() {
    let project = Project::new().with("maze.toml", "[tests\none-case = true\n").with("1.in", "2 2 1\nSD\n..\n");
    let run = project.run("fmt");
    assert!(run.code == 2 && run.stderr.contains("maze.toml:1"), "{}", run.stderr);
    assert_eq!(project.text("1.in"), "2 2 1\nSD\n..\n");
}

#[test]
fn a_commented_out_case_stays_off_in_a_one_case_file() {
    for text in ["// 2 2 1\n// SD\n// ..\n0 0 0\n", "/* 2 2 1\nSD\n.. */\n0 0 0\n"] {
        let project =
            Project::new().with("maze.toml", "tests.one-case = true").with("a.maze", text.replace('\n', "\r\n"));
        assert_eq!(project.run("fmt").code, 0, "{text}");
        assert_eq!(project.text("a.maze"), text);
        assert!(project.run("check").stdout.contains("this file's case is commented out"), "{text}");
    }
}

#[test]
fn dropping_notes_never_empties_a_file() {
    let project = Project::new().with("a.txt", "a letter\n");
    let run = project.run("fmt --drop-notes a.txt");
    assert!(run.code == 2 && run.stderr.contains("no case"), "{}", run.stderr);
    assert_eq!(project.read("a.txt"), b"a letter\n");
}

#[test]
fn code_beside_the_cases_keeps_its_spelling() {
    let run = Project::new().pipe("fmt -", source("tests/data/as-typed/clear-source-with-cell-names.maze"));
    assert!(run.stdout.contains("sx = i, sy = j;\nSx = i;\ns.x = i;\n"), "{}", run.stdout);
}

#[test]
fn only_files_meant_for_cases_are_rewritten() {
    let with_title = "Title\n2 2 1 sd ..";
    for (name, text) in [("a.maze", with_title), ("1.in", with_title), ("A.TXT", with_title), ("input", UNTIDY)] {
        let project = Project::new().with(name, text);
        assert_eq!(project.run(&format!("fmt {name}")).code, 0, "{name}");
        assert!(project.read(name).ends_with(CLEAN.as_bytes()), "{name}");
    }
    for (name, text) in [
        ("solve.py", "# 2 2 1\n# SD\n# ..\ndef main():\n    pass\n"),
        ("sample.h", "/*\n2 2 1\nSD\n..\n*/\n"),
        ("Makefile.in", "# 2 2 1\n# SD\n# ..\nall:\n\ttrue\n"),
        ("CMakeLists.txt", "# 2 2 1\n# SD\n# ..\nproject(dog)\n"),
        ("table.dat", "1 2 3\n4 5 6\n"),
        ("tests.zip", "PK\x03\x04\0\0\n2 2 1\r\nSD\r\n..\r\n"),
        ("program.maze", "\x7fELF\0\0\0\n2 2 1\r\nSD\r\n..\r\n"),
    ] {
        let project = Project::new().with(name, text);
        for flags in ["", " --check", " --drop-notes"] {
            let run = project.run(&format!("fmt{flags} {name}"));
            assert!(run.code == 2 && run.stderr.contains(" - < "), "{name}{flags}: {}", run.stderr);
            assert_eq!(project.read(name), text.as_bytes(), "{name}{flags}");
        }
    }
}

#[test]
fn the_settings_name_more_files_and_their_form() {
    let settings = "[tests]\nfiles = [\"data/*.dat\"]\none-case = true\n";
    let project = Project::new().with("maze.toml", settings).with("data/1.dat", "Title\n2 2 1 sd .. 0 0 0");
    assert_eq!(project.run("fmt").code, 0);
    assert_eq!(project.read("data/1.dat"), b"Title\n2 2 1\nSD\n..\n");
}

#[test]
fn utf16_without_a_mark_is_read_warned_of_and_formatted() {
    let text = "// title\r\n2 2 1\r\nSD\r\n..\r\n";
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let project = Project::new().with("a.maze", text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>());
        assert_eq!(project.run("solve a.maze").stdout, "YES\n");
        assert!(project.run("check").stdout.contains("warning[utf-16]"));
        assert_eq!(project.run("fmt").code, 0);
        assert_eq!(project.read("a.maze"), format!("// title\n{CLEAN}").as_bytes());
    }
}

#[test]
fn a_grid_over_the_limit_exits_with_2() {
    let project = Project::new().with("a.maze", format!("3000 3000 1\nSD\n{CLEAN}"));
    for args in ["fmt", "fmt --check"] {
        let run = project.run(args);
        assert!(run.code == 2 && run.stderr.contains("4,000,000"), "{args}: {}", run.stderr);
    }
}

#[test]
fn broken_cases_stay_as_they_are() {
    for (name, bytes) in as_typed("broken-") {
        let run = Project::new().pipe("fmt -", &bytes);
        assert!(run.stdout.as_bytes() == bytes && run.stderr.contains("1 INVALID case"), "{name}");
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
        let input = fs::File::open(project.path("a.maze")).unwrap();
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = project.command(args).stdin(input).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args}");
    }
}

#[test]
fn the_inputs_of_other_problems_are_never_rewritten() {
    let others = [
        ("a/1.in", "007 2 3\nabc\n"),
        ("b/1.in", "3 4 5 \n1 2 3\n"),
        ("d/1.in", "2 03 5\nS.#\n..E\n"),
        ("e/1.in", "2 04 1\nadds\ndads\n"),
        ("dog/2.in", "007\n"),
        ("c.txt", "1  2 3"),
    ];
    let project = others.iter().fold(Project::new(), |project, (name, text)| project.with(name, text));
    let project = project.with("dog/1.in", "2 2 01\nSD\n..\n");
    for args in ["fmt", "fmt --drop-notes", "fmt a/1.in b/1.in c.txt", "fmt --drop-notes a/1.in b/1.in"] {
        project.run(args);
        assert_eq!(others.map(|(name, _)| (name, project.text(name))), others.map(|(name, text)| (name, text.into())));
    }
    assert_eq!(project.text("dog/1.in"), CLEAN);
}

#[test]
fn a_case_that_is_commented_out_above_the_terminator_stays_so() {
    for text in ["// 2 2 1\n// SD\n// ..\n0 0 0\n", "# 2 2 1\n# SD\n# ..\n0 0 0\n", "/*\n2 2 1\nSD\n..\n*/\n0 0 0\n"] {
        let project = Project::new().with("a.maze", text);
        assert_eq!((project.run("solve a.maze").stdout.as_str(), project.run("fmt").code), ("", 0), "{text}");
        assert_eq!(project.text("a.maze"), text);
    }
}
