//! Rows that do not make the N by M grid that their header promises.

use std::iter;

use super::repair::{self, Shape};
use super::{Description, Report, Site, Violation};
use crate::lint::edit::{Edit, Fix};
use crate::lint::write;
use crate::maze::{Limits, Tile};
use crate::syntax::{Case, Field, Flaw, Row, Symbol};
use crate::text::{counted, quoted};

/// The most bytes by which a fix may outgrow its case: enough for a grid of 30 by 30. A header of a few bytes can
/// ask for millions of cells, and an editor asks for the fixes of many cases at once.
const MAX_GROWTH: usize = 1_000;

pub struct SwappedSize;

impl Violation for SwappedSize {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::SwappedSize {
            report.add(repair::size_span(case), Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        Description::new(format!("{} Swap N and M: rows come first.", disagreement(site.case())))
            .related(site.case().row(0).span, "the grid begins here")
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let swap = repair::fit_header(site.case()).map(|fix| Fix::new("Swap N and M", fix.edits));
        [swap, resize_grid(site)].into_iter().flatten().collect()
    }
}

pub struct WrongSize;

impl Violation for WrongSize {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::WrongSize {
            report.add(repair::differing_numbers(case, agreed_shape(case)), Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let case = site.case();
        let promised = Shape::promised(case);
        let description = Description::new(format!("{} Correct the header or the grid.", disagreement(case)));
        if agreed_shape(case).width == promised.width {
            description.related(case.row(promised.height).span, "the first row too many")
        } else {
            description.related(case.row(0).span, "the grid begins here")
        }
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let promised = Shape::promised(site.case());
        let fit_grid = if agreed_shape(site.case()).width == promised.width {
            Some(remove_extra_rows(site, promised.height))
        } else {
            resize_grid(site)
        };
        [repair::fit_header(site.case()), fit_grid].into_iter().flatten().collect()
    }
}

pub struct MissingRows;

impl Violation for MissingRows {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::MissingRows {
            report.add(case.title(), Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let case = site.case();
        let Shape { height, width } = Shape::promised(case);
        let missing = format!("{} of {}", counted(height - case.row_count(), "more row"), counted(width, "cell"));
        Description::new(match case.last_row() {
            None => format!("Add {missing}."),
            Some(last) if last.width < width => {
                format!("Add {} to the last row, and {missing}.", counted(width - last.width, "more cell"))
            }
            Some(_) => format!("Add {missing}: N is {height}, and the grid has {}.", counted(case.row_count(), "row")),
        })
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let has_both_ends = repair::lacking_ends(site.text(), site.case()).is_empty();
        let fit_header = repair::fit_header(site.case()).filter(|_| has_both_ends);
        [fit_header, add_rows(site)].into_iter().flatten().collect()
    }
}

pub struct ExtraRow {
    row: usize,
}

impl Violation for ExtraRow {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if let Flaw::ExtraRow(row) = flaw {
            report.add(case.row(row).span, Self { row });
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let case = site.case();
        let height = Shape::promised(case).height;
        Description::new(format!(
            "Expected {}, found {}. Remove a row, or raise N. If this is a note, put `//` before it.",
            counted(height, "row"),
            case.row_count()
        ))
        .related(case.span_of(Field::Rows), format!("N is {height}"))
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        vec![remove_extra_rows(site, self.row)]
    }
}

pub struct RowWidth {
    row: usize,
    /// The grid has the right number of cells, and only its line breaks are misplaced.
    has_all_cells: bool,
}

impl Violation for RowWidth {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        match flaw {
            Flaw::RowWidth(row) => report.add(case.row(row).span, Self { row, has_all_cells: false }),
            Flaw::RowBreaks(row) => report.add(case.row(row).span, Self { row, has_all_cells: true }),
            _ => {}
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let case = site.case();
        let row = case.row(self.row);
        let width = Shape::promised(case).width;
        let advice = if self.has_all_cells {
            format!("Break the lines after every {}", counted(width, "cell"))
        } else if row.width < width {
            format!("Add {}", counted(width - row.width, "cell"))
        } else if let Some(unknown) = row.unknown_cell(site.text()) {
            format!("Remove {}, which is not a cell", quoted(&site.text()[unknown.span]))
        } else {
            format!("Remove {}", counted(row.width - width, "cell"))
        };
        Description::new(format!("Expected {} in this row, found {}. {advice}.", counted(width, "cell"), row.width))
            .related(case.span_of(Field::Columns), format!("M is {width}"))
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        if self.has_all_cells {
            return Vec::from_iter(break_rows(site));
        }
        let row = site.case().row(self.row);
        let width = Shape::promised(site.case()).width;
        if width as usize > row.span.len() + MAX_GROWTH {
            return Vec::new();
        }
        let verb = if row.width < width { "Pad" } else { "Trim" };
        vec![Fix::new(format!("{verb} the row to {}", counted(width, "cell")), [resize_row(site.text(), row, width)])]
    }
}

/// The shape of a grid whose rows all have one width.
fn agreed_shape(case: &Case) -> Shape {
    Shape { height: case.row_count(), width: case.row(0).width }
}

fn disagreement(case: &Case) -> String {
    let promised = Shape::promised(case).in_words();
    format!("The header says {promised}, but the grid has {}.", agreed_shape(case).in_words())
}

/// Whether the grid that the header promises is small enough to write in a fix.
fn can_write_grid(case: &Case) -> bool {
    let Shape { height, width } = Shape::promised(case);
    let bytes = height as u64 * (u64::from(width) + 1);
    bytes <= (2 * case.span.len() + MAX_GROWTH) as u64
}

/// Gives the grid N rows of M cells. Rows and cells come and go at the bottom and the right, but S and D stay.
fn resize_grid(site: Site) -> Option<Fix> {
    let text = site.text();
    let case = site.case();
    if !can_write_grid(case) {
        return None;
    }
    let promised = Shape::promised(case);
    let mut surplus = case.row_count().saturating_sub(promised.height);
    let mut removed = Vec::new();
    let mut edits = Vec::new();
    for row in case.rows().rev() {
        if surplus > 0 && !row.holds(text, Tile::Start) && !row.holds(text, Tile::Door) {
            removed.push(row.span);
            surplus -= 1;
        } else {
            edits.push(resize_row(text, row, promised.width));
        }
    }
    if surplus > 0 {
        return None;
    }
    if promised.height > case.row_count() {
        let count = (promised.height - case.row_count()) as u32;
        let last_row = &mut edits[0];
        last_row.text += &write::open_rows(count, promised.width, &repair::lacking_ends(text, case))?;
    }
    edits.extend(write::remove(text, removed));
    let title = if promised.height == case.row_count() {
        format!("Give each row {}", counted(promised.width, "cell"))
    } else {
        format!("Resize the grid to {}", promised.in_words())
    };
    Some(Fix::new(title, edits))
}

/// Pads a row with open cells, or trims it from the right. Trimming takes unknown cells first, and keeps S and D.
fn resize_row(text: &str, row: Row, width: u32) -> Edit {
    let mut surplus = row.width.saturating_sub(width);
    let mut from_right: Vec<Symbol> = row.symbols(text).collect();
    from_right.reverse();
    let is_unknown = |symbol: &Symbol| symbol.tile().is_none();
    let is_plain = |symbol: &Symbol| matches!(symbol.tile(), Some(Tile::Open | Tile::Wall));
    for may_go in [is_unknown, is_plain] {
        from_right.retain(|symbol| {
            let goes = surplus > 0 && may_go(symbol);
            surplus -= u32::from(goes);
            !goes
        });
    }
    let cells = from_right.into_iter().rev().map(spelling).chain(iter::repeat(Tile::Open.symbol()));
    Edit::replace(row.span, cells.take(width as usize).collect::<String>())
}

/// Removes as many rows as are too many, from the one with the index `first`.
fn remove_extra_rows(site: Site, first: usize) -> Fix {
    let case = site.case();
    let count = case.row_count() - Shape::promised(case).height;
    let spans = case.rows().skip(first).take(count).map(|row| row.span);
    Fix::new(format!("Remove {}", counted(count, "extra row")), write::remove(site.text(), spans))
}

/// Completes the last row, and adds open rows below it.
fn add_rows(site: Site) -> Option<Fix> {
    let case = site.case();
    if !can_write_grid(case) {
        return None;
    }
    let Shape { height, width } = Shape::promised(case);
    let count = (height - case.row_count()) as u32;
    let mut edit = match case.last_row() {
        Some(last) if last.width < width => resize_row(site.text(), last, width),
        _ => Edit::insert(case.span.end(), ""),
    };
    edit.text += &write::open_rows(count, width, &repair::lacking_ends(site.text(), case))?;
    Some(Fix::new(format!("Add {}", counted(count, "row")), [edit]))
}

/// `None` if a note stands between the rows, because it would be lost.
fn break_rows(site: Site) -> Option<Fix> {
    let text = site.text();
    let case = site.case();
    let mut gaps = case.rows().zip(case.rows().skip(1)).map(|(above, below)| &text[above.span.until(below.span)]);
    if gaps.any(|gap| !gap.trim().is_empty()) {
        return None;
    }
    let width = Shape::promised(case).width;
    let cells: Vec<char> = case.symbols(text).map(spelling).collect();
    let lines: Vec<String> = cells.chunks(width as usize).map(String::from_iter).collect();
    let grid = case.row(0).span.to(case.span);
    Some(Fix::new(format!("Break the cells into rows of {width}"), [Edit::replace(grid, lines.join("\n"))]))
}

/// The judge's spelling of a cell. An unknown one stays as it is.
fn spelling(symbol: Symbol) -> char {
    symbol.tile().map_or(symbol.written, Tile::symbol)
}
