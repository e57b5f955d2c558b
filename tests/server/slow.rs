//! Cases that are large, or take long.

use serde_json::{Value, json};

use crate::CORNER;
use crate::client::{Client, eventually};

const LARGE: &str = include_str!("../data/corpus/large.maze");

fn with_budget(milliseconds: u32) -> Client {
    let capabilities =
        json!({"window": {"workDoneProgress": true}, "workspace": {"inlayHint": {"refreshSupport": true}}});
    let options = json!({"statusNotifications": true, "settings": {"budgetMs": milliseconds}});
    Client::spawn().initialize(json!({"capabilities": capabilities, "initializationOptions": options}))
}

fn open_grid(side: usize, steps: usize) -> String {
    let cells = format!("S{}D", ".".repeat(side * side - 2));
    let rows: Vec<&str> = (0..side).map(|row| &cells[row * side..][..side]).collect();
    format!("{side} {side} {steps}\n{}\n0 0 0\n", rows.join("\n"))
}

/// Walls at random, and T between the longest path that can be found and the best bound: minutes of work.
fn hard_cases() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let case = |index: usize| {
        let text = open_grid(100, 7_100 + 2 * index).replace("0 0 0\n", "");
        text.chars().map(|c| if c == '.' && random.u8(..100) < 20 { 'X' } else { c }).collect::<String>()
    };
    (0..100).map(case).collect()
}

#[test]
fn an_unknown_case_says_so_and_can_be_given_longer() {
    let mut client = with_budget(0);
    client.open("a.maze", &open_grid(300, 80_000));
    client.heard("maze/status", |status| status["unknown"] == 1);
    assert!(client.screen("a.maze").contains("#1 UNKNOWN"));
    client.act("a.maze", (0, 0), "Try longer");
    client.heard("maze/status", |status| status["yes"] == 1);
    eventually(|| {
        client.ask("textDocument/codeLens", "a.maze", json!({})).to_string().contains("Rejects").then_some(())
    });
}

#[test]
fn a_larger_budget_applies_to_the_cases_that_ran_out() {
    let mut client = with_budget(0);
    client.open("a.maze", LARGE);
    let before = client.heard("maze/status", |status| status["solving"] == 0)["unknown"].as_u64().unwrap();
    assert!(before > 0);
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"maze": {"budgetMs": 60_000}}}));
    let decided = |status: &Value| status["yes"].as_u64().unwrap() + status["no"].as_u64().unwrap();
    client.heard("maze/status", |status| decided(status) > 40 - before);
}

#[test]
fn hard_cases_show_progress_and_hold_up_neither_another_file_nor_the_exit() {
    let mut client = with_budget(600_000);
    client.open("hard.maze", &hard_cases());
    let token = client.heard("$/progress", |progress| progress["value"]["kind"] == "begin")["token"].clone();
    client.heard("workspace/inlayHint/refresh", |_| true);
    client.open("a.maze", CORNER);
    assert!(client.hover("a.maze", 1, 0).contains("YES"));
    assert!(
        client.hints("hard.maze", 0, 1 << 20).iter().any(|hint| hint["label"].as_str().unwrap().contains("solving"))
    );
    client.close("hard.maze");
    client.heard("$/progress", |progress| progress["token"] == token && progress["value"]["kind"] == "end");
    client.open("hard.maze", &hard_cases());
    client.request("shutdown", Value::Null);
    client.send(json!({"method": "exit"}));
    assert_eq!(client.exit_code(), Some(0));
}

#[test]
fn a_huge_grid_gets_no_drawing_and_marks_only_where_it_is_seen() {
    let mut client = with_budget(60_000);
    client.open("a.maze", &open_grid(1_000, 1_998));
    eventually(|| {
        client.hints("a.maze", 0, 50).pop().filter(|hint| hint["label"].as_str().unwrap().ends_with("#1 YES"))
    });
    assert!(client.hints("a.maze", 500, 550).iter().all(|hint| hint["label"] == "  #1 YES"));
    assert!(client.hover("a.maze", 500, 0).len() < 1_000);
    let paths = client.ask("maze/paths", "a.maze", json!({"range": crate::mirror::range((500, 0), (509, 0))}));
    assert_eq!(paths["paths"][0]["marks"].as_array().unwrap().len(), 10);
}

#[test]
fn the_hard_cases_of_closed_files_hold_up_neither_an_open_file_nor_a_closed_easy_one() {
    let client = Client::spawn();
    client.save("hard.maze", hard_cases() + "0 0 0\n");
    client.save("hard.ans", "YES\n".repeat(100));
    let options = json!({"statusNotifications": true, "settings": {"budgetMs": 600_000}});
    let root = client.uri("");
    let mut client = client.initialize(json!({"rootUri": root, "initializationOptions": options}));
    client.diagnostics("hard.maze");

    // Neither is on screen, and each takes longer than a first attempt.
    client.open("open.maze", &open_grid(600, 300_000));
    client.heard("maze/status", |status| status["yes"] == 1);
    client.save("later.ans", "NO\n");
    client.save("later.maze", open_grid(200, 30_000));
    client.diagnostics_where("later.maze", |all| all.iter().any(|it| it["code"] == "wrong-expected-answer"));
}
