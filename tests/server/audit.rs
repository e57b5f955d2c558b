//! The lens, and the actions that make a file stronger.

use serde_json::{Value, json};

use crate::client::{Client, eventually};
use crate::{CORNER, SAMPLE};

fn lens(client: &mut Client) -> Value {
    eventually(|| client.ask("textDocument/codeLens", "a.maze", json!({})).get(0).cloned())
}

/// The N and M of "Rejects N of M".
fn score(client: &mut Client) -> (u32, u32) {
    let title = lens(client)["command"]["title"].as_str().unwrap().to_owned();
    let numbers: Vec<u32> = title.split(' ').filter_map(|word| word.parse().ok()).collect();
    (numbers[0], numbers[1])
}

fn status_of(client: &mut Client, name: &str) -> Value {
    let audit = client.ask("maze/audit", "a.maze", json!({}));
    audit["mistakes"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["status"].clone()
}

#[test]
fn the_lens_lists_what_passes_and_adds_it_with_its_answers() {
    let mut client = Client::start();
    client.save("a.ans", "NO\nYES");
    client.open("a.maze", SAMPLE);
    let command = lens(&mut client)["command"].clone();
    assert!(command["title"].as_str().unwrap().ends_with("common wrong solutions"));
    client.request("workspace/executeCommand", command);
    let message = client.heard("window/showMessageRequest", |_| true)["message"].as_str().unwrap().to_owned();
    assert!(message.contains("breadth-first") && message.contains("T = 49") && message.len() <= 1_000, "{message}");
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().starts_with("Added"));
    let list = client.ask("maze/audit", "a.maze", json!({}));
    let passing: Vec<&Value> =
        list["mistakes"].as_array().unwrap().iter().filter(|it| it["status"] != "caught").collect();
    assert!(!passing.is_empty() && passing.iter().all(|it| it["slow"] == true), "{list}");
    eventually(|| Some(score(&mut client)).filter(|(caught, all)| (all - caught) as usize == passing.len()));
    client.expect_codes("a.maze", &[]);
    assert!(client.text("a.maze").starts_with(SAMPLE.strip_suffix("0 0 0\n").unwrap()));
    assert!(client.saved("a.ans").starts_with("NO\nYES\n") && client.saved("a.ans").lines().count() > 2);
}

#[test]
fn an_action_catches_one_mistake() {
    let mut client = Client::with_text(SAMPLE);
    client.act("a.maze", (0, 0), "Add a case that rejects within-t: ");
    assert_eq!(status_of(&mut client, "within-t"), "caught");
    assert!(!client.path("a.ans").exists());
}

#[test]
fn answers_that_are_out_of_step_are_left_alone() {
    let mut client = Client::with_text(SAMPLE);
    client.save("a.ans", "NO\n");
    client.act("a.maze", (0, 0), "Add a random YES");
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().contains("was not changed"));
    assert_eq!(client.saved("a.ans"), "NO\n");
}

#[test]
fn random_cases_are_of_the_kind_asked_for() {
    let mut client = Client::with_text("");
    client.act("a.maze", (0, 0), "Add a random YES");
    client.act("a.maze", (0, 0), "Add a tricky NO");
    client.expect_codes("a.maze", &[]);
    let screen = client.screen("a.maze");
    assert!(screen.contains("#1 YES") && screen.contains("#2 NO") && !screen.contains("parity"), "{screen}");
}

#[test]
fn an_added_case_gets_the_line_ends_of_the_file() {
    let mut client = Client::with_text(&CORNER.replace('\n', "\r\n"));
    let command = json!({"command": "maze-lsp.addCases", "arguments": [client.uri("a.maze"), "2 2 1\nSD\n..\n"]});
    client.request("workspace/executeCommand", command);
    assert_eq!(client.text("a.maze"), "2 2 2\r\nS.\r\nXD\r\n2 2 1\r\nSD\r\n..\r\n0 0 0\r\n");
}

#[test]
fn only_whole_cases_are_added() {
    let mut client =
        Client::spawn().initialize(json!({"capabilities": {"window": {"showDocument": {"support": true}}}}));
    client.open("a.maze", CORNER);
    let command = |text: &str| json!({"command": "maze-lsp.addCases", "arguments": [client.uri("a.maze"), text]});
    let (broken, whole) = (command("2 2 1\nSD\n"), command("2 2 1\nSD\n..\n"));
    assert!(client.refusal("workspace/executeCommand", broken).contains("Nothing was added"));
    client.request("workspace/executeCommand", whole);
    assert_eq!(client.text("a.maze"), "2 2 2\nS.\nXD\n2 2 1\nSD\n..\n0 0 0\n");
    assert_eq!(client.heard("window/showDocument", |_| true)["selection"]["start"]["line"], 3);
}

#[test]
fn a_question_that_outlives_its_tab_adds_to_the_document_as_it_is_then() {
    let mut client = Client::with_text(SAMPLE);
    client.answers_questions = false;
    let command = lens(&mut client)["command"].clone();
    client.request("workspace/executeCommand", command);
    let question = client.wait(|log| log.iter().find(|it| it["method"] == "window/showMessageRequest").cloned());
    client.close("a.maze");
    client.open("a.maze", SAMPLE);
    client.edit("a.maze", (0, 0), (0, 0), "2 2 1\nSD\n..\n");
    let before = client.text("a.maze").replace("0 0 0\n", "");

    client.send(json!({"id": question["id"], "result": question["params"]["actions"][0]}));
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().starts_with("Added"));
    client.expect_codes("a.maze", &[]);
    assert!(client.text("a.maze").starts_with(&before), "{}", client.text("a.maze"));
}

#[test]
fn a_client_with_a_list_of_its_own_gets_the_audit_as_data_and_picks_from_it() {
    let mut client =
        Client::spawn().initialize(json!({"initializationOptions": {"clientCommands": ["maze.showAudit"]}}));
    client.open("a.maze", SAMPLE);
    assert_eq!(lens(&mut client)["command"]["command"], "maze.showAudit");
    assert!(!json!(client.actions("a.maze", 0, 0)).to_string().contains("Add a case that rejects"));
    let audit = client.ask("maze/audit", "a.maze", json!({}));
    assert_eq!(audit["title"], lens(&mut client)["command"]["title"]);
    assert!(audit["limits"].as_str().unwrap().contains("T = 49") && audit["mistakes"][0]["summary"].is_string());
    assert_eq!(audit["summary"], "These wrong solutions may pass the tests.");
    let notes = audit["notes"].as_str().unwrap();
    assert!(notes.starts_with("5 slow or guessing solutions may pass") && notes.ends_with("T = 49."), "{notes}");
    assert_eq!(status_of(&mut client, "door-erased"), "missed");

    let uri = client.uri("a.maze");
    let catch = |name: &str| json!({"command": "maze-lsp.catchMistakes", "arguments": [uri, [name]]});
    client.request("workspace/executeCommand", catch("door-erased"));
    assert_eq!(status_of(&mut client, "door-erased"), "caught");
    assert!(client.refusal("workspace/executeCommand", catch("typo")).contains("`typo`"));
}

#[test]
fn a_file_without_cases_gets_no_score() {
    for text in ["", "0 0 0\n"] {
        let mut client = Client::with_text(text);
        client.ask("maze/audit", "a.maze", json!({}));
        assert_eq!(client.ask("textDocument/codeLens", "a.maze", json!({})), json!([]));
    }
}
