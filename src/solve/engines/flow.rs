//! The flow bound. A path has at most two links at a cell and one at each end, so it is no longer than the largest set
//! of links that obeys those limits. On a checkerboard that is a maximum flow from one colour to the other.

use super::Task;
use super::cover::Cover;
use super::rewire::Rewirer;
use crate::solve::meter::{Stopped, WorkMeter};

pub fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let Some(most) = task.wanted_above().max() else { return Ok(()) };
    let board = task.board;
    let mut cover = Cover::new(board, task.longest_route(), meter)?;
    let mut rewirer = Rewirer::new(&cover);
    let has_room = |cover: &Cover, cell: usize| cover.links(cell).count() < if board.is_end(cell) { 1 } else { 2 };
    for source in (0..board.open.len()).step_by(2) {
        meter.spend(1)?;
        while board.open[source] && has_room(&cover, source) {
            // The cells of a search that fails can never help, so they are not forgotten.
            let Some(end) = rewirer.search(&cover, source, usize::MAX, |end| has_room(&cover, end), meter)? else {
                break;
            };
            rewirer.apply(&mut cover, end, |_, _| ());
            rewirer.forget();
            if cover.size >= most {
                return Ok(());
            }
        }
    }
    task.facts.refute(cover.size + 1, u32::MAX);
    Ok(())
}
