//! How a path is printed. A file name may contain control codes, which must not reach a terminal or a CI log.

use std::path::{Path, PathBuf};

use crate::problem::printable_path;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A path as it is safe to print, even at the start of a line.
pub fn name(path: &Path) -> String {
    if is_stdin(path) {
        return "<stdin>".into();
    }
    printable_path(path)
}

/// GitHub looks for an annotation's file from the root of the repository, whatever folder the step ran in.
pub fn name_for_github(path: &Path) -> String {
    let Some(path) = path_in_repository(path) else { return name(path) };
    name(&path).replace(std::path::MAIN_SEPARATOR, "/")
}

fn path_in_repository(path: &Path) -> Option<PathBuf> {
    if is_stdin(path) {
        return None;
    }
    let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    let mut repositories = folder.ancestors().filter(|ancestor| ancestor.join(".git").exists());
    let checkout = std::env::var_os("GITHUB_WORKSPACE").and_then(|checkout| Path::new(&checkout).canonicalize().ok());
    let root = match checkout.as_deref() {
        // The outermost is the one that was checked out, and any inside it is a submodule.
        Some(checkout) if folder.starts_with(checkout) => {
            repositories.filter(|repository| repository.starts_with(checkout)).last().unwrap_or(checkout)
        }
        _ => repositories.next()?,
    };
    Some(folder.strip_prefix(root).ok()?.join(path.file_name()?))
}
