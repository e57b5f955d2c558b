//! The settings in maze.toml.

mod patterns;
mod read;
pub mod update;

use std::collections::BTreeMap;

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

    /// `None` for a rule that is off.
    pub fn severity(&self, rule: Rule) -> Option<Severity> {
        self.severities.get(&rule).copied().unwrap_or(Some(rule.default_severity()))
    }
}
