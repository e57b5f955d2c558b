//! What must hold for any bytes at all. scripts/fuzz searches for bytes that break it, and the tests keep those found.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use tower_lsp::jsonrpc::{Request, Response};
use tower_lsp::lsp_types::{Position, Range, TextDocumentContentChangeEvent, Url};

use super::diagnostics;
use super::handlers::{actions, completion, formatting, hints, hover, outline, page, paths};
use super::lsp::capabilities::ClientCapabilities;
use super::lsp::positions::{Encoding, Text};
use super::lsp::transport::{Incoming, Sanitizer};
use super::snapshot::{Environment, Snapshot};
use crate::lint;
use crate::maze::Limits;
use crate::pool::SolverPool;
use crate::syntax::{Case, Document};
use crate::workspace::Decoded;

pub type FuzzTarget = fn(&[u8]);

pub const TARGETS: [(&str, FuzzTarget); 3] = [("reader", reader), ("transport", transport), ("edits", edits)];

/// Every finding has words and fixes that apply, and formatting settles without changing a case.
fn reader(bytes: &[u8]) {
    let document = Document::parse(Decoded::new(bytes.into()).text);
    let limits = Limits::default();
    for finding in lint::check(&document, &limits) {
        assert!(document.text.get(finding.span.range()).is_some());
        assert!(!finding.describe(&document, &limits).message.contains(char::is_control));
        finding.fixes(&document).iter().for_each(|fix| drop(lint::apply(&document.text, &fix.edits)));
    }
    if let Some(edits) = lint::format_edits(&document, &limits, |_| true) {
        let formatted = Document::parse(lint::apply(&document.text, &edits));
        assert!(document.cases().iter().map(Case::maze).eq(formatted.cases().iter().map(Case::maze)));
        assert_eq!(lint::format_edits(&formatted, &limits, |_| true).unwrap_or_default(), []);
    }
}

/// Whatever comes out is fit for tower-lsp, and the next good message gets through.
fn transport(bytes: &[u8]) {
    let mut sanitizer = Sanitizer::default();
    let chunks = bytes.chunks(7).chain([&b"Content-Length: 17\r\n\r\n{\"method\":\"good\"}"[..]]);
    let mut last = None;
    for event in chunks.flat_map(|chunk| sanitizer.push(chunk)) {
        let Incoming::Message(message) = event else { continue };
        let is_response = serde_json::from_value::<Response>(message.clone()).is_ok();
        assert!(is_response || serde_json::from_value::<Request>(message.clone()).is_ok(), "{message}");
        last = Some(message);
    }
    assert!(last.is_some_and(|message| message["method"] == "good"));
}

/// The bytes are a text and then edits, parted by zeros. An edit is four small numbers, its range, and then its text.
fn edits(bytes: &[u8]) {
    let encoding = [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32][bytes.len() % 3];
    let mut parts = bytes.split(|&byte| byte == 0);
    let mut plain = String::from_utf8_lossy(parts.next().unwrap_or_default()).into_owned();
    let mut text = Text::new(&plain, encoding);
    let mut range = Range::new(Position::new(0, 0), Position::new(9, 0));
    for (numbers, new) in parts.filter_map(<[u8]>::split_first_chunk::<4>) {
        let [a, b, c, d] = numbers.map(|number| u32::from(number % 12));
        let new = String::from_utf8_lossy(new).into_owned();
        range = Range::new(Position::new(a, b), Position::new(c, d));
        let ends = [range.start, range.end].map(|position| plain_offset(&plain, position, encoding));
        plain.replace_range(ends[0].min(ends[1])..ends[0].max(ends[1]), &new);
        text.apply(&TextDocumentContentChangeEvent { range: Some(range), range_length: None, text: new });
    }
    assert_eq!(text.contents(), plain);
    ask_everything(&plain, encoding, range);
}

/// The same rule as the rope's, by counting from the start.
fn plain_offset(text: &str, wanted: Position, encoding: Encoding) -> usize {
    let mut at = Position::new(0, 0);
    for (offset, c) in text.char_indices().filter(|&(offset, c)| c != '\n' || !text[..offset].ends_with('\r')) {
        at = match (c, encoding) {
            ('\n' | '\r', _) => Position::new(at.line + 1, 0),
            (_, Encoding::Utf8) => Position::new(at.line, at.character + c.len_utf8() as u32),
            (_, Encoding::Utf16) => Position::new(at.line, at.character + c.len_utf16() as u32),
            (_, Encoding::Utf32) => Position::new(at.line, at.character + 1),
        };
        if at > wanted {
            return offset;
        }
    }
    text.len()
}

fn ask_everything(text: &str, encoding: Encoding, range: Range) {
    static POOL: LazyLock<Arc<SolverPool>> = LazyLock::new(|| SolverPool::start(Duration::from_millis(20), || ()));
    let mut client = ClientCapabilities::new(&Default::default(), &Default::default());
    client.encoding = encoding;
    let env = Environment { client, settings: Default::default(), pool: POOL.clone() };
    let snapshot = &Snapshot::new(env, Url::parse("untitled:fuzz").expect("it is a URI"), Some(0), text);
    diagnostics::of_maze(snapshot);
    hints::hints(snapshot, range);
    paths::paths(snapshot, Some(range), true);
    outline::symbols(snapshot);
    outline::folds(snapshot);
    _ = formatting::text_edits(snapshot);
    actions::at(snapshot, range, Default::default());
    for position in [range.start, range.end] {
        hover::hover(snapshot, position);
        page::svg(snapshot, position);
        completion::complete(snapshot, position);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_holds_on_the_kept_inputs() {
        let kept: &[&[u8]] = &[b"2 2 2\r\nS.\n.D\0\x01\x01\x02\x01\xf0\x9f\x90\x95\r"];
        for (bytes, (_, target)) in kept.iter().flat_map(|bytes| TARGETS.map(|target| (bytes, target))) {
            target(bytes);
        }
    }
}
