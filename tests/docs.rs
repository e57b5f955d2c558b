//! Runs the examples in the documentation.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

const DIAGNOSTICS: &str = include_str!("../docs/diagnostics.md");

/// Their examples are words, because no small file shows them.
const WITHOUT_FILES: [&str; 5] =
    ["unreadable-file", "too-many-diagnostics", "wrong-solution", "unchecked-answer", "unknown-verdict"];

fn code_block<'a>(page: &'a str, language: &str) -> Option<&'a str> {
    page.split_once(&format!("```{language}\n"))?.1.split("```").next()
}

/// The files of an example by name. Each line is in backticks, and `, and in NAME: ` begins another file.
fn files(example: &str) -> BTreeMap<String, Vec<u8>> {
    let file = |part: &str| {
        let (name, lines) = part.split_once(": ").unwrap();
        let text: String = lines.split('`').skip(1).step_by(2).flat_map(|line| [line, "\n"]).collect();
        (name.to_owned(), bytes(&text.replace("‹empty›", "")))
    };
    format!("a.maze: {example}").split(", and in ").map(file).collect()
}

fn bytes(text: &str) -> Vec<u8> {
    let text = text.replace('␣', " ").replace("‹CR›", "\r").replace("‹BOM›", "\u{FEFF}").replace("‹EOF›\n", "");
    match text.strip_prefix("‹UTF-16›") {
        Some(text) => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        None => text.into_bytes(),
    }
}

/// The codes that `check` reports for a folder.
fn codes(files: BTreeMap<String, Vec<u8>>) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_maze-lsp"));
    let output = command.args(["check", "--format", "concise"]).current_dir(&folder).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    printed.lines().filter_map(|line| Some(line.split_once("]: ")?.0.rsplit_once('[')?.1.to_owned())).collect()
}

#[test]
fn each_bad_example_shows_its_diagnostic_and_the_good_one_does_not() {
    let mut in_words = Vec::new();
    for section in DIAGNOSTICS.split("\n## ").skip(1) {
        let code = section.lines().next().unwrap();
        let example = |label| section.lines().find_map(|line| line.strip_prefix(label)).expect(code);
        let (bad, good) = (example("- Bad: "), example("- Good: "));
        if !bad.starts_with('`') {
            in_words.push(code);
            continue;
        }
        // A written answer is stray text too, right or wrong.
        let also: &[&str] = if code == "wrong-written-answer" { &["stray-text"] } else { &[] };
        assert_eq!(codes(files(bad)), [also, &[code]].concat(), "the bad example of {code}");
        assert_eq!(codes(files(good)), also, "the good example of {code}");
    }
    assert_eq!(in_words, WITHOUT_FILES);
}

#[test]
fn the_examples_of_the_format_and_the_settings_are_clean() {
    let maze = code_block(include_str!("../docs/format.md"), "text").unwrap();
    let settings = code_block(include_str!("../docs/settings.md"), "toml").unwrap();
    assert_eq!(codes([("a.maze".into(), maze.into()), ("maze.toml".into(), settings.into())].into()), [""; 0]);
}

#[test]
fn the_json_example_is_what_solve_prints() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_maze-lsp"));
    let output = command.args(["solve", "--format", "json", "examples/sample.maze"]).output().unwrap();
    let example = code_block(include_str!("../docs/commands.md"), "json").unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().nth(1), Some(example.trim_end()));
}
