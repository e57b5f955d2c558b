//! A solution as it goes into a package. `verify` builds this same copy, so the judge gets what was verified.
//!
//! An ICPC judge needs UTF-8, plain file names and a Java file named after its class, and it does not define
//! `ONLINE_JUDGE`. The copy is changed to fit. The user's files are not.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, GB18030};

use super::{is_compiled_program, shown, visible_entries};
use crate::judge::{Language, java_file_stem};
use crate::workspace;

const DEFINE_ONLINE_JUDGE: &str = "#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n#line 1\n";

pub struct JudgeCopy {
    /// Its name in the package.
    pub name: String,
    /// A folder's files, with their paths inside it. A single file has one entry, whose path is `name`.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub is_folder: bool,
}

impl JudgeCopy {
    /// `None` if the file is not a source, or the folder contains none.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let mut copy = Self { name: file_name(path), files: Vec::new(), is_folder: path.is_dir() };
        if copy.is_folder {
            copy.add_folder(path, Path::new(""))?;
        } else if path.is_file() && Language::of(path).is_some() {
            copy.add_file(path, Path::new(""))?;
            if Language::of(path) == Some(Language::Java) {
                copy.files[0].1 = without_package_line(&String::from_utf8_lossy(&copy.files[0].1)).into_bytes();
            }
            if copy.files[0].0 != Path::new(&copy.name) {
                // Several Java solutions may all need the name Main.java.
                copy.name = copy.name.trim_end_matches(".java").into();
                copy.is_folder = true;
            }
        }
        let mut languages = copy.files.iter().filter_map(|(path, _)| Language::of(path));
        let Some(language) = languages.next() else { return Ok(None) };
        if languages.any(|other| other != language) {
            bail!(
                "{} has sources in more than one language. Give each solution its own folder",
                shown(path.as_os_str())
            );
        }
        if language.is_c_or_cpp() && copy.mentions("ONLINE_JUDGE") {
            for (_, bytes) in copy.files.iter_mut().filter(|(path, _)| Language::of(path).is_some()) {
                bytes.splice(..0, DEFINE_ONLINE_JUDGE.bytes());
            }
        }
        Ok(Some(copy))
    }

    /// The first is the one that a judge starts: the one named `main`, or else the first by name.
    pub fn sources(&self) -> Vec<&Path> {
        let mut sources: Vec<&Path> = self.files.iter().map(|(path, _)| path.as_path()).collect();
        sources.retain(|path| Language::of(path).is_some());
        sources.sort_by_key(|&path| (!path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main")), path));
        sources
    }

    pub fn size(&self) -> usize {
        self.files.iter().map(|(_, bytes)| bytes.len()).sum()
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.files.iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(word))
    }

    fn add_folder(&mut self, folder: &Path, into: &Path) -> Result<()> {
        for path in visible_entries(folder)? {
            if path.is_file() && !is_compiled_program(&path) {
                self.add_file(&path, into)?;
            } else if path.is_dir() && !path.is_symlink() {
                self.add_folder(&path, &self.unused_path(into, &file_name(&path)))?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, into: &Path) -> Result<()> {
        let bytes = workspace::read_bytes(path).with_context(|| format!("cannot read {}", shown(path.as_os_str())))?;
        let language = Language::of(path);
        let keeps_encoding = language == Some(Language::Python) && declares_encoding(&bytes);
        let bytes = if keeps_encoding { bytes } else { to_utf8(bytes) };
        let class = java_file_stem(&String::from_utf8_lossy(&bytes)).filter(|_| language == Some(Language::Java));
        let name = class.map_or_else(|| file_name(path), |class| file_name(Path::new(&format!("{class}.java"))));
        self.files.push((self.unused_path(into, &name), bytes));
        Ok(())
    }

    fn unused_path(&self, folder: &Path, name: &str) -> PathBuf {
        folder.join(unused_name(name, |name| self.files.iter().any(|(taken, _)| taken.starts_with(folder.join(name)))))
    }
}

/// A judge cannot start a class that is in a package, where an IDE puts it. The lines keep their numbers.
fn without_package_line(java: &str) -> String {
    let is_package = |line: &str| line.trim_start().starts_with("package ") && line.trim_end().ends_with(';');
    let lines = java.split_inclusive('\n');
    lines.map(|line| if is_package(line) && line.matches(';').count() == 1 { "\n" } else { line }).collect()
}

/// Whether a Python source names its encoding, as in `# coding: gbk`. Python then reads it correctly as it is.
fn declares_encoding(bytes: &[u8]) -> bool {
    let is_declaration = |line: &str| line.starts_with('#') && (line.contains("coding:") || line.contains("coding="));
    String::from_utf8_lossy(bytes).lines().take(2).any(is_declaration)
}

/// Without a byte order mark. Text that is not UTF-8 and has no mark is read as GBK, as Chinese Windows saves it.
fn to_utf8(bytes: Vec<u8>) -> Vec<u8> {
    if Encoding::for_bom(&bytes).is_none() && str::from_utf8(&bytes).is_ok() {
        return bytes;
    }
    GB18030.decode(&bytes).0.into_owned().into_bytes()
}

fn file_name(path: &Path) -> String {
    let mut name = portable_name(path.file_stem().unwrap_or_default());
    if name.is_empty() {
        name.push_str("solution");
    }
    if let Some(extension) = path.extension() {
        // Judges know `.cpp`, but not `.CPP`.
        let extension = if Language::of(path).is_some() { &extension.to_ascii_lowercase() } else { extension };
        name = format!("{name}.{}", portable_name(extension));
    }
    name
}

/// The name with only the characters that the ICPC format allows. It may be empty.
pub fn portable_name(name: &OsStr) -> String {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-');
    let name = name.to_string_lossy().replace(|c| !is_allowed(c), "_");
    let has_letter_or_digit = name.contains(|c: char| c.is_ascii_alphanumeric());
    if has_letter_or_digit { name.trim_start_matches(['.', '-']).to_owned() } else { String::new() }
}

/// Two names can become the same when they are made portable. Then `a.c` becomes `a_2.c`.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let numbered = (2..).map(|number| format!("{stem}_{number}{extension}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).expect("the numbers never end")
}
