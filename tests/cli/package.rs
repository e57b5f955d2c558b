//! `package`. The suite in tests/package gives its output to the real tools.

use std::path::Path;

use expect_test::expect;

use crate::project::{CLEAN, Project, SHORT_ROW, source};

const KATTIS: &str = "package --format kattis --out dog";
const NO: &str = "2 2 2\nSD\n..\n0 0 0\n";

fn files_below(folder: &Path, prefix: &str) -> Vec<String> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            files.extend(files_below(&entry.path(), &format!("{name}/")));
        } else {
            files.push(name);
        }
    }
    files.sort();
    files
}

#[test]
fn a_problem_gets_the_icpc_layout() {
    let project = Project::new()
        .with("maze.toml", "[limits]\nrows = [2, 8]\ntime-ms = 1500\nmemory-mib = 64\n")
        .with("data/sample/1.in", CLEAN)
        .with("data/small/maze.toml", "[limits]\nrows = [2, 3]\n")
        .with("data/small/1.in", "// a note\r\n2 2 2\r\nSD \r\n..")
        .with("data/large/2.in", CLEAN)
        .with("data/large/an edge.in", NO)
        .with("submissions/accepted/my sol.cpp", "int main() {}")
        .with("submissions/accepted/a.out", "\x7fELF\0")
        .with("submissions/wrong_answer/many/Main.java", "class Main {}");
    let run = project.run(KATTIS);
    assert_eq!(run.stderr, "Wrote dog: 4 cases in 4 files.\n");
    expect![[r#"
        .timelimit
        data/sample/1.ans
        data/sample/1.in
        data/secret/large/1.ans
        data/secret/large/1.in
        data/secret/large/2-an_edge.ans
        data/secret/large/2-an_edge.in
        data/secret/large/testdata.yaml
        data/secret/small/1.ans
        data/secret/small/1.in
        data/secret/small/testdata.yaml
        input_validators/validate.cpp
        problem.yaml
        problem_statement/problem.en.tex
        submissions/accepted/my_sol.cpp
        submissions/wrong_answer/many/Main.java"#]]
    .assert_eq(&files_below(&project.path("dog"), "").join("\n"));
    assert_eq!(project.text("dog/data/secret/small/1.in"), NO);
    assert_eq!(project.text("dog/data/secret/small/1.ans"), "NO\n");
    assert!(project.text("dog/data/secret/small/testdata.yaml").contains("rows=2..3"));
    assert!(project.text("dog/problem_statement/problem.en.tex").contains(r"($2 \le N \le 8$, "));
    assert!(project.text("dog/problem.yaml").contains("memory: 64"));
    assert_eq!(project.text("dog/.timelimit"), "1.5\n");
    // The first package is no part of the set.
    assert_eq!(project.run(&format!("{KATTIS}2")).stderr, "Wrote dog2: 4 cases in 4 files.\n");
}

#[test]
fn a_problem_without_a_sample_gets_a_yes_and_a_no() {
    let project = Project::new().with("1.in", NO).with("2.in", CLEAN);
    let run = project.run(KATTIS);
    assert!(run.code == 0 && run.stderr.contains("submissions/accepted"), "{}", run.stderr);
    assert_eq!(project.text("dog/data/sample/1.ans"), "YES\nNO\n");
}

#[test]
fn the_zip_is_flat_with_the_samples_first() {
    let project = Project::new().with("a/1.in", NO).with("b/1.in", NO).with("sample.in", CLEAN);
    assert_eq!(project.run("package --format zip --out out/tests.zip").code, 0);
    let mut zip = zip::ZipArchive::new(std::fs::File::open(project.path("out/tests.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 6);
    for (name, text) in [("1.in", CLEAN), ("1.out", "YES\n"), ("2.in", NO), ("3.in", NO), ("3.out", "NO\n")] {
        assert_eq!(std::io::read_to_string(zip.by_name(name).unwrap()).unwrap(), text);
    }
}

#[test]
fn a_set_that_is_not_fit_for_a_judge_is_refused() {
    let large = String::from_utf8(source("tests/data/corpus/large.maze")).unwrap();
    let sets: [(&[(&str, &str)], &str); 8] = [
        (&[], "No .maze files"),
        (&[("1.in", SHORT_ROW)], "row-width"),
        (&[("1.in", "")], "no case"),
        (&[("1.in", CLEAN), ("1.out", "NO\n")], "wrong-expected-answer"),
        (&[("1.in", CLEAN), ("1.out", "NO\n"), ("maze.toml", "rules.wrong-expected-answer = 'off'")], "stale"),
        (&[("1.in", CLEAN), ("1.out", "YES\nYES\n")], "answer-count"),
        (&[("1.in", CLEAN), ("maze.toml", "limits.rows = [3, 4]")], "outside the limits"),
        (&[("1.in", &large)], "UNKNOWN"),
    ];
    for (files, cause) in sets {
        let project = files.iter().fold(Project::new(), |project, (name, text)| project.with(name, text));
        let budget = if cause == "UNKNOWN" { 0 } else { 10_000 };
        for format in ["kattis", "zip"] {
            let run = project.run(&format!("package --format {format} --out dog --budget-ms {budget}"));
            assert!(run.code == 1 && run.stderr.contains(cause), "{cause}: {}", run.stderr);
            assert_eq!(project.path("").read_dir().unwrap().count(), files.len());
        }
    }
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::new().with("1.in", CLEAN).with("dog/mine", "mine").with("tests.zip", "mine");
    for args in [KATTIS, "package --format zip --out tests.zip", "package --format kattis --out tests.zip"] {
        assert_eq!(project.run(args).code, 2, "{args}");
    }
    assert_eq!(files_below(&project.path(""), ""), ["1.in", "dog/mine", "tests.zip"]);
    assert_eq!(project.text("tests.zip"), "mine");
}

#[test]
fn the_submissions_are_found_from_the_folder_of_a_subtask() {
    let project = Project::new().with("data/small/1.in", CLEAN).with("data/small/maze.toml", "");
    let project = project.with("submissions/accepted/a.c", "int main() {}");
    assert_eq!(project.run(&format!("{KATTIS} data/small")).code, 0);
    assert_eq!(project.text("dog/submissions/accepted/a.c"), "int main() {}");
}
