//! Running the user's solution.

use serde_json::{Value, json};

use crate::SAMPLE;
use crate::client::{Client, eventually};

const ALWAYS_NO: &str = r#"awk 'NF == 3 && $1 > 0 { print "NO" }'"#;

fn trusted(text: &str) -> Client {
    let mut client = Client::spawn().initialize(json!({"initializationOptions": {"trusted": true}}));
    client.open("a.maze", text);
    client
}

/// Saves the command, and gives the params that run it.
fn agree_to(client: &mut Client, line: &str) -> Value {
    let saved = client.ask("maze/saveSolution", "a.maze", json!({"commandLine": line}));
    assert_eq!(client.ask("maze/solution", "a.maze", json!({})), saved);
    json!({"textDocument": {"uri": client.uri("a.maze")}, "command": saved["command"], "workDoneToken": "run"})
}

#[test]
fn wrong_cases_are_marked_until_they_are_edited() {
    let mut client = trusted(SAMPLE);
    let unset = client.ask("maze/solution", "a.maze", json!({}));
    assert_eq!(unset, json!({"command": null, "configUri": client.uri("maze.toml")}));
    let params = agree_to(&mut client, ALWAYS_NO);
    assert_eq!(client.request("maze/runSolution", params)["outcome"], "wrong-cases");
    let mark = client.expect_codes("a.maze", &["wrong-solution"]).remove(0);
    assert!(mark["message"].as_str().unwrap().contains("says NO, expected YES"));
    client.edit("a.maze", (0, 0), (5, 0), "");
    assert_eq!(client.expect_codes("a.maze", &["wrong-solution"])[0]["range"]["start"]["line"], 0);
    client.edit("a.maze", (0, 4), (0, 5), "7");
    client.expect_codes("a.maze", &[]);
}

#[test]
fn a_solution_that_passes_the_file_is_stressed() {
    let mut client = trusted("2 2 3\nS.\n.D\n0 0 0\n");
    let params = agree_to(&mut client, ALWAYS_NO);
    let run = client.request("maze/runSolution", params);
    assert_eq!(run["outcome"], "counter-example");
    client.heard("$/progress", |progress| progress["token"] == "run" && progress["value"]["kind"] == "end");
    let add = json!({"command": "maze-lsp.addCases", "arguments": [client.uri("a.maze"), run["counterExample"]]});
    client.request("workspace/executeCommand", add);
    assert!(client.screen("a.maze").contains("#2 YES"));

    let params = agree_to(&mut client, &format!("'{}' solve", env!("CARGO_BIN_EXE_maze-lsp")));
    client.edit("a.maze", (1, 0), (1, 1), "");
    let run = client.request("maze/runSolution", params);
    let message = run["message"].as_str().unwrap();
    assert!(
        run["outcome"] == "passed" && message.contains("file's 1 case") && message.contains("1 broken case"),
        "{run}"
    );
}

#[test]
fn nothing_runs_without_trust_or_under_another_command() {
    let mut client = Client::with_text(SAMPLE);
    let params = agree_to(&mut client, "touch ran");
    assert!(client.refusal("maze/runSolution", params).contains("untrusted"));
    assert!(!client.path("ran").exists());

    let mut client = trusted(SAMPLE);
    let params = agree_to(&mut client, "./absent");
    assert!(client.refusal("maze/runSolution", params.clone()).starts_with("Cannot start"));
    agree_to(&mut client, "touch ran");
    assert!(client.refusal("maze/runSolution", params).contains("agreed"));
    assert!(!client.path("ran").exists());
}

#[test]
fn cancelling_or_exiting_ends_the_solution() {
    for method in ["$/cancelRequest", "exit"] {
        let mut client = trusted(SAMPLE);
        let params = agree_to(&mut client, "sh -c 'echo $$ > new; mv new pid; exec sleep 600'");
        let id = client.begin("maze/runSolution", params);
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
