//! One diagnostic, in each of the output formats.

use std::cell::OnceCell;
use std::io;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ropey::Rope;
use serde::Serialize;

use super::names;
use crate::lint::{Description, Rule, Severity};
pub use crate::syntax::place;
use crate::syntax::{Span, is_line_end};
use crate::text::printable;

/// A file may be one huge line, and showing that for each of its findings would be very slow.
const MAX_EXCERPT_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// With the lines of the file that are wrong
    Full,
    /// One line for each error or warning
    Concise,
    /// One JSON object for each error or warning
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

/// One line of JSON. A parser gets every string exactly, and no control code reaches the terminal.
pub fn json(record: &impl Serialize) -> String {
    let raw = serde_json::to_string(record).expect("a record is plain data");
    let mut json = String::new();
    for c in raw.replace("##[", r"##\u005b").chars() {
        if matches!(c, ' '..='~') || !printable(&c.to_string()).starts_with('\\') {
            json.push(c);
        } else {
            json.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!(r"\u{unit:04x}")));
        }
    }
    json
}

pub struct Reporter<'a> {
    format: Format,
    /// The path, as this format writes it.
    file: String,
    text: &'a str,
    rope: OnceCell<Rope>,
    renderer: Renderer,
}

impl<'a> Reporter<'a> {
    pub fn new(format: Format, path: &Path, text: &'a str) -> Self {
        let file = match format {
            Format::Json if !names::is_stdin(path) => path.to_string_lossy().into(),
            Format::Github => names::name_for_github(path).replace('%', "%25").replace(':', "%3A").replace(',', "%2C"),
            _ => names::name(path),
        };
        let is_coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
        Self { format, file, text, rope: OnceCell::new(), renderer }
    }

    fn rope(&self) -> &Rope {
        self.rope.get_or_init(|| Rope::from_str(self.text))
    }

    pub fn render(&self, span: Span, rule: Rule, severity: Severity, description: &Description) -> String {
        let (line, column) = place(self.rope(), span.start());
        let file = self.file.as_str();
        let code = rule.code();
        let message = description.message.as_str();
        match self.format {
            Format::Full => self.full(span, code, severity, description) + "\n",
            Format::Concise => format!("{file}:{line}:{column}: {}[{code}]: {message}", severity.name()),
            Format::Json => json(&Record { file, line, column, severity: severity.name(), code, message }),
            Format::Github => {
                let level = if severity == Severity::Hint { "notice" } else { severity.name() };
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
        let excerpt_of_both = related.and_then(|&(other, _)| {
            self.excerpt(Span::new(span.start().min(other.start()), span.end().max(other.end())))
        });
        let Some(excerpt) = excerpt_of_both.or_else(|| self.excerpt(span)) else {
            let (line, column) = place(self.rope(), span.start());
            let origin = annotate_snippets::Origin::path(&self.file).line(line).char_column(column);
            return self.renderer.render(&[title.element(origin)]);
        };
        let within = |span: Span| span.start() - excerpt.start()..span.end().min(excerpt.end()) - excerpt.start();
        let snippet = Snippet::source(safe_source(&self.text[excerpt]))
            .path(&self.file)
            .line_start(self.line_of(excerpt))
            .annotation(AnnotationKind::Primary.span(within(span)));
        let group = match related {
            Some((other, label)) if excerpt_of_both.is_some() => {
                title.element(snippet.annotation(AnnotationKind::Context.span(within(*other)).label(label)))
            }
            Some((other, label)) => {
                let note = format!("{label}: line {}", self.line_of(*other));
                title.element(snippet).element(Level::NOTE.message(note))
            }
            None => title.element(snippet),
        };
        self.renderer.render(&[group])
    }

    fn line_of(&self, span: Span) -> usize {
        self.rope().byte_to_line(span.start()) + 1
    }

    /// The whole lines of a span, unless they are too long to show.
    fn excerpt(&self, span: Span) -> Option<Span> {
        let rope = self.rope();
        let last_byte = span.end().saturating_sub(1).max(span.start());
        let start = rope.line_to_byte(rope.byte_to_line(span.start()));
        let end = rope.line_to_byte(rope.byte_to_line(last_byte) + 1);
        if end - start > MAX_EXCERPT_BYTES {
            return None;
        }
        let lines = self.text[start..end].trim_end_matches(is_line_end);
        Some(Span::new(start, span.start().max(start + lines.len())))
    }
}

/// The library does not end a line at a lone CR, and lets C1 controls through to the terminal. Each is replaced by a
/// character of as many bytes, so that the spans still fit.
fn safe_source(source: &str) -> String {
    let is_c1_control = |c| matches!(c, '\u{80}'..='\u{9F}');
    let parts: Vec<String> = source.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    parts.join("\r\n").replace(is_c1_control, "¤")
}
