//! Which files are inputs: those named .maze, and those that `tests.files` matches.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::config_file::{ConfigFile, absolute_folder, config_candidates};
use crate::config::{self, Patterns};

/// Build tools use .in and .txt too: after these whole names, and after any with one of these extensions.
const BUILD_FILE_NAMES: &[&str] =
    &["Makefile", "GNUmakefile", "configure", "MANIFEST", "requirements", "Doxyfile", "CMakeLists", "CMakeLists.txt"];
const TEMPLATE_EXTENSIONS: &[&str] = &["h", "hpp", "cmake", "mk", "pc", "py", "sh", "spec"];

/// What a file is to us, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Maze,
    Answers,
    Config,
    IgnoreRules,
}

impl FileKind {
    pub fn of(path: &Path) -> Option<Self> {
        match path.file_name().and_then(OsStr::to_str) {
            Some(config::FILE_NAME) => Some(Self::Config),
            Some(".gitignore" | ".ignore") => Some(Self::IgnoreRules),
            _ if has_extension(path, "maze") => Some(Self::Maze),
            _ if has_extension(path, "ans") || has_extension(path, "out") => Some(Self::Answers),
            _ => None,
        }
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Whether it is named as judges name an input.
pub(super) fn is_in_file(path: &Path) -> bool {
    has_extension(path, "in") && !is_build_file(path)
}

/// Whether it ends in .in or .txt as an input may, but belongs to a build tool.
pub fn is_build_file(path: &Path) -> bool {
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let has_known_name = BUILD_FILE_NAMES.iter().any(|name| stem.as_os_str().eq_ignore_ascii_case(name));
    let is_template = TEMPLATE_EXTENSIONS.iter().any(|extension| has_extension(stem, extension));
    (has_extension(path, "in") || has_extension(path, "txt")) && (has_known_name || is_template)
}

/// Whether a file is an input, by its name or by `tests.files`. It need not exist.
pub fn is_input(path: &Path) -> bool {
    if let Some(kind) = FileKind::of(path) {
        return kind == FileKind::Maze;
    }
    let Some(name) = path.file_name() else { return false };
    let Some(folder) = path.parent().and_then(|folder| absolute_folder(folder).ok()) else { return false };
    TestFiles::at(&folder).matches(&folder.join(name))
}

/// The `tests.files` of every maze.toml at or above a folder. The nearest is not enough: a subtask's own maze.toml
/// sets its limits, and must not take its files out of the problem's set.
#[derive(Clone, Default)]
pub(super) struct TestFiles {
    /// Each with the folder of its maze.toml.
    patterns: Vec<(PathBuf, Patterns)>,
}

impl TestFiles {
    pub fn at(folder: &Path) -> Self {
        let mut test_files = Self::default();
        for config in config_candidates(folder) {
            test_files.add(&config);
        }
        test_files
    }

    /// `config` is the absolute path of a maze.toml, which may be absent.
    pub fn add(&mut self, config: &Path) {
        if let Ok(file) = ConfigFile::read(config)
            && !file.config.test_files.is_empty()
        {
            self.patterns.push((config.with_file_name(""), file.config.test_files));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    /// `path` is absolute.
    pub fn matches(&self, path: &Path) -> bool {
        let is_match = |(folder, patterns): &(PathBuf, Patterns)| {
            path.strip_prefix(folder).is_ok_and(|relative| patterns.matches(relative))
        };
        self.patterns.iter().any(is_match) && !is_build_file(path)
    }
}
