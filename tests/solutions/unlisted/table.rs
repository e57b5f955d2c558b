//! One line for each wrong solution.

use super::{RIGHT, Rules, Search, is_yes};
use crate::input::{At, Case, apart, plus};

const DIAGONALS: &[(At, i32)] = &[((1, 1), 1), ((1, -1), 1), ((-1, 1), 1), ((-1, -1), 1)];
const JUMPS: &[(At, i32)] = &[((2, 0), 2), ((-2, 0), 2), ((0, 2), 2), ((0, -2), 2)];
const CORNERS: &[(At, i32)] = &[((1, 1), 2), ((1, -1), 2), ((-1, 1), 2), ((-1, -1), 2)];

/// Without the parity and distance prunes, which would hide the mistake altogether.
const BARE: Rules = Rules { prunes: false, turns_back: |s| s.left <= 0, ..RIGHT };

#[rustfmt::skip]
pub static ALL: &[(&str, Rules)] = &[
    // Moves that are missing.
    ("never-up", Rules { can_enter: |s, to| s.case.is_free(to) && to.0 >= s.at().0, ..RIGHT }),
    ("never-down", Rules { can_enter: |s, to| s.case.is_free(to) && to.0 <= s.at().0, ..RIGHT }),
    ("never-left", Rules { can_enter: |s, to| s.case.is_free(to) && to.1 >= s.at().1, ..RIGHT }),
    ("never-right", Rules { can_enter: |s, to| s.case.is_free(to) && to.1 <= s.at().1, ..RIGHT }),
    ("skips-first-row", Rules { can_enter: |s, to| s.case.is_free(to) && to.0 > 0, ..RIGHT }),
    ("skips-first-column", Rules { can_enter: |s, to| s.case.is_free(to) && to.1 > 0, ..RIGHT }),
    ("skips-last-row", Rules { can_enter: |s, to| s.case.is_free(to) && to.0 < s.case.n - 1, ..RIGHT }),
    ("skips-last-column", Rules { can_enter: |s, to| s.case.is_free(to) && to.1 < s.case.m - 1, ..RIGHT }),
    ("m-for-n", Rules { can_enter: |s, to| s.case.is_free(to) && to.0 < s.case.m, ..RIGHT }),
    ("five-rows", Rules { can_enter: |s, to| s.case.is_free(to) && to.0 < 5, ..RIGHT }),
    ("five-columns", Rules { can_enter: |s, to| s.case.is_free(to) && to.1 < 5, ..RIGHT }),
    ("loses-last-cell", Rules { can_enter: |s, to| s.case.is_free(to) && to != (5, 5), ..RIGHT }),
    ("loses-first-cell", Rules { can_enter: |s, to| s.case.is_free(to) && to != (0, 0), ..RIGHT }),
    ("stays-between-s-and-d", Rules { can_enter: |s, to| s.case.is_free(to) && detour(s.case, to) == 0, ..RIGHT }),
    ("stays-near-s-and-d", Rules { can_enter: |s, to| s.case.is_free(to) && detour(s.case, to) <= 4, ..RIGHT }),

    // Moves that are illegal.
    ("diagonals", Rules { extra: DIAGONALS, ..BARE }),
    ("diagonals-pruned", Rules { extra: DIAGONALS, ..RIGHT }),
    ("down-right", Rules { extra: &[((1, 1), 1)], ..BARE }),
    ("up-left", Rules { extra: &[((-1, -1), 1)], ..BARE }),
    ("down-left", Rules { extra: &[((1, -1), 1)], ..BARE }),
    ("up-right", Rules { extra: &[((-1, 1), 1)], ..BARE }),
    ("cuts-corners", Rules { extra: CORNERS, ..RIGHT }),
    ("jumps", Rules { extra: JUMPS, ..RIGHT }),
    ("waits", Rules { extra: &[((0, 0), 1)], is_marked: |s, to| to != s.at() && s.path.contains(&to), ..RIGHT }),
    ("ignores-walls", Rules { can_enter: |s, to| s.case.has(to), ..RIGHT }),
    ("breaks-one-wall", Rules { can_enter: |s, to| s.case.is_free(to) || s.case.has(to) && is_legal(s), ..RIGHT }),
    ("first-step-unchecked", Rules { can_enter: |s, to| s.case.is_free(to) || s.case.has(to) && s.path.len() == 1, ..RIGHT }),
    ("first-row-open", Rules { can_enter: |s, to| s.case.is_free(to) || s.case.has(to) && to.0 == 0, ..RIGHT }),
    ("last-column-open", Rules { can_enter: |s, to| s.case.is_free(to) || s.case.has(to) && to.1 == s.case.m - 1, ..RIGHT }),
    ("off-the-top", Rules { can_enter: |s, to| s.case.is_free(to) || to.0 == -1 && s.case.has((0, to.1)), ..RIGHT }),
    ("off-the-left", Rules { can_enter: |s, to| s.case.is_free(to) || to.1 == -1 && s.case.has((to.0, 0)), ..RIGHT }),
    ("off-the-bottom", Rules { can_enter: |s, to| s.case.is_free(to) || to.0 == s.case.n && s.case.has((0, to.1)), ..RIGHT }),
    ("off-the-right", Rules { can_enter: |s, to| s.case.is_free(to) || to.1 == s.case.m && s.case.has((to.0, 0)), ..RIGHT }),
    ("round-the-top", Rules { step: |c, at, way| ((at.0 + way.0 + c.n * i32::from(at.0 + way.0 < 0)), at.1 + way.1), ..RIGHT }),
    ("round-the-left", Rules { step: |c, at, way| (at.0 + way.0, at.1 + way.1 + c.m * i32::from(at.1 + way.1 < 0)), ..RIGHT }),
    ("round-the-bottom", Rules { step: |c, at, way| ((at.0 + way.0) % c.n, at.1 + way.1), ..RIGHT }),
    ("round-the-right", Rules { step: |c, at, way| (at.0 + way.0, (at.1 + way.1) % c.m), ..RIGHT }),
    ("torus", Rules { step: |c, at, way| ((at.0 + way.0).rem_euclid(c.n), (at.1 + way.1).rem_euclid(c.m)), ..BARE }),
    ("flat-array", Rules { step: |c, at, way| flat(plus(at, way), c.m), ..RIGHT }),
    ("flat-array-forwards", Rules { step: |c, at, way| if way.1 > 0 { flat(plus(at, way), c.m) } else { plus(at, way) }, ..RIGHT }),
    ("flat-array-of-six", Rules { step: |_, at, way| flat(plus(at, way), 6), ..RIGHT }),

    // Marks.
    ("only-no-u-turn", Rules { is_marked: |s, to| to == s.back(1), ..RIGHT }),
    ("no-u-turn-nor-start", Rules { is_marked: |s, to| to == s.back(1) || to == s.case.start, ..RIGHT }),
    ("remembers-four-cells", Rules { is_marked: |s, to| (1..=4).any(|steps| to == s.back(steps)), ..RIGHT }),
    ("one-cell-twice", Rules { is_marked: |s, to| to == s.case.start || s.path.contains(&to) && !is_simple(s), ..RIGHT }),
    ("marks-by-n", Rules { is_marked: |s, to| s.path.iter().any(|at| (at.0 - to.0) * s.case.n + at.1 == to.1), ..RIGHT }),
    ("marks-in-32-bits", Rules { is_marked: |s, to| s.path.iter().any(|at| ((at.0 - to.0) * s.case.m + at.1 - to.1) % 32 == 0), ..RIGHT }),
    ("marks-in-32-bits-by-six", Rules { is_marked: |s, to| s.path.iter().any(|at| ((at.0 - to.0) * 6 + at.1 - to.1) % 32 == 0), ..RIGHT }),
    ("marks-transposed", Rules { is_marked: |s, to| s.path.contains(&(to.1, to.0)), ..RIGHT }),
    ("never-touches-itself", Rules { is_marked: |s, to| s.path.iter().any(|&at| at != s.at() && apart(at, to) <= 1), ..RIGHT }),
    ("memo-of-cell-and-time", Rules { memo: |s| Some([s.at().0, s.at().1, s.left, 0]), ..RIGHT }),
    ("memo-with-direction", Rules { memo: |s| Some([s.at().0, s.at().1, s.left, s.back(1).0 * 64 + s.back(1).1]), ..RIGHT }),
    ("memo-of-cell-and-direction", Rules { memo: |s| Some([s.at().0, s.at().1, s.back(1).0, s.back(1).1]), ..RIGHT }),

    // Time.
    ("one-late", Rules { misread: |c, _| c.t += 1, ..RIGHT }),
    ("one-early", Rules { misread: |c, _| c.t -= 1, ..RIGHT }),
    ("two-late", Rules { misread: |c, _| c.t += 2, ..RIGHT }),
    ("t-or-later", Rules { is_on_time: |left| left <= 0, turns_back: |_| false, ..RIGHT }),
    ("t-or-two-later", Rules { is_on_time: |left| left == 0 || left == -2, turns_back: |s| s.to_door() > s.left + 2, ..RIGHT }),
    ("t-or-two-sooner", Rules { is_on_time: |left| left == 0 || left == 2, ..RIGHT }),
    ("t-or-one-sooner", Rules { is_on_time: |left| left == 0 || left == 1, ..BARE }),
    ("t-in-five-bits", Rules { misread: |c, _| c.t %= 32, ..RIGHT }),
    ("t-of-one-digit", Rules { misread: |c, _| c.t %= 10, ..RIGHT }),
    ("depth-of-20", Rules { guess: |c| no_if(c.t > 20), ..RIGHT }),
    ("depth-of-30", Rules { guess: |c| no_if(c.t > 30), ..RIGHT }),
    ("depth-of-34", Rules { guess: |c| no_if(c.t > 34), ..RIGHT }),
    ("no-single-step", Rules { guess: |c| no_if(c.t == 1), ..RIGHT }),
    ("one-step-suffices", Rules { guess: |c| (c.t == 1).then_some(true), ..BARE }),

    // Prunes that cut too much.
    ("even-t-only", Rules { guess: |c| no_if(c.t % 2 == 1), ..RIGHT }),
    ("odd-t-only", Rules { guess: |c| no_if(c.t % 2 == 0), ..RIGHT }),
    ("parity-of-door-alone", Rules { guess: |c| no_if((c.door.0 + c.door.1 + c.t) % 2 == 1), ..RIGHT }),
    ("slack-in-fours", Rules { guess: |c| no_if((c.t - c.manhattan()) % 4 != 0), ..RIGHT }),
    ("needs-slack", Rules { guess: |c| no_if(c.t == c.manhattan() && c.t > 1), ..RIGHT }),
    ("little-slack", Rules { guess: |c| no_if(c.t > c.manhattan() + 12), ..RIGHT }),
    ("distance-without-abs", Rules { guess: |c| no_if(c.door.0 - c.start.0 + c.door.1 - c.start.1 < 0), ..RIGHT }),
    ("distance-transposed", Rules { turns_back: |s| apart(s.at(), (s.case.door.1, s.case.door.0)) > s.left + 2 || s.to_door() > s.left, ..RIGHT }),
    ("no-detours", Rules { guess: |c| no_if(c.shortest() != Some(c.manhattan())), ..RIGHT }),
    ("short-detours", Rules { guess: |c| no_if(c.shortest() > Some(c.manhattan() + 4)), ..RIGHT }),
    ("area-too-tight", Rules { guess: |c| no_if(c.t >= c.n * c.m - 1), ..RIGHT }),
    ("more-walls-than-t", Rules { guess: |c| no_if(c.n * c.m - c.free() > c.t), ..RIGHT }),
    ("walls-add-up", Rules { misread: |c, before| c.t *= i32::from(c.free() - before.last().map_or(0, |b| b.n * b.m - b.free()) > c.t), ..RIGHT }),
    ("start-needs-two-exits", Rules { guess: |c| no_if(c.exits(c.start).count() < 2), ..RIGHT }),
    ("door-needs-two-exits", Rules { guess: |c| no_if(c.exits(c.door).count() < 2), ..RIGHT }),
    ("all-must-be-reachable", Rules { guess: |c| no_if((c.distances().len() as i32) < c.free()), ..RIGHT }),
    ("neighbours-at-once", Rules { guess: |c| no_if(c.manhattan() == 1 && c.t > 1), ..RIGHT }),
    ("door-pulls-in", Rules { turns_back: |s| s.to_door() > s.left || s.to_door() == 1 && s.left > 1, ..RIGHT }),
    ("first-arrival-decides", Rules { gives_up: |s| no_if(s.to_door() == 0), ..RIGHT }),
    ("first-step-decides", Rules { gives_up: |s| no_if(s.path.len() == 2 && s.entered > 2), ..RIGHT }),
    ("tires-into-no", Rules { gives_up: |s| no_if(s.entered > 1_000), ..RIGHT }),
    ("tires-into-yes", Rules { gives_up: |s| (s.entered > 1_000).then_some(true), ..RIGHT }),
    ("tires-late-into-no", Rules { gives_up: |s| no_if(s.entered > 10_000), ..RIGHT }),
    ("tires-late-into-yes", Rules { gives_up: |s| (s.entered > 10_000).then_some(true), ..RIGHT }),

    // Formulas in place of a search.
    ("reachable-suffices", Rules { guess: |c| c.shortest().map(|shortest| shortest > c.t).filter(|&is_far| is_far), ..RIGHT }),
    ("walled-in-is-yes", Rules { guess: |c| c.shortest().is_none().then_some(true), ..RIGHT }),
    ("reachable-cells-suffice", Rules { guess: |c| Some(is_near(c) && c.t < c.distances().len() as i32), ..RIGHT }),
    ("colours-suffice", Rules { guess: |c| Some(is_near(c) && has_colours(c)), ..RIGHT }),
    ("no-gaps", Rules { guess: |c| Some(is_near(c) && (c.t..c.free()).any(|t| is_yes(&Case { t, ..c.clone() }))), ..RIGHT }),
    ("longest-only", Rules { guess: |c| no_if(is_yes(&Case { t: c.t + 2, ..c.clone() }) && c.shortest() != Some(c.t)), ..RIGHT }),
    ("long-is-yes", Rules { guess: |c| (c.t > 20 && is_near(c)).then_some(true), ..RIGHT }),
    ("largest-is-yes", Rules { guess: |c| (c.n * c.m == 36 && is_near(c)).then_some(true), ..RIGHT }),
    ("smallest-is-no", Rules { guess: |c| no_if(c.n * c.m == 4), ..RIGHT }),
    ("open-room-is-yes", Rules { guess: |c| (c.free() == c.n * c.m).then_some(true), ..RIGHT }),

    // Reading.
    ("start-in-the-corner", Rules { misread: |c, _| c.start = (0, 0), ..RIGHT }),
    ("door-transposed", Rules { misread: |c, _| c.door = (c.door.1, c.door.0), ..RIGHT }),
    ("one-letter-a-row", Rules { guess: |c| no_if(c.start.0 == c.door.0), ..RIGHT }),
    ("stale-walls", Rules { misread: |c, before| before.last().into_iter().for_each(|last| keep_walls(c, last)), ..RIGHT }),
    ("stale-start-mark", Rules { misread: |c, before| before.last().into_iter().for_each(|last| wall_up(c, last.start)), ..RIGHT }),

    // Held out: the generator has not been tuned to these, so they show how it does on solutions that nobody foresaw.
    ("held-knight", Rules { extra: &[((1, 2), 1), ((-1, -2), 1), ((2, 1), 1), ((-2, -1), 1)], ..RIGHT }),
    ("held-jumps-down", Rules { extra: &[((2, 0), 2)], ..RIGHT }),
    ("held-up-is-up-left", Rules { step: |_, at, way| plus(at, if way == (-1, 0) { (-1, -1) } else { way }), ..RIGHT }),
    ("held-last-step-diagonal", Rules { extra: CORNERS, can_enter: |s, to| s.case.is_free(to) && (apart(s.at(), to) == 1 || to == s.case.door), ..RIGHT }),
    ("held-wall-by-the-door", Rules { can_enter: |s, to| s.case.is_free(to) || s.case.has(to) && s.left == 2, ..RIGHT }),
    ("held-last-row-open", Rules { can_enter: |s, to| s.case.is_free(to) || s.case.has(to) && to.0 == s.case.n - 1, ..RIGHT }),
    ("held-corner-open", Rules { can_enter: |s, to| s.case.is_free(to) || to == (0, 0), ..RIGHT }),
    ("held-square-bounds", Rules { can_enter: |s, to| s.case.is_free(to) || !s.case.has(to) && to.0.min(to.1) >= 0 && to.0.max(to.1) < s.case.n.max(s.case.m), ..RIGHT }),
    ("held-off-any-edge", Rules { can_enter: |s, to| s.case.is_free(to) || !s.case.has(to), ..RIGHT }),
    ("held-walls-transposed", Rules { can_enter: |s, to| s.case.has(to) && (s.case.is_free((to.1, to.0)) || to == s.case.door), ..RIGHT }),
    ("held-never-twice-left", Rules { can_enter: |s, to| s.case.is_free(to) && to.1 + 2 != s.back(1).1, ..RIGHT }),
    ("held-door-not-from-below", Rules { can_enter: |s, to| s.case.is_free(to) && !(to == s.case.door && to.0 < s.at().0), ..RIGHT }),
    ("held-first-step-not-left", Rules { can_enter: |s, to| s.case.is_free(to) && (s.path.len() > 1 || to.1 >= s.at().1), ..RIGHT }),
    ("held-first-step-closer", Rules { turns_back: |s| s.to_door() > s.left || s.path.len() == 2 && s.to_door() > s.case.manhattan(), ..RIGHT }),
    ("held-never-far", Rules { turns_back: |s| s.to_door() > s.left || s.to_door() > s.case.manhattan() + 3, ..RIGHT }),
    ("held-squared-distance", Rules { turns_back: |s| (s.at().0 - s.case.door.0).pow(2) + (s.at().1 - s.case.door.1).pow(2) > s.left.max(0) * 2 || s.left <= 0, ..RIGHT }),
    ("held-remembers-eight-cells", Rules { is_marked: |s, to| (1..=8).any(|steps| to == s.back(steps)), ..RIGHT }),
    ("held-first-cell-unmarked", Rules { is_marked: |s, to| s.path.contains(&to) && s.path.get(1) != Some(&to), ..RIGHT }),
    ("held-marks-by-five", Rules { is_marked: |s, to| s.path.iter().any(|at| (at.0 - to.0) * 5 + at.1 == to.1), ..RIGHT }),
    ("held-memo-of-two-moves", Rules { memo: |s| Some([s.at().0 * 64 + s.at().1, s.left, s.back(1).0 * 64 + s.back(1).1, s.back(2).0 * 64 + s.back(2).1]), ..RIGHT }),
    ("held-memo-of-a-sum", Rules { memo: |s| Some([s.at().0, s.at().1, s.left, s.path.iter().map(|at| at.0 + at.1).sum()]), ..RIGHT }),
    ("held-t-or-four-sooner", Rules { is_on_time: |left| left == 0 || left == 4, ..RIGHT }),
    ("held-half-the-area", Rules { guess: |c| no_if(c.t * 4 > c.n * c.m * 3), ..RIGHT }),
    ("held-perimeter", Rules { guess: |c| no_if(c.t > 2 * (c.n + c.m)), ..RIGHT }),
    ("held-mostly-walls", Rules { guess: |c| no_if(c.free() * 2 < c.n * c.m), ..RIGHT }),
    ("held-same-column", Rules { guess: |c| no_if(c.start.1 == c.door.1 && c.t > c.manhattan()), ..RIGHT }),
    ("held-two-rows-no-detour", Rules { guess: |c| (c.n == 2).then(|| c.shortest() == Some(c.t)), ..RIGHT }),
    ("held-two-columns-suffice", Rules { guess: |c| (c.m == 2).then(|| is_near(c)), ..RIGHT }),
    ("held-two-spare-steps", Rules { guess: |c| (c.shortest() == Some(c.t - 2)).then_some(true), ..RIGHT }),
    ("held-manhattan-is-yes", Rules { guess: |c| (c.t == c.manhattan()).then_some(true), ..RIGHT }),
    ("held-every-cell-is-yes", Rules { guess: |c| (c.t == c.free() - 1).then_some(true), ..RIGHT }),
    ("held-roomy-is-yes", Rules { guess: |c| (is_near(c) && c.t * 2 < c.distances().len() as i32).then_some(true), ..RIGHT }),
    ("held-stale-door", Rules { misread: |c, before| before.last().into_iter().for_each(|last| wall_up(c, last.door)), ..RIGHT }),
];

fn no_if(condition: bool) -> Option<bool> {
    condition.then_some(false)
}

fn detour(case: &Case, at: At) -> i32 {
    apart(case.start, at) + apart(at, case.door) - case.manhattan()
}

fn flat((row, column): At, width: i32) -> At {
    (row + column.div_euclid(width), column.rem_euclid(width))
}

fn is_legal(search: &Search) -> bool {
    search.path.iter().all(|&at| search.case.is_free(at))
}

fn is_simple(Search { path, .. }: &Search) -> bool {
    (0..path.len()).all(|index| !path[..index].contains(&path[index]))
}

fn is_near(case: &Case) -> bool {
    case.shortest().is_some_and(|shortest| shortest <= case.t)
}

/// Whether enough cells of each colour can be reached.
fn has_colours(case: &Case) -> bool {
    let distances = case.distances();
    let odd = distances.values().filter(|&distance| distance % 2 == 1).count() as i32;
    odd >= (case.t + 1) / 2 && distances.len() as i32 - odd > case.t / 2
}

fn wall_up(case: &mut Case, at: At) {
    if case.tile(at) == b'.' {
        case.rows[at.0 as usize][at.1 as usize] = b'X';
    }
}

fn keep_walls(case: &mut Case, last: &Case) {
    last.cells().filter(|&at| !last.is_free(at)).for_each(|at| wall_up(case, at));
}
