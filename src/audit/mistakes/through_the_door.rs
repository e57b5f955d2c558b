//! A door that is reached too early is treated as an open cell.

use super::searches::{End, Returns, walks_back_over};
use super::{Mistake, Model};

pub const MISTAKE: Mistake = Mistake {
    name: "through-the-door",
    summary: "Can walk over D before time T, and come back to it later.",
    diagnosis: "It behaves like a search that walks over D and comes back to it later. When you reach D before time \
        T, go back and try another path.",
    is_stale: false,
    fewest_steps: 3,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, meter| walks_back_over(End::Door, Returns::Once, context.maze, meter),
        sometimes: |maze, _, meter| walks_back_over(End::Door, Returns::Freely, maze, meter),
    },
};
