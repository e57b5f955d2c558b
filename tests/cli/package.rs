//! `package`. The suite in tests/package gives its output to the real tools.

use std::collections::BTreeMap;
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
        .with("maze.toml", "[limits]\nrows = [2, 8]\ntime-ms = 1500\nmemory-mib = 512\n")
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
        data/testdata.yaml
        domjudge-problem.ini
        input_validators/validate.cpp
        problem.html
        problem.yaml
        problem_statement/problem.en.tex
        submissions/accepted/my_sol.cpp
        submissions/wrong_answer/many/Main.java"#]]
    .assert_eq(&files_below(&project.path("dog"), "").join("\n"));
    assert_eq!(project.text("dog/data/secret/small/1.in"), NO);
    assert_eq!(project.text("dog/data/secret/small/1.ans"), "NO\n");
    assert!(project.text("dog/data/secret/small/testdata.yaml").contains("rows=2..3"));
    assert!(project.text("dog/problem_statement/problem.en.tex").contains(r"($2 \le N \le 8$, "));
    assert!(project.text("dog/problem.yaml").contains("memory: 512"));
    assert_eq!(project.text("dog/.timelimit"), "1.5\n");
    // The first package is not part of the set.
    assert_eq!(project.run(&format!("{KATTIS}2")).stderr, "Wrote dog2: 4 cases in 4 files.\n");
}

fn unzip(project: &Project, name: &str) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(project.path(name)).unwrap()).unwrap();
    let entries = (0..zip.len()).map(|index| {
        let file = zip.by_index(index).unwrap();
        (String::from_utf8(file.name_raw().into()).unwrap(), std::io::read_to_string(file).unwrap())
    });
    entries.collect()
}

#[test]
fn domjudge_gets_a_zip_with_the_time_limit_a_statement_and_memory_for_java() {
    let project = Project::new().with("1.in", CLEAN).with("maze.toml", "limits.memory-mib = 32");
    let run = project.run("package --format kattis --out dog.zip");
    assert!(run.code == 0 && run.stderr.contains("256 MiB of memory, not 32"), "{}", run.stderr);
    let files = unzip(&project, "dog.zip");
    assert_eq!(files["domjudge-problem.ini"], "timelimit = 1\n");
    assert!(files["problem.yaml"].contains("memory: 256"));
    assert!(files["problem.html"].contains("1000 ms of CPU time and 256 MiB"));
    assert!(files["problem.html"].contains(&format!("<pre>{CLEAN}</pre>")));
}

#[test]
fn scores_reach_the_packages_and_their_statements() {
    let project = Project::new()
        .with("maze.toml", "")
        .with("data/sample/1.in", CLEAN)
        .with("data/easy_1/maze.toml", "subtask.score = 40\nlimits.rows = [2, 3]\nlimits.time-ms = 500")
        .with("data/easy_1/1.in", NO)
        .with("data/easy_1/more/maze.toml", "limits.rows = [2, 4]")
        .with("data/easy_1/more/1.in", "2 2 1\nSD\n..\n2 2 3\nSD\n..\n0 0 0\n")
        .with("data/hard/maze.toml", "subtask.score = 60")
        .with("data/hard/1.in", NO);
    assert_eq!(project.run("package --format hydro --out hydro.zip").code, 0);
    let statement = &unzip(&project, "hydro.zip")["dog/problem.md"];
    expect![[r#"
        ## Limits

        For each input file, your program may use 1000 ms of CPU time and 256 MiB of memory.

        ## Subtasks

        You earn the points of a subtask if your program passes all its files. Samples earn no points.

        1. `easy_1`, 40 points: $2 \le N \le 4$, $2 \le M \le 6$, $1 \le T \le 49$, at most 2 test cases in a file, and only 500 ms of CPU time and 256 MiB of memory.
        2. `hard`, 60 points: $2 \le N \le 6$, $2 \le M \le 6$, $1 \le T \le 49$, at most 1 test case in a file.

        ## Samples

        ```input1
        2 2 1
        SD
        ..
        0 0 0
        ```

        ```output1
        YES
        ```
    "#]].assert_eq(&statement[statement.find("## Limits").unwrap()..]);
    assert_eq!(project.run(KATTIS).code, 0);
    assert!(project.text("dog/data/secret/easy_1/testdata.yaml").contains("accept_score: 40"));
    assert!(project.text("dog/problem_statement/problem.en.tex").contains(r"\texttt{easy\_1}, 40 points"));

    let run = project.with("data/empty/maze.toml", "subtask.score = 5").run(&format!("{KATTIS}2"));
    assert!(run.code == 1 && run.stderr.contains("its folder has no test"), "{}", run.stderr);
}

#[test]
fn a_problem_that_hydro_would_not_judge_gets_a_note() {
    let project = Project::new().with("1.in", CLEAN).with("maze.toml", "[limits]\ntime-ms = 60000\nmemory-mib = 513");
    let notes = project.run("package --format hydro --out dog.zip").stderr;
    assert!(notes.contains("`memoryMax`") && !notes.contains("`total_time_limit`"), "{notes}");
}

#[test]
fn a_source_is_packaged_in_the_form_that_a_judge_builds() {
    let project = Project::new().with("1.in", CLEAN).with("submissions/accepted/a.c", "#ifdef ONLINE_JUDGE\n#endif\n");
    let (java, packaged) = ("package a.b;\n// 迷宫\npublic class Main {}", "\n// 迷宫\npublic class Main {}");
    let utf16: Vec<u8> = format!("\u{FEFF}{java}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [("gbk", &*encoding_rs::GBK.encode(java).0), ("wide", &utf16)] {
        std::fs::write(project.path(&format!("submissions/accepted/{name}.java")), bytes).unwrap();
    }
    assert_eq!(project.run(KATTIS).code, 0);
    assert_eq!(files_below(&project.path("dog/submissions/accepted"), ""), ["a.c", "gbk/Main.java", "wide/Main.java"]);
    assert_eq!(project.text("dog/submissions/accepted/gbk/Main.java"), packaged);
    assert_eq!(project.text("dog/submissions/accepted/wide/Main.java"), packaged);
    assert!(project.text("dog/submissions/accepted/a.c").contains("#define ONLINE_JUDGE"));
}

#[cfg(unix)]
#[test]
fn no_test_is_left_out() {
    let elsewhere = Project::new().with("1.in", NO).with("maze.toml", "subtask.score = 70");
    let project = Project::new().with("maze.toml", "").with("failing.maze", CLEAN).with("data/easy/1.in", NO);
    std::os::unix::fs::symlink(elsewhere.path(""), project.path("data/linked")).unwrap();
    assert!(project.run(KATTIS).stderr.ends_with("3 cases in 3 files.\n"));
    assert!(project.text("dog/data/secret/data_linked/testdata.yaml").contains("accept_score: 70"));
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
    let run = project.run("package --format zip --out out/tests.zip");
    assert!(run.code == 0 && run.stderr.contains("no time or memory limit"), "{}", run.stderr);
    let zip = unzip(&project, "out/tests.zip");
    assert_eq!(zip.len(), 6);
    for (name, text) in [("1.in", CLEAN), ("1.out", "YES\n"), ("2.in", NO), ("3.in", NO), ("3.out", "NO\n")] {
        assert_eq!(zip[name], text);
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
        (&[("1.in", CLEAN), ("1.out", "NO\n"), ("maze.toml", "rules.wrong-expected-answer = 'off'")], "out of date"),
        (&[("1.in", CLEAN), ("1.out", "YES\nYES\n")], "answer-count"),
        (&[("1.in", CLEAN), ("maze.toml", "limits.rows = [3, 4]")], "outside the limits"),
        (&[("1.in", &large)], "UNKNOWN"),
    ];
    for (files, cause) in sets {
        let project = files.iter().fold(Project::new(), |project, (name, text)| project.with(name, text));
        let budget = if cause == "UNKNOWN" { 0 } else { 10_000 };
        for format in ["kattis", "hydro", "zip"] {
            let run = project.run(&format!("package --format {format} --out dog --budget-ms {budget}"));
            assert!(run.code == 1 && run.stderr.contains(cause), "{cause}: {}", run.stderr);
            assert_eq!(project.path("").read_dir().unwrap().count(), files.len());
        }
    }
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::new().with("1.in", CLEAN).with("dog/mine", "mine").with("tests.zip", "mine");
    for format in ["kattis", "hydro", "zip"] {
        for out in [".", "dog", "dog/..", "absent/..", "tests.zip"] {
            assert_eq!(project.run(&format!("package --format {format} --out {out}")).code, 2, "{format} {out}");
        }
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
