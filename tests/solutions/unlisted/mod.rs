//! Wrong solutions that the audit knows nothing of. Each is one search with some of its rules changed.

mod table;

use std::collections::HashSet;

pub use table::ALL;

use crate::input::{At, Case, apart, plus, say};
use crate::variant::Variant;

pub struct Rules {
    /// Changes the case as it is read. It is also given the cases before.
    misread: fn(&mut Case, &[Case]),
    /// The parity, distance and free-cell prunes. They hide many a wrong YES, so most solutions here keep them.
    prunes: bool,
    /// An answer without a search, given after the prunes.
    guess: fn(&Case) -> Option<bool>,
    /// Where a move in this direction leads.
    step: fn(&Case, At, At) -> At,
    /// Moves beyond the four, and how long each takes.
    extra: &'static [(At, i32)],
    can_enter: fn(&Search, At) -> bool,
    is_marked: fn(&Search, At) -> bool,
    is_on_time: fn(i32) -> bool,
    turns_back: fn(&Search) -> bool,
    /// States with the same key are searched only once.
    memo: fn(&Search) -> Option<[i32; 4]>,
    /// An answer that ends the whole search.
    gives_up: fn(&Search) -> Option<bool>,
}

const RIGHT: Rules = Rules {
    misread: |_, _| {},
    prunes: true,
    guess: |_| None,
    step: |_, at, way| plus(at, way),
    extra: &[],
    can_enter: |search, at| search.case.is_free(at),
    is_marked: |search, at| search.path.contains(&at),
    is_on_time: |left| left == 0,
    turns_back: |search| search.to_door() > search.left,
    memo: |_| None,
    gives_up: |_| None,
};

struct Search<'a> {
    case: &'a Case,
    rules: &'a Rules,
    order: [At; 4],
    path: Vec<At>,
    left: i32,
    entered: u32,
    seen: HashSet<[i32; 4]>,
    patience: u32,
}

pub fn run(rules: &Rules, variant: Variant, cases: &[Case]) {
    for (index, case) in cases.iter().enumerate() {
        let mut misread = case.clone();
        (rules.misread)(&mut misread, &cases[..index]);
        // A long search is given the right answer, so that only wrong answers count against a solution.
        say(answer(&misread, rules, variant, 200_000).unwrap_or_else(|| is_yes(case)));
    }
}

pub fn is_yes(case: &Case) -> bool {
    answer(case, &RIGHT, Variant::new(0), u32::MAX) == Some(true)
}

/// `None` if the search enters `patience` cells.
fn answer(case: &Case, rules: &Rules, Variant { order, .. }: Variant, patience: u32) -> Option<bool> {
    if case.free() <= case.t || (rules.prunes && (!case.is_parity_right() || case.manhattan() > case.t)) {
        return Some(false);
    }
    (rules.guess)(case).or_else(|| {
        let (path, seen) = (vec![case.start], HashSet::new());
        let mut search = Search { case, rules, order, path, left: case.t, entered: 0, seen, patience };
        Some(search.go() == Some(true)).filter(|_| search.entered < patience)
    })
}

impl Search<'_> {
    fn at(&self) -> At {
        self.path[self.path.len() - 1]
    }

    /// The cell this many steps ago, or S.
    fn back(&self, steps: usize) -> At {
        self.path[self.path.len().saturating_sub(steps + 1)]
    }

    fn to_door(&self) -> i32 {
        apart(self.at(), self.case.door)
    }

    /// `None` to go on with another branch.
    fn go(&mut self) -> Option<bool> {
        self.entered += 1;
        let (at, rules) = (self.at(), self.rules);
        if at == self.case.door && (rules.is_on_time)(self.left) {
            return Some(true);
        } else if let Some(answer) = (rules.gives_up)(self) {
            return Some(answer);
        }
        let is_stuck = at == self.case.door || self.entered >= self.patience || (rules.turns_back)(self);
        if is_stuck || (rules.memo)(self).is_some_and(|key| !self.seen.insert(key)) {
            return None;
        }
        let steps = self.order.map(|way| ((rules.step)(self.case, at, way), 1));
        for (next, time) in steps.into_iter().chain(rules.extra.iter().map(|&(way, time)| (plus(at, way), time))) {
            if (rules.can_enter)(self, next) && !(rules.is_marked)(self, next) {
                self.path.push(next);
                self.left -= time;
                let answer = self.go();
                self.left += time;
                self.path.pop();
                if answer.is_some() {
                    return answer;
                }
            }
        }
        None
    }
}
