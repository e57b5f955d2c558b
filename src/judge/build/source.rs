//! A source file, as it was when the test began.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::{GBK, UTF_8};

use super::java::{self, JavaNames};
use crate::judge::explanation::Explanation;
use crate::judge::language::Language;
use crate::judge::solution::short_name;
use crate::judge::{JudgeError, SourceNote};
use crate::text::shortened;

/// In characters.
const MAX_QUOTE_LENGTH: usize = 160;

pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    /// The path to show to the user, safe to print.
    pub name: String,
    pub language: Language,
    /// The bytes that are compiled.
    pub bytes: Vec<u8>,
    pub text: String,
    /// The file name that compilers and stack traces know it by.
    pub built_name: String,
    pub main_class: Option<String>,
    /// The file's encoding, if `bytes` had to be converted from it.
    converted_from: Option<&'static str>,
}

impl Source {
    /// With the encoding and the file name that its compiler needs, as if it had been pasted into a judge's form.
    pub fn read(given: &Path, folder: &Path) -> Result<Self, JudgeError> {
        let mut source = Self::read_unchanged(given, folder)?;
        let is_utf_8 = str::from_utf8(&source.bytes).is_ok();
        let is_utf_16 = !is_utf_8 && encoding_rs::Encoding::for_bom(&source.bytes).is_some_and(|(it, _)| it != UTF_8);
        let names_its_encoding =
            source.text.lines().take(2).any(|line| line.contains("coding") && !line.to_lowercase().contains("utf"));
        let needs_utf_8 = match source.language {
            Language::C | Language::Cpp => is_utf_16,
            Language::Python => !is_utf_8 && !names_its_encoding,
            Language::Java | Language::Rust => true,
        };
        if needs_utf_8 {
            source.bytes = source.text.clone().into_bytes();
            source.converted_from = (!is_utf_8).then_some(if is_utf_16 { "UTF-16" } else { "GBK" });
        }

        let java = if source.language == Language::Java { java::names(&source.text) } else { JavaNames::default() };
        let own_stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
        // MinGW cannot open a file whose name is outside the system's code page.
        let own_stem = if source.language.is_c_or_cpp() && !own_stem.is_ascii() { "solution" } else { &own_stem };
        let extension = source.path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        source.built_name = format!("{}.{extension}", java.public_class.as_deref().unwrap_or(own_stem));
        source.main_class = java.main_class;
        Ok(source)
    }

    pub fn read_unchanged(given: &Path, folder: &Path) -> Result<Self, JudgeError> {
        let language = Language::of(given).ok_or_else(|| JudgeError::UnknownLanguage { path: given.into() })?;
        let unreadable = |cause| JudgeError::CannotReadSource { path: given.into(), cause };
        let path = std::path::absolute(folder.join(given)).map_err(unreadable)?;
        if !fs::metadata(&path).map_err(unreadable)?.is_file() {
            return Err(unreadable(io::Error::other("it is not a file")));
        }
        let bytes = fs::read(&path).map_err(unreadable)?;
        // Editors on Chinese Windows save in GBK. A byte order mark, as UTF-16 has, overrides this choice.
        let encoding = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { GBK };
        Ok(Self {
            name: short_name(&path, folder),
            language,
            text: encoding.decode(&bytes).0.into_owned(),
            bytes,
            built_name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            main_class: path.file_stem().map(|stem| stem.to_string_lossy().into()),
            path,
            converted_from: None,
        })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Python would refuse to run the file as it is.
    pub fn encoding_caution(&self) -> Option<Explanation> {
        let encoding = self.converted_from.filter(|_| self.language == Language::Python)?;
        Some(Explanation::unnamed(format!(
            "The file is not saved as UTF-8, so Python cannot run it. It was read as {encoding} for this test. \
            Save it as UTF-8."
        )))
    }

    /// Whether it seems to include other files from its folder.
    pub fn uses_other_files(&self) -> bool {
        let mut lines = self.text.lines().map(str::trim);
        match self.language {
            Language::C | Language::Cpp => lines.any(|line| line.starts_with("#include") && line.contains('"')),
            Language::Rust => lines.any(|line| {
                let declares_module = line.split_whitespace().any(|word| word == "mod") && line.contains(';');
                declares_module || ["include!", "include_str!", "include_bytes!"].iter().any(|it| line.contains(it))
            }),
            Language::Java | Language::Python => false,
        }
    }

    /// Whether this text from a compiler or a stack trace ends with the path of this source.
    pub fn is_named_by(&self, words: &str) -> bool {
        let before = words.strip_suffix(&self.built_name);
        before.is_some_and(|before| before.is_empty() || before.ends_with(['/', '\\', '(', ' ']))
    }

    /// `number` counts from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        self.text.lines().nth((number as usize).checked_sub(1)?)
    }

    /// Adds the note's place and message below the explanation, and then the line itself.
    pub fn quote(&self, mut explanation: Explanation, note: Option<SourceNote>) -> Explanation {
        if let Some(SourceNote { line, message, .. }) = &note {
            let code = shortened(&self.line(*line).unwrap_or_default().trim().replace('\t', " "), MAX_QUOTE_LENGTH);
            explanation.text += &format!("\n  {}:{line}: {message}\n    {code}", self.name);
        }
        Explanation { source_note: note, ..explanation }
    }
}

/// Replaces each whole word `old`. It works on bytes, because a C source may be in any encoding.
pub fn replace_word(bytes: &mut Vec<u8>, old: &str, new: &str) {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let parts = bytes.chunk_by(|a, b| is_in_word(a) && is_in_word(b));
    *bytes = parts.flat_map(|part| if part == old.as_bytes() { new.as_bytes() } else { part }).copied().collect();
}
