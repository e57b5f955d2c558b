//! The input validator of a package: a small C++ program with the limits written into it.

use std::ops::RangeInclusive;

use crate::maze::Limits;

pub fn source(limits: &Limits) -> String {
    let range = |range: &RangeInclusive<u32>| format!("{{{}, {}}}", range.start(), range.end());
    include_str!("validator.cpp.template")
        .replace("@ROWS@", &range(&limits.rows))
        .replace("@COLUMNS@", &range(&limits.columns))
        .replace("@STEPS@", &range(&limits.steps))
        .replace("@ONE_CASE@", &limits.one_case.to_string())
}

/// The arguments that give the validator the limits of one group.
pub fn flags(limits: &Limits) -> String {
    let flag = |name, range: &RangeInclusive<u32>| format!("{name}={}..{}", range.start(), range.end());
    [flag("rows", &limits.rows), flag("columns", &limits.columns), flag("steps", &limits.steps)].join(" ")
}
