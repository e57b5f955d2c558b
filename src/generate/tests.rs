use rustc_hash::FxHashSet;

use super::*;
use crate::audit::slow::{self, SlowSolution};
use crate::audit::strong_search::example_work;
use crate::audit::{Audit, Mistake, audit_without_memo, file_cases, limits, unlimited};
use crate::maze::{Maze, total_cells};
use crate::search::prunes::{passes_count, passes_distance, passes_prunes};

const ONE_FILE: Request =
    Request { seed: 1, kind: Kind::Mixed, files: 1, count: 100, max_bytes: 1 << 26, is_solvable: false };

fn eight_by_eight() -> Limits {
    Limits { rows: 2..=8, columns: 2..=8, steps: 1..=60, ..Limits::default() }
}

fn checked_set(request: Request, limits: &Limits) -> GeneratedSet {
    let set = generate_set(request, limits).unwrap();
    let cases = set.files.concat();
    assert_eq!(set.files.iter().map(Vec::len).collect::<Vec<_>>(), vec![request.count; request.files]);
    assert_eq!(cases.iter().map(|case| &case.maze).collect::<FxHashSet<_>>().len(), cases.len(), "a case repeats");
    assert!(cases.iter().all(|case| limits::allow(limits, &case.maze)));
    assert!(set.files.is_sorted_by_key(|file| total_cells(file)));
    set
}

/// The cases of one mixed file, and the mistakes that they miss.
fn checked(seed: u64, count: usize, limits: &Limits) -> (Vec<SolvedCase>, Vec<&'static Mistake>) {
    let GeneratedSet { files, shortfall } = checked_set(Request { seed, count, ..ONE_FILE }, limits);
    let audit = audit_without_memo(&files[0], limits);
    assert_eq!(audit.uncaught().collect::<Vec<_>>(), shortfall.missed, "seed {seed}, {limits:?}");
    assert!(count < 50 || audit.unreached.is_empty(), "seed {seed}, {limits:?}: {:?}", audit.unreached);
    (files.concat(), shortfall.missed)
}

fn uncaught_slow(files: &[Vec<SolvedCase>], limits: &Limits) -> Vec<&'static str> {
    let solutions = SlowSolution::unwanted(limits);
    let results = slow::combine(files.iter().flat_map(|file| slow::audit_speed(&file_cases(file), &solutions, limits)));
    results.iter().filter(|result| !result.is_caught()).map(|result| result.solution.name).collect()
}

fn assert_stale_door_shows_past_every_prune(cases: &[SolvedCase]) {
    let audit = audit_without_memo(cases, &Limits::default());
    let catches = |index: usize| audit.caught_by(index).any(|mistake| mistake.name == "stale-door");
    assert!((0..cases.len()).any(|index| catches(index) && passes_prunes(&cases[index].maze)));
}

/// A solution that skips the next header after a pruned NO has such a YES wrong.
fn assert_a_yes_follows_each_prune(cases: &[SolvedCase]) {
    let before_a_yes = &cases[..cases.iter().rposition(|case| case.yes).unwrap()];
    let has = |is_wanted: fn(&Maze) -> bool| before_a_yes.iter().any(|case| is_wanted(&case.maze));
    assert!(has(|maze| !maze.parity_ok() && passes_distance(maze) && passes_count(maze)));
    assert!(has(|maze| maze.parity_ok() && !passes_distance(maze)));
    assert!(has(|maze| maze.parity_ok() && !passes_count(maze) && (maze.steps as usize) < maze.grid.tiles().len()));
}

#[test]
fn fifty_cases_catch_everything_and_are_balanced() {
    for seed in 0..20 {
        let (cases, missed) = checked(seed, 50, &Limits::default());
        assert!(missed.is_empty());
        // Eight NO cases go to timing out the search that has no prune.
        assert!((17..=28).contains(&cases.iter().filter(|case| case.yes).count()), "seed {seed}");
        assert!(cases.iter().filter(|case| !case.yes && passes_prunes(&case.maze)).count() >= 15, "seed {seed}");
        assert_stale_door_shows_past_every_prune(&cases);
        assert_a_yes_follows_each_prune(&cases);
    }
}

#[test]
fn every_count_is_met() {
    for count in [0, 1, 2, 3, 5, 8, 13, 49, 51, 100, 1000] {
        assert!(checked(7, count, &Limits::default()).1.is_empty() || count < 8);
    }
}

#[test]
fn the_default_file_times_out_every_slow_solution() {
    for seed in 0..4 {
        let set = checked_set(Request { seed, ..ONE_FILE }, &Limits::default());
        assert_eq!(uncaught_slow(&set.files, &Limits::default()), [""; 0], "seed {seed}");
        assert!(set.shortfall.need_more_cases.is_empty());
    }
}

#[test]
fn beyond_the_judges_size_a_yes_and_a_no_each_time_out_the_textbook_search() {
    let limits = eight_by_eight();
    let cases = checked(1, 20, &limits).0;
    for yes in [true, false] {
        let alike: Vec<SolvedCase> = cases.iter().filter(|case| case.yes == yes).cloned().collect();
        assert!(uncaught_slow(&[alike], &limits).iter().all(|name| name.starts_with("gives-up")));
    }
}

#[test]
fn sizes_and_steps_cover_the_limits() {
    let cases = checked(1, 500, &eight_by_eight()).0;
    assert!((2..=8).all(|side| cases.iter().any(|case| case.maze.grid.rows() == side)));
    assert!((2..=8).all(|side| cases.iter().any(|case| case.maze.grid.columns() == side)));
    assert!((1..=60).all(|steps| cases.iter().any(|case| case.yes && case.maze.steps == steps)));

    let cases = checked(1, 100, &Limits { rows: 2..=80, columns: 2..=80, steps: 1..=4000, ..Limits::default() }).0;
    for quarter in 0..4 {
        assert!(cases.iter().any(|case| case.yes && case.maze.steps / 1000 == quarter), "{quarter}");
        assert!(cases.iter().any(|case| case.maze.grid.rows() / 20 == quarter), "{quarter}");
    }
}

#[test]
fn the_largest_cases_reach_any_limits() {
    for (rows, columns, most_steps) in [(300, 300, 90_000), (7, 9, 99), (1, 500, 999), (401, 2, 999), (50, 60, 1_000)] {
        let limits = Limits { rows: 1..=rows, columns: 2..=columns, steps: 1..=most_steps, ..Limits::default() };
        let longest = most_steps.min(rows * columns - 1);
        for seed in 0..3 {
            let cases = largest_cases(seed, &limits, &unlimited());
            let [corridor, walled_in, _, open] = &cases[..] else { panic!("{limits:?}: {} cases", cases.len()) };
            assert!(corridor.yes && corridor.maze.steps >= longest.min(rows * columns / 2 - 1), "{limits:?}");
            assert_eq!(example_work(&corridor.maze, 1, &unlimited()), Some(0), "the corridor has a fork");
            assert!(!walled_in.yes && passes_count(&walled_in.maze) && walled_in.maze.steps + 2 >= longest);
            assert!(open.yes && open.maze.steps == longest && open.maze.grid.tiles().len() as u32 == rows * columns);
            assert!(cases.iter().any(|case| case.maze.steps == most_steps));
        }
    }
    assert_eq!(largest_cases(0, &Limits::default(), &unlimited()), []);
}

#[test]
fn a_set_catches_everything_between_its_files() {
    let one_case = Limits { one_case: true, ..eight_by_eight() };
    for (limits, files, count) in [(Limits::default(), 6, 40), (one_case.clone(), 20, 1), (one_case, 45, 1)] {
        let set = checked_set(Request { files, count, ..ONE_FILE }, &limits);
        let audits: Vec<Audit> = set.files.iter().map(|file| audit_without_memo(file, &limits)).collect();
        let whole = Audit::combine(&audits);
        assert!(whole.uncaught().next().is_none() && whole.unreached.is_empty(), "{whole:?}");
        let uncaught = uncaught_slow(&set.files, &limits);
        // Twenty cases are too few to mislead a search in every style.
        assert!(uncaught.is_empty() || files == 20 && uncaught == ["gives-up-says-no"], "{uncaught:?}");
        assert_eq!(set.shortfall.need_more_cases.len(), uncaught.len());
    }
}

#[test]
fn each_kind_is_what_it_says() {
    let limits = eight_by_eight();
    let of_kind =
        |kind: Kind, limits: &Limits| checked_set(Request { kind, count: 40, ..ONE_FILE }, limits).files.concat();
    assert!(of_kind(Kind::Small, &limits).iter().all(|case| case.maze.grid.tiles().len() <= 16));

    let edge = of_kind(Kind::Edge, &limits);
    let is_at_an_end = |side: u32| side == 2 || side == 8;
    assert!(edge.iter().all(|SolvedCase { maze, .. }| {
        is_at_an_end(maze.grid.rows()) || is_at_an_end(maze.grid.columns()) || maze.steps == 1 || maze.steps == 60
    }));
    assert!(audit_without_memo(&edge, &limits).unreached.is_empty());

    let hard = file_cases(&of_kind(Kind::Hard, &Limits::default()));
    assert!(hard.iter().all(|case| SlowSolution::textbook().cost(case, 1 << 30).most() > 500_000));
    assert!(hard.iter().any(|case| case.yes == Some(true)));
}

#[test]
fn a_slow_file_spares_the_searches_that_have_its_prune() {
    let limits = Limits::default();
    let files = slow_files(&limits, &unlimited());
    assert_eq!(files.len(), 3);
    for (solution, cases) in files {
        for result in slow::audit_speed(&file_cases(&cases), &SlowSolution::unwanted(&limits), &limits) {
            assert!(
                if result.solution == solution { result.is_caught() } else { result.cells < 5_000_000 },
                "{result:?}"
            );
        }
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
        assert!(checked(1, 50, &limits).1.is_empty(), "{limits:?}");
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
