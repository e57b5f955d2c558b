//! N, M or T is outside the judge's limits. The fix is in maze.toml, so the server offers it.

use super::{Description, Report, Site, Violation};
use crate::maze::Limits;
use crate::syntax::{Case, Field, Span};

pub struct OutsideLimits;

impl Violation for OutsideLimits {
    #[inline]
    fn check_case(case: &Case, limits: &Limits, report: &mut Report) {
        // Three plain tests are several times quicker than the loop that finds the place.
        let is_outside = |field| value_outside(case, field, limits).is_some();
        if is_outside(Field::Rows) || is_outside(Field::Columns) || is_outside(Field::Steps) {
            report_numbers(case, limits, report);
        }
    }

    fn describe(&self, site: Site, limits: &Limits) -> Description {
        let mut expectations = Vec::new();
        let mut settings = Vec::new();
        for (field, value) in outside_limits(site.case(), limits) {
            let (low, high) = field.limit(limits).clone().into_inner();
            expectations.push(format!("{} from {low} to {high}, found {value}", field.letter()));
            settings.push(format!("`{} = [{}, {}]`", field.key(), low.min(value), high.max(value)));
        }
        Description::new(format!(
            "Expected {}. If your judge allows this, set {} under `[limits]` in maze.toml.",
            expectations.join("; "),
            settings.join(" and ")
        ))
    }
}

#[cold]
fn report_numbers(case: &Case, limits: &Limits, report: &mut Report) {
    let numbers = outside_limits(case, limits).map(|(field, _)| case.span_of(field));
    if let Some(span) = numbers.reduce(Span::to) {
        report.add(span, OutsideLimits);
    }
}

/// The header's values that the limits do not allow.
pub fn outside_limits(case: &Case, limits: &Limits) -> impl Iterator<Item = (Field, u32)> {
    Field::ALL.into_iter().filter_map(|field| Some((field, value_outside(case, field, limits)?)))
}

/// T = 0 has a rule of its own.
#[inline]
fn value_outside(case: &Case, field: Field, limits: &Limits) -> Option<u32> {
    case.value(field).filter(|value| *value != 0 && !field.limit(limits).contains(value))
}
