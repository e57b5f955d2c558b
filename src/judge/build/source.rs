//! A source file, as it was when the test began.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::java::{self, JavaNames};
use crate::judge::JudgeError;
use crate::judge::language::Language;
use crate::text::printable;

pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    /// The path as the user gave it, safe to print.
    pub name: String,
    pub language: Language,
    pub bytes: Vec<u8>,
    pub text: String,
    /// The file name that compilers and stack traces know it by.
    pub built_name: String,
    pub main_class: Option<String>,
}

impl Source {
    pub fn read(given: &Path, folder: &Path) -> Result<Self, JudgeError> {
        let language = Language::of(given).ok_or_else(|| JudgeError::UnknownLanguage { path: given.into() })?;
        let unreadable = |cause| JudgeError::CannotReadSource { path: given.into(), cause };
        let path = std::path::absolute(folder.join(given)).map_err(unreadable)?;
        if !fs::metadata(&path).map_err(unreadable)?.is_file() {
            return Err(unreadable(io::Error::other("it is not a file")));
        }
        let mut bytes = fs::read(&path).map_err(unreadable)?;
        // Editors on Windows save with byte order marks and in UTF-16.
        let (text, encoding, _) = encoding_rs::UTF_8.decode(&bytes);
        let text = text.into_owned();
        if language == Language::Java || encoding != encoding_rs::UTF_8 {
            bytes = text.clone().into_bytes();
        }

        let java = if language == Language::Java { java::names(&text) } else { JavaNames::default() };
        let stem = java.public_class.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into());
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let built_name = format!("{stem}.{extension}");
        let name = printable(&given.strip_prefix(folder).unwrap_or(given).to_string_lossy());
        let mut source = Self { path, name, language, bytes, text, built_name, main_class: java.main_class };
        // MinGW cannot open a file whose name is outside the system's code page.
        if language.is_c_or_cpp() && !source.built_name.is_ascii() && !source.has_parts() {
            source.built_name = format!("solution.{extension}");
        }
        Ok(source)
    }

    /// Whether it brings in other files of the user's, so that it must be built where it lies and cannot be cached.
    pub fn has_parts(&self) -> bool {
        let mut lines = self.text.lines().map(str::trim);
        match self.language {
            Language::C | Language::Cpp => lines.any(|line| {
                let header = line.split('"').nth(1).filter(|_| line.starts_with('#') && line.contains("include"));
                header.is_some_and(|header| self.path.with_file_name(header).exists())
            }),
            Language::Rust => lines.any(|line| {
                let declares_module = line.split_whitespace().any(|word| word == "mod") && line.contains(';');
                declares_module || ["include!", "include_str!", "include_bytes!"].iter().any(|it| line.contains(it))
            }),
            Language::Java | Language::Python => false,
        }
    }

    /// Whether a compiler's or a trace's words end with the path of this source.
    pub fn is_named_by(&self, words: &str) -> bool {
        let before = words.strip_suffix(&self.built_name);
        before.is_some_and(|before| before.is_empty() || before.ends_with(['/', '\\', '(', ' ']))
    }

    /// `number` counts from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        self.text.lines().nth((number as usize).checked_sub(1)?)
    }
}
