//! The files that bear on a .maze file: its answers and its settings.

use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

use super::{read, read_if_present, write_atomically};
use crate::config::{self, BadSetting, Config};

/// Where the expected answers lie, if there are any.
pub fn answers_path(maze: &Path) -> PathBuf {
    maze.with_extension("ans")
}

/// The nearest maze.toml in or above a folder.
pub fn config_path(folder: &Path) -> Option<PathBuf> {
    let mut absolute = std::path::absolute(if folder.as_os_str().is_empty() { Path::new(".") } else { folder }).ok()?;
    // The folders "above" a/../b must not include a.
    if absolute.components().any(|component| component == Component::ParentDir) {
        absolute = absolute.canonicalize().ok()?;
    }
    absolute.ancestors().map(|folder| folder.join(config::FILE_NAME)).find(|path| path.is_file())
}

pub struct ConfigFile {
    pub text: String,
    pub config: Config,
    pub mistakes: Vec<BadSetting>,
}

impl ConfigFile {
    pub fn read(path: &Path) -> io::Result<Self> {
        let text = read(path)?.text;
        let (config, mistakes) = Config::parse(&text);
        Ok(Self { text, config, mistakes })
    }
}

/// Rewrites a maze.toml, or creates it.
pub fn update_config(path: &Path, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
    let old = read_if_present(path).context("Cannot read maze.toml")?;
    let text = change(old.as_ref().map_or("", |old| &old.text))?;
    let bytes = match old {
        Some(old) => old.undecoded.restore(text).context("maze.toml is not valid text. Save it as UTF-8 first")?,
        None => text.into_bytes(),
    };
    write_atomically(path, &bytes).context("Cannot write maze.toml")
}
