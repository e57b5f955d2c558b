use std::time::Duration;

use super::*;
use crate::audit::easy_case;
use crate::audit::{audit_without_memo, file_cases, unlimited};
use crate::generate::Generator;
use crate::generate::enumerate;
use crate::maze::{Maze, SolvedCase};

type Sketches<'a> = &'a [(&'a str, u32)];

fn cases(sketches: Sketches) -> Vec<SolvedCase> {
    sketches.iter().map(|&(rows, steps)| SolvedCase::sketch(rows, steps)).collect()
}

fn status_in(audit: &Audit, name: &str) -> Coverage {
    audit.statuses().find(|(mistake, _)| mistake.name == name).unwrap().1
}

fn status(name: &str, sketches: Sketches) -> Coverage {
    status_in(&audit_without_memo(&cases(sketches), &Limits::default()), name)
}

fn names(mistakes: impl Iterator<Item = &'static Mistake>) -> Vec<&'static str> {
    mistakes.map(|mistake| mistake.name).collect()
}

#[test]
fn each_mistake_is_caught_by_its_known_input() {
    let inputs: &[(&str, Sketches)] = &[
        ("within-t", &[("SD./X..", 3)]),
        ("shortest-only", &[("SD/..", 3)]),
        ("parity-suffices", &[("SD./X..", 3)]),
        ("within-t-and-parity", &[("SD./X..", 3)]),
        ("start-unmarked", &[("SD./.X.", 3)]),
        ("revisits-cells", &[("SD./.X.", 3)]),
        ("through-the-door", &[("SD./X..", 3)]),
        ("door-erased", &[("S.../..D.", 7)]),
        ("no-backtrack", &[("S..../..D..", 9)]),
        ("count-too-tight", &[("SD/..", 3)]),
        ("rows-columns-swapped", &[("SD./...", 5)]),
        ("stale-grid", &[("SD./.../...", 1), ("X.X/SD.", 3)]),
        ("stale-flag", &[("SD/..", 1), ("SD./X..", 3)]),
        ("stale-door", &[("S./../D.", 1), ("..D/S..", 1)]),
    ];
    assert_eq!(inputs.iter().map(|input| input.0).collect::<Vec<_>>(), names(Mistake::all().iter()));
    for (name, input) in inputs {
        assert_eq!(status(name, input), Coverage::Caught, "{name}");
        assert_eq!(status(name, &[]), Coverage::Missed, "{name}");
    }
}

#[test]
fn a_catch_that_needs_luck_is_no_catch() {
    let inputs: &[(&str, Sketches, &str)] = &[
        ("no-backtrack", &[("S.../D...", 5)], "some orders find the path"),
        ("door-erased", &[("SD/..", 3)], "some orders find the path"),
        ("within-t", &[("SD/..", 2)], "the parity prune answers it"),
        ("within-t", &[("SD/X.", 3)], "the count answers it"),
        ("parity-suffices", &[("S../..D", 1)], "the distance prune answers it"),
        ("revisits-cells", &[("SD./X..", 3)], "the door stops it"),
        ("rows-columns-swapped", &[("S./../.D", 3)], "the grid is tall"),
        ("rows-columns-swapped", &[(".DS/...", 1)], "S is never tested"),
        ("stale-flag", &[("SD./X..", 3), ("SD/..", 1)], "the YES comes last"),
        ("stale-flag", &[("SD/..", 1), ("SD/..", 2)], "the parity prune answers it"),
        ("stale-grid", &[("X.X/SD.", 3), ("SD./.../...", 1)], "the larger case comes last"),
        ("stale-grid", &[("SD./.../...", 7), ("X.X/SD.", 3)], "the first path may stay marked"),
        ("stale-grid", &[("S../D../...", 1), ("XS/.D/X.", 3)], "the end of a string may close the cells"),
        ("stale-door", &[("S.D/...", 1), (".S/../.D/..", 1)], "the parity prune answers it"),
        ("stale-door", &[("S.D/...", 2), (".S/../D.", 1)], "the end of a string may overwrite the door"),
    ];
    for (name, input, why) in inputs {
        assert_eq!(status(name, input), Coverage::Missed, "{name}: {why}");
    }
}

#[test]
fn cases_can_share_the_variants_between_them() {
    let both = cases(&[("SD/..", 3), ("S./D.", 3)]);
    let audit = audit_without_memo(&both, &Limits::default());
    assert_eq!(status_in(&audit, "door-erased"), Coverage::Caught);
    assert!((0..2).all(|case| !names(audit.caught_by(case)).contains(&"door-erased")));
}

#[test]
fn a_case_knows_what_it_catches() {
    let audit = audit_without_memo(&cases(&[("SD/..", 3), ("SD./...", 3), ("SD/..", 1)]), &Limits::default());
    assert_eq!(names(audit.caught_by(0)), ["shortest-only", "count-too-tight"]);
    assert_eq!(names(audit.caught_by(2)), [""; 0]);
}

#[test]
fn unreached_limits_are_listed() {
    let audit = audit_without_memo(&cases(&[("SD./...", 1)]), &Limits { columns: 4..=4, ..Limits::default() });
    assert_eq!(audit.unreached.iter().map(LimitEnd::to_string).collect::<Vec<_>>(), ["N = 6", "M = 4", "T = 49"]);
}

#[test]
fn limits_can_make_a_mistake_harmless() {
    let audit = audit_without_memo(&[], &Limits { rows: 4..=4, columns: 4..=4, ..Limits::default() });
    assert_eq!(names(audit.with_status(Coverage::Harmless)), ["rows-columns-swapped", "stale-grid", "stale-door"]);
}

#[test]
fn harmless_mistakes_are_not_caught_by_every_case_together() {
    for (rows, columns, steps) in
        [(2, 2, 1..=9), (1, 6, 1..=9), (6, 1, 1..=9), (3, 3, 1..=1), (2, 4, 1..=2), (2, 4, 1..=3), (2, 3, 6..=9)]
    {
        let limits = Limits { rows: 1..=rows, columns: 1..=columns, steps, ..Limits::default() };
        // Largest first, to leave the most behind.
        let sizes = enumerate::sizes(&limits.rows, &limits.columns, 9).into_iter().rev();
        let mazes = sizes.flat_map(|size| enumerate::mazes(size, &limits.steps));
        let all: Vec<SolvedCase> = mazes.map(|maze| easy_case(maze, &unlimited()).unwrap()).collect();
        let harmless = names(audit_without_memo(&[], &limits).with_status(Coverage::Harmless));
        assert!(!harmless.is_empty());
        assert_eq!(names(audit_without_memo(&all, &limits).with_status(Coverage::Harmless)), harmless, "{limits:?}");
    }
}

#[test]
fn a_case_without_an_answer_leaves_things_open() {
    let mut file = file_cases(&cases(&[("SD/..", 3)]));
    file.push(FileCase { maze: Maze::sketch("SD./...", 5), yes: None });
    let audit = audit(&file, &Limits::default(), &mut Memo::default(), &unlimited());
    assert_eq!(status_in(&audit, "shortest-only"), Coverage::Caught);
    assert_eq!(status_in(&audit, "within-t"), Coverage::Undecided);
}

#[test]
fn the_memo_carries_on_and_stays_small() {
    let (limits, budget) = (Limits::default(), unlimited());
    let mut generator = Generator::new(1, &limits, &budget).unwrap();
    let cases: Vec<SolvedCase> = (0..400).map(|_| generator.ordinary().unwrap()).collect();
    let (file, mut memo, no_time) = (file_cases(&cases), Memo::default(), Budget::new(Duration::ZERO));

    let cut_short = audit(&file, &limits, &mut memo, &no_time);
    assert!(!cut_short.is_finished);
    assert_eq!(names(cut_short.with_status(Coverage::Missed)), [""; 0]);
    let whole = audit(&file, &limits, &mut memo, &budget);
    assert_eq!(whole, audit_without_memo(&cases, &limits));
    assert_eq!(audit(&file, &limits, &mut memo, &no_time), whole);

    assert_eq!(audit(&file[7..20], &limits, &mut memo, &budget), audit_without_memo(&cases[7..20], &limits));
    assert_eq!(memo.len(), 13);
}

#[test]
fn cases_are_examined_in_full_once_those_that_caught_a_mistake_are_gone() {
    let (limits, budget) = (Limits::default(), unlimited());
    let mut generator = Generator::new(2, &limits, &budget).unwrap();
    let cases: Vec<SolvedCase> = (0..100).map(|_| generator.ordinary().unwrap()).collect();
    let (file, mut memo) = (file_cases(&cases), Memo::default());
    for first in (0..cases.len()).step_by(7) {
        assert_eq!(audit(&file[first..], &limits, &mut memo, &budget), audit_without_memo(&cases[first..], &limits));
    }
}

#[test]
fn a_huge_case_is_given_up_and_the_rest_still_count() {
    let rows = format!("S{}/{}{}D", ".".repeat(999), format!("{}/", ".".repeat(1000)).repeat(998), ".".repeat(999));
    let huge = SolvedCase { maze: Maze::sketch(&rows, 500_000), yes: true };
    let audit = audit_without_memo(&[huge, SolvedCase::sketch("SD./X..", 3)], &Limits::default());
    assert!(audit.is_finished);
    assert_eq!(status_in(&audit, "door-erased"), Coverage::Undecided);
    assert_eq!(status_in(&audit, "shortest-only"), Coverage::Caught);
    assert_eq!(status_in(&audit, "through-the-door"), Coverage::Caught);
}

#[test]
fn an_audit_with_no_time_at_all_still_comes_to_the_same_end() {
    let (limits, budget) = (Limits::default(), unlimited());
    let mut generator = Generator::new(3, &limits, &budget).unwrap();
    let cases: Vec<SolvedCase> = (0..4_000).map(|_| generator.ordinary().unwrap()).collect();
    let file = file_cases(&cases);
    let mut memo = Memo::default();
    let mut audits = (0..30).map(|_| audit(&file, &limits, &mut memo, &Budget::new(Duration::ZERO)));
    assert!(!audits.next().unwrap().is_finished);
    assert_eq!(audits.find(|audit| audit.is_finished), Some(audit_without_memo(&cases, &limits)));
}

#[test]
fn a_cancelled_audit_stops_at_once() {
    let cancel = crate::budget::Cancel::default();
    cancel.cancel();
    let file = file_cases(&cases(&[("SD/..", 3)]));
    let audit = audit(&file, &Limits::default(), &mut Memo::default(), &unlimited().with_cancel(cancel));
    assert!(!audit.is_finished);
    assert_eq!(status_in(&audit, "shortest-only"), Coverage::Undecided);
}

#[test]
fn files_share_variants_but_nothing_stale() {
    let of = |sketches: Sketches| audit_without_memo(&cases(sketches), &Limits::default());
    let audits = [of(&[("SD/..", 3)]), of(&[("S./D.", 3)]), of(&[("SD./X..", 3)])];
    let set = Audit::combine(&audits);
    assert_eq!(status_in(&set, "door-erased"), Coverage::Caught);
    assert_eq!(status_in(&set, "stale-flag"), Coverage::Missed);
}

#[test]
fn nothing_is_stale_with_one_case_to_a_file() {
    let audit = audit_without_memo(&[], &Limits { one_case: true, ..Limits::default() });
    assert_eq!(names(audit.with_status(Coverage::Harmless)), ["stale-grid", "stale-flag", "stale-door"]);
}
