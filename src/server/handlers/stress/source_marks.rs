//! The lines of a solution's source that a test marks, as diagnostics.

use std::path::{Path, PathBuf};

use tower_lsp::lsp_types::{Diagnostic, DiagnosticSeverity, Position, Url};

use crate::judge::SourceNote;
use crate::server::diagnostics;
use crate::server::lsp::positions::{Encoding, Text};
use crate::syntax::Span;
use crate::workspace;

pub fn source_diagnostics(notes: &[SourceNote], encoding: Encoding) -> Vec<(Url, Vec<Diagnostic>)> {
    let mut files: Vec<&PathBuf> = notes.iter().map(|note| &note.file).collect();
    files.sort();
    files.dedup();
    let of_file = |file: &PathBuf| {
        let text = source_text(file, encoding)?;
        let diagnostics = notes.iter().filter(|note| note.file == *file).map(|note| source_diagnostic(&text, note));
        Some((Url::from_file_path(file).ok()?, diagnostics.collect()))
    };
    files.into_iter().filter_map(of_file).collect()
}

fn source_text(file: &Path, encoding: Encoding) -> Option<Text> {
    let decoded = workspace::read_if_present(file).ok()??;
    Some(Text::new(decoded.text.trim_start_matches('\u{FEFF}'), encoding))
}

/// From the note's column to the end of its line.
fn source_diagnostic(text: &Text, note: &SourceNote) -> Diagnostic {
    let line = text.lines_around(Span::at(text.offset(Position::new(note.line.saturating_sub(1), 0))));
    let column = note.column.unwrap_or(1).saturating_sub(1) as usize;
    let start = if column < line.range().len() { line.start() + column } else { line.start() };
    Diagnostic {
        range: text.range(Span::new(start, line.end())),
        severity: Some(if note.is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        source: Some(diagnostics::SOURCE.into()),
        message: note.message.clone(),
        ..Default::default()
    }
}
