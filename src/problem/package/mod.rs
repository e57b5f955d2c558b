//! A contest in the forms that judges import.
//!
//! Each test file is written again from its cases and their answers, so no note or extra space reaches a judge.

mod hydro;
mod icpc;
mod samples;
mod solution_folders;
mod statement;
mod validator;

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::contest::{Contest, TestFile};
use super::printable_path;
use super::verify::Progress;
use crate::workspace;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Icpc,
    Hydro,
    FlatZip,
}

/// Where a package goes. It does not exist yet, or is an empty folder.
pub struct Destination<'a> {
    path: &'a Path,
    format: Format,
    is_zip: bool,
}

#[derive(Default)]
struct Package {
    /// Each path starts from the package's top, and has `/` between its parts.
    files: Vec<(String, Vec<u8>)>,
    /// What the user should know before uploading it.
    notes: Vec<String>,
}

impl<'a> Destination<'a> {
    pub fn new(path: &'a Path, format: Format) -> Result<Self> {
        let is_zip = format != Format::Icpc || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        let is_empty_folder = path.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if path.symlink_metadata().is_ok() && (is_zip || !is_empty_folder) {
            let name = printable_path(path);
            bail!("{name} already exists, and `package` never overwrites anything. Choose a new name for --out");
        }
        Ok(Self { path, format, is_zip })
    }

    /// Writes all of the package or nothing, and returns the notes for the user. The contest must have a file.
    pub fn write(&self, contest: Contest, progress: &Progress) -> Result<Vec<String>> {
        let mut package = match self.format {
            Format::Icpc => icpc::package(contest, progress)?,
            Format::Hydro => hydro::package(contest)?,
            Format::FlatZip => flat(&contest),
        };
        let written = if self.is_zip { self.write_zip(&package) } else { self.write_folder(&mut package) };
        written.with_context(|| format!("cannot write {}", printable_path(self.path)))?;
        Ok(package.notes)
    }

    fn write_zip(&self, package: &Package) -> io::Result<()> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &package.files {
            zip.start_file(path.as_str(), SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        std::fs::create_dir_all(super::folder_of(self.path))?;
        workspace::write_new(self.path, &zip.finish()?.into_inner())
    }

    fn write_folder(&self, package: &mut Package) -> io::Result<()> {
        let files: Vec<(PathBuf, Vec<u8>)> =
            package.files.drain(..).map(|(path, bytes)| (path.into(), bytes)).collect();
        workspace::write_new_folder(self.path, &files)?;
        let folder = self.path.canonicalize()?;
        let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
        if !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
            package.note(
                "`verifyproblem`, the ICPC package checker, allows only a-z and 0-9 in the folder's name. \
                Rename the folder.",
            );
        }
        Ok(())
    }
}

impl Package {
    fn add(&mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.files.push((path.into(), contents.into()));
    }

    /// Adds `stem.in` and its answers.
    fn add_test(&mut self, stem: &str, answers_extension: &str, file: &TestFile) {
        self.add(format!("{stem}.in"), file.input());
        self.add(format!("{stem}.{answers_extension}"), file.output());
    }

    fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}

/// 1.in, 1.out and so on, with the samples first.
fn flat(contest: &Contest) -> Package {
    let mut files: Vec<&TestFile> = contest.files.iter().collect();
    files.sort_by_key(|file| !file.is_sample());
    let mut package = Package::default();
    for (number, file) in (1..).zip(files) {
        package.add_test(&format!("{number}"), "out", file);
    }
    package.note(
        "this zip has only the tests: no time or memory limit, subtasks, scores, statement or solutions. Judges \
         usually score each file separately, so a slow solution can earn points. `--format hydro` has all of these \
         except the solutions.",
    );
    package
}
