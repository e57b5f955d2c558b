//! T is 0.

use super::{Description, Report, Site, Violation};
use crate::lint::edit::{Edit, Fix};
use crate::maze::Limits;
use crate::syntax::{Case, Field};

pub struct ZeroSteps;

impl Violation for ZeroSteps {
    #[inline]
    fn check_case(case: &Case, _: &Limits, report: &mut Report) {
        if case.value(Field::Steps) == Some(0) {
            report.add(case.span_of(Field::Steps), Self);
        }
    }

    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new("T is 0: the answer is NO, and some accepted solutions stop reading here. Use 1 or more.")
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        let Some(maze) = site.case().maze() else { return Vec::new() };
        let steps = maze.grid.manhattan();
        vec![Fix::new(format!("Set T to {steps}"), [Edit::replace(site.span, steps.to_string())])]
    }
}

#[cfg(test)]
mod tests {
    use crate::lint::Rule;
    use crate::lint::tests::{fixed, marked};

    #[test]
    fn t_becomes_the_distance_to_the_door() {
        let text = "2 2 0\nS.\n.D\n0 0 0\n";
        assert_eq!(marked(Rule::ZeroSteps, text), ["0"]);
        assert_eq!(fixed(Rule::ZeroSteps, text), ["2 2 2\nS.\n.D\n0 0 0\n"]);
    }
}
