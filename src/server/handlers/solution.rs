//! `maze/solution` and `maze/saveSolution`: which solution goes with a file. Nothing is run here.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use crate::config::update::{with_solution, with_solution_source};
use crate::config::{self, Config};
use crate::judge::{Solution, is_source};
use crate::server::lsp::errors::request_failed;
use crate::server::lsp::extensions::{DocumentParams, SaveSolutionParams, SavedSolution};
use crate::server::lsp::uri::saved_path;
use crate::server::tasks::blocking;
use crate::workspace::{self, ConfigFile, update_config};

/// A list to pick from is no help past this length. The user can still type any path.
const MAX_SOURCES: usize = 50;

/// The maze.toml that applies to a file, or else an empty one beside it.
pub struct Project {
    pub config_path: PathBuf,
    pub config: Config,
}

impl Project {
    pub fn of(file: &Path) -> Result<Self> {
        let config_path = config_place(file);
        if !config_path.is_file() {
            return Ok(Self { config_path, config: Config::default() });
        }
        let file = ConfigFile::read(&config_path)
            .map_err(|error| request_failed(format!("cannot read maze.toml: {error}. Check its permissions")))?;
        Ok(Self { config_path, config: file.config })
    }

    pub fn folder(&self) -> PathBuf {
        self.config_path.with_file_name("")
    }

    pub fn solution(&self) -> Option<Solution> {
        match &self.config.solution_source {
            Some(source) => Some(Solution::Source(self.folder().join(source))),
            None => self.config.solution.clone().map(Solution::Command),
        }
    }

    /// A digest of all that maze.toml would have run, to which the user agrees as a whole. `None` if that is nothing.
    pub fn consent(&self) -> Option<String> {
        let Config { solution, solution_source, languages, .. } = &self.config;
        if solution.is_none() && solution_source.is_none() && languages.is_empty() {
            return None;
        }
        let mut hasher = DefaultHasher::new();
        (solution, solution_source).hash(&mut hasher);
        for (language, recipe) in languages {
            (language, &recipe.build, &recipe.run).hash(&mut hasher);
        }
        Some(format!("{:x}", hasher.finish()))
    }

    pub fn save(&self, solution: &Solution) -> Result<()> {
        let update = |text: &str| match solution {
            Solution::Command(words) => with_solution(text, words),
            Solution::Source(path) => {
                with_solution_source(text, &path.strip_prefix(self.folder()).unwrap_or(path).to_string_lossy())
            }
        };
        update_config(&self.config_path, update).map_err(request_failed)
    }
}

/// The maze.toml that applies to a file, or else the place for a new one.
pub fn config_place(file: &Path) -> PathBuf {
    file.parent().and_then(workspace::config_path).unwrap_or_else(|| file.with_file_name(config::FILE_NAME))
}

pub async fn saved(params: DocumentParams) -> Result<SavedSolution> {
    blocking(move || describe(&saved_path(&params.text_document.uri)?)).await?
}

pub async fn save(params: SaveSolutionParams) -> Result<SavedSolution> {
    let job = move || {
        let file = saved_path(&params.text_document.uri)?;
        // This request always saves a command, which is all that `maze/runSolution` can run.
        let words = match Solution::parse(&params.command_line).map_err(request_failed)? {
            Solution::Command(words) => words,
            Solution::Source(path) => vec![path.to_string_lossy().into()],
        };
        Project::of(&file)?.save(&Solution::Command(words))?;
        describe(&file)
    };
    blocking(job).await?
}

fn describe(file: &Path) -> Result<SavedSolution> {
    let project = Project::of(file)?;
    let uri = |path: PathBuf| Url::from_file_path(path).ok();
    Ok(SavedSolution {
        command: project.config.solution.clone(),
        source: project.config.solution_source.as_ref().and_then(|source| uri(project.folder().join(source))),
        consent: project.consent(),
        sources_nearby: sources_in([file.with_file_name(""), project.folder()]).into_iter().filter_map(uri).collect(),
        config_uri: uri(project.config_path),
    })
}

fn sources_in(folders: [PathBuf; 2]) -> Vec<PathBuf> {
    let entries = folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let mut sources: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    sources.retain(|path| is_source(path) && path.is_file());
    sources.sort();
    sources.dedup();
    sources.truncate(MAX_SOURCES);
    sources
}
