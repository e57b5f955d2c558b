//! A cell is marked when the search steps onto it, so S stays unmarked at the start.

use super::searches::{End, Returns, walks_back_over};
use super::{Mistake, Model};

pub const MISTAKE: Mistake = Mistake {
    name: "start-unmarked",
    summary: "Forgets to mark S as visited, so it can walk back over it.",
    diagnosis: "It behaves like a search that never marks S as visited. Mark S before the search starts.",
    is_stale: false,
    fewest_steps: 3,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, meter| walks_back_over(End::Start, Returns::Once, context.maze, meter),
        sometimes: |maze, _, meter| walks_back_over(End::Start, Returns::Freely, maze, meter),
    },
};
