//! Finds paths near the longest. Alternating paths take in free cells that lie far apart, at the price of splitting
//! loops off the path. The loops are then spliced back in, wherever one runs beside the path or another loop.

use fastrand::Rng;

use super::Task;
use super::cover::Cover;
use super::grow::Grower;
use super::rewire::Rewirer;
use crate::maze::Direction;
use crate::solve::meter::{Meter, Stopped};

/// How many cells a search looks at in the first pass.
const FIRST_REACH: usize = 64;
/// The most alternating paths in one attempt to take in a free cell.
const CHAIN: usize = 6;

pub fn run(task: &mut Task, meter: &mut Meter) -> Result<(), Stopped> {
    let mut cover = Cover::new(task.board, task.longest_route(), meter)?;
    let mut grower = Grower::new(&cover, task.round);
    let mut weaver =
        Weaver { rewirer: Rewirer::new(&cover), log: Vec::new(), random: Rng::with_seed(task.round.into()) };
    let mut reach = FIRST_REACH;
    while let Some(steps) = task.wanted_above().max() {
        let before = cover.size;
        let woven = weaver.pass(&mut cover, steps, reach, meter);
        splice_loops(&mut cover, &mut meter.untimed())?;
        let grown =
            woven.and_then(|()| grower.visit_all(&cover, meter)).and_then(|()| grower.grow(&mut cover, steps, meter));
        if cover.size > task.facts.longest_found() {
            task.add(cover.route(&mut meter.untimed())?, meter)?;
        }
        grown?;
        meter.spend(task.board.open.len())?;
        // Look further only once that pays better than looking again.
        if cover.size.saturating_sub(before) < steps.saturating_sub(cover.size).div_ceil(2) {
            reach = if reach > task.board.cells { FIRST_REACH } else { reach * 4 };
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
    fn pass(&mut self, cover: &mut Cover, steps: u32, reach: usize, meter: &mut Meter) -> Result<(), Stopped> {
        let area = cover.board.open.len();
        let first = self.random.u32(..area as u32) as usize;
        for cell in (first..area).step_by(2).chain((first % 2..first).step_by(2)) {
            if cover.is_free(cell) && cover.size < steps {
                let outcome = self.take_in(cover, cell, reach, meter);
                if outcome != Ok(true) {
                    for &(cell, direction) in &self.log {
                        cover.toggle(cell, direction);
                    }
                }
                outcome?;
            }
        }
        Ok(())
    }

    /// Links `first` to a free cell, and that to the next, until the chain comes back to `first`.
    fn take_in(&mut self, cover: &mut Cover, first: usize, reach: usize, meter: &mut Meter) -> Result<bool, Stopped> {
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
}

/// Makes one path of a path and loops. A loop that cannot be spliced in is dropped.
fn splice_loops(cover: &mut Cover, meter: &mut Meter) -> Result<(), Stopped> {
    let board = cover.board;
    let mut pieces = Pieces::new(cover, meter)?;
    let loop_cells = std::mem::take(&mut pieces.loop_cells);
    for cell in loop_cells.iter().map(|&cell| cell as usize) {
        meter.spend(4)?;
        for side in cover.unlinked(cell) {
            let beside = board.step(cell, side);
            if let Some(along) = cover.links(cell).find(|&along| cover.links(beside).contains(along))
                && pieces.join(cell, beside)
            {
                cover.flip(cell, along, side);
            }
        }
    }
    for cell in loop_cells.iter().map(|&cell| cell as usize) {
        meter.spend(1)?;
        if pieces.of(cell) != pieces.of(board.start) {
            for direction in cover.links(cell) {
                cover.toggle(cell, direction);
            }
        }
    }
    Ok(())
}

/// The path and the loops of a cover, as a union-find.
struct Pieces {
    /// For each linked cell, the piece that it began in, from 1.
    labels: Vec<u32>,
    parents: Vec<u32>,
    loop_cells: Vec<u32>,
}

impl Pieces {
    fn new(cover: &Cover, meter: &mut Meter) -> Result<Self, Stopped> {
        let board = cover.board;
        let mut pieces = Self { labels: vec![0; board.open.len()], parents: vec![0], loop_cells: Vec::new() };
        for first in std::iter::once(board.start).chain(0..board.open.len()) {
            meter.spend(1)?;
            if pieces.labels[first] == 0 && cover.is_linked(first) {
                let label = pieces.parents.len() as u32;
                pieces.parents.push(label);
                let rest = cover.follow(first, cover.links(first).next()).map(|(_, cell)| cell);
                for cell in std::iter::once(first).chain(rest.take_while(|&cell| cell != first)) {
                    meter.spend(1)?;
                    pieces.labels[cell] = label;
                    pieces.loop_cells.extend((first != board.start).then_some(cell as u32));
                }
            }
        }
        Ok(pieces)
    }

    fn of(&mut self, cell: usize) -> usize {
        let mut piece = self.labels[cell] as usize;
        while self.parents[piece] as usize != piece {
            self.parents[piece] = self.parents[self.parents[piece] as usize];
            piece = self.parents[piece] as usize;
        }
        piece
    }

    /// Joins the pieces of two cells, and says whether they were apart.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.of(one), self.of(other));
        self.parents[one.max(other)] = one.min(other) as u32;
        one != other
    }
}
