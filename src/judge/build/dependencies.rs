//! The files that the compiler says a build read. A cached build is used only while they are unchanged.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The compiler writes it in the build's folder, as a rule for `make`.
pub const LIST_FILE: &str = ".dependencies";
/// Each of those files with a hash of its content, as JSON.
const HASHES_FILE: &str = ".dependency-hashes";

type Hashes = Vec<(PathBuf, Option<u64>)>;

/// False if a file cannot be read or changed after the build `started`, so that the build must not be cached.
pub fn record(build_folder: &Path, working_folder: &Path, started: SystemTime) -> bool {
    let list = fs::read(build_folder.join(LIST_FILE)).unwrap_or_default();
    let paths = parse(&String::from_utf8_lossy(&list)).into_iter().map(|path| working_folder.join(path));
    let hashes: Hashes =
        paths.filter(|path| !path.starts_with(build_folder)).map(|it| (it.clone(), hash(&it))).collect();
    let is_older = |path: &Path| path.metadata().and_then(|it| it.modified()).is_ok_and(|modified| modified < started);
    let is_saved =
        serde_json::to_vec(&hashes).is_ok_and(|json| fs::write(build_folder.join(HASHES_FILE), json).is_ok());
    is_saved && hashes.iter().all(|(path, hash)| hash.is_some() && is_older(path))
}

pub fn are_unchanged(build_folder: &Path) -> bool {
    recorded(build_folder).is_some_and(|hashes| hashes.iter().all(|(path, recorded)| hash(path) == *recorded))
}

/// The files that did not come with the compiler.
pub fn outside_installation(build_folder: &Path, compiler: Option<&Path>) -> Vec<PathBuf> {
    let installation = compiler.and_then(|compiler| compiler.ancestors().nth(2)).filter(|it| it.parent().is_some());
    let is_installed = |path: &PathBuf| {
        installation.is_some_and(|folder| path.starts_with(folder))
            || ["/usr/include", "/usr/lib", "/Library", "/Applications"].iter().any(|folder| path.starts_with(folder))
    };
    recorded(build_folder).into_iter().flatten().map(|(path, _)| path).filter(|path| !is_installed(path)).collect()
}

fn recorded(build_folder: &Path) -> Option<Hashes> {
    serde_json::from_slice(&fs::read(build_folder.join(HASHES_FILE)).ok()?).ok()
}

fn hash(path: &Path) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    fs::read(path).ok()?.hash(&mut hasher);
    Some(hasher.finish())
}

/// The files that the first rule depends on.
fn parse(rules: &str) -> Vec<String> {
    let joined = rules.replace("\\\r\n", " ").replace("\\\n", " ").replace("\\ ", "\0");
    let files = joined.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, files)| files);
    files.split_ascii_whitespace().map(|file| file.replace('\0', " ").replace("\\#", "#").replace("$$", "$")).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rule_may_have_escapes_and_several_lines() {
        let files = super::parse("C:\\a\\program.exe: a.cpp my\\ \\#1.h \\\r\n C:\\b\\$$.h\r\nother: x.h\n");
        assert_eq!(files, ["a.cpp", "my #1.h", "C:\\b\\$.h"]);
    }
}
