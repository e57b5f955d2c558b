//! Runs `maze-lsp` and the solutions of this folder, as a user would.

mod built;

use std::io::{Seek, Write};
use std::process::Command;

pub use built::SOLUTIONS;
use tempfile::TempDir;

pub const LOGIC_MISTAKES: [&str; 14] = [
    "within-t",
    "shortest-only",
    "parity-suffices",
    "within-t-and-parity",
    "start-unmarked",
    "revisits-cells",
    "through-the-door",
    "door-erased",
    "no-backtrack",
    "count-too-tight",
    "rows-columns-swapped",
    "stale-grid",
    "stale-flag",
    "stale-door",
];

pub const MAZE_LSP: &str = env!("CARGO_BIN_EXE_maze-lsp");

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub output: String,
    pub errors: String,
}

/// A user's folder.
pub struct Project(pub TempDir);

impl Project {
    /// `limits` is the body of that section of maze.toml.
    pub fn new(limits: &str) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("maze.toml"), format!("[limits]\n{limits}\n")).unwrap();
        Self(folder)
    }

    pub fn command(&self, program: &str, arguments: &[&str], input: &str) -> Command {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        file.rewind().unwrap();
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.0).stdin(file);
        command
    }

    pub fn run(&self, program: &str, arguments: &[&str], input: &str) -> Ran {
        let ran = self.command(program, arguments, input).output().unwrap();
        let [output, errors] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: ran.status.code().expect("an exit code"), output, errors }
    }

    /// What `maze-lsp` prints, which must exit with 0.
    pub fn fine(&self, arguments: &[&str], input: &str) -> String {
        let ran = self.run(MAZE_LSP, arguments, input);
        assert_eq!(ran.code, 0, "{arguments:?}\n{input}\n{}\n{}", ran.output, ran.errors);
        ran.output
    }

    /// Those of these variants of a solution that answer the whole file correctly.
    pub fn accepted(&self, name: &str, variants: impl IntoIterator<Item = usize>, file: &str) -> Vec<usize> {
        let variants: Vec<usize> = variants.into_iter().collect();
        let numbers: Vec<String> = variants.iter().map(usize::to_string).collect();
        let arguments: Vec<&str> = [name].into_iter().chain(numbers.iter().map(String::as_str)).collect();
        let (expected, ran) = (self.fine(&["solve"], file), self.run(&SOLUTIONS, &arguments, file));
        assert_eq!(ran.code, 0, "{name}: {}", ran.errors);
        // An empty line ends each variant's answers.
        let answers: Vec<&str> = ran.output.split_terminator("\n\n").collect();
        assert_eq!(answers.len(), variants.len());
        variants
            .into_iter()
            .zip(answers)
            .filter(|(_, said)| said.trim_end() == expected.trim_end())
            .map(|pair| pair.0)
            .collect()
    }
}
