//! One table of problem folders, run through both the commands and the server. They must find the same tests and the
//! same diagnostics, write the same answers and layout, and agree on the audit and on a solution.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::SHORT_ROW;
use crate::client::Client;

const YES: &str = "2 2 1\nSD\n..\n0 0 0\n";
const NO: &str = "2 2 2\nSD\n..\n0 0 0\n";
const TOUR: &str = include_str!("../../examples/tour.maze");
const OTHER_PROBLEM: &str = "3 007 5\n1 2 3\n";
const PATTERN: (&str, &str) = ("maze.toml", "tests.files = ['data/**/*.in']\n");

/// Names, each with its text.
type Files = &'static [(&'static str, &'static str)];

#[derive(Default)]
struct Folder {
    name: &'static str,
    /// A text that begins with `-> ` makes a link.
    files: Files,
    tests: &'static [&'static str],
    /// As `file code`.
    diagnostics: &'static [&'static str],
    /// The files that writing every test's answers changes, with their new texts.
    written: Files,
}

fn folders() -> Vec<Folder> {
    let mut folders = vec![
        Folder {
            name: "a judge's files with no settings, beside a .maze file and another problem",
            files: &[
                ("1.in", YES),
                ("1.out", "NO\n"),
                ("2.in", ""),
                ("failing.maze", TOUR),
                ("other/1.in", OTHER_PROBLEM),
                ("other/1.out", "6\n"),
                ("submissions/accepted/input.txt", SHORT_ROW),
            ],
            tests: &["1.in", "2.in", "failing.maze"],
            diagnostics: &["1.in wrong-expected-answer"],
            written: &[("1.out", "YES\n"), ("failing.ans", "YES\nNO\nYES\nNO\nNO\nNO\nNO\nNO\nNO\n")],
        },
        Folder {
            name: "every kind of answers file",
            files: &[
                ("1.in", YES),
                ("1.ans", "YES\n"),
                ("1.out", "NO\n"),
                ("input2.txt", NO),
                ("output2.txt", "YES\r\n"),
                ("3.IN", NO),
                ("3.OUT", "NO\nNO\n"),
                ("4.ans", "NO\n"),
                ("nohup.out", "a log\n"),
            ],
            tests: &["1.in", "3.IN", "input2.txt"],
            diagnostics: &[
                "1.in wrong-expected-answer",
                "3.IN answer-count",
                "4.ans answers-without-input",
                "input2.txt wrong-expected-answer",
            ],
            written: &[("1.out", "YES\n"), ("3.OUT", "NO\n"), ("output2.txt", "NO\r\n")],
        },
        Folder {
            name: "two inputs with one answers file",
            files: &[("7.in", YES), ("7.ans", "YES\n"), ("7.maze", NO)],
            tests: &["7.in", "7.maze"],
            diagnostics: &["7.maze wrong-expected-answer"],
            ..Folder::default()
        },
        Folder {
            name: "inputs that are numbered by their extensions",
            files: &[("maze.toml", "tests.files = ['test.*']"), ("test.1", YES), ("test.2", NO), ("test.ans", "NO\n")],
            tests: &["test.1", "test.2"],
            diagnostics: &["test.1 wrong-expected-answer"],
            ..Folder::default()
        },
        Folder {
            name: "a subtask that git ignores",
            files: &[
                PATTERN,
                (".gitignore", "data/large\nold.maze\n"),
                ("data/1.in", YES),
                ("data/._1.in", "\0\x05"),
                ("data/large/1.in", SHORT_ROW),
                ("data/large/a.maze", SHORT_ROW),
                ("old.maze", SHORT_ROW),
                ("scratch/1.in", SHORT_ROW),
            ],
            tests: &["data/1.in", "data/large/1.in"],
            diagnostics: &["data/large/1.in row-width"],
            written: &[("data/1.ans", "YES\n")],
        },
        Folder {
            name: "a pattern that matches nothing",
            files: &[PATTERN, ("a.maze", YES), ("a.ans", "YES\n"), ("tests/1.in", SHORT_ROW)],
            tests: &["a.maze"],
            diagnostics: &["maze.toml unmatched-pattern"],
            ..Folder::default()
        },
        Folder {
            name: "one pattern of two that matches nothing",
            files: &[("maze.toml", "tests.files = ['easy/*.in', 'hrad/*.in']"), ("easy/1.in", YES), ("hard/1.in", NO)],
            tests: &["easy/1.in"],
            diagnostics: &["maze.toml unmatched-pattern"],
            written: &[("easy/1.ans", "YES\n")],
        },
        Folder {
            name: "answers that no input reads",
            files: &[
                ("input1.in", YES),
                ("output1.txt", "NO\n"),
                ("lost/2.ans", "NO\n"),
                ("lost/3.ans", "42\n"),
                ("other/1.in", OTHER_PROBLEM),
                ("other/2.ans", "NO\n"),
            ],
            tests: &["input1.in"],
            diagnostics: &["lost/2.ans answers-without-input", "output1.txt answers-without-input"],
            written: &[("input1.ans", "YES\n")],
        },
        Folder {
            name: "a subtask that inherits one case a file",
            files: &[
                ("maze.toml", "tests.one-case = true\n"),
                ("1.in", "2 2 1\nSD\n..\n3 4 5\nS.X.\n..X.\n...D\n4 4 5\nS.X.\n..X.\n..XD\n....\n"),
                ("easy/maze.toml", "limits.rows = [3, 4]\n"),
                ("easy/1.in", NO),
            ],
            tests: &["1.in", "easy/1.in"],
            diagnostics: &["1.in extra-case", "easy/1.in extra-terminator", "easy/1.in outside-limits"],
            written: &[("1.ans", "YES\nYES\nNO\n"), ("easy/1.ans", "NO\n")],
        },
    ];
    if cfg!(unix) {
        folders.push(Folder {
            name: "a subtask that is a link, and a loop",
            files: &[PATTERN, ("a/1.in", NO), ("data/1.in", YES), ("data/hard", "-> ../a"), ("data/up", "-> ..")],
            tests: &["data/1.in", "data/hard/1.in"],
            written: &[("a/1.ans", "NO\n"), ("data/1.ans", "YES\n")],
            ..Folder::default()
        });
        folders.push(Folder {
            name: "answers that are a link to those of another input",
            files: &[("1.in", YES), ("1.ans", "YES\n"), ("2.in", NO), ("2.ans", "-> 1.ans")],
            tests: &["1.in", "2.in"],
            diagnostics: &["2.in wrong-expected-answer"],
            ..Folder::default()
        });
        folders.push(Folder {
            name: "answers that are a link to an input",
            files: &[("1.in", YES), ("1.ans", "-> 1.in")],
            tests: &["1.in"],
            diagnostics: &["1.in answer-count"],
            ..Folder::default()
        });
    }
    folders
}

/// The folder on disk, with a server that has not been initialized yet.
fn lay_out(files: Files) -> Client {
    let client = Client::spawn();
    for (name, text) in files {
        #[cfg(unix)]
        if let Some(target) = text.strip_prefix("-> ") {
            std::os::unix::fs::symlink(target, client.path(name)).unwrap();
            continue;
        }
        client.save(name, text);
    }
    client
}

fn serve(files: Files) -> Client {
    let client = lay_out(files);
    let root = client.uri("");
    client.initialize(json!({"rootUri": root, "initializationOptions": {"trusted": true}}))
}

/// The exit code, and the lines of JSON.
fn command(client: &Client, args: &[&str]) -> (i32, Vec<Value>) {
    let output = Command::new(env!("CARGO_BIN_EXE_maze-lsp")).args(args).current_dir(client.path("")).output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    (output.status.code().unwrap(), lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn name_of(file: &Value) -> String {
    file.as_str().unwrap().replace('\\', "/")
}

/// Every file but the links, by its name.
fn contents(root: &Path, folder: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| !path.is_symlink()) {
        if path.is_dir() {
            files.extend(contents(root, &path));
        } else {
            files.insert(name_of(&json!(path.strip_prefix(root).unwrap())), fs::read_to_string(&path).unwrap());
        }
    }
    files
}

#[test]
fn both_find_the_same_tests_and_diagnostics() {
    for folder in folders() {
        let mut client = serve(folder.files);
        let (_, records) = command(&client, &["check", "--format", "json"]);
        let found: BTreeSet<String> =
            records.iter().map(|it| format!("{} {}", name_of(&it["file"]), it["code"].as_str().unwrap())).collect();
        assert_eq!(Vec::from_iter(found), folder.diagnostics, "{}", folder.name);

        let brief = |line: u64, it: &Value| (line, it["code"].clone(), it["message"].clone());
        let files: BTreeSet<String> = records.iter().map(|it| name_of(&it["file"])).collect();
        for file in &files {
            let of_file = records.iter().filter(|it| name_of(&it["file"]) == *file);
            let expected: Vec<_> = of_file.map(|it| brief(it["line"].as_u64().unwrap() - 1, it)).collect();
            let shown = |it: &Value| brief(it["range"]["start"]["line"].as_u64().unwrap(), it);
            client.diagnostics_where(file, |all| all.iter().map(shown).eq(expected.iter().cloned()));
        }

        // With an error in every test, each must be reported, and nothing else.
        let (_, audit) = command(&client, &["audit", "--format", "json", "."]);
        let tests: Vec<String> = audit[0]["files"].as_array().unwrap().iter().map(|it| name_of(&it["file"])).collect();
        assert_eq!(tests, folder.tests, "{}", folder.name);
        for test in folder.tests {
            assert_eq!(client.ask("maze/isInput", test, json!({})), true, "{}: {test}", folder.name);
            client.save(test, SHORT_ROW.replace("S..", "S.?"));
        }
        for test in folder.tests {
            client.diagnostics_where(test, |all| all.iter().any(|it| it["code"] == "unknown-cell"));
        }
        let allowed: Vec<String> = files.iter().chain(&tests).map(|file| client.uri(file)).collect();
        for message in client.log.iter().filter(|it| it["method"] == "textDocument/publishDiagnostics") {
            assert!(allowed.iter().any(|uri| message["params"]["uri"] == *uri), "{}: {message}", folder.name);
        }
    }
}

#[test]
fn both_write_the_same_answers() {
    for folder in folders() {
        let mut editor = serve(folder.files);
        let mut expected = contents(&editor.path(""), &editor.path(""));
        expected.extend(folder.written.iter().map(|&(name, text)| (name.into(), text.into())));
        for test in folder.tests {
            editor.open(test, &editor.saved(test));
            let write = json!({"command": "maze-lsp.writeAnswers", "arguments": [editor.uri(test)]});
            let id = editor.begin("workspace/executeCommand", write);
            editor.response(id);
        }
        let terminal = lay_out(folder.files);
        command(&terminal, &["solve", "--write", "."]);
        for client in [editor, terminal] {
            assert_eq!(contents(&client.path(""), &client.path("")), expected, "{}", folder.name);
        }
    }
}

#[test]
fn both_format_the_same_files() {
    const UNTIDY: &str = "2 2 01\nSD\n..\n";
    let folders: [(Files, &str); 3] = [
        (&[("2.in", UNTIDY)], YES),
        (&[("1.in", YES), ("2.in", OTHER_PROBLEM)], OTHER_PROBLEM),
        (&[("maze.toml", "[tests\none-case = true\n"), ("2.in", UNTIDY)], UNTIDY),
    ];
    for (files, expected) in folders {
        let mut client = serve(files);
        client.open("2.in", &client.saved("2.in"));
        let offers_fix_all = json!(client.actions("2.in", 0, 0)).to_string().contains("source.fixAll");
        assert_eq!(offers_fix_all, expected == YES, "{files:?}");
        let options = json!({"tabSize": 4, "insertSpaces": true});
        let format = json!({"textDocument": {"uri": client.uri("2.in")}, "options": options});
        let id = client.begin("textDocument/formatting", format);
        let edits = client.response(id)["result"].as_array().cloned().unwrap_or_default();
        client.apply_edits("2.in", &json!(edits));
        command(&client, &["fmt"]);
        assert_eq!([client.text("2.in"), &client.saved("2.in")], [expected; 2], "{files:?}");
    }
}

#[test]
fn both_give_the_same_audit() {
    for folder in folders() {
        let mut client = serve(folder.files);
        let (_, audit) = command(&client, &["audit", "--format", "json", "."]);
        let test = folder.tests[0];
        client.open(test, &client.saved(test));
        let list = client.ask("maze/audit", test, json!({}));
        for (key, is_caught) in [("caught", true), ("missed", false)] {
            let listed =
                list["mistakes"].as_array().unwrap().iter().filter(|it| (it["status"] == "caught") == is_caught);
            assert_eq!(json!(listed.map(|it| &it["name"]).collect::<Vec<_>>()), audit[0][key], "{}", folder.name);
        }
        let by_itself = audit[0]["files"][0]["caught"].as_array().unwrap().len();
        assert!(list["title"].as_str().unwrap().starts_with(&format!("Rejects {by_itself} of")), "{list}");
    }
}

#[cfg(unix)]
#[test]
fn both_give_the_same_verdict_on_a_solution() {
    const ALWAYS_NO: &str = r#"solution.command = ["awk", 'NF == 3 && $1 > 0 { print "NO" }']"#;
    const SCRIPT: (&str, &str) = ("s.py", "import sys\nsys.exit(3)\n");
    let folders: [(Files, Option<&str>); 4] = [
        (&[("maze.toml", ALWAYS_NO), ("easy/a.maze", YES)], Some("wrong-answer")),
        (&[("maze.toml", ALWAYS_NO), ("easy/maze.toml", ""), ("easy/a.maze", NO)], Some("wrong-answer")),
        (&[("maze.toml", "solution.command = ['s.py']"), SCRIPT, ("easy/a.maze", YES)], Some("crash")),
        (&[("maze.toml", "[limits"), ("easy/maze.toml", ALWAYS_NO), ("easy/a.maze", YES)], None),
    ];
    for (files, outcome) in folders {
        let mut client = serve(files);
        let (code, records) = command(&client, &["stress", "--format", "json", "--cases", "easy/a.maze"]);
        assert_eq!(code, if outcome.is_some() { 1 } else { 2 }, "{files:?}");
        let record = records.first().unwrap_or(&Value::Null);

        let origin = client.uri("easy/a.maze");
        client.open(&origin, &client.saved("easy/a.maze"));
        let id = client.begin("maze/solution", json!({"textDocument": {"uri": origin}}));
        let consent = client.response(id)["result"]["consent"].clone();
        let id = client.begin("maze/stress", json!({"origin": origin, "consent": consent}));
        let result = &client.response(id)["result"];
        assert_eq!([&record["outcome"], &result["outcome"]], [&json!(outcome); 2], "{files:?}");
        assert_eq!(record["causes"], result["causes"], "{files:?}");
    }
}

#[test]
fn a_wrong_solution_that_another_file_rejects_gets_no_new_case() {
    let mut client = serve(&[("a.maze", YES), ("b.maze", TOUR)]);
    client.open("a.maze", YES);
    let list = client.ask("maze/audit", "a.maze", json!({}));
    let elsewhere = list["mistakes"].as_array().unwrap().iter().find(|it| it["file"] == "b.maze").unwrap();
    let catch = json!({"command": "maze-lsp.catchMistakes", "arguments": [client.uri("a.maze"), [elsewhere["name"]]]});
    client.request("workspace/executeCommand", catch);
    assert_eq!((&elsewhere["status"], client.text("a.maze")), (&json!("caught"), YES));
}
