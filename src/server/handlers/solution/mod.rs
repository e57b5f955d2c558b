//! `maze/solution` and `maze/isSolution`: which solution goes with a file, by one rule for every editor.
//! Nothing is run here.

mod recognize;

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{TextDocumentIdentifier, Url};

use crate::config::{self, Config};
use crate::judge::{Solution, is_source};
use crate::problem::{BadSettings, Problem, Settings, folder_of};
use crate::server::lsp::errors::request_failed;
use crate::server::lsp::extensions::DocumentParams;
use crate::server::lsp::uri::{path_of, saved_path};
use crate::server::tasks::blocking;
use recognize::is_for_this_problem;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SolutionParams {
    text_document: TextDocumentIdentifier,
    /// The sources that the user has tested, newest first.
    #[serde(default)]
    tested_before: Vec<Url>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SolutionInfo {
    is_source: bool,
    /// Absent if the user must be asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<Choice>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sources_nearby: Vec<Url>,
    config_uri: Option<Url>,
    command: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Url>,
    #[serde(skip_serializing_if = "Option::is_none")]
    consent: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    consent_files: Vec<Url>,
}

#[derive(Serialize)]
struct Choice {
    label: String,
    /// Absent for the command in maze.toml.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Url>,
}

/// The file in which the user asks for a test, with the problem that it belongs to.
pub struct Origin {
    pub file: PathBuf,
    /// Those of the file's own folder, which may be a subtask's.
    pub settings: Settings,
    problem_folder: PathBuf,
}

impl Origin {
    pub fn load(file: PathBuf) -> Result<Self> {
        let settings = Settings::load(folder_of(&file)).map_err(bad_settings)?;
        let problem_folder = Problem::load(&file).map_err(bad_settings)?.folder;
        Ok(Self { file, settings, problem_folder })
    }

    /// Without a maze.toml, the problem of `tests/a.maze` may have its solution in a folder above.
    pub fn shares_problem_with(&self, other: &Path) -> bool {
        let folder = folder_of(other);
        let is_below = folder.starts_with(&self.problem_folder);
        match self.settings.file {
            Some(_) => is_below,
            None => (is_below || self.file.starts_with(folder)) && Settings::lenient(folder).file.is_none(),
        }
    }

    /// A digest of all that the settings would run, to which the user agrees as a whole. `None` if that is nothing.
    pub fn consent(&self) -> Option<String> {
        let Config { solution, solution_source, languages, .. } = &self.settings.config;
        let files = self.consent_files();
        let mut hasher = DefaultHasher::new();
        (&files, solution, solution_source).hash(&mut hasher);
        for (language, recipe) in languages {
            (language, &recipe.build, &recipe.run).hash(&mut hasher);
        }
        (!files.is_empty()).then(|| format!("{:x}", hasher.finish()))
    }

    /// Each maze.toml that names something to run. A subtask inherits from the one above it.
    fn consent_files(&self) -> BTreeSet<PathBuf> {
        let recipes = self.settings.config.languages.values().filter_map(|recipe| recipe.folder.as_ref());
        let with_recipes = recipes.map(|folder| folder.join(config::FILE_NAME));
        with_recipes.chain(self.settings.solution().map(|saved| saved.file)).collect()
    }

    fn sources_nearby(&self) -> BTreeSet<PathBuf> {
        let folders = [folder_of(&self.file), self.settings.folder(), &self.problem_folder];
        BTreeSet::from(folders).into_iter().flat_map(files_in).filter(|file| is_source(file)).collect()
    }
}

pub fn bad_settings(error: BadSettings) -> Error {
    request_failed(format!("fix maze.toml before you test: {error}"))
}

pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| path.is_file())
}

pub fn uris_of<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Vec<Url> {
    files.into_iter().filter_map(|file| Url::from_file_path(file).ok()).collect()
}

pub async fn solution(params: SolutionParams) -> Result<SolutionInfo> {
    let file = saved_path(&params.text_document.uri)?;
    blocking(move || Ok(describe(&Origin::load(file)?, &params.tested_before))).await?
}

/// Whether an editor should offer its key and its button in this file. A broken maze.toml does not hide them.
pub async fn is_solution(params: DocumentParams) -> Result<bool> {
    let is_saved_solution = |file: &Path| {
        let saved = Settings::lenient(folder_of(file)).solution();
        saved.is_some_and(|saved| named_files(&saved.solution, &saved.folder).iter().any(|named| named == file))
    };
    let is_solution = move |file: PathBuf| is_source(&file) && (is_for_this_problem(&file) || is_saved_solution(&file));
    blocking(move || path_of(&params.text_document.uri).is_some_and(is_solution)).await
}

/// A source itself, or the words of a command that are files, such as the script of `pypy3 a.py`.
pub fn named_files(solution: &Solution, folder: &Path) -> Vec<PathBuf> {
    match solution {
        Solution::Source(path) => vec![folder.join(path)],
        Solution::Command(words) => words.iter().map(|word| folder.join(word)).filter(|path| path.is_file()).collect(),
    }
}

fn describe(origin: &Origin, tested_before: &[Url]) -> SolutionInfo {
    let mut tested: Vec<PathBuf> = tested_before.iter().filter_map(path_of).collect();
    tested.retain(|source| source.is_file() && origin.shares_problem_with(source));
    let (likely, others): (Vec<PathBuf>, Vec<PathBuf>) =
        origin.sources_nearby().into_iter().partition(|source| is_for_this_problem(source));

    let chosen = if is_source(&origin.file) {
        Some(Solution::Source(origin.file.clone()))
    } else {
        let only_likely = likely.first().filter(|_| likely.len() == 1);
        let saved = origin.settings.solution().map(|saved| saved.solution);
        saved.or_else(|| tested.first().or(only_likely).cloned().map(Solution::Source))
    };

    let mut listed = BTreeSet::new();
    let (command, source) = match origin.settings.solution().map(|saved| saved.solution) {
        Some(Solution::Command(words)) => (Some(words), None),
        Some(Solution::Source(path)) => (None, Url::from_file_path(path).ok()),
        None => (None, None),
    };
    SolutionInfo {
        is_source: is_source(&origin.file),
        choice: chosen.map(choice_of),
        sources_nearby: uris_of(tested.iter().chain(&likely).chain(&others).filter(|&source| listed.insert(source))),
        config_uri: Url::from_file_path(origin.settings.file_to_write()).ok(),
        command,
        source,
        consent: origin.consent(),
        consent_files: uris_of(&origin.consent_files()),
    }
}

fn choice_of(solution: Solution) -> Choice {
    match solution {
        Solution::Source(path) => {
            let label = path.file_name().unwrap_or_default().to_string_lossy().into();
            Choice { label, source: Url::from_file_path(path).ok() }
        }
        Solution::Command(words) => {
            let quoted = |word: String| if word.contains(char::is_whitespace) { format!("\"{word}\"") } else { word };
            Choice { label: words.into_iter().map(quoted).collect::<Vec<_>>().join(" "), source: None }
        }
    }
}
