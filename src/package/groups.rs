//! Sorting a test set into samples and groups of secret files.

use std::path::Path;

use super::{TestFile, portable_name};
use crate::maze::Limits;

/// A smaller grid is too plain to explain the problem.
const FEWEST_CELLS_OF_A_GOOD_SAMPLE: u32 = 9;

/// The secret files of one folder, which therefore have the same limits.
pub struct Group<'a> {
    /// Empty for the folder that all the others lie in.
    pub name: String,
    pub files: Vec<&'a TestFile>,
}

impl Group<'_> {
    pub fn limits(&self) -> &Limits {
        &self.files[0].limits
    }
}

pub fn secret_groups(files: &[TestFile]) -> Vec<Group<'_>> {
    let mut secret: Vec<&TestFile> = files.iter().filter(|file| !file.is_sample()).collect();
    if secret.is_empty() {
        // A package must have secret files.
        secret.extend(files);
    }
    let holds_all = |folder: &&Path| secret.iter().all(|file| file.path.starts_with(folder));
    let top = folder_of(secret[0]).ancestors().find(holds_all).unwrap_or(Path::new(""));

    let mut groups: Vec<Group> = Vec::new();
    for file in secret {
        match groups.iter_mut().find(|group| folder_of(group.files[0]) == folder_of(file)) {
            Some(group) => group.files.push(file),
            None => groups.push(Group { name: new_name(folder_of(file), top, &groups), files: vec![file] }),
        }
    }
    groups
}

fn folder_of(file: &TestFile) -> &Path {
    file.path.parent().unwrap_or(&file.path)
}

fn new_name(folder: &Path, top: &Path, groups: &[Group]) -> String {
    if folder == top {
        return String::new();
    }
    let is_free = |name: &String| !groups.iter().any(|group| group.name.eq_ignore_ascii_case(name));
    let own = portable_name(folder.strip_prefix(top).unwrap_or(folder).as_os_str());
    if !own.is_empty() && is_free(&own) {
        return own;
    }
    (groups.len() + 1..).map(|number| format!("group{number}")).find(is_free).expect("the numbers never end")
}

/// The files that are named as samples.
pub fn given_samples(files: &[TestFile]) -> Vec<TestFile> {
    files.iter().filter(|file| file.is_sample()).cloned().collect()
}

/// A small YES and a small NO of the set, for a problem that has no sample.
pub fn chosen_samples(files: &[TestFile]) -> Vec<TestFile> {
    let mut samples: Vec<TestFile> = Vec::new();
    for wanted in [true, false] {
        let cases = files.iter().flat_map(|file| file.cases.iter().zip(&file.answers));
        let smallest = cases.filter(|&(_, &is_yes)| is_yes == wanted).map(|(maze, _)| maze).min_by_key(|maze| {
            let cells = maze.grid.rows() * maze.grid.columns();
            (cells < FEWEST_CELLS_OF_A_GOOD_SAMPLE, cells)
        });
        let Some(maze) = smallest else { continue };
        if samples.is_empty() || files[0].limits.one_case {
            let limits = files[0].limits.clone();
            samples.push(TestFile { path: "".into(), limits, cases: Vec::new(), answers: Vec::new() });
        }
        if let Some(sample) = samples.last_mut() {
            sample.cases.push(maze.clone());
            sample.answers.push(wanted);
        }
    }
    samples
}
