//! The smallest cases that catch what a file misses.

mod case_search;
mod survivors;

use case_search::CaseSearch;
use survivors::Survivors;

use crate::audit::{Audit, FileCase, Memo, Mistake, audit, file_cases};
use crate::budget::Budget;
use crate::maze::{Limits, SolvedCase};

#[derive(Debug)]
pub struct Additions {
    /// To append in this order. They are within the limits, and repeat no case of the file.
    pub cases: Vec<SolvedCase>,
    /// The mistakes for which no such case was found.
    pub left: Vec<&'static Mistake>,
}

/// Cases that make the file catch the `wanted` mistakes. `found` is the audit of that file.
pub fn strengthen(
    file: &[FileCase],
    found: &Audit,
    wanted: &[&'static Mistake],
    limits: &Limits,
    budget: &Budget,
) -> Additions {
    let mut search = CaseSearch::after(file, limits, budget);
    let before = search.stale.clone();
    let mut cases: Vec<SolvedCase> = Vec::new();
    let mut left = Vec::new();
    let mut caught: Vec<Survivors> = Vec::new();
    // The later mistakes are harder to catch, and their cases catch most of the earlier ones too.
    for mistake in Mistake::all().iter().rev().filter(|mistake| wanted.contains(mistake)) {
        let survivors = Survivors { mistake, variants: found.survivors(mistake) };
        if !survivors.are_caught_by(&cases, &before, budget) {
            let Some(more) = search.find(&survivors) else {
                left.insert(0, mistake);
                continue;
            };
            for case in more {
                search.append(&FileCase::from(&case));
                cases.push(case);
            }
        }
        caught.push(survivors);
    }
    // A case that was added for one mistake may be unnecessary after a later one.
    for index in (0..cases.len()).rev() {
        let fewer = [&cases[..index], &cases[index + 1..]].concat();
        if caught.iter().all(|survivors| survivors.are_caught_by(&fewer, &before, budget)) {
            cases = fewer;
        }
    }
    Additions { cases, left }
}

/// Cases that make these catch every mistake.
pub fn strengthen_fully(cases: &[SolvedCase], limits: &Limits, budget: &Budget) -> Additions {
    let file = file_cases(cases);
    let found = audit(&file, limits, &mut Memo::default(), budget);
    strengthen(&file, &found, &found.uncaught().collect::<Vec<&Mistake>>(), limits, budget)
}

#[cfg(test)]
mod tests;
