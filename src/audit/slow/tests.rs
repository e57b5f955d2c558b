use super::count::{exact_counts, until_first_path, until_the_end};
use super::*;
use crate::audit::file_cases;
use crate::maze::SolvedCase;

const OPEN: &str = "S...../....../....../....../....../.....D";

fn results(cases: &[(&str, u32)], limits: &Limits) -> Vec<SlowResult> {
    let cases: Vec<SolvedCase> = cases.iter().map(|&(rows, steps)| SolvedCase::sketch(rows, steps)).collect();
    audit_speed(&file_cases(&cases), &SlowSolution::unwanted(limits), limits)
}

fn cells(cases: &[(&str, u32)]) -> Vec<u64> {
    let results = results(cases, &Limits::default());
    results.iter().filter(|result| result.solution.guess.is_none()).map(|result| result.cells).collect()
}

fn assert_near(estimate: u64, exact: u64) {
    assert!(estimate.abs_diff(exact) <= exact / 5, "{estimate} for {exact}");
}

fn square(side: u32, most_steps: u32) -> Limits {
    Limits { rows: 2..=side, columns: 2..=side, steps: 1..=most_steps, ..Limits::default() }
}

#[test]
fn slow_solutions_are_counted_by_cells_entered() {
    // The figures are those of the recursive search in C++.
    assert_eq!(exact_counts(&Maze::sketch(OPEN, 36), false, u64::MAX).next(), Some(18_340_177));
    let [0, exhausted, 0] = cells(&[(OPEN, 36)])[..] else { panic!() };
    assert_near(exhausted, 18_340_177);
    let [lucky, _, exhausted] = cells(&[(OPEN, 24)])[..] else { panic!() };
    assert!(lucky <= 1437);
    assert_near(exhausted, 3_626_027);
    assert_eq!(cells(&[(OPEN, 35); 20]), [visits_to_time_out(&Limits::default()), 0, 0]);
}

#[test]
fn a_small_count_is_exact() {
    for (rows, steps) in [("SD./X..", 3), ("S../.../..D", 7), ("S.X./..X./..XD", 7), ("S..D", 1)] {
        let maze = Maze::sketch(rows, steps);
        assert_eq!(Some(until_the_end(&maze, u64::MAX, false)), exact_counts(&maze, false, u64::MAX).next());
    }
}

#[test]
fn the_way_to_the_first_path_is_estimated_in_each_order() {
    let maze = Maze::sketch("D.S.../X...../....../....../......", 24);
    let exact: Vec<u64> = exact_counts(&maze, true, u64::MAX).collect();
    let estimate = until_first_path(&maze, u64::MAX);
    assert!(estimate.most() > 100_000);
    assert_near(estimate.sum(), exact.iter().sum());
    assert_near(estimate.least(), exact.into_iter().min().unwrap());
}

#[test]
fn a_dead_end_that_one_order_has_counted_is_right_for_the_others() {
    for (rows, steps) in [("X...../..D.../....../...S../.....X", 26), ("D.S.../X...../....../....../......", 26)] {
        let maze = Maze::sketch(rows, steps);
        let (exact, estimate) = (exact_counts(&maze, true, u64::MAX), until_first_path(&maze, u64::MAX));
        assert!(estimate.most() > 10_000, "{rows}");
        for (order, cells) in exact.enumerate() {
            assert_eq!(estimate.orders_that_reach(cells * 2 / 3) >> order & 1, 1, "{rows}: {estimate:?}");
            assert_eq!(estimate.orders_that_reach(cells * 3 / 2) >> order & 1, 0, "{rows}: {estimate:?}");
        }
    }
}

#[test]
fn the_textbook_search_is_unwanted_only_where_one_case_can_time_it_out() {
    let should_be_rejected = |limits: Limits| SlowSolution::unwanted(&limits).contains(&SlowSolution::textbook());
    assert!(
        should_be_rejected(square(8, 60)) && should_be_rejected(square(7, 49)) && should_be_rejected(square(1000, 30))
    );
    assert!(!should_be_rejected(square(6, 49)) && !should_be_rejected(square(1000, 15)));
    assert!(!should_be_rejected(Limits { time: Some(Duration::from_millis(1)), ..square(6, 49) }));
    assert!(!should_be_rejected(Limits { rows: 1..=1, ..square(1000, 999) }));
}

#[test]
fn one_case_holds_the_textbook_search_on_8x8() {
    let trap = "S......./......../......../......../......../......../.......X/......XD";
    let is_caught: Vec<bool> = results(&[(trap, 50)], &square(8, 60)).iter().map(SlowResult::is_caught).collect();
    // A search that guesses sees at once that the door is walled in.
    assert_eq!(is_caught, [true, true, true, true, false, false]);
}

#[test]
fn time_does_not_carry_from_one_file_to_the_next() {
    let half = results(&[(OPEN, 35); 10], &Limits::default());
    assert!(!combine([half[0], half[0]])[0].is_caught());
    assert!(combine([half[0], results(&[(OPEN, 35); 20], &Limits::default())[0]])[0].is_caught());
}

fn rejected_guesses(cases: &[(&str, u32)], limits: &Limits) -> Vec<bool> {
    results(cases, limits)
        .iter()
        .filter(|result| result.is_caught())
        .filter_map(|result| result.solution.guess)
        .collect()
}

#[test]
fn a_guess_is_rejected_only_by_a_hard_case_with_the_other_answer() {
    assert_eq!(rejected_guesses(&[("SD./X..", 3), (OPEN, 10), (OPEN, 35)], &Limits::default()), [false; 0]);
    assert_eq!(rejected_guesses(&[(".S...X/....../....../....../....../D.....", 34)], &Limits::default()), [true]);
    // The count of colours settles the first, and the second needs a search.
    let too_few_of_a_colour = ".S.....X/......../......../......../......../......../......../D.......";
    assert_eq!(rejected_guesses(&[(too_few_of_a_colour, 62)], &square(8, 64)), [false; 0]);
    let past_every_bound = "......../...D..../......../X.XX..../..X...../......../...XX.../..XS....";
    assert_eq!(rejected_guesses(&[(past_every_bound, 54)], &square(8, 64)), [true]);
}

#[test]
fn guessing_is_listed_only_where_a_case_can_reject_it() {
    let is_listed = |limits: Limits| SlowSolution::unwanted(&limits).contains(&SlowSolution::guessing(true));
    assert!(is_listed(square(6, 49)) && is_listed(square(7, 49)) && is_listed(square(300, 90_000)));
    assert!(!is_listed(square(5, 49)) && !is_listed(square(6, 15)));
}

#[test]
fn an_audit_with_no_time_goes_on_from_its_memo() {
    let file = file_cases(&[24, 33, 35, 36].map(|steps| SolvedCase::sketch(OPEN, steps)));
    let (limits, mut memo) = (Limits::default(), SpeedMemo::default());
    let solutions = SlowSolution::unwanted(&limits);
    let no_time = Budget::new(Duration::ZERO);
    let mut audits = (0..5).map(|_| audit_speed_within(&file, &solutions, &limits, &mut memo, &no_time));
    assert!(audits.next().unwrap().is_none());
    assert_eq!(audits.flatten().next(), Some(audit_speed(&file, &solutions, &limits)));
}
