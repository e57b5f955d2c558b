//! `maze-lsp audit`, checked against compiled solutions that share no code with its models.

#[path = "solutions/harness.rs"]
mod harness;

use expect_test::expect;
use harness::{LOGIC_MISTAKES, MAZE_LSP, Project};
use serde_json::Value;

/// Every order of directions, with and without each prune, in two styles.
const VARIANTS: std::ops::Range<usize> = 0..384;

/// Cases as in `2 2 3 SD/.., 2 2 1 SD/..`.
fn file(sketch: &str) -> String {
    let case = |case: &str| {
        let (header, rows) = case.rsplit_once(' ').unwrap();
        format!("{header}\n{}\n", rows.replace('/', "\n"))
    };
    sketch.split(", ").map(case).collect::<String>() + "0 0 0\n"
}

fn listed_as(list: &str, project: &Project, file: &str) -> Vec<String> {
    let record: Value =
        serde_json::from_str(&project.run(MAZE_LSP, &["audit", "--format", "json"], file).output).unwrap();
    serde_json::from_value(record[list].clone()).unwrap()
}

fn random_case(rng: &mut fastrand::Rng, most_steps: usize) -> String {
    let (rows, columns, walls) = (rng.usize(2..=4), rng.usize(2..=4), rng.u32(..30));
    let mut tiles: Vec<char> = (0..rows * columns).map(|_| if rng.u32(..100) < walls { 'X' } else { '.' }).collect();
    tiles[..2].copy_from_slice(&['S', 'D']);
    rng.shuffle(&mut tiles);
    let lines: Vec<String> = tiles.chunks(columns).map(String::from_iter).collect();
    format!(
        "{rows} {columns} {} {}",
        rng.usize(most_steps.min(tiles.len()) / 4 + 1..=most_steps.min(tiles.len())),
        lines.join("/")
    )
}

#[test]
fn every_variant_of_the_right_solution_is_right() {
    let mut rng = fastrand::Rng::with_seed(1);
    let cases: Vec<String> = (0..200).map(|_| random_case(&mut rng, 12)).collect();
    assert_eq!(Project::new("").accepted("right", VARIANTS, &file(&cases.join(", "))), Vec::from_iter(VARIANTS));
}

#[test]
fn the_inputs_in_the_manual_catch_their_mistakes() {
    let project = Project::new("");
    let rows = include_str!("../docs/mistakes.md").lines().map(|line| line.split('`').collect::<Vec<&str>>());
    let rows: Vec<Vec<&str>> = rows.filter(|row| row[0] == "| " && LOGIC_MISTAKES.contains(&row[1])).collect();
    assert_eq!(rows.iter().map(|row| row[1]).collect::<Vec<&str>>(), LOGIC_MISTAKES);
    for row in rows {
        let (name, input) = (row[1], file(row[3]));
        assert!(listed_as("caught", &project, &input).contains(&name.into()), "{name}");
        assert_eq!(project.accepted(name, VARIANTS, &input), [0; 0], "{name}");
    }
}

#[test]
fn a_mistake_that_is_called_caught_fails_in_every_variant() {
    let (project, mut rng) = (Project::new(""), fastrand::Rng::with_seed(2));
    let mut claims = [0; LOGIC_MISTAKES.len()];
    for most_steps in [6, 15].repeat(20) {
        let cases: Vec<String> = (0..rng.usize(2..5 * most_steps)).map(|_| random_case(&mut rng, most_steps)).collect();
        // Chance alone hardly ever puts an earlier door where a search must find it.
        let input = file(&(cases.join(", ") + ", 3 2 1 S./../D., 2 3 1 ..D/S.."));
        let caught = listed_as("caught", &project, &input);
        for (name, claims) in LOGIC_MISTAKES.into_iter().zip(&mut claims) {
            // With no marks and no prunes, a long T takes millions of steps.
            if caught.contains(&name.into()) && (name != "revisits-cells" || most_steps == 6) {
                assert_eq!(project.accepted(name, VARIANTS, &input), [0; 0], "{name}\n{input}");
                *claims += 1;
            }
        }
    }
    assert!(claims.iter().all(|&claims| claims > 0), "{claims:?}");
}

#[test]
fn a_mistake_that_only_some_variants_show_is_missed() {
    let project = Project::new("");
    for (name, sketch) in [
        ("no-backtrack", "2 4 5 S.../D..."),
        ("door-erased", "2 2 3 SD/.."),
        ("within-t", "2 2 2 SD/.."),
        ("revisits-cells", "2 2 3 S./XD, 2 2 4 S./XD"),
        ("stale-flag", "2 2 1 SD/.., 2 2 2 SD/.."),
        ("stale-grid", "3 3 1 S../D../..., 3 2 3 XS/.D/X."),
    ] {
        let accepted = project.accepted(name, VARIANTS, &file(sketch)).len();
        assert!(0 < accepted && accepted < VARIANTS.len(), "{name}: {accepted}");
        assert!(listed_as("missed", &project, &file(sketch)).contains(&name.into()), "{name}");
    }
}

#[test]
fn slow_solutions_are_caught_by_the_whole_file() {
    // The compiled solutions give up at 30 million cells, which is about three times this limit.
    let project = Project::new("time-ms = 100");
    let room = |steps: u32| format!("6 6 {steps} S...../....../....../....../....../.....D");
    for (name, steps) in [("no-parity-prune", [35, 33]), ("no-count-prune", [36, 38]), ("no-early-exit", [34, 32])] {
        for (input, is_caught) in [(file(&room(steps[0])), false), (file(&steps.map(room).join(", ")), true)] {
            assert_eq!(listed_as("caught", &project, &input).contains(&name.into()), is_caught, "{name}");
            assert_eq!(project.accepted(name, [0], &input).is_empty(), is_caught, "{name}");
        }
    }
}

#[test]
fn the_judges_sample_lets_most_through() {
    let ran = Project::new("").run(MAZE_LSP, &["audit"], include_str!("../examples/sample.maze"));
    assert_eq!(ran.code, 1);
    expect![[r#"
        2 cases: 1 YES, 1 NO

        Rejects 2 of 14 solutions with a logic mistake. These may pass:
          within-t              Says YES if D can be reached in T steps or fewer, as a breadth-first search does.
          shortest-only         Says YES only if the shortest path has exactly T steps.
          within-t-and-parity   Says YES if D can be reached in time with an even number of steps left over.
          start-unmarked        Forgets to mark S as visited, so it can walk back over it.
          revisits-cells        Marks nothing as visited, so it can walk back and forth.
          through-the-door      Can walk over D before time T, and come back to it later.
          door-erased           Marks D as visited when it gets there too early, and never removes the mark.
          no-backtrack          Leaves a cell marked as visited when it goes back from it.
          count-too-tight       Counts one free cell too few, so it misses a path that uses them all.
          stale-grid            Walks outside the grid, on cells that are left over from an earlier, larger case.
          stale-flag            Never resets its "found" flag, so it says YES again after its first YES.
          stale-door            Looks for D outside the grid, and finds the door of an earlier case there.

        Rejects 0 of 3 slow solutions. These take less than 3 times the time limit, so they may pass:
          no-parity-prune  Searches even when T has the wrong parity (even or odd). Takes under 1 ms.
          no-count-prune   Searches even when T needs more cells than are free. Takes under 1 ms.
          no-early-exit    Goes on searching after it has found a path. Takes under 1 ms.

        Rejects 0 of 2 solutions that guess. These may pass:
          gives-up-says-yes  Searches for a while, then gives up and says YES.
          gives-up-says-no   Searches for a while, then gives up and says NO.

        Limits that no case reaches: N = 2, N = 6, M = 2, M = 6, T = 1, T = 49
    "#]]
    .assert_eq(&ran.output);
}

#[test]
fn only_a_missed_logic_mistake_or_a_broken_case_is_a_finding() {
    let project = Project::new("");
    let strong = "3 3 1 SD./.../..., 2 3 3 X.X/SD., 2 3 3 SD./.X., 2 3 3 SD./X.., 2 4 7 S.../..D., 2 5 9 S..../..D..";
    let strong = &format!("{strong}, 3 2 1 S./../D., 2 3 1 ..D/S..");
    project.fine(&["audit"], &file(strong));
    let slow = ["no-parity-prune", "no-count-prune", "no-early-exit", "gives-up-says-yes", "gives-up-says-no"];
    assert_eq!(listed_as("missed", &project, &file(strong)), slow);

    let ran = project.run(MAZE_LSP, &["audit"], &file(&format!("2 2 1 S./.., {strong}")));
    assert_eq!(ran.code, 1);
    assert!(ran.errors.contains("missing-door") && ran.output.contains("14 of 14"), "{ran:?}");
    assert_eq!(project.run(MAZE_LSP, &["audit"], "").code, 1);
    assert_eq!(project.run(MAZE_LSP, &["audit", "absent.maze"], "").code, 2);
}

#[test]
fn the_limits_of_maze_toml_apply() {
    let (project, input) = (Project::new("rows = [3, 3]\ncolumns = [3, 3]\nsteps = [1, 8]"), file("3 3 1 SD./.../..."));
    assert_eq!(listed_as("harmless", &project, &input), ["rows-columns-swapped", "stale-grid", "stale-door"]);
    assert_eq!(listed_as("unreached", &project, &input), ["T = 8"]);
}

fn write(project: &Project, name: &str, text: &str) {
    let path = project.0.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

#[test]
fn files_are_judged_as_one_set() {
    let project = Project::new("");
    write(&project, "data/1.in", &file("2 2 3 SD/.., 2 2 1 SD/.."));
    write(&project, "data/2.in", &file("2 3 3 SD./X.., 2 2 3 S./D."));
    write(&project, "data/10.in", &file("2 2 1 SD/.."));
    let ran = project.run(MAZE_LSP, &["audit", "--verbose", "data"], "");
    assert_eq!(ran.code, 1);
    let output = ran.output.replace('\\', "/");
    for line in [
        "3 files, 5 cases: 4 YES, 1 NO",
        "within-t              by data/2.in\n",
        "shortest-only         by data/1.in and 1 more",
        "door-erased           by several files together",
        // The YES of the first file is forgotten when the solution starts on the second.
        "stale-flag            Never resets",
        "data/1.in case 2, data/10.in case 1",
        "Limits that no case reaches: N = 6, M = 6, T = 49",
    ] {
        assert!(output.contains(line), "{line}\n{output}");
    }

    let ran = project.run(MAZE_LSP, &["audit", "--format", "json", "data/1.in", "data/10.in"], "");
    let record: Value = serde_json::from_str(&ran.output).unwrap();
    assert_eq!(record["files"][0]["caught"], serde_json::json!(["shortest-only", "count-too-tight"]));
    assert_eq!(record["repeats"][0][1], serde_json::json!({"file": "data/10.in", "case": 1}));

    std::fs::create_dir(project.0.path().join("empty")).unwrap();
    assert_eq!(project.run(MAZE_LSP, &["audit", "empty"], "").code, 2);
}

#[test]
fn each_subtask_has_its_own_limits() {
    let project = Project::new("");
    write(&project, "small/maze.toml", "[limits]\nrows = [2, 2]\ncolumns = [2, 2]\nsteps = [1, 3]");
    write(&project, "small/1.in", &file("2 2 1 SD/.."));
    write(&project, "large/1.in", &file("2 2 3 SD/.."));
    let output = project.run(MAZE_LSP, &["audit", "small", "large"], "").output.replace('\\', "/");
    assert!(output.contains("small/maze.toml that no case reaches: T = 3\n"), "{output}");
    assert!(output.contains("maze.toml that no case reaches: N = 6, M = 6, T = 1, T = 49\n"), "{output}");
}

#[test]
fn subtasks_reach_the_problems_limits_together_and_may_share_a_case() {
    let project = Project::new("rows = [2, 2]\ncolumns = [2, 3]\nsteps = [1, 5]");
    write(&project, "sample/1.in", &file("2 2 2 SD/.."));
    for (name, columns, cases) in [("small", 2, "2 2 3 SD/.."), ("large", 3, "2 3 3 SD./...")] {
        let limits = format!("[limits]\nrows = [2, 2]\ncolumns = [2, {columns}]\nsteps = [1, 3]");
        write(&project, &format!("{name}/maze.toml"), &limits);
        write(&project, &format!("{name}/1.in"), &file(&format!("2 2 1 SD/.., {cases}")));
    }
    let output = project.run(MAZE_LSP, &["audit", "."], "").output;
    assert!(output.contains("maze.toml that no case reaches: T = 5\n"), "{output}");
    assert!(output.contains("No case is in two files of one subtask."), "{output}");
}

#[test]
fn cases_that_a_solution_never_reads_are_reported() {
    let twice = file("2 2 3 SD/..").repeat(2);
    let ran = Project::new("").run(MAZE_LSP, &["audit"], &twice);
    assert!(ran.errors.contains("stopped at the first `0 0 0`") && ran.output.starts_with("1 case:"), "{ran:?}");

    let ran = Project::new("[tests]\none-case = true").run(MAZE_LSP, &["audit"], &file("2 2 1 SD/.., 2 2 3 SD/.."));
    assert!(ran.errors.contains("only the first case") && ran.output.contains("Rejects 0 of 11"), "{ran:?}");
}

#[test]
fn the_textbook_search_is_a_slow_solution_only_beyond_the_judges_limits() {
    let name = "textbook-search".to_owned();
    let trap = file("8 8 50 S......./......../......../......../......../......../.......X/......XD");
    let project = Project::new("rows = [2, 8]\ncolumns = [2, 8]\nsteps = [1, 60]");
    assert!(listed_as("caught", &project, &trap).contains(&name));
    assert!(listed_as("missed", &project, &file("2 2 1 SD/..")).contains(&name));
    assert!(!Project::new("").run(MAZE_LSP, &["audit"], &file("2 2 1 SD/..")).output.contains(&name));
}

#[test]
fn beyond_the_judges_size_only_a_long_yes_reaches_the_largest_t() {
    let project = Project::new("rows = [1, 1]\ncolumns = [101, 101]\nsteps = [1, 100]");
    let corridor = |middle: char| format!("1 101 100 S{0}{middle}{0}D", ".".repeat(49));
    assert_eq!(listed_as("unreached", &project, &file(&corridor('X'))), ["T = 1", "a YES with T >= 90"]);
    assert_eq!(listed_as("unreached", &project, &file(&corridor('.'))), ["T = 1"]);
}
