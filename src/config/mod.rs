//! The settings in maze.toml.

mod read;
pub mod update;

use rustc_hash::FxHashMap;

use crate::lint::{Rule, Severity};
use crate::maze::Limits;
use crate::syntax::Span;

pub const FILE_NAME: &str = "maze.toml";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    pub limits: Limits,
    /// The program and its arguments. Never empty.
    pub solution: Option<Vec<String>>,
    /// `None` turns a rule off.
    severities: FxHashMap<Rule, Option<Severity>>,
}

/// A mistake in maze.toml.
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
