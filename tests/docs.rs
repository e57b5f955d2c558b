//! Runs the examples in the documentation.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

fn code_block<'a>(page: &'a str, language: &str) -> Option<&'a str> {
    page.split_once(&format!("```{language}\n"))?.1.split("```").next()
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
