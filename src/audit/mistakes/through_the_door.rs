//! A door that is reached too early is treated as an open cell.

use super::searches::{End, Returns, walks_back_over};
use super::{Mistake, Model};

pub const MISTAKE: Mistake = Mistake {
    name: "through-the-door",
    summary: "Can pass over D and come back to it.",
    diagnosis: "This behaves like a search that walks over D and comes back to it. \
        Turn back whenever you reach D before T.",
    is_stale: false,
    fewest_steps: 3,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, meter| walks_back_over(End::Door, Returns::Once, context.maze, meter),
        sometimes: |maze, _, meter| walks_back_over(End::Door, Returns::Freely, maze, meter),
    },
};
