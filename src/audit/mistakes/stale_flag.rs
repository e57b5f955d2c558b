//! A global "found" flag that is never reset.

use super::{Mistake, Model};
use crate::search::prunes::passes_distance;

pub const MISTAKE: Mistake = Mistake {
    name: "stale-flag",
    summary: "Never resets its \"found\" flag, so it says YES again after its first YES.",
    diagnosis: "It behaves like a search that keeps its \"found\" flag from an earlier case. Set that variable back \
        to false before each case.",
    is_stale: true,
    fewest_steps: 2,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, _| Ok(context.is_after_a_yes && passes_distance(context.maze)),
        sometimes: |_, earlier, _| Ok(earlier.iter().any(|case| case.yes)),
    },
};
