//! Which files of a folder are tests. Every rule about that is here.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::answers::{begins_with_answer, unused_answers};
use super::names::{FileKind, SUBMISSIONS, folder_of, has_extension};
use super::settings::Settings;
use crate::config::{self, Patterns};
use crate::lint::{Rule, Severity};
use crate::syntax::{Document, Span};
use crate::text::quoted;
use crate::workspace::{ConfigFile, Decoded, IgnoreRules, absolute_folder, config_candidates, first_bytes};

/// The first line of a package's problem.yaml. A package has a copy of each test, so a walk leaves it out.
pub const PACKAGE_SIGNATURE: &str = "# Written by `maze-lsp package`.\n";
/// A grid is looked for in this much of a file, and in more only if the file has letters. Other problems' inputs are
/// often megabytes of numbers.
const GRID_SEARCH_BYTES: [u64; 2] = [4 << 10, 4 << 20];

/// Every path begins with the root as it was given. Tests are in the order of their names, 2.in before 10.in.
#[derive(Default)]
pub struct Found {
    pub tests: Vec<PathBuf>,
    pub configs: Vec<PathBuf>,
    /// All that are named as answers, in the folders that have tests.
    pub answers: Vec<PathBuf>,
    /// Those that are worth watching. A pattern may lead through thousands of ignored ones.
    pub folders: Vec<PathBuf>,
    /// The folders that could not be listed.
    pub errors: Vec<(PathBuf, io::Error)>,
    pub warnings: Vec<SetWarning>,
}

/// A sign that a test is missing. It is about a file that is not a test itself.
#[derive(Clone, Debug, PartialEq)]
pub struct SetWarning {
    pub file: PathBuf,
    pub span: Span,
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
}

impl SetWarning {
    /// `None` if the rule is off for this file.
    fn new(file: &Path, span: Span, rule: Rule, message: String) -> Option<Self> {
        let severity = Settings::lenient(folder_of(file)).config.severity(rule)?;
        Some(Self { file: file.into(), span, rule, severity, message })
    }
}

pub fn walk(root: &Path) -> Found {
    run(root, Walk { enters_folders: true, ..Walk::default() })
}

/// The tests that are audited together with an input: all below its maze.toml, or else those of its folder.
pub fn tests_of_same_set(input: &Path) -> Vec<PathBuf> {
    let settings = Settings::lenient(folder_of(input));
    run(settings.folder(), Walk { enters_folders: settings.file.is_some(), ..Walk::default() }).tests
}

fn run(root: &Path, mut walk: Walk) -> Found {
    match Folder::root(root) {
        Ok(folder) => walk.run(folder),
        Err(error) => walk.found.errors.push((root.into(), error)),
    }
    walk.found
}

/// Whether a file is a test. It need not exist, and it may be one that git ignores.
pub fn is_test(path: &Path) -> bool {
    let kind = FileKind::of(path);
    if kind == FileKind::Maze || !kind.can_be_test() {
        return kind == FileKind::Maze;
    }
    let (Some(name), Ok(folder)) = (path.file_name(), absolute_folder(folder_of(path))) else { return false };
    let test_files = TestFiles::at(&folder);
    if !test_files.0.is_empty() {
        return test_files.matching(&folder.join(name)).next().is_some();
    }
    let mut siblings = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_input_with_grid = |file: PathBuf| FileKind::of(&file) == FileKind::JudgeInput && has_grid(&file);
    kind == FileKind::JudgeInput && (has_grid(path) || siblings.any(is_input_with_grid))
}

fn has_grid(file: &Path) -> bool {
    for count in GRID_SEARCH_BYTES {
        let Some(bytes) = first_bytes(file, count) else { break };
        let may_have_more = bytes.len() as u64 == count && bytes.iter().any(|&byte| byte >= b'A' || byte == b'.');
        if Document::parse(Decoded::new(bytes).text).has_grid() {
            return true;
        } else if !may_have_more {
            break;
        }
    }
    false
}

/// The `tests.files` of every maze.toml at or above a folder, each with the absolute path of its folder. The nearest
/// is not enough: a subtask's own maze.toml must not take its files out of the problem's set.
#[derive(Clone, Default)]
struct TestFiles(Vec<(PathBuf, Patterns)>);

impl TestFiles {
    fn at(folder: &Path) -> Self {
        Self(config_candidates(folder).iter().filter_map(|config| Self::read(config)).collect())
    }

    fn read(config: &Path) -> Option<(PathBuf, Patterns)> {
        let patterns = ConfigFile::read(config).ok()?.config.test_files;
        (!patterns.is_empty()).then(|| (folder_of(config).into(), patterns))
    }

    /// The folders of those that match this file, each with the indices of the patterns that do.
    fn matching(&self, file: &Path) -> impl Iterator<Item = (&PathBuf, Vec<usize>)> {
        let all = self.reaching(file).map(|(folder, patterns, relative)| (folder, patterns.matching(&relative)));
        all.filter(|(_, indices)| !indices.is_empty())
    }

    fn may_match_below(&self, folder: &Path) -> bool {
        self.reaching(folder).any(|(_, patterns, relative)| patterns.may_match_below(&relative))
    }

    fn reaching(&self, path: &Path) -> impl Iterator<Item = (&PathBuf, &Patterns, PathBuf)> {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let seeing = self.0.iter().filter(move |(_, patterns)| !is_hidden || patterns.names_hidden_files());
        seeing.filter_map(move |(folder, patterns)| Some((folder, patterns, path.strip_prefix(folder).ok()?.into())))
    }
}

/// A folder, with the rules that reach it from above.
#[derive(Clone)]
struct Folder {
    /// Beginning with the root as it was given.
    path: PathBuf,
    /// As `tests.files` sees it.
    absolute: PathBuf,
    /// The root without links, and then the names below it: as git sees it.
    in_git: PathBuf,
    /// Without any links.
    real: PathBuf,
    /// Only `tests.files` finds anything in an ignored folder.
    is_ignored: bool,
    /// A solution's own `input.txt` is not a test.
    is_in_submissions: bool,
    ignore_rules: Rc<IgnoreRules>,
    test_files: Rc<TestFiles>,
}

impl Folder {
    fn root(path: &Path) -> io::Result<Self> {
        let absolute = absolute_folder(path)?;
        let real = absolute.canonicalize()?;
        Ok(Self {
            path: path.into(),
            is_ignored: false,
            is_in_submissions: false,
            ignore_rules: Rc::new(IgnoreRules::above(&real)),
            test_files: Rc::new(absolute.parent().map(TestFiles::at).unwrap_or_default()),
            absolute,
            in_git: real.clone(),
            real,
        })
    }

    /// `None` if no test can be in it.
    fn child(&self, name: &OsStr) -> Option<Self> {
        let child = Self {
            path: self.path.join(name),
            absolute: self.absolute.join(name),
            in_git: self.in_git.join(name),
            real: self.real.join(name),
            is_ignored: self.ignores(name, true),
            is_in_submissions: self.is_in_submissions || name == SUBMISSIONS,
            ..self.clone()
        };
        (!child.is_ignored || child.is_named_by_patterns()).then_some(child)
    }

    fn is_named_by_patterns(&self) -> bool {
        self.test_files.may_match_below(&self.absolute)
    }

    fn ignores(&self, name: &OsStr, is_folder: bool) -> bool {
        self.is_ignored || self.ignore_rules.skips(&self.in_git.join(name), is_folder)
    }

    fn is_package(&self) -> bool {
        let signature = PACKAGE_SIGNATURE.trim_end().as_bytes();
        first_bytes(&self.path.join("problem.yaml"), signature.len() as u64).is_some_and(|start| start == signature)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EntryType {
    File,
    Folder,
    LinkToFolder,
    BrokenLink,
}

#[derive(Default)]
struct Walk {
    enters_folders: bool,
    found: Found,
    /// By their real paths. A folder is listed a second time only through a name that `tests.files` reaches.
    visited: FxHashSet<(PathBuf, bool)>,
    real_tests: FxHashSet<PathBuf>,
    /// These wait until the end, so that a folder goes by its own name if it has one.
    links: VecDeque<Folder>,
    packages: Vec<Folder>,
    /// The indices of the patterns that have matched something, by the folder of their maze.toml.
    matched: FxHashMap<PathBuf, FxHashSet<usize>>,
    unused_answers: Vec<PathBuf>,
    /// YES and NO in a folder with no input and no settings. They are ours only if the walk finds a test.
    answers_alone: Vec<PathBuf>,
}

impl Walk {
    fn run(&mut self, root: Folder) {
        let real_root = root.real.clone();
        self.visit(root, false);
        let has_links = !self.links.is_empty();
        while let Some(link) = self.links.pop_front() {
            // A link that leads back to the root or above it is a loop.
            if let Ok(real) = link.path.canonicalize()
                && !real_root.starts_with(&real)
            {
                self.visit(Folder { real, ..link }, true);
            }
        }
        if has_links {
            self.found.tests.sort_by_cached_key(|path| path.iter().map(natural_order).collect::<Vec<_>>());
        }
        // Where a package is all that there is, it is what the user means.
        if self.found.tests.is_empty() {
            std::mem::take(&mut self.packages).into_iter().for_each(|package| self.visit(package, false));
        }
        self.warn_of_missing_tests();
    }

    fn visit(&mut self, mut folder: Folder, may_be_package: bool) {
        let key = (folder.real.clone(), folder.is_named_by_patterns());
        if self.visited.contains(&key) {
            return;
        }
        let entries = match list(&folder.path) {
            Ok(entries) => entries,
            Err(error) => return self.found.errors.push((folder.path, error)),
        };
        // Asking the list saves five calls to the system for each folder.
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        if may_be_package && has("problem.yaml") && folder.is_package() {
            return self.packages.push(folder);
        }
        self.visited.insert(key);
        Rc::make_mut(&mut folder.ignore_rules).enter(&folder.in_git, has);
        if has(config::FILE_NAME) && folder.path.join(config::FILE_NAME).is_file() {
            self.found.configs.push(folder.path.join(config::FILE_NAME));
            Rc::make_mut(&mut folder.test_files).0.extend(TestFiles::read(&folder.absolute.join(config::FILE_NAME)));
        }

        let files = entries.iter().filter(|(_, entry_type)| *entry_type == EntryType::File);
        let files: Vec<(&OsStr, FileKind)> = files.map(|(name, _)| (&**name, FileKind::of(name.as_ref()))).collect();
        let takes_judge_inputs = folder.test_files.0.is_empty()
            && !folder.is_in_submissions
            && files.iter().any(|&(name, kind)| kind == FileKind::JudgeInput && has_grid(&folder.path.join(name)));
        let mut has_tests = false;
        for (name, entry_type) in &entries {
            match entry_type {
                EntryType::File => has_tests |= self.visit_file(&folder, name, takes_judge_inputs),
                // It may be a test or a subtask that is lost, which must not go unsaid.
                EntryType::BrokenLink => {
                    let may_be_subtask = || {
                        Path::new(name).extension().is_none()
                            && !folder.ignores(name, true)
                            && folder.test_files.may_match_below(&folder.absolute.join(name))
                    };
                    if !self.visit_file(&folder, name, takes_judge_inputs) && may_be_subtask() {
                        let error = io::Error::other("it is a link to something that does not exist");
                        self.found.errors.push((folder.path.join(name), error));
                    }
                }
                _ if !self.enters_folders => {}
                EntryType::Folder => folder.child(name).into_iter().for_each(|child| self.visit(child, true)),
                EntryType::LinkToFolder => self.links.extend(folder.child(name)),
            }
        }
        if has_tests || !folder.is_ignored {
            self.found.folders.push(folder.path.clone());
        }
        self.visit_answers(&folder, &files, has_tests);
    }

    /// Returns whether it is a test.
    fn visit_file(&mut self, folder: &Folder, name: &OsStr, takes_judge_inputs: bool) -> bool {
        let kind = FileKind::of(name.as_ref());
        let is_test_by_name = kind == FileKind::Maze || (kind == FileKind::JudgeInput && takes_judge_inputs);
        let mut is_test = is_test_by_name && !folder.ignores(name, false);
        if kind.can_be_test() && !folder.test_files.0.is_empty() {
            for (config_folder, patterns) in folder.test_files.matching(&folder.absolute.join(name)) {
                self.matched.entry(config_folder.clone()).or_default().extend(patterns);
                is_test = true;
            }
        }
        if is_test && self.real_tests.insert(folder.real.join(name)) {
            self.found.tests.push(folder.path.join(name));
        }
        is_test
    }

    fn visit_answers(&mut self, folder: &Folder, files: &[(&OsStr, FileKind)], has_tests: bool) {
        let paths = |is_wanted: &dyn Fn(&OsStr, FileKind) -> bool| -> Vec<PathBuf> {
            files
                .iter()
                .filter(|&&(name, kind)| is_wanted(name, kind))
                .map(|(name, _)| folder.path.join(name))
                .collect()
        };
        let answers = paths(&|_, kind| kind == FileKind::Answers);
        if answers.is_empty() {
            return;
        }
        let is_named = |name: &OsStr| folder.test_files.matching(&folder.absolute.join(name)).next().is_some();
        let inputs = paths(&|name, kind| kind.can_be_test() && (kind != FileKind::Other || is_named(name)));
        let is_ours = LazyCell::new(|| has_tests || Settings::lenient(&folder.path).file.is_some());
        for file in unused_answers(&answers, &inputs) {
            let is_ignored = folder.ignores(file.file_name().unwrap_or_default(), false);
            if folder.is_in_submissions || (is_ignored && !folder.is_named_by_patterns()) {
                continue;
            }
            // Other tools write .out and output.txt files too, so only a .ans file is trusted by its name.
            if *is_ours && (has_extension(file, "ans") || begins_with_answer(file)) {
                self.unused_answers.push(file.clone());
            } else if inputs.is_empty() && begins_with_answer(file) {
                self.answers_alone.push(file.clone());
            }
        }
        if has_tests {
            self.found.answers.extend(answers);
        }
    }

    fn warn_of_missing_tests(&mut self) {
        let mut warnings = Vec::new();
        let alone = self.answers_alone.iter().filter(|_| !self.found.tests.is_empty());
        for file in self.unused_answers.iter().chain(alone) {
            let message = "These answers are not checked, because no input in this folder has the same name. \
                           A pair looks like 1.in and 1.ans. Add the input, or rename or delete this file.";
            warnings.extend(SetWarning::new(file, Span::at(0), Rule::AnswersWithoutInput, message.into()));
        }
        for config in &self.found.configs {
            let Ok(folder) = absolute_folder(folder_of(config)) else { continue };
            let Some((_, patterns)) = TestFiles::read(config) else { continue };
            let matched = self.matched.get(&folder);
            let is_unmatched = |(index, _): &(usize, _)| !matched.is_some_and(|matched| matched.contains(index));
            if let Some((_, pattern)) = patterns.written.iter().enumerate().find(is_unmatched) {
                let message = format!(
                    "{} in `tests.files` matches no file. Correct or remove it. A pattern starts from the folder of \
                     maze.toml, and `**/` means any folders.",
                    quoted(pattern)
                );
                warnings.extend(SetWarning::new(config, patterns.span, Rule::UnmatchedPattern, message));
            }
        }
        self.found.warnings = warnings;
    }
}

/// Pipes, devices and links that lead in a circle are left out.
fn list(folder: &Path) -> io::Result<Vec<(OsString, EntryType)>> {
    let mut entries = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        // This fails only for an entry that has just been deleted.
        let Ok(file_type) = entry.file_type() else { continue };
        let entry_type = if file_type.is_dir() {
            EntryType::Folder
        } else if file_type.is_file() || (file_type.is_symlink() && entry.path().is_file()) {
            EntryType::File
        } else if file_type.is_symlink() && entry.path().is_dir() {
            EntryType::LinkToFolder
        } else if file_type.is_symlink() && matches!(entry.path().try_exists(), Ok(false)) {
            EntryType::BrokenLink
        } else {
            continue;
        };
        entries.push((entry.file_name(), entry_type));
    }
    entries.sort_by_cached_key(|(name, _)| (natural_order(name), name.clone()));
    Ok(entries)
}

/// The name with every number padded to one width, so that numbers sort by their value.
fn natural_order(name: &OsStr) -> Vec<u8> {
    const WIDTH: usize = 20;
    let mut key = Vec::new();
    for run in name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + WIDTH.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}
