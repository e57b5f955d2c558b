//! Finds paths near the longest. Alternating paths take in free cells that lie far apart, at the price of splitting
//! loops off the path. The loops are then spliced back in, wherever one runs beside the path or another loop.

use fastrand::Rng;

use super::Task;
use super::cover::Cover;
use super::grow::Grower;
use super::pieces::Pieces;
use super::rewire::Rewirer;
use crate::maze::Direction;
use crate::solve::meter::{Stopped, WorkMeter};

/// How many cells a search looks at in the first pass.
const FIRST_REACH: usize = 64;
/// The most alternating paths in one attempt to take in a free cell.
const CHAIN: usize = 6;
/// How many times the loops that cannot be spliced are tugged at, before they are dropped.
const TUGS: usize = 4;
/// How many cells the search for a tug looks at.
const TUG_REACH: usize = 200;

pub fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let mut cover = Cover::new(task.board, task.longest_route(), meter)?;
    let mut grower = Grower::new(&cover, task.round);
    let mut weaver =
        Weaver { rewirer: Rewirer::new(&cover), log: Vec::new(), random: Rng::with_seed(task.round.into()) };
    let mut reach = FIRST_REACH;
    while let Some(steps) = task.wanted_above().max() {
        let before = cover.size;
        let woven = weaver.pass(&mut cover, steps, reach, meter);
        weaver.mend(&mut cover, meter)?;
        let grown =
            woven.and_then(|()| grower.visit_all(&cover, meter)).and_then(|()| grower.grow(&mut cover, steps, meter));
        if cover.size > task.facts.longest_found() {
            task.add(cover.route(&mut meter.untimed())?, meter)?;
        }
        grown?;
        meter.spend(task.board.open.len())?;
        // Look further only once that pays better than looking again.
        if cover.size.saturating_sub(before) < steps.saturating_sub(cover.size).div_ceil(2) {
            reach *= 4;
        }
        if reach > 4 * task.board.cells {
            reach = FIRST_REACH;
            if cover.size < task.facts.longest_found() {
                cover = Cover::new(task.board, task.longest_route(), meter)?;
            }
            grower.jolt(&mut cover, meter)?;
        }
    }
    Ok(())
}

struct Weaver {
    rewirer: Rewirer,
    /// The links toggled by the attempt under way.
    log: Vec<(usize, Direction)>,
    random: Rng,
}

impl Weaver {
    /// Tries to take in each free cell of one colour. Every cell is left with two links or none, even if it is stopped.
    fn pass(&mut self, cover: &mut Cover, steps: u32, reach: usize, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let area = cover.board.open.len();
        let first = self.random.u32(..area as u32) as usize;
        for cell in (first..area).step_by(2).chain((first % 2..first).step_by(2)) {
            if cover.is_free(cell) && cover.size < steps {
                let outcome = self.take_in(cover, cell, reach, meter);
                self.undo_unless(cover, outcome == Ok(true));
                outcome?;
            }
        }
        Ok(())
    }

    /// Links `first` to a free cell, and that to the next, until the chain comes back to `first`.
    fn take_in(
        &mut self,
        cover: &mut Cover,
        first: usize,
        reach: usize,
        meter: &mut WorkMeter,
    ) -> Result<bool, Stopped> {
        self.log.clear();
        let mut source = first;
        for _ in 0..CHAIN {
            let can_close = source % 2 != first % 2;
            let mut nearest_free = None;
            let accepts = |cell| {
                nearest_free = nearest_free.or(cover.is_free(cell).then_some(cell));
                if can_close { cell == first } else { nearest_free.is_some() }
            };
            let limit = if can_close { 2 * reach } else { reach };
            let Some(end) = self.rewirer.search(cover, source, limit, accepts, meter)?.or(nearest_free) else {
                self.rewirer.forget();
                return Ok(false);
            };
            self.rewirer.apply(cover, end, |cell, direction| self.log.push((cell, direction)));
            self.rewirer.forget();
            if end == first {
                return Ok(true);
            }
            source = end;
        }
        Ok(false)
    }

    /// Makes one path of a path and loops, even if time has run out.
    fn mend(&mut self, cover: &mut Cover, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let mut pieces = Pieces::splice(cover, &mut meter.untimed())?;
        for _ in 0..TUGS {
            if pieces.stray.is_empty() || meter.spend(cover.board.cells).is_err() {
                break;
            }
            let mut stray = std::mem::take(&mut pieces.stray);
            let first = self.random.u32(..stray.len() as u32);
            stray.rotate_left(first as usize);
            for cell in stray.into_iter().map(|cell| cell as usize) {
                if !pieces.is_on_path(cell) {
                    let is_done = self.tug(cover, &mut pieces, cell, &mut meter.untimed())?;
                    self.undo_unless(cover, is_done);
                    if meter.spend(64).is_err() {
                        break;
                    }
                }
            }
            pieces = Pieces::splice(cover, &mut meter.untimed())?;
        }
        for cell in pieces.stray.into_iter().map(|cell| cell as usize) {
            cover.links(cell).for_each(|direction| _ = cover.toggle(cell, direction));
        }
        Ok(())
    }

    /// Links a cell of a loop to another piece. Each gives up a link for it, and an alternating path joins the two
    /// cells left short. The same cells stay in use, though other loops may form.
    fn tug(
        &mut self,
        cover: &mut Cover,
        pieces: &mut Pieces,
        cell: usize,
        meter: &mut WorkMeter,
    ) -> Result<bool, Stopped> {
        self.log.clear();
        let beside = |side| (side, cover.board.step(cell, side));
        let is_apart = |&(_, other): &(Direction, usize)| cover.is_linked(other) && pieces.of(other) != pieces.of(cell);
        let Some((side, other)) = cover.unlinked(cell).map(beside).find(is_apart) else { return Ok(false) };
        let [source, end] = [cell, other].map(|at| {
            let pick = usize::from(self.random.bool());
            let direction = cover.links(at).cycle().nth(pick).unwrap_or(side);
            self.log.push((at, direction));
            cover.toggle(at, direction)
        });
        self.log.push((cell, side));
        cover.toggle(cell, side);

        self.rewirer.fence(cell, true);
        let found = self.rewirer.search(cover, source, TUG_REACH, |at| at == end, meter)?;
        if found.is_some() {
            self.rewirer.apply(cover, end, |_, _| ());
            pieces.join(cell, other);
        }
        self.rewirer.forget();
        self.rewirer.fence(cell, false);
        Ok(found.is_some())
    }

    fn undo_unless(&self, cover: &mut Cover, is_done: bool) {
        if !is_done {
            self.log.iter().for_each(|&(cell, direction)| _ = cover.toggle(cell, direction));
        }
    }
}
