//! What a file is, by its name alone.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::config;
use crate::text::printable;

pub const SUBMISSIONS: &str = "submissions";

/// Build tools use .in and .txt too, as in `Makefile.in` (a name below) and `config.h.in` (an extension below).
const BUILD_FILE_NAMES: &[&str] =
    &["Makefile", "GNUmakefile", "configure", "MANIFEST", "requirements", "Doxyfile", "CMakeLists", "CMakeLists.txt"];
const TEMPLATE_EXTENSIONS: &[&str] = &["h", "hpp", "cmake", "mk", "pc", "py", "sh", "spec"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Maze,
    /// `1.in` or `input1.txt`, which may belong to any problem.
    JudgeInput,
    Answers,
    Config,
    IgnoreRules,
    BuildFile,
    Other,
}

impl FileKind {
    pub fn of(path: &Path) -> Self {
        match path.file_name().and_then(OsStr::to_str) {
            Some(config::FILE_NAME) => Self::Config,
            Some(".gitignore" | ".ignore") => Self::IgnoreRules,
            _ if has_extension(path, "maze") => Self::Maze,
            _ if has_extension(path, "ans") || has_extension(path, "out") => Self::Answers,
            _ if is_build_file(path) => Self::BuildFile,
            _ if has_extension(path, "in") || txt_name_after(path, "input").is_some() => Self::JudgeInput,
            _ if txt_name_after(path, "output").is_some() => Self::Answers,
            _ => Self::Other,
        }
    }

    /// Whether `tests.files` can make such a file a test.
    pub fn can_be_test(self) -> bool {
        matches!(self, Self::Maze | Self::JudgeInput | Self::Other)
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The `2.txt` of `input2.txt`, in any letter case.
fn txt_name_after<'a>(path: &'a Path, prefix: &str) -> Option<&'a str> {
    let (start, rest) = path.file_name()?.to_str()?.split_at_checked(prefix.len())?;
    (start.eq_ignore_ascii_case(prefix) && has_extension(path, "txt")).then_some(rest)
}

fn is_build_file(path: &Path) -> bool {
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let has_known_name = || BUILD_FILE_NAMES.iter().any(|name| stem.as_os_str().eq_ignore_ascii_case(name));
    let is_template = || TEMPLATE_EXTENSIONS.iter().any(|extension| has_extension(stem, extension));
    (has_extension(path, "in") || has_extension(path, "txt")) && (has_known_name() || is_template())
}

/// Every name that an input's answers may have. Where the file system ignores letter case, several are one file.
/// So those spelled like the input come first, and writing to the first does not rename it.
pub fn answers_names(input: &Path) -> Vec<PathBuf> {
    let is_upper_case = input.extension().is_some_and(|it| it.as_encoded_bytes().iter().any(u8::is_ascii_uppercase));
    let extensions = if is_upper_case { ["ANS", "OUT", "ans", "out"] } else { ["ans", "out", "ANS", "OUT"] };
    let mut names = Vec::from(extensions.map(|extension| input.with_extension(extension)));
    if let Some(rest) = txt_name_after(input, "input") {
        for prefix in ["output", "Output", "OUTPUT"] {
            let name = input.with_file_name(format!("{prefix}{rest}"));
            names.extend(["txt", "TXT"].map(|extension| name.with_extension(extension)));
        }
    }
    // An answers file that is given as an input is not its own answers.
    names.retain(|name| name != input);
    names
}

/// The same for an input and for each of its [`answers_names`], so that one can be found from the other.
/// It is in lower case, because some file systems ignore letter case.
pub fn pair_key(path: &Path) -> OsString {
    let stem = path.with_extension("");
    let name = stem.file_name().and_then(OsStr::to_str).unwrap_or_default();
    let after =
        |prefix: &str| name.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix));
    let key = match after("input").or_else(|| after("output").filter(|_| has_extension(path, "txt"))) {
        Some((_, rest)) => stem.with_file_name(format!("input{rest}")),
        None => stem,
    };
    key.into_os_string().to_ascii_lowercase()
}

/// A file's folder, or the current one for standard input.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// Escapes whatever a terminal or a CI log would take as a command, even at the start of a line.
pub fn printable_path(path: &Path) -> String {
    // GitHub Actions takes `::` at the start of a line for a command, and `##[` anywhere.
    let name = printable(&path.to_string_lossy()).replace("##[", r"##\u{5b}");
    if name.trim_start().starts_with("::") { format!("./{name}") } else { name }
}
