//! The web page that shows cases and plays their searches: as one file, and as VS Code's panel.
//!
//! Everything is solved, searched and drawn here. The script in `web` only shows it, and `web/types.d.ts` describes
//! what that script is given.

mod case;
mod search;

use std::ops::Range;
use std::path::Path;

use serde::Serialize;

pub use case::CaseView;
pub use search::SearchView;

use crate::syntax::Document;
use crate::text::{printable, shortened};

/// The most cases on a page. The searches of one case can take half a second.
const MAX_CASES: usize = 30;
/// A page holds fewer cases if they would make it this large.
const MAX_BYTES: usize = 1 << 20;
/// What is shown of a case's notes.
const MAX_NOTE_LINES: usize = 8;
const MAX_NOTE_CHARACTERS: usize = 300;

const HTML: &str = include_str!("web/page.html");
const STYLE: &str = include_str!("web/page.css");
/// Each module comes after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("web/dom.js"),
    include_str!("web/board.js"),
    include_str!("web/view.js"),
    include_str!("web/replay.js"),
    include_str!("web/player.js"),
    include_str!("web/gestures.js"),
    include_str!("web/panel.js"),
    include_str!("web/main.js"),
];

#[derive(Serialize)]
pub struct PageCase {
    #[serde(flatten)]
    view: CaseView,
    notes: Vec<String>,
    search: Option<SearchView>,
}

impl PageCase {
    /// Runs the searches of the case that `view` shows.
    pub fn new(document: &Document, view: CaseView) -> Self {
        let index = view.number - 1;
        let search = document.cases()[index].maze().and_then(SearchView::new);
        Self { view, notes: notes(document, index), search }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageData {
    name: String,
    /// In the whole file.
    case_count: usize,
    /// The number of the case that is shown first.
    opens_at: usize,
    cases: Vec<PageCase>,
}

/// The most of these cases that a page can hold. They are the first ones, unless those leave out the case `wanted`.
pub fn cases_to_hold(cases: Range<usize>, wanted: usize) -> Range<usize> {
    let first = if wanted < cases.start + MAX_CASES { cases.start } else { wanted };
    first..cases.end.min(first + MAX_CASES)
}

impl PageData {
    /// The page is for other people, so it gets the file's name and not its folder.
    pub fn new(file: Option<&Path>, case_count: usize, opens_at: usize, cases: Vec<PageCase>) -> Self {
        let name = file.and_then(Path::file_name).map_or("The input".into(), |name| printable(&name.to_string_lossy()));
        Self { name, case_count, opens_at, cases }
    }

    pub fn cases_held(&self) -> usize {
        self.cases.len()
    }

    /// One file that needs nothing else. The cases that would make it too large are taken out of `self`.
    pub fn fit_into_page(&mut self) -> String {
        loop {
            let page = html(Some(self));
            if page.len() < MAX_BYTES || self.cases.len() <= 1 {
                return page;
            }
            let ends_with_opening_case = self.cases.last().is_some_and(|case| case.view.number == self.opens_at);
            self.cases.remove(if ends_with_opening_case { 0 } else { self.cases.len() - 1 });
        }
    }
}

/// The page with no cases, which asks VS Code for them.
pub fn panel() -> String {
    html(None)
}

fn html(data: Option<&PageData>) -> String {
    // With no `<`, a user's text cannot end the element that holds it.
    let json = serde_json::to_string(&data).expect("the data has only strings as keys").replace('<', "\\u003c");
    // The modules become one, in which each already sees the names of the others.
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let script = lines.collect::<Vec<_>>().join("\n");
    let scripts = format!(
        "<script id=\"data\" type=\"application/json\">{json}</script>\n<script type=\"module\">\n{script}\n</script>"
    );
    HTML.replacen("<!-- style -->", &format!("<style>\n{STYLE}</style>"), 1).replacen("<!-- script -->", &scripts, 1)
}

/// The notes on the case's own lines, and those between it and the case before.
fn notes(document: &Document, index: usize) -> Vec<String> {
    let cases = document.cases();
    let from = index.checked_sub(1).map_or(0, |previous| cases[previous].span.end());
    let later_notes = &document.notes[document.notes.partition_point(|note| note.start() < from)..];
    let is_ours = |start: usize| document.case_at(start) == Some(index);
    later_notes
        .iter()
        .take_while(|note| note.start() < cases[index].span.end() || is_ours(note.start()))
        .take(2 * MAX_NOTE_LINES)
        .filter(|note| document.case_at(note.start()).is_none_or(|case| case == index))
        .flat_map(|&note| document.text[note].lines())
        .map(|line| shortened(line.replace('\t', " ").trim(), MAX_NOTE_CHARACTERS))
        .filter(|line| line.chars().any(char::is_alphanumeric))
        .take(MAX_NOTE_LINES)
        .collect()
}
