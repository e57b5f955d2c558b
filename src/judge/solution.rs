//! What the user names as the solution: a source file, or a command, perhaps typed as one line.

use std::path::{Path, PathBuf};

use super::JudgeError;
use super::language::Language;
use crate::config::Config;
use crate::text::{printable, shortened};

/// In characters.
const MAX_NAME_LENGTH: usize = 60;
const COMPILERS: [&str; 8] = ["gcc", "g++", "cc", "c++", "clang", "clang++", "javac", "rustc"];
/// Outside quotes, these mean something to a shell.
const SHELL_OPERATORS: [char; 5] = ['&', '|', ';', '<', '>'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    Source(PathBuf),
    /// The program and its arguments. A bare name is looked up on `PATH`.
    Command(Vec<String>),
}

pub fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// The path from the current folder or from `folder`, whichever is shorter, if it lies inside one. Safe to print.
pub(super) fn short_name(path: &Path, folder: &Path) -> String {
    let inside = |folder: &Path| path.strip_prefix(std::path::absolute(Path::new(".").join(folder)).ok()?).ok();
    let shortest = [Path::new("."), folder].into_iter().filter_map(inside).min_by_key(|it| it.as_os_str().len());
    printable(&shortest.unwrap_or(path).to_string_lossy())
}

impl Solution {
    /// The one that maze.toml names. Its paths start from that file's folder.
    pub fn of(config: &Config) -> Option<Self> {
        let source = config.solution_source.as_ref().map(|path| Self::Source(path.into()));
        source.or_else(|| config.solution.clone().map(Self::from_words))
    }

    /// The name to show in a report. Relative paths start from `folder`.
    pub fn name(&self, folder: &Path) -> String {
        match self {
            Self::Source(path) => short_name(&std::path::absolute(folder.join(path)).unwrap_or(path.clone()), folder),
            Self::Command(words) => {
                let file_name = |word: &String| word.rsplit(std::path::is_separator).next().unwrap_or(word).to_owned();
                shortened(&words.iter().map(file_name).collect::<Vec<String>>().join(" "), MAX_NAME_LENGTH)
            }
        }
    }

    /// For a command, this is guessed from its words.
    pub(super) fn language(&self) -> Option<Language> {
        match self {
            Self::Source(path) => Language::of(path),
            Self::Command(words) => Language::of_command(words),
        }
    }

    pub fn from_words(words: Vec<String>) -> Self {
        match &words[..] {
            [word] if is_source(Path::new(word)) => Self::Source(word.into()),
            _ => Self::Command(words),
        }
    }

    /// Splits a typed line into words as the platform does, and refuses what only a shell could run.
    pub fn parse(line: &str) -> Result<Self, JudgeError> {
        let quotes: &[char] = if cfg!(windows) { &['"'] } else { &['"', '\''] };
        if let Some(operator) = shell_operator(line, quotes) {
            return Err(JudgeError::ShellSyntax { operator });
        }
        let words = if cfg!(windows) { split_as_windows(line) } else { shell_words::split(line).ok() };
        let words = words.ok_or(JudgeError::UnclosedQuote)?;
        check_command(&words)?;
        Ok(Self::from_words(words))
    }
}

/// Rejects a command that cannot be the solution, such as a call of the compiler.
pub(super) fn check_command(words: &[String]) -> Result<(), JudgeError> {
    let program = words.first().filter(|program| !program.is_empty()).ok_or(JudgeError::NoCommand)?;
    if let Some(operator) = words.iter().find(|word| *word == "&&") {
        return Err(JudgeError::ShellSyntax { operator: operator.clone() });
    }
    let names_a_source = words[1..].iter().any(|word| is_source(Path::new(word)));
    if COMPILERS.contains(&program.trim_end_matches(".exe")) && names_a_source {
        return Err(JudgeError::IsCompiler { compiler: program.clone() });
    }
    // A Python script can be a program of its own.
    let is_compiled = Language::of(Path::new(program)).is_some_and(|language| language != Language::Python);
    if is_compiled && words.len() > 1 {
        return Err(JudgeError::SourceWithArguments { source: program.clone() });
    }
    Ok(())
}

fn shell_operator(line: &str, quotes: &[char]) -> Option<String> {
    let mut open_quote = None;
    let mut characters = line.char_indices();
    while let Some((at, character)) = characters.next() {
        match open_quote {
            _ if character == '\\' && open_quote != Some('\'') && !cfg!(windows) => _ = characters.next(),
            Some(quote) if character == quote => open_quote = None,
            None if quotes.contains(&character) => open_quote = Some(character),
            None if SHELL_OPERATORS.contains(&character) => {
                return Some(line[at..].chars().take_while(|next| SHELL_OPERATORS.contains(next)).collect());
            }
            _ => {}
        }
    }
    None
}

/// A backslash is part of a path, except before a quote. `None` if a quote is not closed.
fn split_as_windows(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    for character in line.chars() {
        if character.is_whitespace() && !is_quoted {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        if character != '"' {
            word.push(character);
            continue;
        }
        // Each pair of backslashes before a quote stands for one, and an odd one makes the quote plain text.
        let backslashes = word.len() - word.trim_end_matches('\\').len();
        word.truncate(word.len() - backslashes.div_ceil(2));
        if backslashes % 2 == 1 {
            word.push('"');
        } else {
            is_quoted = !is_quoted;
        }
    }
    words.extend(word);
    if is_quoted { None } else { Some(words) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(words: &[&str]) -> Solution {
        Solution::Command(words.iter().map(ToString::to_string).collect())
    }

    #[test]
    fn one_source_file_is_a_source_and_all_else_a_command() {
        assert_eq!(Solution::parse(" \"my a.cpp\" ").unwrap(), Solution::Source("my a.cpp".into()));
        assert_eq!(Solution::parse("python3 a.py").unwrap(), command(&["python3", "a.py"]));
        assert_eq!(Solution::parse("./a.py fast").unwrap(), command(&["./a.py", "fast"]));
        assert_eq!(Solution::parse("awk \"$1 > 0; && x\"").unwrap(), command(&["awk", "$1 > 0; && x"]));
    }

    #[test]
    fn what_cannot_be_the_solution_is_refused_with_advice() {
        for (line, advice) in [
            ("g++ a.cpp && ./a.out", "`&&` cannot work; name the source file alone"),
            ("make;./a.out", "`;` cannot work"),
            ("./a.out <in.txt", "leave out `<`"),
            ("g++ -O2 a.cpp", "builds but does not run"),
            ("a.cpp b.cpp", "takes no arguments"),
            ("\"a.out", "not closed"),
            ("  ", "empty"),
        ] {
            let error = Solution::parse(line).unwrap_err();
            assert!(error.could_not_start() && error.to_string().contains(advice), "{line}: {error}");
        }
    }

    #[test]
    fn windows_keeps_the_backslashes_of_a_path() {
        let words = split_as_windows(r#".\a.exe "C:\My Files\\" it's \"x\" """#).unwrap();
        assert_eq!(words, [r".\a.exe", r"C:\My Files\", "it's", "\"x\"", ""]);
        assert_eq!(split_as_windows(r#""C:\a"#), None);
    }
}
