use rustc_hash::FxHashSet;

use super::*;
use crate::audit::{Coverage, audit_without_memo, limits, unlimited};
use crate::maze::total_cells;

fn strengthened(file: &[SolvedCase], wanted: &[&'static Mistake], limits: &Limits) -> Additions {
    let additions = strengthen(&file_cases(file), &audit_without_memo(file, limits), wanted, limits, &unlimited());
    let whole = [file, &additions.cases].concat();
    let caught: Vec<_> = audit_without_memo(&whole, limits).with_status(Coverage::Caught).collect();
    for mistake in wanted {
        assert!(caught.contains(mistake) || additions.left.contains(mistake), "{} in {limits:?}", mistake.name);
    }
    assert!(additions.cases.iter().all(|case| limits::allow(limits, &case.maze)));
    assert_eq!(whole.iter().map(|case| &case.maze).collect::<FxHashSet<_>>().len(), whole.len(), "a case repeats");
    additions
}

fn everything() -> Vec<&'static Mistake> {
    Mistake::all().iter().collect()
}

#[test]
fn each_mistake_gets_its_smallest_input() {
    let sizes =
        everything().into_iter().map(|mistake| total_cells(&strengthened(&[], &[mistake], &Limits::default()).cases));
    assert_eq!(sizes.collect::<Vec<_>>(), [6, 4, 6, 6, 6, 6, 6, 8, 10, 4, 6, 12, 10, 12]);
}

#[test]
fn all_mistakes_together_take_few_cases() {
    let additions = strengthened(&[], &everything(), &Limits::default());
    assert!(additions.left.is_empty() && additions.cases.len() <= 6, "{additions:?}");
    assert!(strengthened(&additions.cases, &everything(), &Limits::default()).cases.is_empty());
}

#[test]
fn the_file_is_built_on_and_never_repeated() {
    let flag = [Mistake::named("stale-flag").unwrap()];
    let pair = strengthened(&[], &flag, &Limits::default()).cases;
    let backwards = [pair[1].clone(), pair[0].clone()];
    assert_eq!(strengthened(&backwards, &flag, &Limits::default()).cases.len(), 1);
}

#[test]
fn unusual_limits_are_honoured() {
    for (rows, columns, steps) in [
        (5..=8, 5..=8, 1..=49),
        (2..=6, 2..=6, 12..=20),
        (4..=4, 2..=6, 1..=49),
        (2..=3, 2..=3, 1..=49),
        (90..=99, 90..=99, 1..=999),
    ] {
        let limits = Limits { rows, columns, steps, ..Limits::default() };
        assert_eq!(strengthened(&[], &everything(), &limits).left, [] as [&Mistake; 0], "{limits:?}");
    }
}

#[test]
fn an_old_door_is_reached_where_every_t_is_large() {
    let door = [Mistake::named("stale-door").unwrap()];
    for (rows, steps) in [(2..=20, 200..=399), (20..=20, 300..=300), (2..=100, 700..=900)] {
        let limits = Limits { rows, columns: 2..=20, steps, ..Limits::default() };
        assert_eq!(strengthened(&[], &door, &limits).left, [] as [&Mistake; 0], "{limits:?}");
    }
}

#[test]
fn what_the_limits_rule_out_is_reported() {
    let additions = strengthened(&[], &everything(), &Limits { steps: 1..=1, ..Limits::default() });
    assert!(additions.left.contains(&Mistake::named("within-t").unwrap()));
    assert!(!additions.left.contains(&Mistake::named("count-too-tight").unwrap()));
}
