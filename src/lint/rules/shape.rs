//! Rows that do not make the N by M grid that their header asks for.

use std::iter;

use super::repair::{self, Shape};
use super::{Description, Report, Site, Violation};
use crate::lint::edit::{Edit, Fix};
use crate::lint::write;
use crate::maze::{Limits, Tile};
use crate::syntax::{Case, Field, Flaw, Row, Symbol};
use crate::text::{counted, quoted};

/// The most bytes that a fix may add to a case, which is enough for a grid of 30 by 30. A header of a few bytes can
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
        Description::new(format!("{} Swap N and M: rows come first.", size_mismatch(site.case())))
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
            report.add(repair::differing_numbers(case, grid_shape(case)), Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let case = site.case();
        let expected = Shape::in_header(case);
        let description = Description::new(format!("{} Correct the header or the grid.", size_mismatch(case)));
        if grid_shape(case).width == expected.width {
            description.related(case.row(expected.height).span, "the first extra row")
        } else {
            description.related(case.row(0).span, "the grid begins here")
        }
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let expected = Shape::in_header(site.case());
        let fit_grid = if grid_shape(site.case()).width == expected.width {
            Some(remove_extra_rows(site, expected.height))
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
        let Shape { height, width } = Shape::in_header(case);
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
        let has_both_ends = repair::missing_ends(site.text(), site.case()).is_empty();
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
        let height = Shape::in_header(case).height;
        Description::new(format!(
            "Expected {}, found {}. Remove a row, or increase N. If this is a note, put `//` before it.",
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
        let width = Shape::in_header(case).width;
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
        let width = Shape::in_header(site.case()).width;
        if width as usize > row.span.len() + MAX_GROWTH {
            return Vec::new();
        }
        let verb = if row.width < width { "Extend" } else { "Shorten" };
        vec![Fix::new(format!("{verb} the row to {}", counted(width, "cell")), [resize_row(site.text(), row, width)])]
    }
}

/// The shape of a grid whose rows all have one width.
fn grid_shape(case: &Case) -> Shape {
    Shape { height: case.row_count(), width: case.row(0).width }
}

fn size_mismatch(case: &Case) -> String {
    let expected = Shape::in_header(case).in_words();
    format!("The header says {expected}, but the grid has {}.", grid_shape(case).in_words())
}

/// Whether the grid that the header asks for is small enough to write in a fix.
fn can_write_grid(case: &Case) -> bool {
    let Shape { height, width } = Shape::in_header(case);
    let bytes = height as u64 * (u64::from(width) + 1);
    bytes <= (2 * case.span.len() + MAX_GROWTH) as u64
}

/// Gives the grid N rows of M cells. It adds and removes at the bottom and the right, and keeps S and D.
fn resize_grid(site: Site) -> Option<Fix> {
    let text = site.text();
    let case = site.case();
    if !can_write_grid(case) {
        return None;
    }
    let expected = Shape::in_header(case);
    let mut extra = case.row_count().saturating_sub(expected.height);
    let mut removed = Vec::new();
    let mut edits = Vec::new();
    for row in case.rows().rev() {
        if extra > 0 && !row.holds(text, Tile::Start) && !row.holds(text, Tile::Door) {
            removed.push(row.span);
            extra -= 1;
        } else {
            edits.push(resize_row(text, row, expected.width));
        }
    }
    if extra > 0 {
        return None;
    }
    if expected.height > case.row_count() {
        let count = (expected.height - case.row_count()) as u32;
        let last_row = &mut edits[0];
        last_row.text += &write::open_rows(count, expected.width, &repair::missing_ends(text, case))?;
    }
    edits.extend(write::remove(text, removed));
    let title = if expected.height == case.row_count() {
        format!("Give each row {}", counted(expected.width, "cell"))
    } else {
        format!("Resize the grid to {}", expected.in_words())
    };
    Some(Fix::new(title, edits))
}

/// Pads a row with open cells, or trims it from the right. Trimming takes unknown cells first, and keeps S and D.
fn resize_row(text: &str, row: Row, width: u32) -> Edit {
    let mut extra = row.width.saturating_sub(width);
    let mut from_right: Vec<Symbol> = row.symbols(text).collect();
    from_right.reverse();
    let is_unknown = |symbol: &Symbol| symbol.tile().is_none();
    let is_plain = |symbol: &Symbol| matches!(symbol.tile(), Some(Tile::Open | Tile::Wall));
    for can_remove in [is_unknown, is_plain] {
        from_right.retain(|symbol| {
            let is_removed = extra > 0 && can_remove(symbol);
            extra -= u32::from(is_removed);
            !is_removed
        });
    }
    let cells = from_right.into_iter().rev().map(spelling).chain(iter::repeat(Tile::Open.symbol()));
    Edit::replace(row.span, cells.take(width as usize).collect::<String>())
}

/// Removes the extra rows, starting at the index `first`.
fn remove_extra_rows(site: Site, first: usize) -> Fix {
    let case = site.case();
    let count = case.row_count() - Shape::in_header(case).height;
    let spans = case.rows().skip(first).take(count).map(|row| row.span);
    Fix::new(format!("Remove {}", counted(count, "extra row")), write::remove(site.text(), spans))
}

/// Completes the last row, and adds open rows below it.
fn add_rows(site: Site) -> Option<Fix> {
    let case = site.case();
    if !can_write_grid(case) {
        return None;
    }
    let Shape { height, width } = Shape::in_header(case);
    let count = (height - case.row_count()) as u32;
    let mut edit = match case.last_row() {
        Some(last) if last.width < width => resize_row(site.text(), last, width),
        _ => Edit::insert(case.span.end(), ""),
    };
    edit.text += &write::open_rows(count, width, &repair::missing_ends(site.text(), case))?;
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
    let width = Shape::in_header(case).width;
    let cells: Vec<char> = case.symbols(text).map(spelling).collect();
    let lines: Vec<String> = cells.chunks(width as usize).map(String::from_iter).collect();
    let grid = case.row(0).span.to(case.span);
    Some(Fix::new(format!("Break the cells into rows of {width}"), [Edit::replace(grid, lines.join("\n"))]))
}

/// The judge's spelling of a cell. An unknown one stays as it is.
fn spelling(symbol: Symbol) -> char {
    symbol.tile().map_or(symbol.written, Tile::symbol)
}
