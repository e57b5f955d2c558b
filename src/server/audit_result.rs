//! The audit of one snapshot, and how the lens words it.

use super::lsp::extensions::Tally;
use crate::audit::{Audit, Coverage};
use crate::text::counted;

pub struct AuditResult {
    /// That of the snapshot that was audited.
    pub revision: u64,
    pub audit: Audit,
    pub tally: Tally,
    /// How many of the mistakes that this file misses are caught by the other files of its set.
    pub caught_elsewhere: usize,
    /// False if it ran out of time, and another audit will say more.
    pub is_finished: bool,
}

impl AuditResult {
    /// Broken ones count, so that the lens does not come and go while the only case is edited.
    pub fn has_cases(&self) -> bool {
        self.tally != Tally::default()
    }

    /// Such as `Catches 3 of 14 known mistakes · 1 YES, 1 NO`.
    pub fn title(&self) -> String {
        let Self { audit, tally, .. } = self;
        let caught = audit.with_status(Coverage::Caught).count();
        let at_least = if audit.with_status(Coverage::Undecided).next().is_some() { "at least " } else { "" };
        let mistakes = counted(caught + audit.uncaught().count(), "known mistake");
        let elsewhere = match self.caught_elsewhere {
            0 => String::new(),
            count if count == audit.uncaught().count() => ", and other files catch the rest".into(),
            count => format!(", and other files catch {count} more"),
        };
        format!("Catches {at_least}{caught} of {mistakes}{elsewhere} · {} YES, {} NO", tally.yes, tally.no)
    }

    /// A sentence on the limits that no case reaches, if there are any.
    pub fn unreached_limits(&self) -> Option<String> {
        let limits: Vec<String> = self.audit.unreached.iter().map(ToString::to_string).collect();
        (!limits.is_empty()).then(|| format!("No case reaches the limits {}.", limits.join(", ")))
    }
}
