//! Where a flaw is shown, under which rule, and what is said about it.

use super::{Description, Rule};
use crate::maze::{MAX_CELLS, Tile};
use crate::syntax::{BadNumber, Case, Field, Flaw, MAX_FLAWS, MAX_NUMBER, Span};
use crate::text::{counted, quoted, with_commas};

pub fn rule(flaw: &Flaw) -> Rule {
    match flaw {
        Flaw::TooManyErrors => Rule::UnreadableFile,
        Flaw::MissingHeader => Rule::MissingHeader,
        Flaw::MissingNumber => Rule::MissingNumber,
        Flaw::ExtraNumber => Rule::ExtraNumber,
        Flaw::BadNumber(..) => Rule::BadNumber,
        Flaw::ZeroSize => Rule::ZeroSize,
        Flaw::TooLarge => Rule::GridTooLarge,
        Flaw::SwappedSize => Rule::SwappedSize,
        Flaw::WrongSize => Rule::WrongSize,
        Flaw::Unfinished => Rule::MissingRows,
        Flaw::RowWidth(_) | Flaw::RowBreaks(_) => Rule::RowWidth,
        Flaw::ExtraRow(_) => Rule::ExtraRow,
        Flaw::UnknownCell { .. } => Rule::UnknownCell,
        Flaw::Missing(Tile::Start) => Rule::MissingStart,
        Flaw::Missing(_) => Rule::MissingDoor,
        Flaw::Repeated { tile: Tile::Start, .. } => Rule::ExtraStart,
        Flaw::Repeated { .. } => Rule::ExtraDoor,
    }
}

/// The smallest range that shows the flaw.
pub fn span(case: &Case, flaw: Flaw) -> Span {
    let number = |field| number_span(case, field);
    let size_where = |is_wrong: [bool; 2]| match is_wrong {
        [true, false] => number(Field::Rows),
        [false, true] => number(Field::Columns),
        _ => number(Field::Rows).to(number(Field::Columns)),
    };
    let (height, width) = size(case);
    match flaw {
        Flaw::TooManyErrors | Flaw::MissingHeader | Flaw::MissingNumber | Flaw::Unfinished | Flaw::Missing(_) => {
            case.title()
        }
        Flaw::ExtraNumber => case.header.as_ref().and_then(|header| header.extra).unwrap_or(case.span),
        Flaw::BadNumber(field, _) => number(field),
        Flaw::ZeroSize => size_where([height == 0, width == 0]),
        Flaw::TooLarge | Flaw::SwappedSize => size_where([true, true]),
        Flaw::WrongSize => size_where([height != case.rows.len(), Some(width) != case.common_width()]),
        Flaw::RowWidth(row) | Flaw::RowBreaks(row) | Flaw::ExtraRow(row) => case.rows[row].span,
        Flaw::UnknownCell { first: symbol, .. } | Flaw::Repeated { second: symbol, .. } => symbol.span,
    }
}

pub fn describe(text: &str, case: &Case, flaw: Flaw) -> Description {
    let (height, width) = size(case);
    let promised = rows_of(height, width);
    let found = || rows_of(case.rows.len(), case.common_width().unwrap_or(0));
    let say = Description::new;
    match flaw {
        Flaw::TooManyErrors => say(format!(
            "By here the file is over the limit of {} errors, so none of it is read. Check that it is the right \
             file, or split it.",
            with_commas(MAX_FLAWS)
        )),
        Flaw::MissingHeader => {
            say("This grid has no header. Add a line `N M T` above it: rows, columns and seconds.".into())
        }
        Flaw::MissingNumber => say(missing_number(case)),
        Flaw::ExtraNumber => say("Expected 3 numbers, `N M T`, found more. Remove the rest.".into()),
        Flaw::BadNumber(field, why) => say(bad_number(field, why, &text[number_span(case, field)])),
        Flaw::ZeroSize => say(format!(
            "Expected at least 1 row and 1 column, found {promised}. Give the grid's size, or end the input with \
             exactly `0 0 0`: solutions disagree on anything else."
        )),
        Flaw::TooLarge => say(format!(
            "This grid is over the limit of {} cells. Correct the header, or make the grid smaller.",
            with_commas(MAX_CELLS)
        )),
        Flaw::SwappedSize => {
            say(format!("The header says {promised}, but the grid has {}. Swap N and M: rows come first.", found()))
                .related(case.rows[0].span, "the grid begins here")
        }
        Flaw::WrongSize => {
            let (row, what) = match case.rows.get(height) {
                Some(extra) if extra.width == width => (extra, "the first row too many"),
                _ => (&case.rows[0], "the grid begins here"),
            };
            say(format!("The header says {promised}, but the grid has {}. Correct the header or the grid.", found()))
                .related(row.span, what)
        }
        Flaw::Unfinished => say(unfinished(case)),
        Flaw::RowWidth(row) | Flaw::RowBreaks(row) => {
            let found = case.rows[row].width;
            let advice = match flaw {
                Flaw::RowBreaks(_) => format!("Break the lines after every {}", counted(width, "cell")),
                _ if found < width => format!("Add {}", counted(width - found, "cell")),
                _ => match case.rows[row].unknown_cell(text) {
                    Some(odd) => format!("Remove {}, which is not a cell", quoted(&text[odd.span])),
                    None => format!("Remove {}", counted(found - width, "cell")),
                },
            };
            say(format!("Expected {} in this row, found {found}. {advice}.", counted(width, "cell")))
                .related(number_span(case, Field::Columns), format!("M is {width}"))
        }
        Flaw::ExtraRow(_) => say(format!(
            "Expected {}, found {}. Remove a row, or raise N. If this is a note, put `//` before it.",
            counted(height, "row"),
            case.rows.len()
        ))
        .related(number_span(case, Field::Rows), format!("N is {height}")),
        Flaw::UnknownCell { first, count, likely } => say(format!(
            "Expected `S`, `D`, `X` or `.`, found {}{}. Did you mean {}?",
            quoted(&text[first.span]),
            if count == 1 { String::new() } else { format!(" ({count} times)") },
            tile_name(likely)
        )),
        Flaw::Missing(tile) => {
            let has_door = || case.symbols(text).any(|symbol| symbol.tile() == Some(Tile::Door));
            say(match tile {
                Tile::Start if has_door() => "This grid has no start. Put an `S` where the dog begins.".into(),
                Tile::Start => "This grid has no start and no door. Put an `S` and a `D` on it.".into(),
                _ => "This grid has no door. Put a `D` where the dog must arrive.".into(),
            })
        }
        Flaw::Repeated { tile, first, .. } => {
            let count = case.symbols(text).filter(|symbol| symbol.tile() == Some(tile)).count();
            say(format!("Expected one `{}`, found {count}. Keep only one.", tile.symbol()))
                .related(first.span, format!("the first `{}`", tile.symbol()))
        }
    }
}

pub fn tile_name(tile: Tile) -> &'static str {
    match tile {
        Tile::Open => "an open cell, `.`",
        Tile::Wall => "a wall, `X`",
        Tile::Start => "the start, `S`",
        Tile::Door => "the door, `D`",
    }
}

/// N and M, or 0 where the header has none.
fn size(case: &Case) -> (usize, u32) {
    (case.value(Field::Rows).unwrap_or(0) as usize, case.value(Field::Columns).unwrap_or(0))
}

fn number_span(case: &Case, field: Field) -> Span {
    case.number(field).map_or(case.title(), |number| number.span)
}

fn rows_of(height: usize, width: u32) -> String {
    format!("{} of {}", counted(height, "row"), counted(width, "cell"))
}

fn missing_number(case: &Case) -> String {
    let count = case.header.as_ref().map_or(0, |header| header.numbers().len());
    let advice = if case.value(Field::Rows) == Some(0) {
        "To end the input, write `0 0 0`".to_owned()
    } else {
        let lacking = Field::ALL[count..].iter().map(|field| format!("{}, {}", field.letter(), field.meaning()));
        format!("Add {}", lacking.collect::<Vec<_>>().join(", and "))
    };
    format!("Expected 3 numbers, `N M T`, found {count}. {advice}.")
}

fn bad_number(field: Field, why: BadNumber, written: &str) -> String {
    let advice = match why {
        BadNumber::Negative => "Write one without a minus sign".to_owned(),
        BadNumber::Fractional | BadNumber::Malformed => "Write a whole number, in digits only".to_owned(),
        BadNumber::Overflowing => format!("Write one up to {MAX_NUMBER}, the most that a solution's `int` holds"),
    };
    format!("Expected a number for {}, {}, found {}. {advice}.", field.letter(), field.meaning(), quoted(written))
}

fn unfinished(case: &Case) -> String {
    let (height, width) = size(case);
    let owed = format!("{} of {}", counted(height - case.rows.len(), "more row"), counted(width, "cell"));
    match case.rows.last() {
        None => format!("Add {owed}."),
        Some(last) if last.width < width => {
            format!("Add {} to the last row, and {owed}.", counted(width - last.width, "more cell"))
        }
        Some(_) => format!("Add {owed}: N is {height}, and the grid has {}.", counted(case.rows.len(), "row")),
    }
}
