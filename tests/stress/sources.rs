//! `stress SOURCE`, with the one compiler that these tests can count on. See tests/languages for the others.

use crate::harness::SOLUTIONS;
use crate::workbench::Workbench;

/// Right for one case with no `0 0 0`, if T is 1.
const ONE_STEP: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<&str> = text.lines().skip(1).collect();
    let place = |cell| rows.iter().enumerate().find_map(|(y, row)| Some((y, row.find(cell)?))).unwrap();
    let (start, door) = (place('S'), place('D'));
    let is_yes = cfg!(ONLINE_JUDGE) && start.0.abs_diff(door.0) + start.1.abs_diff(door.1) == 1;
    assert!(!text.contains("0 0 0"));
    println!("{}", if is_yes { "YES" } else { "NO" });
}"#;
const ONE_STEP_SETTINGS: &str = "[limits]\nrows = [2, 2]\ncolumns = [2, 2]\nsteps = [1, 1]\n[tests]\none-case = true\n";

#[test]
fn a_source_is_built_once_for_each_content_and_nothing_is_left_beside_it() {
    let workbench = Workbench::with(&[("maze.toml", ONE_STEP_SETTINGS), ("my solution.rs", ONE_STEP)]);
    let is_cached = || {
        let printed = workbench.run(&["stress", "my solution.rs", "--seed", "2"], &[("MAZE_LOG", "debug")]);
        assert!(printed.code == 0 && printed.errors.contains("The solution passed"), "{printed:?}");
        printed.errors.contains("the build is cached")
    };
    is_cached();
    workbench.write("my solution.rs", ONE_STEP);
    assert!(is_cached());
    workbench.write("my solution.rs", &ONE_STEP.replace("== 1", "== 2"));
    workbench.json("stress", &["my solution.rs"]).assert("wrong-answer", &[], &[], &[]);
    assert_eq!(workbench.file_count(), 2);
}

#[test]
fn a_compile_error_is_reported_with_its_line() {
    let workbench = Workbench::with(&[("a.rs", "fn main() {\n    absent();\n}\n")]);
    workbench.json("stress", &["a.rs"]).assert("build-failed", &[], &[], &["a.rs:2: cannot find function"]);
}

#[test]
fn a_crash_and_the_reading_of_a_file_are_shown_at_their_lines() {
    let read = "fn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n";
    let workbench = Workbench::with(&[
        ("index.rs", &format!("{read}    println!(\"{{}}\", text.as_bytes()[999]);\n}}")),
        ("file.rs", "fn main() {\n    std::fs::read_to_string(\"in.txt\").unwrap();\n}"),
        ("in.txt", "A judge would not have this file."),
    ]);
    workbench.json("stress", &["index.rs"]).assert("crash", &["out-of-bounds"], &[], &["index.rs:3", "[999]"]);
    workbench.json("stress", &["file.rs"]).assert("crash", &["reads-a-file"], &[], &["file.rs:2"]);
}

#[test]
fn a_missing_compiler_is_named_with_how_to_get_it() {
    let printed = Workbench::with(&[("a.cpp", "")]).run(&["stress", "a.cpp"], &[("PATH", "")]);
    assert!(printed.code == 2 && printed.errors.contains("g++") && printed.errors.contains("install"), "{printed:?}");
}

#[test]
fn maze_toml_can_name_the_source_and_replace_its_recipe() {
    let recipe = format!("[languages.cpp]\nbuild = []\nrun = [{:?}, \"shortest-only\"]\n", *SOLUTIONS);
    let settings = format!("[solution]\nsource = \"a.cpp\"\n{recipe}");
    let workbench = Workbench::with(&[("maze.toml", &settings), ("a.cpp", "")]);
    workbench.json("stress", &[]).assert("wrong-answer", &["shortest-only"], &[], &[]);
    workbench.write("maze.toml", "[languages.cpp]\nbuild = [\"absent++ {source} && touch made\"]");
    workbench.json("stress", &["a.cpp"]).assert("build-failed", &[], &[], &["absent++", "[languages.cpp]"]);
    assert!(!workbench.path("made").exists());
}

#[test]
fn what_cannot_be_started_gets_no_verdict() {
    let workbench = Workbench::with(&[("a.cpp", "")]);
    for (words, advice) in [
        (&["g++", "a.cpp", "&&", "./a.out"][..], "name the source file alone"),
        (&["absent.cpp"], "cannot read"),
        (&["./absent"], "cannot start"),
        (&[], "no solution to test"),
    ] {
        let printed = workbench.run(&[&["stress"], words].concat(), &[]);
        assert!(printed.code == 2 && printed.output.is_empty() && printed.errors.contains(advice), "{printed:?}");
    }
}
