//! The user's solution fails a case. The server finds that out, by running it.

use super::{Description, Finding, Site, Violation};
use crate::maze::Limits;
use crate::syntax::Span;

pub struct WrongSolution {
    what_happened: Box<str>,
}

impl Finding {
    /// The mark on a case that the user's solution fails.
    pub fn wrong_solution(span: Span, what_happened: Box<str>) -> Self {
        Self::new(span, WrongSolution { what_happened })
    }
}

impl Violation for WrongSolution {
    fn describe(&self, _: Site, _: &Limits) -> Description {
        Description::new(format!("{} Fix the solution, and run it again.", self.what_happened))
    }
}
