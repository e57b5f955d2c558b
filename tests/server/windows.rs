//! What is different on Windows: drive letters, backslashes, and how a solution is stopped.

#[path = "../solutions/built.rs"]
mod built;

use std::fs::{self, File};

use built::SOLUTIONS;
use serde_json::{Value, json};

use crate::client::{Client, eventually};
use crate::{CORNER, SAMPLE, SHORT_ROW};

/// As VS Code spells it: `file:///c%3A/`.
fn respelled(uri: &str) -> String {
    let (drive, rest) = uri.strip_prefix("file:///").unwrap().split_once(':').unwrap();
    format!("file:///{}%3A{rest}", drive.to_lowercase())
}

/// Copies the solutions into the project, and gives the params that run one.
fn trusted_with_solution(name: &str) -> (Client, Value) {
    let mut client = Client::spawn().initialize(json!({"initializationOptions": {"trusted": true}}));
    client.open("a.maze", SAMPLE);
    client.save("我的 解答/a.exe", fs::read(&*SOLUTIONS).unwrap());
    let line = format!(r#"".\我的 解答\a.exe" {name}"#);
    let params = json!({"origin": client.uri("a.maze"), "commandLine": line});
    (client, params)
}

#[test]
fn a_file_is_the_same_however_its_drive_letter_is_spelled() {
    let client = Client::spawn();
    client.save("测试 一/a.maze", SHORT_ROW);
    let root = respelled(&client.uri(""));
    let mut client = client.initialize(json!({"rootUri": root, "capabilities": {}}));
    client.expect_codes("测试 一/a.maze", &["row-width"]);

    let opened = respelled(&client.uri("测试 一/a.maze"));
    client.open(&opened, CORNER);
    client.expect_codes(&opened, &[]);
    client.save("测试 一/a.ans", "NO\r\n");
    client.expect_codes(&opened, &["wrong-expected-answer"]);
}

#[test]
fn a_command_keeps_its_backslashes_and_runs() {
    let (mut client, params) = trusted_with_solution("shortest-only");
    assert_eq!(client.request("maze/stress", params)["outcome"], "wrong-answer");
    let saved = client.ask("maze/solution", "a.maze", json!({}));
    assert_eq!(saved["command"], json!([r".\我的 解答\a.exe", "shortest-only"]));
}

#[test]
fn cancelling_or_killing_the_server_ends_all_that_the_solution_started() {
    for is_killed in [false, true] {
        let (mut client, params) = trusted_with_solution("forks-and-hangs");
        let id = client.begin("maze/stress", params);
        eventually(|| client.path("forked").exists().then_some(()));
        if is_killed {
            client.server.kill().unwrap();
        } else {
            client.notify("$/cancelRequest", json!({"id": id}));
            assert_eq!(client.response(id)["error"]["code"], -32800);
        }
        eventually(|| File::open(client.path("alive")).unwrap().try_lock().ok());
    }
}
