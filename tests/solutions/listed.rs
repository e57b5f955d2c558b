//! The textbook solution, `right`, and each mistake of docs/mistakes.md made in it.

use crate::input::{At, Case, apart, plus, say};
use crate::variant::Variant;

const SIDE: usize = 48;
/// Replaces the judge's clock, so that a slow search fails in the same way on every machine.
const CELLS_PER_FILE: u32 = 30_000_000;

struct Program<'a> {
    name: &'a str,
    variant: Variant,
    /// Global, as in C, with room for a wall all round.
    grid: [[u8; SIDE]; SIDE],
    found: bool,
    entered: u32,
}

pub fn run(name: &str, mut variant: Variant, cases: &[Case]) {
    variant.tests_parity &= name != "no-parity-prune";
    variant.counts_cells &= name != "no-count-prune";
    // It would never let the search near a door other than the true one.
    variant.tests_distance &= name != "stale-door";
    let mut program = Program { name, variant, grid: [[b'X'; SIDE]; SIDE], found: false, entered: 0 };
    for case in cases {
        let yes = program.answer(case);
        if program.entered > CELLS_PER_FILE {
            return println!("TOO SLOW");
        }
        say(yes);
    }
}

impl Program<'_> {
    fn cell(&mut self, (row, column): At) -> &mut u8 {
        &mut self.grid[(row + 1) as usize][(column + 1) as usize]
    }

    fn answer(&mut self, case: &Case) -> bool {
        self.load(case);
        let Variant { tests_parity, tests_distance, counts_cells, .. } = self.variant;
        if (tests_parity && !case.is_parity_right())
            || (tests_distance && case.manhattan() > case.t)
            || (counts_cells && case.free() <= case.t)
        {
            return false;
        }
        let is_within = || case.shortest().is_some_and(|shortest| shortest <= case.t);
        match self.name {
            "within-t" => is_within(),
            "within-t-and-parity" => is_within() && case.is_parity_right(),
            "shortest-only" => case.shortest() == Some(case.t),
            "parity-suffices" => case.is_parity_right() && case.manhattan() <= case.t,
            "count-too-tight" if case.free() - 1 <= case.t => false,
            _ => {
                self.found &= self.name == "stale-flag";
                self.mark(case, case.start);
                self.search(case, case.start, 0);
                self.found
            }
        }
    }

    fn load(&mut self, case: &Case) {
        if !matches!(self.name, "stale-grid" | "stale-door") {
            self.grid = [[b'X'; SIDE]; SIDE];
        }
        case.cells().for_each(|at| *self.cell(at) = case.tile(at));
        if self.variant.is_terse {
            (0..case.n).for_each(|row| *self.cell((row, case.m)) = b'X');
        }
    }

    fn mark(&mut self, case: &Case, at: At) {
        match self.name {
            "revisits-cells" => {}
            "start-unmarked" if at == case.start => {}
            "stale-door" if at == case.door => {}
            _ => *self.cell(at) = b'X',
        }
    }

    fn unmark(&mut self, case: &Case, at: At) {
        match self.name {
            "no-backtrack" => {}
            "door-erased" | "stale-door" if at == case.door => {}
            _ if self.found && self.variant.is_terse && self.name != "no-early-exit" => {}
            _ => *self.cell(at) = b'.',
        }
    }

    fn search(&mut self, case: &Case, at: At, time: i32) {
        self.entered += 1;
        let is_door = at == case.door;
        self.found |= is_door && time == case.t;
        if is_door && self.name == "door-erased" {
            self.mark(case, at);
        }
        let is_late = time == case.t || (self.variant.tests_distance && time + apart(at, case.door) > case.t);
        if is_late || self.entered > CELLS_PER_FILE || (is_door && self.name != "through-the-door") {
            return;
        }
        let marks_here = !self.variant.is_terse && !is_door && time > 0;
        if marks_here {
            self.mark(case, at);
        }
        for next in self.variant.order.map(|way| plus(at, way)) {
            if self.name == "stale-door" && !case.has(next) {
                self.found |= *self.cell(next) == b'D' && time + 1 == case.t;
                continue;
            }
            let is_outside = next.1 >= case.n && self.name == "rows-columns-swapped";
            if is_outside || *self.cell(next) == b'X' || (self.found && self.name != "no-early-exit") {
                continue;
            }
            let marks_next = self.variant.is_terse && !(next == case.door && self.name == "through-the-door");
            if marks_next {
                self.mark(case, next);
            }
            self.search(case, next, time + 1);
            if marks_next {
                self.unmark(case, next);
            }
        }
        if marks_here {
            self.unmark(case, at);
        }
    }
}
