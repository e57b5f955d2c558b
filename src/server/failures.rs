//! The cases that the user's solution failed. They are known by their content, so editing one ends its mark.

use rustc_hash::FxHashMap;

use crate::audit::FileCase;
use crate::judge::old::{Fault, Wrong};
use crate::lint::Finding;
use crate::maze::Maze;
use crate::syntax::Document;
use crate::text::sentence;

/// What happened, by the maze and the number of equal ones above it.
#[derive(Default)]
pub struct Failures(FxHashMap<(Maze, usize), Box<str>>);

impl Failures {
    pub fn new(file: &[FileCase], wrong: &[Wrong]) -> Self {
        let keys: Vec<(Maze, usize)> = keys(file.iter().map(|entry| &entry.maze)).collect();
        Self(wrong.iter().map(|wrong| (keys[wrong.case].clone(), what_happened(wrong).into())).collect())
    }

    pub fn findings(&self, document: &Document) -> Vec<Finding> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let valid = || document.cases().iter().filter_map(|case| Some((case.title(), case.maze()?)));
        let failed = valid()
            .zip(keys(valid().map(|(_, maze)| maze)))
            .filter_map(|((title, _), key)| Some(Finding::wrong_solution(title, self.0.get(&key)?.clone())));
        failed.collect()
    }
}

/// The news comes first, for editors cut the line short.
fn what_happened(wrong: &Wrong) -> String {
    match wrong.fault {
        Fault::WrongAnswer { said_yes: true } => "Solution says YES, expected NO.".into(),
        Fault::WrongAnswer { said_yes: false } => "Solution says NO, expected YES.".into(),
        _ => sentence(wrong),
    }
}

fn keys<'a>(mazes: impl Iterator<Item = &'a Maze>) -> impl Iterator<Item = (Maze, usize)> {
    let mut seen: FxHashMap<&Maze, usize> = FxHashMap::default();
    mazes.map(move |maze| (maze.clone(), *seen.entry(maze).and_modify(|above| *above += 1).or_default()))
}
