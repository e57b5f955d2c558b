//! One diagnostic, in each of the output formats.

use std::cell::OnceCell;
use std::io;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ropey::Rope;
use serde::Serialize;

use super::input;
use crate::lint::{Description, Rule, Severity};
use crate::syntax::{Span, is_line_end};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// With an excerpt of the file
    Full,
    /// One line each
    Concise,
    /// One object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    severity: &'a str,
    code: &'a str,
    message: &'a str,
}

/// The line and the column of an offset, from 1, in characters.
pub fn place(rope: &Rope, offset: usize) -> (usize, usize) {
    let line = rope.byte_to_line(offset);
    // A byte order mark takes no column on any screen.
    let mark = usize::from(line == 0 && offset > 0 && rope.char(0) == '\u{FEFF}');
    (line + 1, rope.byte_to_char(offset) - rope.line_to_char(line) + 1 - mark)
}

pub struct Reporter<'a> {
    format: Format,
    /// As it is printed, or exact where the format has its own escapes.
    file: String,
    text: &'a str,
    rope: OnceCell<Rope>,
    renderer: Renderer,
}

impl<'a> Reporter<'a> {
    pub fn new(format: Format, path: &Path, text: &'a str) -> Self {
        let is_exact = format == Format::Json && !input::is_stdin(path);
        let file = if is_exact { path.to_string_lossy().into() } else { input::name(path) };
        let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
        Self { format, file, text, rope: OnceCell::new(), renderer }
    }

    fn rope(&self) -> &Rope {
        self.rope.get_or_init(|| Rope::from_str(self.text))
    }

    pub fn render(&self, span: Span, rule: Rule, severity: Severity, description: &Description) -> String {
        let (line, column) = place(self.rope(), span.start());
        let (file, code, message) = (self.file.as_str(), rule.code(), description.message.as_str());
        match self.format {
            Format::Full => self.full(span, code, severity, description) + "\n",
            Format::Concise => format!("{file}:{line}:{column}: {}[{code}]: {message}", severity.name()),
            Format::Json => {
                let record = Record { file, line, column, severity: severity.name(), code, message };
                serde_json::to_string(&record).expect("a record is plain data")
            }
            Format::Github => {
                let level = if severity == Severity::Hint { "notice" } else { severity.name() };
                let file = file.replace('%', "%25").replace(':', "%3A").replace(',', "%2C");
                format!("::{level} file={file},line={line},col={column},title={code}::{}", message.replace('%', "%25"))
            }
        }
    }

    fn full(&self, span: Span, code: &str, severity: Severity, description: &Description) -> String {
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Hint => Level::NOTE.with_name("hint"),
        };
        let title = level.primary_title(&description.message).id(code);
        let related = description.related.as_ref();
        let both = related.map(|&(other, _)| Span::new(span.start().min(other.start()), span.end().max(other.end())));
        let near = both.and_then(|both| self.excerpt(both));
        let Some(excerpt) = near.or_else(|| self.excerpt(span)) else {
            let (line, column) = place(self.rope(), span.start());
            let origin = annotate_snippets::Origin::path(&self.file).line(line).char_column(column);
            return self.renderer.render(&[title.element(origin)]);
        };
        let within = |span: Span| span.start() - excerpt.start()..span.end().min(excerpt.end()) - excerpt.start();
        // The library knows no lone CR, and lets C1 controls through. Each stand-in has as many bytes.
        let tame = |part: &str| part.replace('\r', "\n").replace(|c| matches!(c, '\u{80}'..='\u{9F}'), "¤");
        let source: Vec<String> = self.text[excerpt].split("\r\n").map(tame).collect();
        let snippet = Snippet::source(source.join("\r\n"))
            .path(&self.file)
            .line_start(place(self.rope(), excerpt.start()).0)
            .annotation(AnnotationKind::Primary.span(within(span)));
        let group = match related {
            Some((other, label)) if near.is_some() => {
                title.element(snippet.annotation(AnnotationKind::Context.span(within(*other)).label(label)))
            }
            Some((other, label)) => {
                let note = format!("{label}: line {}", place(self.rope(), other.start()).0);
                title.element(snippet).element(Level::NOTE.message(note))
            }
            None => title.element(snippet),
        };
        self.renderer.render(&[group])
    }

    /// The whole lines of a span, unless they are so long that showing them for each finding would take ages.
    fn excerpt(&self, span: Span) -> Option<Span> {
        const MAX_BYTES: usize = 4096;
        let rope = self.rope();
        let start = rope.line_to_byte(rope.byte_to_line(span.start()));
        let end = rope.line_to_byte(rope.byte_to_line(span.end().saturating_sub(1).max(span.start())) + 1);
        let lines = Some(&self.text[start..end]).filter(|lines| lines.len() <= MAX_BYTES)?;
        Some(Span::new(start, (start + lines.trim_end_matches(is_line_end).len()).max(span.start())))
    }
}
