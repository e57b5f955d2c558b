//! The settings that apply in a folder: the nearest maze.toml, and what it inherits from those above it.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use ropey::Rope;

use super::names::printable_path;
use crate::config::update::{with_solution, with_solution_source};
use crate::config::{self, Config};
use crate::judge::Solution;
use crate::lint::Rule;
use crate::syntax::place;
use crate::text::printable;
use crate::workspace::{ConfigFile, absolute_folder, config_candidates, update_config};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub config: Config,
    /// The nearest maze.toml, as an absolute path.
    pub file: Option<PathBuf>,
    /// What is wrong with each maze.toml that was read.
    pub errors: Vec<BadSettings>,
    folder: PathBuf,
    /// The maze.toml that names the solution.
    solution_file: Option<PathBuf>,
}

/// Why one maze.toml cannot be trusted, as a message with the place of each bad setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadSettings(String);

/// The solution that a maze.toml names.
#[derive(Clone, Debug)]
pub struct SavedSolution {
    /// The path of a source is absolute.
    pub solution: Solution,
    /// Where a command runs.
    pub folder: PathBuf,
    pub file: PathBuf,
}

impl Settings {
    /// Any bad setting is an error, because a result under the wrong limits could be a false pass.
    pub fn load(folder: &Path) -> Result<Self, BadSettings> {
        let settings = Self::lenient(folder);
        settings.errors.first().cloned().map_or(Ok(settings), Err)
    }

    /// The good settings apply even where others are bad.
    pub fn lenient(folder: &Path) -> Self {
        let mut settings =
            Self { folder: absolute_folder(folder).unwrap_or_else(|_| folder.into()), ..Self::default() };
        for path in config_candidates(folder).into_iter().filter(|path| path.is_file()) {
            let config = settings.read(&path);
            if config.names_solution() {
                settings.solution_file.get_or_insert_with(|| path.clone());
            }
            if settings.file.is_some() {
                settings.config.inherit(config);
            } else {
                settings.config = config;
                settings.folder = path.parent().unwrap_or(&path).into();
                settings.file = Some(path);
            }
        }
        settings
    }

    fn read(&mut self, path: &Path) -> Config {
        let name = printable_path(path);
        let ConfigFile { text, mut config, bad_settings } = match ConfigFile::read(path) {
            Ok(file) => file,
            Err(error) => {
                self.errors.push(BadSettings(format!("cannot read {name}: {error}")));
                return Config::default();
            }
        };
        if !bad_settings.is_empty() {
            let rope = Rope::from_str(&text);
            let mut message = String::from("bad settings");
            for bad in bad_settings {
                let (line, column) = place(&rope, bad.span.start());
                let code = Rule::BadSetting.code();
                message += &format!("\n{name}:{line}:{column}: error[{code}]: {}", printable(&bad.message));
            }
            self.errors.push(BadSettings(message));
        }
        for recipe in config.languages.values_mut() {
            recipe.folder = path.parent().map(PathBuf::from);
        }
        config
    }

    /// The folder of the nearest maze.toml, or else the folder that was asked for.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The nearest maze.toml, or else the place for a new one.
    pub fn file_to_write(&self) -> PathBuf {
        self.folder.join(config::FILE_NAME)
    }

    pub fn solution(&self) -> Option<SavedSolution> {
        let file = self.solution_file.clone()?;
        let folder = file.parent()?.to_owned();
        let solution = match Solution::of(&self.config)? {
            Solution::Source(path) => Solution::Source(folder.join(path)),
            command => command,
        };
        Some(SavedSolution { solution, folder, file })
    }

    /// Writes it to the nearest maze.toml, from whose folder its relative paths start.
    pub fn save_solution(&self, solution: &Solution) -> Result<()> {
        update_config(&self.file_to_write(), |text| match solution {
            Solution::Command(words) => with_solution(text, words),
            Solution::Source(path) => {
                with_solution_source(text, &path.strip_prefix(&self.folder).unwrap_or(path).to_string_lossy())
            }
        })
    }
}

/// The settings of one folder after another. Files come folder by folder, so it keeps only the last.
#[derive(Default)]
pub struct SettingsCache(Option<(PathBuf, Settings)>);

impl SettingsCache {
    pub fn lenient(&mut self, folder: &Path) -> &Settings {
        self.0.take_if(|(last, _)| last != folder);
        &self.0.get_or_insert_with(|| (folder.into(), Settings::lenient(folder))).1
    }
}

impl fmt::Display for BadSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadSettings {}
