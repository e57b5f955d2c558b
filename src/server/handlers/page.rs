//! The requests behind the page and the SVG picture. docs/dev/page.md says how they are used.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Position, TextDocumentIdentifier, TextEdit};

use super::gestures::{self, Gesture, PageCell};
use crate::lint::write::with_line_ends_of;
use crate::parallel;
use crate::pool::WaitFor;
use crate::render::page::{CaseView, PageCase, PageData, SearchView, cases_to_hold};
use crate::render::svg::{self, Panel};
use crate::server::lsp::errors::request_failed;
use crate::server::lsp::extensions::Svg;
use crate::server::lsp::uri::path_of;
use crate::server::snapshot::Snapshot;
use crate::syntax::Document;

/// A saved page is never updated, so it waits for its verdicts as long as a user would.
const PAGE_WAITS_FOR_VERDICTS: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PageParams {
    pub text_document: TextDocumentIdentifier,
    pub position: Position,
    #[serde(default)]
    pub one_case: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    html: String,
    cases_held: usize,
    case_count: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LiveCase {
    version: Option<i32>,
    view: CaseView,
    /// The strip of T may still grow, so the client should ask again.
    is_finding_lengths: bool,
    case_count: usize,
    cursor: Option<PageCell>,
    /// Where the cases before and after it start.
    previous: Option<Position>,
    next: Option<Position>,
}

#[derive(Deserialize)]
pub struct SearchParams {
    /// The text of one case.
    maze: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DrawParams {
    pub text_document: TextDocumentIdentifier,
    /// From 1.
    pub case: usize,
    pub gesture: Gesture,
}

#[derive(Serialize)]
pub struct DrawEdits {
    version: Option<i32>,
    edits: Vec<TextEdit>,
}

/// Between cases it is the one above, so that a view does not go blank while the cursor passes.
fn case_near(snapshot: &Snapshot, position: Position) -> Option<usize> {
    let document = snapshot.document();
    let offset = snapshot.text.offset(position);
    let above = document.cases().partition_point(|case| case.span.start() <= offset).saturating_sub(1);
    Some(document.case_at(offset).unwrap_or(above)).filter(|&index| index < snapshot.verdict_cells().len())
}

pub fn svg(snapshot: &Snapshot, position: Position) -> Option<Svg> {
    let index = case_near(snapshot, position)?;
    snapshot.prioritize(index..index + 1);
    let number = index + 1;
    let panel = match &snapshot.verdict_cells()[index] {
        Some(cell) => {
            let feasible = || snapshot.env.pool.known_lengths(&cell.maze.grid);
            Panel::of_case(number, &cell.maze, cell.verdict().as_deref(), feasible)
        }
        None => Panel::of_broken_case(number),
    };
    Some(Svg { version: snapshot.version, case: number, svg: svg::document(&[panel]) })
}

pub fn live_case(snapshot: &Snapshot, position: Position) -> Option<LiveCase> {
    let index = case_near(snapshot, position)?;
    snapshot.prioritize(index..index + 1);
    // Before the view is made, so that a search that ends between the two is not missed.
    let is_finding_lengths = snapshot.verdict_cells()[index].as_ref().is_some_and(|cell| {
        // This starts the longer search for the rest of the strip.
        snapshot.env.pool.feasible_lengths(&cell.maze.grid);
        snapshot.env.pool.is_finding_lengths(&cell.maze.grid)
    });
    let document = snapshot.document();
    let cases = document.cases();
    let cursor = cases[index].cell_at(&document.text, snapshot.text.offset(position));
    let start_of = |index: usize| Some(snapshot.text.position(cases.get(index)?.span.start()));
    Some(LiveCase {
        version: snapshot.version,
        view: view(snapshot, index),
        is_finding_lengths,
        case_count: cases.len(),
        cursor: cursor.map(|(cell, _)| PageCell { row: cell.row, column: cell.column }),
        previous: index.checked_sub(1).and_then(start_of),
        next: start_of(index + 1),
    })
}

fn view(snapshot: &Snapshot, index: usize) -> CaseView {
    let Some(cell) = &snapshot.verdict_cells()[index] else { return CaseView::of_broken_case(index + 1) };
    let feasible = snapshot.env.pool.known_lengths(&cell.maze.grid);
    snapshot.env.pool.refine(cell, &feasible);
    CaseView::new(index + 1, &cell.maze, cell.verdict().as_deref(), &feasible)
}

pub fn page(snapshot: &Snapshot, position: Position, one_case: bool) -> Option<Page> {
    let index = case_near(snapshot, position)?;
    let document = snapshot.document();
    let case_count = document.cases().len();
    let held = cases_to_hold(if one_case { index..index + 1 } else { 0..case_count }, index);
    snapshot.prioritize(held.clone());
    snapshot.env.pool.wait(
        snapshot.verdict_cells()[held.clone()].iter().flatten(),
        WaitFor::Verdict,
        PAGE_WAITS_FOR_VERDICTS,
    );
    let cases = parallel::map(held, |index| PageCase::new(document, view(snapshot, index)));
    let mut data = PageData::new(path_of(&snapshot.uri).as_deref(), case_count, index + 1, cases);
    Some(Page { html: data.fit_into_page(), cases_held: data.cases_held(), case_count })
}

/// It needs no document, so no edit can come between the maze that the panel shows and its search.
pub fn search(params: SearchParams) -> Option<SearchView> {
    SearchView::new(Document::parse(params.maze).cases().first()?.maze()?)
}

pub fn draw(snapshot: &Snapshot, case: usize, gesture: Gesture) -> Result<DrawEdits> {
    let edits = gestures::edits(snapshot.document(), case.wrapping_sub(1), gesture).map_err(request_failed)?;
    let edits = with_line_ends_of(&snapshot.document().text, edits);
    Ok(DrawEdits { version: snapshot.version, edits: snapshot.text_edits(&edits) })
}
