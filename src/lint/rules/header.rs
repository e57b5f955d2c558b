//! A header that is absent, or does not give a usable N, M and T.

use super::repair::{self, Shape};
use super::{Description, Report, Site, Violation};
use crate::lint::edit::{Edit, Fix};
use crate::lint::write;
use crate::maze::{Limits, MAX_CELLS, Tile};
use crate::syntax::{Case, Field, Flaw, MAX_NUMBER, NumberError, narrow};
use crate::text::{quoted, with_commas};

pub struct MissingHeader;

impl Violation for MissingHeader {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::MissingHeader {
            report.add(case.title(), Self);
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new(
            "This grid has no header. Add a line `N M T` above it: the numbers of rows, columns and steps.",
        )
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let Some(shape) = Shape::of_rows(site.case()) else { return Vec::new() };
        let header = format!("{} {}", shape.in_numbers(), default_steps(site));
        vec![Fix::new(format!("Add the header {header}"), [Edit::insert(site.span.start(), header + "\n")])]
    }
}

pub struct MissingNumber {
    /// How many numbers there are.
    count: usize,
}

impl Violation for MissingNumber {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::MissingNumber
            && let Some(header) = case.header()
        {
            report.add(header.span(), Self { count: header.numbers().len() });
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let advice = if site.case().value(Field::Rows) == Some(0) {
            "To end the input, write `0 0 0`".to_owned()
        } else {
            let explained = |field: &Field| format!("{}, {}", field.letter(), field.meaning());
            let missing: Vec<String> = Field::ALL[self.count..].iter().map(explained).collect();
            format!("Add {}", missing.join(", and "))
        };
        Description::new(format!("Expected 3 numbers, `N M T`, found {}. {advice}.", self.count))
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let case = site.case();
        let written = &Field::ALL[..self.count];
        if case.row_count() == 0 && written.iter().all(|&field| case.value(field) == Some(0)) {
            return vec![Fix::new("Change it to 0 0 0", [Edit::replace(site.span, write::TERMINATOR)])];
        }
        let Some(shape) = Shape::of_rows(case) else { return Vec::new() };
        // The last number written is T, unless it is plainly part of the size.
        let last_field = written[self.count - 1];
        let as_size = if last_field == Field::Rows { shape.height as u32 } else { shape.width };
        let steps = case.value(last_field).filter(|&last| last != as_size).unwrap_or_else(|| default_steps(site));
        let header = format!("{} {steps}", shape.in_numbers());
        vec![Fix::new(format!("Set the header to {header}"), [Edit::replace(site.span, header)])]
    }
}

pub struct ExtraNumber;

impl Violation for ExtraNumber {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::ExtraNumber {
            report.add(case.header().and_then(|header| header.extra).unwrap_or(case.span), Self);
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new("Expected 3 numbers, `N M T`, found more. Remove the rest.")
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        vec![Fix::new("Keep the first three numbers", write::remove(site.text(), [site.span]))]
    }
}

pub struct BadNumber {
    field: Field,
    error: NumberError,
}

impl Violation for BadNumber {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if let Flaw::BadNumber(field, error) = flaw {
            report.add(case.span_of(field), Self { field, error });
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let advice = match self.error {
            NumberError::Negative => "Write it without a minus sign".to_owned(),
            NumberError::Fractional | NumberError::Malformed => "Write a whole number, in digits only".to_owned(),
            NumberError::Overflowing => {
                format!("Write a number up to {MAX_NUMBER}, the largest that an `int` can store")
            }
        };
        Description::new(format!(
            "Expected a number for {}, {}, found {}. {advice}.",
            self.field.letter(),
            self.field.meaning(),
            quoted(&site.text()[site.span])
        ))
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        if self.field == Field::Steps {
            vec![split_row_from_steps(site).unwrap_or_else(|| plain_steps(site))]
        } else {
            Vec::from_iter(repair::fit_header(site.case()))
        }
    }
}

/// `5S..X` is T and the first row, without the line end between them.
fn split_row_from_steps(site: Site) -> Option<Fix> {
    let written = &site.text()[site.span];
    let (steps, row) = written.split_at(written.find(|c: char| !c.is_ascii_digit())?);
    let is_row = row.chars().all(|c| Tile::from_symbol(c).is_some())
        && site.case().value(Field::Columns) == Some(row.len() as u32);
    if !is_row || steps.parse::<i32>().is_err() {
        return None;
    }
    Some(Fix::new("Put the row on its own line", [Edit::insert(site.span.start() + steps.len(), "\n")]))
}

/// Keeps the first digits of T, if they make a number.
fn plain_steps(site: Site) -> Fix {
    let from_first_digit = site.text()[site.span].chars().map(narrow).skip_while(|c| !c.is_ascii_digit());
    let digits: String = from_first_digit.take_while(char::is_ascii_digit).collect();
    let steps = digits.parse().ok().filter(|&steps| steps <= MAX_NUMBER).unwrap_or_else(|| default_steps(site));
    Fix::new(format!("Set T to {steps}"), [Edit::replace(site.span, steps.to_string())])
}

pub struct ZeroSize;

impl Violation for ZeroSize {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::ZeroSize {
            let Shape { height, width } = Shape::in_header(case);
            let without_zeros = Shape { height: height.max(1), width: width.max(1) };
            report.add(repair::differing_numbers(case, without_zeros), Self);
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        Description::new(format!(
            "Expected at least 1 row and 1 column, found {}. Give the grid's size, or end the input with exactly \
             `0 0 0`.",
            Shape::in_header(site.case()).in_words()
        ))
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let case = site.case();
        if case.row_count() == 0 {
            return vec![Fix::new("Remove this header", write::remove(site.text(), [case.span]))];
        }
        Vec::from_iter(repair::fit_header(case))
    }
}

pub struct GridTooLarge;

impl Violation for GridTooLarge {
    fn check_flaw(case: &Case, flaw: Flaw, report: &mut Report) {
        if flaw == Flaw::TooLarge {
            report.add(repair::size_span(case), Self);
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new(format!(
            "This grid is over the limit of {} cells. Correct the header, or make the grid smaller.",
            with_commas(MAX_CELLS)
        ))
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        Vec::from_iter(repair::fit_header(site.case()))
    }
}

/// A T for a fix to write. It has the right parity.
fn default_steps(site: Site) -> u32 {
    site.case().grid(site.text()).map_or(1, |grid| grid.manhattan())
}
