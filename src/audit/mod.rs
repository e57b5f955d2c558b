//! The known wrong solutions, and which of them a set of cases catches. It has no text layout, terminal or async code.

mod case;
mod coverage;
pub mod limits;
mod memo;
mod mistakes;
pub mod slow;
mod stale_state;
pub mod strong_search;
mod variants;

pub use case::{FileCase, easy_case, file_cases};
pub use coverage::{Audit, Coverage, audit};
pub use memo::Memo;
pub use mistakes::Mistake;
pub use stale_state::StaleState;
pub use variants::Variants;

#[cfg(test)]
pub fn unlimited() -> crate::budget::Budget {
    crate::budget::Budget::new(std::time::Duration::MAX)
}

#[cfg(test)]
pub fn audit_without_memo(cases: &[crate::maze::SolvedCase], limits: &crate::maze::Limits) -> Audit {
    audit(&file_cases(cases), limits, &mut Memo::default(), &unlimited())
}
