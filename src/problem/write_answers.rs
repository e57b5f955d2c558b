//! The one writer of answers files. It never writes over the answers of another input.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;

use super::answers::{answers_files, real_path};
use super::names::{FileKind, folder_of, has_extension, pair_key, printable_path};
use crate::judge::is_source;
use crate::lint::Answers;
use crate::maze::Maze;
use crate::syntax::{Case, Document};
use crate::workspace::{self, DiskState};

/// A file with one of these may quote the cases of an input with the same name, but is not an input.
const COPY_EXTENSIONS: [&str; 7] = ["bak", "orig", "old", "md", "tex", "html", "svg"];

#[derive(Default)]
pub struct AnswersWriter {
    pub written: usize,
    pub up_to_date: usize,
    /// The input that each answers file was for, by its real path.
    owners: FxHashMap<PathBuf, PathBuf>,
    listings: FxHashMap<PathBuf, Listing>,
}

/// The files of a folder, listed once however many inputs it has.
#[derive(Default)]
struct Listing {
    by_pair_key: FxHashMap<OsString, Vec<PathBuf>>,
    links_by_target: FxHashMap<PathBuf, Vec<PathBuf>>,
}

/// Whether a file may be an input, though it need not be a test of any set.
pub fn can_have_answers(path: &Path) -> bool {
    FileKind::of(path).can_be_test() && !is_source(path)
}

impl AnswersWriter {
    /// Gives each answers file of the input the text that `change` makes of it, or else creates NAME.ans.
    /// `cases` are those that the new answers are for.
    pub fn write(&mut self, input: &Path, cases: &[Option<&Maze>], change: impl Fn(&Answers) -> String) -> Result<()> {
        let cannot_write = |target: &Path| format!("cannot write {}", printable_path(target));
        let targets = answers_files(input);
        let mut writes = Vec::new();
        if targets.is_empty() {
            writes.push((input.with_extension("ans"), DiskState::ABSENT, change(&Answers::new(String::new())).into()));
        }
        // Every file is checked before any is written, so that they cannot come to disagree.
        for target in targets {
            let (old, state) = workspace::read_for_update(&target).with_context(|| cannot_write(&target))?;
            let text = change(&Answers::new(old.text.clone()));
            if text == old.text {
                self.owners.insert(real_path(&target), input.into());
                self.up_to_date += 1;
                continue;
            }
            if FileKind::of(&real_path(&target)) != FileKind::Answers && Document::parse(old.text).has_grid() {
                bail!("{} is a link to a file of cases. Remove the link, and try again", printable_path(&target));
            }
            if let Some(other) = self.other_owner(&target, input, cases) {
                let [target, other, input] = [&target, &other, input].map(printable_path);
                bail!(
                    "{target} also has the answers of {other}, whose cases are different. Rename {input}, or give it its own answers file"
                );
            }
            let bytes = old.undecoded.restore(text).context("it is not valid text. Save it as UTF-8 first");
            writes.push((target.clone(), state, bytes.with_context(|| cannot_write(&target))?));
        }
        for (target, state, bytes) in writes {
            workspace::write_if_unchanged(&target, &state, &bytes).with_context(|| cannot_write(&target))?;
            self.owners.insert(real_path(&target), input.into());
            self.written += 1;
        }
        Ok(())
    }

    /// An input with other cases whose answers are in the same file: by its name, as 1.in and 1.maze, or by a link.
    fn other_owner(&mut self, target: &Path, input: &Path, cases: &[Option<&Maze>]) -> Option<PathBuf> {
        let real = real_path(target);
        let mut candidates: Vec<PathBuf> = self.owners.get(&real).cloned().into_iter().collect();
        for name in [target, &real] {
            let folder = folder_of(name);
            let listing = self.listings.entry(folder.into()).or_insert_with(|| Listing::of(folder));
            let links = listing.links_by_target.get(&real).into_iter().flatten().map(PathBuf::as_path);
            for name in links.chain([name]) {
                candidates.extend(listing.by_pair_key.get(&pair_key(name)).into_iter().flatten().cloned());
            }
        }
        let has_other_cases = |file: &Path| {
            let Ok(Some(decoded)) = workspace::read_if_present(file) else { return false };
            let other = Document::parse(decoded.text);
            other.has_grid() && other.cases().iter().map(Case::maze).ne(cases.iter().copied())
        };
        candidates.into_iter().find(|file| {
            real_path(file) != real_path(input)
                && answers_files(file).iter().any(|answers| real_path(answers) == real)
                && has_other_cases(file)
        })
    }
}

impl Listing {
    fn of(folder: &Path) -> Self {
        let mut listing = Self::default();
        for entry in Path::new(".").join(folder).read_dir().into_iter().flatten().flatten() {
            let path = folder.join(entry.file_name());
            let is_copy = COPY_EXTENSIONS.iter().any(|extension| has_extension(&path, extension))
                || entry.file_name().as_encoded_bytes().ends_with(b"~");
            if can_have_answers(&path) && !is_copy {
                listing.by_pair_key.entry(pair_key(&path)).or_default().push(path);
            } else if entry.file_type().is_ok_and(|file_type| file_type.is_symlink()) {
                listing.links_by_target.entry(real_path(&path)).or_default().push(path);
            }
        }
        listing
    }
}
