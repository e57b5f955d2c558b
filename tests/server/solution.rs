//! Choosing and testing the user's solution.

use serde_json::{Value, json};

use crate::SAMPLE;
use crate::client::{Client, eventually};

const ALWAYS_NO: &str = r#"awk 'NF == 3 && $1 > 0 { print "NO" }'"#;
/// Holds what marks a source as a solution to this problem.
const SOLUTION_WORDS: &str = "// 'S' 'D' 'X' YES\n";

fn right_command() -> String {
    format!("'{}' solve", env!("CARGO_BIN_EXE_maze-lsp"))
}

fn trusted(text: &str) -> Client {
    let mut client = Client::spawn().initialize(json!({"initializationOptions": {"trusted": true}}));
    client.open("a.maze", text);
    client
}

/// The params of a test from `origin`, with the user's consent to its maze.toml.
fn agreed(client: &mut Client, origin: &str, mut params: Value) -> Value {
    params["consent"] = client.ask("maze/solution", origin, json!({}))["consent"].clone();
    params["origin"] = client.uri(origin).into();
    params["workDoneToken"] = "run".into();
    params
}

fn test_command(client: &mut Client, origin: &str, line: &str) -> Value {
    let params = agreed(client, origin, json!({"commandLine": line}));
    client.request("maze/stress", params)
}

fn wait_until_outdated(client: &mut Client) {
    client.heard("maze/resultOutdated", |_| true);
    client.log.retain(|message| message["method"] != "maze/resultOutdated");
}

#[test]
fn wrong_cases_are_marked_until_they_are_edited() {
    let mut client = trusted(SAMPLE);
    let unset = client.ask("maze/solution", "a.maze", json!({}));
    assert_eq!(unset, json!({"isSource": false, "command": null, "configUri": client.uri("maze.toml")}));
    let params = json!({"tests": client.uri("a.maze"), "commandLine": ALWAYS_NO});
    assert_eq!(client.request("maze/stress", params)["outcome"], "wrong-answer");
    assert_eq!(client.ask("maze/solution", "a.maze", json!({}))["command"][0], "awk");
    let mark = client.expect_codes("a.maze", &["wrong-solution"]).remove(0);
    assert!(mark["message"].as_str().unwrap().contains("expected YES"));
    client.edit("a.maze", (0, 0), (5, 0), "");
    assert_eq!(client.expect_codes("a.maze", &["wrong-solution"])[0]["range"]["start"]["line"], 0);
    client.edit("a.maze", (0, 4), (0, 5), "7");
    client.expect_codes("a.maze", &[]);
}

#[test]
fn a_solution_that_passes_the_file_is_stressed() {
    let mut client = trusted("2 2 3\nS.\n.D\n0 0 0\n");
    let run = test_command(&mut client, "a.maze", ALWAYS_NO);
    assert_eq!((&run["outcome"], &run["addTo"]), (&json!("wrong-answer"), &json!([client.uri("a.maze")])));
    client.heard("$/progress", |progress| progress["token"] == "run" && progress["value"]["kind"] == "end");
    let add = json!({"command": "maze-lsp.addCases", "arguments": [client.uri("a.maze"), run["counterExample"]]});
    client.request("workspace/executeCommand", add);
    assert!(client.screen("a.maze").contains("#2 YES"));

    client.edit("a.maze", (1, 0), (1, 1), "");
    let run = test_command(&mut client, "a.maze", &right_command());
    let message = run["message"].as_str().unwrap();
    assert!(run["outcome"] == "passed" && message.contains("a.maze") && message.contains("1 INVALID case"), "{run}");
    assert_eq!(run["isOutdated"], false);
    client.edit("a.maze", (1, 0), (1, 0), "S");
    wait_until_outdated(&mut client);
}

#[test]
fn a_source_gets_every_file_of_cases_and_its_marks_end_when_it_changes() {
    let mut client = trusted("2 2 3\nS.\n.D\n0 0 0\n");
    client.open("b.maze", SAMPLE);
    client.open("other/c.maze", SAMPLE);
    client.save("other/maze.toml", "");
    client.save("closed.maze", "2 2 2\nS.\n");
    client.save("s.py", "");
    client.save("no.sh", ALWAYS_NO);
    let run = test_command(&mut client, "s.py", "sh no.sh");
    assert_eq!(run["addTo"], json!([client.uri("a.maze"), client.uri("b.maze")]));
    client.expect_codes("b.maze", &["wrong-solution"]);

    client.save("no.sh", right_command());
    wait_until_outdated(&mut client);
    client.expect_codes("b.maze", &[]);
    let run = test_command(&mut client, "s.py", "sh no.sh");
    assert!(run["outcome"] == "passed" && run["message"].as_str().unwrap().contains("closed.maze"), "{run}");
}

#[test]
fn an_unsaved_header_must_be_saved_and_an_edit_removes_the_compile_error() {
    let mut client = trusted(SAMPLE);
    client.save("s.c", "#include \"lib/size.h\"\nint main(void) {\n  return SIZE;\n}\n");
    client.save("lib/size.h", "\n");
    let source = client.uri("s.c");
    for needed in [client.uri("s.c"), client.uri("lib/size.h")] {
        let id = client.begin("maze/stress", json!({"source": source, "unsaved": [client.uri("x.c"), needed]}));
        assert_eq!(client.response(id)["error"]["data"], json!({"unsaved": [needed]}));
    }

    let run = client.request("maze/stress", json!({"source": source}));
    assert_eq!(run["outcome"], "build-failed");
    assert_eq!((&run["marks"][0]["uri"], &run["marks"][0]["range"]["start"]["line"]), (&json!(source), &json!(2)));
    client.diagnostics_where("s.c", |marks| !marks.is_empty());
    client.notify("maze/solutionEdited", json!({}));
    client.diagnostics_where("s.c", <[Value]>::is_empty);

    client.request("maze/stress", json!({"source": source}));
    client.diagnostics_where("s.c", |marks| !marks.is_empty());
    client.save("lib/size.h", "#define SIZE 0\n");
    client.diagnostics_where("s.c", <[Value]>::is_empty);
}

#[test]
fn a_file_of_cases_gets_the_saved_solution_or_the_last_tested_or_the_only_likely_one() {
    let mut client = trusted(SAMPLE);
    let label = |client: &mut Client, origin: &str, tested: &[&str]| {
        let tested: Vec<String> = tested.iter().map(|name| client.uri(name)).collect();
        client.ask("maze/solution", origin, json!({"testedBefore": tested}))["choice"]["label"].clone()
    };
    client.save("1011.cpp", "");
    assert_eq!(label(&mut client, "a.maze", &[]), Value::Null);
    assert_eq!(label(&mut client, "1011.cpp", &[]), "1011.cpp");
    (1012..1100).for_each(|number| client.save(&format!("{number}.cpp"), ""));
    client.save("mine.cpp", SOLUTION_WORDS);
    assert_eq!(label(&mut client, "a.maze", &[]), "mine.cpp");
    let listed = client.ask("maze/solution", "a.maze", json!({}))["sourcesNearby"].clone();
    assert_eq!((listed.as_array().unwrap().len(), &listed[0]), (90, &json!(client.uri("mine.cpp"))));
    client.save("1010.cpp", "");
    assert_eq!(label(&mut client, "a.maze", &[]), Value::Null);
    assert_eq!(label(&mut client, "a.maze", &["deleted.cpp", "1050.cpp", "1010.cpp"]), "1050.cpp");

    client.save("maze.toml", "[solution]\ncommand = [\"s.py\"]\n");
    client.save("easy/maze.toml", "[subtask]\nscore = 40\n");
    client.save("s.py", "");
    let info = client.ask("maze/solution", "easy/1.in", json!({"testedBefore": [client.uri("1050.cpp")]}));
    assert_eq!(info["choice"], json!({"label": "s.py", "source": client.uri("s.py")}));
    assert_eq!(info["consentFiles"], json!([client.uri("maze.toml")]));
    for (name, expected) in [("1010.cpp", true), ("mine.cpp", true), ("s.py", true), ("1011.cpp", false)] {
        assert_eq!(client.ask("maze/isSolution", name, json!({})), expected, "{name}");
    }
}

#[test]
fn a_subtask_runs_the_problems_command_in_its_folder_and_under_its_limits() {
    let mut client = trusted(SAMPLE);
    client.save("maze.toml", "[limits]\ntime-ms = 4321\n[solution]\ncommand = [\"sh\", \"no.sh\"]\n");
    client.save("no.sh", ALWAYS_NO);
    client.save("easy/maze.toml", "[limits]\ntime-ms = 9876\n");
    client.open("easy/1.maze", SAMPLE);
    let params = agreed(&mut client, "easy/1.maze", json!({}));
    let run = client.request("maze/stress", params);
    assert!(run["outcome"] == "wrong-answer" && run["message"].as_str().unwrap().contains("4321"), "{run}");
}

#[test]
fn a_source_is_built_by_its_own_recipe_and_only_after_the_user_agrees() {
    let mut client = trusted(SAMPLE);
    client.save("class/maze.toml", "[languages.python]\nrun = [\"sh\", \"{source}\"]\n");
    client.save("class/a.py", ALWAYS_NO);
    let source = json!({"source": client.uri("class/a.py")});
    let params = agreed(&mut client, "a.maze", source.clone());
    assert!(client.refusal("maze/stress", params).contains("Open the source"));
    let params = agreed(&mut client, "class/a.py", source);
    assert_eq!(client.request("maze/stress", params)["outcome"], "wrong-answer");
}

#[test]
fn nothing_runs_without_trust_or_consent_or_under_broken_settings() {
    let mut client = Client::with_text(SAMPLE);
    let params = agreed(&mut client, "a.maze", json!({"commandLine": "touch ran"}));
    assert!(client.refusal("maze/stress", params).contains("untrusted"));
    assert!(!client.path("ran").exists());

    let mut client = trusted(SAMPLE);
    let params = agreed(&mut client, "a.maze", json!({"commandLine": "./absent"}));
    assert!(client.refusal("maze/stress", params).starts_with("Cannot start"));
    assert!(!client.path("maze.toml").exists());

    client.save("maze.toml", "[solution]\ncommand = [\"true\"]\n");
    let params = agreed(&mut client, "a.maze", json!({}));
    client.save("maze.toml", "[solution]\ncommand = [\"touch\", \"ran\"]\n");
    assert!(client.refusal("maze/stress", params).contains("after you trusted it"));

    client.save("maze.toml", "[limits\n");
    let params = json!({"origin": client.uri("a.maze"), "commandLine": "touch ran"});
    assert!(client.refusal("maze/stress", params).contains("maze.toml:1:"));
    assert!(!client.path("ran").exists());
}

#[test]
fn cancelling_or_exiting_ends_the_solution() {
    for method in ["$/cancelRequest", "exit"] {
        let mut client = trusted(SAMPLE);
        let line = "sh -c 'echo $$ > new; mv new pid; exec sleep 600'";
        let params = agreed(&mut client, "a.maze", json!({"commandLine": line}));
        let id = client.begin("maze/stress", params);
        let pid = eventually(|| client.path("pid").exists().then(|| client.saved("pid").trim().parse().unwrap()));
        client.notify(method, json!({"id": id}));
        if method == "exit" {
            client.exit_code();
        } else {
            assert_eq!(client.response(id)["error"]["code"], -32800);
        }
        eventually(|| rustix::process::test_kill_process(rustix::process::Pid::from_raw(pid).unwrap()).err());
    }
}
