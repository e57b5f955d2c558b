//! What `gen` makes, against compiled solutions that search for a while and then guess, and against the examples.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

static GUESSERS: LazyLock<PathBuf> = LazyLock::new(|| build("tests/languages/programs/guessers.cpp"));
static STRONG: LazyLock<PathBuf> = LazyLock::new(|| build("examples/strong.cpp"));

/// The arguments of `guessers.cpp`.
const FORMULAS: [&str; 2] = ["blocks fixed 0 YES", "blocks fixed 0 roomy"];
const WITHIN_6X6: [&str; 6] = [
    "textbook fixed 500000 NO",
    "textbook fixed 500000 YES",
    "textbook fewest-exits 500000 NO",
    "textbook from-door 500000 NO",
    "textbook from-door 500000 YES",
    "blocks fixed 100000 YES",
];
const FROM_8X8: [&str; 8] = [
    "textbook fixed 5000000 YES",
    "blocks fixed 5000000 YES",
    "blocks fixed 500000 roomy",
    "flood fixed 500000 NO",
    "flood fewest-exits 500000 NO",
    "flood from-door 500000 NO",
    "flood random 500000 NO",
    "colours fixed 50000 NO",
];

fn build(source: &str) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(source.file_stem().unwrap());
    assert!(Command::new("g++").arg("-O2").arg(&source).arg("-o").arg(&program).status().unwrap().success());
    program
}

/// The files that `gen` wrote, and what it said.
struct Set {
    folder: TempDir,
    files: usize,
    notes: String,
}

impl Set {
    fn new(side: u32, files: usize, options: &[&str], seed: u32) -> Self {
        let folder = TempDir::new().unwrap();
        let limits = format!("[limits]\nrows = [2, {side}]\ncolumns = [2, {side}]\nsteps = [1, {}]", side * side);
        fs::write(folder.path().join("maze.toml"), limits).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_maze-lsp"));
        command.args(["gen", "--out", ".", "--files", &files.to_string(), "--seed", &seed.to_string()]).args(options);
        let output = command.current_dir(&folder).output().unwrap();
        let notes = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{notes}");
        Self { folder, files, notes }
    }

    fn accepts(&self, program: &Path, arguments: &str) -> bool {
        (1..=self.files).rev().all(|number| {
            let path = |ending: &str| self.folder.path().join(format!("{number}.{ending}"));
            let mut command = Command::new(program);
            command.args(arguments.split_whitespace()).stdin(File::open(path("in")).unwrap()).stdout(Stdio::piped());
            let mut child = command.spawn().unwrap();
            let mut said = BufReader::new(child.stdout.as_mut().unwrap()).lines();
            let answers = fs::read_to_string(path("ans")).unwrap();
            let is_right = answers.lines().all(|right| said.next().expect("an answer").unwrap() == right);
            child.kill().and_then(|()| child.wait()).unwrap();
            is_right
        })
    }

    /// The guessers that pass, each in an order of directions that depends on the seed.
    fn accepted(&self, guessers: &[&'static str], seed: u32) -> Vec<&'static str> {
        let passes = |guesser: &&str| self.accepts(&GUESSERS, &format!("{guesser} {}", seed * 7 % 24));
        guessers.iter().copied().filter(passes).collect()
    }
}

/// `MAZE_SEEDS=20` tries more of them.
fn seeds() -> std::ops::RangeInclusive<u32> {
    1..=std::env::var("MAZE_SEEDS").map_or(1, |seeds| seeds.parse().unwrap())
}

#[test]
fn a_set_rejects_guessing_and_accepts_an_honest_search() {
    for seed in seeds() {
        for (side, guessers) in [(6, &WITHIN_6X6[..]), (8, &FROM_8X8)] {
            let set = Set::new(side, 5, &[], seed);
            assert_eq!(set.accepted(&[guessers, &FORMULAS].concat(), seed), [""; 0], "{side}x{side}, seed {seed}");
            assert!(set.accepts(&STRONG, "") && !set.notes.contains("warning"), "seed {seed}: {}", set.notes);
            assert!(side > 6 || set.accepts(&GUESSERS, "textbook fixed 100000000 NO"), "seed {seed}");
        }
    }
}

#[test]
fn hard_cases_reject_a_formula() {
    for seed in seeds() {
        for side in [5, 20] {
            let set = Set::new(side, 1, &["--kind", "hard", "--count", "20"], seed);
            assert_eq!(set.accepted(&FORMULAS, seed), [""; 0], "{side}x{side}, seed {seed}");
        }
    }
}

#[test]
fn large_limits_get_a_warning_or_cases_that_the_example_passes() {
    let notes = Set::new(20, 1, &["--count", "60"], 1).notes;
    assert!(notes.contains("too hard for any short solution") && notes.contains("--solvable"), "{notes}");
    let set = Set::new(40, 1, &["--solvable", "--count", "30"], 1);
    assert!(set.accepts(&STRONG, "") && !set.notes.contains("warning"), "{}", set.notes);
    assert_eq!(set.accepted(&FORMULAS, 1), [""; 0]);
}
