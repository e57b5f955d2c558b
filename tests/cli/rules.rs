//! For each diagnostic, a small input that has it and a corrected one that does not.

use crate::project::{CLEAN, Project};

type Files = &'static [(&'static str, &'static str)];

/// The code, and the bad and the good text of a.maze.
const IN_ONE_FILE: &[(&str, &str, &str)] = &[
    ("missing-header", "SD\n..\n0 0 0\n", CLEAN),
    ("missing-number", "2 2\nSD\n..\n0 0 0\n", CLEAN),
    ("extra-number", "2 2 1 7\nSD\n..\n0 0 0\n", CLEAN),
    ("bad-number", "2 2 -1\nSD\n..\n0 0 0\n", CLEAN),
    ("zero-size", "2 2 1\nSD\n..\n0 0 1\n0 0 0\n", CLEAN),
    ("grid-too-large", "3000 3000 1\nSD\n..\n0 0 0\n", CLEAN),
    ("swapped-size", "3 2 3\nS..\n..D\n0 0 0\n", "2 3 3\nS..\n..D\n0 0 0\n"),
    ("wrong-size", "2 4 3\nS..\n..D\n0 0 0\n", "2 3 3\nS..\n..D\n0 0 0\n"),
    ("missing-rows", "2 2 1\nSD\n0 0 0\n", CLEAN),
    ("extra-row", "2 2 1\nSD\n.\n..\n0 0 0\n", CLEAN),
    ("row-width", "2 2 1\nSD\n...\n0 0 0\n", CLEAN),
    ("unknown-cell", "2 2 1\nSD\n#.\n0 0 0\n", "2 2 1\nSD\nX.\n0 0 0\n"),
    ("missing-start", "2 2 1\n.D\n..\n0 0 0\n", CLEAN),
    ("missing-door", "2 2 1\nS.\n..\n0 0 0\n", CLEAN),
    ("extra-start", "2 2 1\nSD\nS.\n0 0 0\n", CLEAN),
    ("extra-door", "2 2 1\nSD\n.D\n0 0 0\n", CLEAN),
    ("byte-order-mark", "\u{FEFF}2 2 1\nSD\n..\n0 0 0\n", CLEAN),
    ("line-ending", "2 2 1\r\nSD\r\n..\r\n0 0 0\r\n", CLEAN),
    ("final-newline", "2 2 1\nSD\n..\n0 0 0", CLEAN),
    ("blank-line", "2 2 1\nSD\n..\n\n0 0 0\n", CLEAN),
    ("indentation", "2 2 1\n  SD\n  ..\n0 0 0\n", CLEAN),
    ("trailing-space", "2 2 1\nSD \n..\n0 0 0\n", CLEAN),
    ("header-spacing", "2  2  1\nSD\n..\n0 0 0\n", CLEAN),
    ("spaced-cells", "2 2 1\nS D\n. .\n0 0 0\n", CLEAN),
    ("joined-lines", "2 2 1 SD ..\n0 0 0\n", CLEAN),
    ("split-header", "2 2\n1\nSD\n..\n0 0 0\n", CLEAN),
    ("html-break", "2 2 1<br>SD<br>..\n0 0 0\n", CLEAN),
    ("line-prefix", "> 2 2 1\n> SD\n> ..\n> 0 0 0\n", CLEAN),
    ("lower-case", "2 2 1\nsd\n..\n0 0 0\n", CLEAN),
    ("full-width", "2 2 1\nＳＤ\n..\n0 0 0\n", CLEAN),
    ("ellipsis", "2 3 1\nSD.\n…\n0 0 0\n", "2 3 1\nSD.\n...\n0 0 0\n"),
    ("padded-number", "02 02 +1\nSD\n..\n0 0 0\n", CLEAN),
    ("stray-text", "Sample Input\n2 2 1\nSD\n..\n0 0 0\n", CLEAN),
    ("missing-terminator", "2 2 1\nSD\n..\n", CLEAN),
    ("after-terminator", "0 0 0\n2 2 1\nSD\n..\n", CLEAN),
    ("zero-steps", "2 2 0\nSD\n..\n0 0 0\n", CLEAN),
    ("duplicate-case", "2 2 1\nSD\n..\n2 2 1\nSD\n..\n0 0 0\n", "2 2 3\nSD\n..\n2 2 1\nSD\n..\n0 0 0\n"),
    ("wrong-written-answer", "2 2 1 // NO\nSD\n..\n0 0 0\n", "2 2 1 // YES\nSD\n..\n0 0 0\n"),
];

/// The code, and the bad and the good folder.
const IN_A_FOLDER: &[(&str, Files, Files)] = &[
    (
        "bad-setting",
        &[("a.maze", CLEAN), ("maze.toml", "[limits]\nrows = 9\n")],
        &[("a.maze", CLEAN), ("maze.toml", "[limits]\nrows = [2, 9]\n")],
    ),
    ("wrong-expected-answer", &[("a.maze", CLEAN), ("a.ans", "NO\n")], &[("a.maze", CLEAN), ("a.ans", "YES\n")]),
    ("answer-count", &[("a.maze", CLEAN), ("a.ans", "YES\nNO\n")], &[("a.maze", CLEAN), ("a.ans", "YES\n")]),
    (
        "extra-case",
        &[("a.maze", "2 2 1\nSD\n..\n2 2 3\nSD\n..\n"), ("maze.toml", "[tests]\none-case = true\n")],
        &[("a.maze", "2 2 1\nSD\n..\n"), ("maze.toml", "[tests]\none-case = true\n")],
    ),
    (
        "extra-terminator",
        &[("a.maze", CLEAN), ("maze.toml", "[tests]\none-case = true\n")],
        &[("a.maze", "2 2 1\nSD\n..\n"), ("maze.toml", "[tests]\none-case = true\n")],
    ),
    (
        "outside-limits",
        &[("a.maze", "2 2 51\nSD\n..\n0 0 0\n")],
        &[("a.maze", "2 2 51\nSD\n..\n0 0 0\n"), ("maze.toml", "[limits]\nsteps = [1, 51]\n")],
    ),
    ("note-in-answers", &[("a.maze", CLEAN), ("a.ans", "YES // easy\n")], &[("a.maze", CLEAN), ("a.ans", "YES\n")]),
    ("answers-without-input", &[("a.maze", "0 0 0\n"), ("b.ans", "YES\n")], &[("a.maze", "0 0 0\n")]),
    (
        "unmatched-pattern",
        &[("a.maze", "0 0 0\n"), ("maze.toml", "tests.files = [\"*.in\"]\n")],
        &[("a.maze", "0 0 0\n"), ("maze.toml", "tests.files = [\"*.maze\"]\n")],
    ),
];

/// No small file shows these.
const WITHOUT_EXAMPLES: [&str; 5] =
    ["unreadable-file", "too-many-diagnostics", "wrong-solution", "unchecked-answer", "unknown-verdict"];

/// The codes that `check` reports for a folder.
fn codes(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<String> {
    let project = files.iter().fold(Project::new(), |project, (name, bytes)| project.with(name, bytes));
    let run = project.run("check --format concise");
    let printed = run.stdout + &run.stderr;
    printed.lines().filter_map(|line| Some(line.split_once("]: ")?.0.rsplit_once('[')?.1.to_owned())).collect()
}

fn assert_example(code: &str, bad: &[(&str, impl AsRef<[u8]>)], good: &[(&str, &str)]) {
    // A written answer is stray text too, right or wrong.
    let also: &[&str] = if code == "wrong-written-answer" { &["stray-text"] } else { &[] };
    assert_eq!(codes(bad), [also, &[code]].concat(), "the bad example of {code}");
    assert_eq!(codes(good), also, "the good example of {code}");
}

#[test]
fn each_bad_example_shows_its_diagnostic_and_the_good_one_does_not() {
    for &(code, bad, good) in IN_ONE_FILE {
        assert_example(code, &[("a.maze", bad)], &[("a.maze", good)]);
    }
    for &(code, bad, good) in IN_A_FOLDER {
        assert_example(code, bad, good);
    }
    let utf16: Vec<u8> = format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_example("utf-16", &[("a.maze", utf16)], &[("a.maze", CLEAN)]);
}

#[test]
fn every_diagnostic_in_the_manual_has_an_example() {
    let documented = include_str!("../../docs/diagnostics.md").lines().filter_map(|line| line.strip_prefix("## "));
    let tested = IN_ONE_FILE.iter().map(|it| it.0).chain(IN_A_FOLDER.iter().map(|it| it.0)).chain(["utf-16"]);
    let tested: Vec<&str> = tested.collect();
    assert_eq!(documented.filter(|code| !tested.contains(code)).collect::<Vec<_>>(), WITHOUT_EXAMPLES);
}
