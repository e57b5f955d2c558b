//! The settings in maze.toml.

mod patterns;
mod read;
pub mod update;

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

pub use patterns::Patterns;

use crate::lint::{Rule, Severity};
use crate::maze::Limits;
use crate::syntax::Span;

pub const FILE_NAME: &str = "maze.toml";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    pub limits: Limits,
    /// `solution.command`: the program and its arguments. Never empty.
    pub solution: Option<Vec<String>>,
    /// `solution.source`, from the folder of maze.toml. Never set together with the command.
    pub solution_source: Option<String>,
    /// `tests.files`: the inputs besides .maze files.
    pub test_files: Patterns,
    /// By the language's name: `c`, `cpp`, `java`, `python` or `rust`.
    pub languages: BTreeMap<&'static str, Recipe>,
    /// `subtask.score`: for passing every file of this folder.
    pub subtask_score: Option<u32>,
    /// `[scores]`: what a solution must earn, by its path below `submissions`.
    pub scores: BTreeMap<String, u32>,
    /// Tells `one-case = false` from a key that is left out.
    sets_one_case: bool,
    /// `None` turns a rule off.
    severities: FxHashMap<Rule, Option<Severity>>,
}

/// The user's own way to build and run the sources of one language. `None` is a key that is not given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    /// Empty if there is nothing to build.
    pub build: Option<Vec<String>>,
    /// Never empty.
    pub run: Option<Vec<String>>,
    /// Where its relative paths start: the folder of the maze.toml that gave it.
    pub folder: Option<PathBuf>,
}

/// An unknown key, a bad value or broken TOML.
#[derive(Clone, Debug, PartialEq)]
pub struct BadSetting {
    pub span: Span,
    pub message: String,
}

impl Config {
    /// The good settings apply even where others are bad.
    pub fn parse(text: &str) -> (Self, Vec<BadSetting>) {
        read::read(text)
    }

    pub fn names_solution(&self) -> bool {
        self.solution.is_some() || self.solution_source.is_some()
    }

    /// Takes what a subtask leaves out from the maze.toml above it.
    pub fn inherit(&mut self, outer: Self) {
        self.limits.time = self.limits.time.or(outer.limits.time);
        self.limits.memory_mib = self.limits.memory_mib.or(outer.limits.memory_mib);
        if !self.sets_one_case {
            (self.limits.one_case, self.sets_one_case) = (outer.limits.one_case, outer.sets_one_case);
        }
        if !self.names_solution() {
            (self.solution, self.solution_source) = (outer.solution, outer.solution_source);
        }
        for (language, Recipe { build, run, folder }) in outer.languages {
            let recipe = self.languages.entry(language).or_insert(Recipe { folder, ..Recipe::default() });
            recipe.build = recipe.build.take().or(build);
            recipe.run = recipe.run.take().or(run);
        }
    }

    /// `None` for a rule that is off.
    pub fn severity(&self, rule: Rule) -> Option<Severity> {
        self.severities.get(&rule).copied().unwrap_or(Some(rule.default_severity()))
    }
}
