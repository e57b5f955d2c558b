use rustc_hash::FxHashSet;

use super::*;
use crate::audit::prunes::passes_prunes;
use crate::audit::{audit_afresh, file_cases, limits, unlimited};

fn checked(seed: u64, count: usize, limits: &Limits) -> Generated {
    let generated = generate(seed, count, limits, 1 << 26).unwrap();
    let cases = &generated.cases;
    assert_eq!(cases.len(), count);
    assert_eq!(cases.iter().map(|case| &case.maze).collect::<FxHashSet<_>>().len(), count, "a case repeats");
    assert!(cases.iter().all(|case| limits::allow(limits, &case.maze)));
    let audit = audit_afresh(cases, limits);
    assert_eq!(audit.uncaught().collect::<Vec<_>>(), generated.missed, "seed {seed}, {limits:?}");
    assert!(count < 50 || audit.unreached.is_empty(), "seed {seed}, {limits:?}: {:?}", audit.unreached);
    generated
}

#[test]
fn fifty_cases_catch_everything_and_are_balanced() {
    for seed in 0..20 {
        let Generated { cases, missed, .. } = checked(seed, 50, &Limits::default());
        assert!(missed.is_empty());
        assert!((20..=28).contains(&cases.iter().filter(|case| case.yes).count()), "seed {seed}");
        assert!(cases.iter().filter(|case| !case.yes && passes_prunes(&case.maze)).count() >= 15, "seed {seed}");
    }
}

#[test]
fn every_count_is_met() {
    for count in [0, 1, 2, 3, 5, 8, 13, 49, 51, 100, 1000] {
        assert!(checked(7, count, &Limits::default()).missed.is_empty() || count < 8);
    }
}

#[test]
fn unusual_limits_are_honoured() {
    let ranges = [
        (3..=4, 5..=8, 2..=20),
        (6..=6, 6..=6, 1..=49),
        (2..=6, 2..=6, 9..=9),
        (2..=3, 2..=3, 1..=u32::MAX),
        (1..=9, 1..=9, 1..=99),
        (2..=2, 2..=2, 1..=2),
        (1..=1, 1..=9, 1..=9),
        (2..=6, 2..=6, 49..=49),
    ];
    for (rows, columns, steps) in ranges {
        let limits = Limits { rows, columns, steps, ..Limits::default() };
        assert!(checked(1, 50, &limits).missed.is_empty(), "{limits:?}");
    }
}

#[test]
fn impossible_requests_are_refused() {
    let tiny = Limits { rows: 2..=2, columns: 2..=2, steps: 3..=3, ..Limits::default() };
    checked(1, 48, &tiny);
    let refusal = |count, limits: &Limits| generate(1, count, limits, 1 << 26).unwrap_err();
    assert_eq!(refusal(49, &tiny), GenerateError::TooNarrow { possible: 48 });
    assert_eq!(
        refusal(1, &Limits { rows: 1..=1, columns: 1..=1, ..tiny.clone() }),
        GenerateError::TooNarrow { possible: 0 }
    );
    assert_eq!(refusal(1, &Limits { rows: 3000..=3000, columns: 3000..=3000, ..tiny }), GenerateError::GridTooLarge);
    assert_eq!(refusal(1 << 30, &Limits::default()), GenerateError::FileTooLarge { most: 1 << 26 });
}

#[test]
fn single_cases_are_what_was_asked_for_and_new() {
    for seed in 0..50 {
        let (limits, budget) = (Limits::default(), unlimited());
        let (yes, no) =
            (random_yes(seed, &[], &limits, &budget).unwrap(), tricky_no(seed, &[], &limits, &budget).unwrap());
        assert!(yes.yes && !no.yes && passes_prunes(&no.maze));
        let file = file_cases(&[yes.clone(), no.clone()]);
        assert_ne!(random_yes(seed, &file, &limits, &budget).unwrap(), yes);
        assert_ne!(tricky_no(seed, &file, &limits, &budget).unwrap(), no);
    }
    assert_eq!(tricky_no(0, &[], &Limits { steps: 1..=1, ..Limits::default() }, &unlimited()), None);
}
