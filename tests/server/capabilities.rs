//! Clients that can do little, or that say more than LSP 3.17 knows.

use serde_json::{Value, json};

use crate::client::{Client, eventually};
use crate::mirror::range;
use crate::{CORNER, SAMPLE, SHORT_ROW};

fn declaring(capabilities: Value) -> Client {
    Client::spawn().initialize_with_only(json!({"capabilities": capabilities}))
}

#[test]
fn a_client_that_declares_nothing_gets_the_oldest_forms() {
    let mut client = declaring(json!({}));
    client.open("a.maze", SHORT_ROW);
    assert_eq!(client.expect_codes("a.maze", &["row-width"])[0].get("relatedInformation"), None);
    assert!(client.ask("textDocument/documentSymbol", "a.maze", json!({}))[0]["kind"].as_u64().unwrap() <= 18);

    client.open("b.maze", SAMPLE);
    eventually(|| client.ask("textDocument/codeLens", "b.maze", json!({})).get(0).cloned());
    let actions = client.actions("b.maze", 0, 0);
    let titles: Vec<&Value> = actions.iter().map(|action| &action["title"]).collect();
    assert_eq!(titles, ["Show the audit", "Write the .ans file"]);
    assert!(actions.iter().all(|action| action["command"].is_string()), "{actions:?}");

    client.request("workspace/executeCommand", actions[0].clone());
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().contains("breadth-first"));
    let add = json!({"command": "maze-lsp.addCases", "arguments": [client.uri("b.maze"), CORNER]});
    assert!(client.refusal("workspace/executeCommand", add).contains("takes no edits"));
    assert!(client.log.iter().all(|message| message["method"] != "workspace/applyEdit"));
}

#[test]
fn without_action_literals_a_fix_is_a_command_that_holds_only_for_its_text() {
    let mut client = declaring(json!({"workspace": {"applyEdit": true}}));
    client.open("a.maze", SHORT_ROW);
    let fix = client.actions("a.maze", 2, 0).remove(0);
    client.request("workspace/executeCommand", fix.clone());
    client.expect_codes("a.maze", &[]);
    let mended = client.text("a.maze").to_owned();
    assert!(client.refusal("workspace/executeCommand", fix).contains("has changed"));
    assert_eq!(client.text("a.maze"), mended);
}

#[test]
fn a_newer_symbol_kind_goes_to_a_client_that_lists_it() {
    let kinds: Vec<u32> = (1..=26).collect();
    let mut client = declaring(json!({"textDocument": {"documentSymbol": {"symbolKind": {"valueSet": kinds}}}}));
    client.open("a.maze", CORNER);
    assert_eq!(client.ask("textDocument/documentSymbol", "a.maze", json!({}))[0]["kind"], 23);
}

#[test]
fn the_empty_kind_stands_for_every_action() {
    let mut client = Client::with_text(SHORT_ROW);
    let params = json!({"range": range((2, 0), (2, 0)), "context": {"diagnostics": [], "only": [""]}});
    let actions = client.ask("textDocument/codeAction", "a.maze", params);
    let has = |kind: &str| actions.as_array().unwrap().iter().any(|action| action["kind"] == kind);
    assert!(has("quickfix") && has("source"), "{actions}");
}

#[test]
fn an_unknown_request_under_the_dollar_is_answered_and_a_notification_is_not() {
    let mut client = Client::with_text(CORNER);
    client.notify("$/unknown", json!({}));
    for method in ["$/unknown", "$/shutdown"] {
        let id = client.begin(method, json!({}));
        assert_eq!(client.response(id)["error"]["code"], -32601);
    }
    assert!(client.hover("a.maze", 1, 0).contains("YES"));
}

#[test]
fn initialize_passes_over_values_that_it_does_not_know() {
    let capabilities = json!({
        "textDocument": {"hover": {"contentFormat": ["asciidoc", "plaintext"]}},
        "workspace": {"workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"}},
    });
    let params = json!({"trace": "compact", "rootUri": "", "processId": -1, "capabilities": capabilities});
    let mut client = Client::spawn().initialize(params);
    client.open("a.maze", CORNER);
    let hover = client.hover("a.maze", 1, 0);
    assert!(hover.contains("Case 1: YES") && !hover.contains("**"), "{hover}");
}

#[test]
fn a_client_that_offers_settings_is_asked_for_them_at_the_start() {
    let mut client = Client::spawn();
    client.settings = json!({"hints": {"verdict": false, "path": false}});
    let mut client = client.initialize(json!({"capabilities": {"workspace": {"configuration": true}}}));
    client.open("a.maze", CORNER);
    eventually(|| client.hints("a.maze", 0, 9).is_empty().then_some(()));
}

#[test]
fn no_reply_grows_with_the_numbers_of_a_header() {
    for header in ["2 2000000 3", "2000000 2 3", "300 300 3", "2 40000 3"] {
        let mut client = Client::with_text(&format!("{header}\nSD\n..\n").repeat(50));
        let everything = range((0, 0), (150, 0));
        let actions = json!({"range": everything, "context": {"diagnostics": []}});
        let replies = [
            client.ask("textDocument/codeAction", "a.maze", actions),
            client.ask("textDocument/inlayHint", "a.maze", json!({"range": everything})),
        ];
        client.open("b.maze", &format!("{header}\n"));
        let completion =
            client.ask("textDocument/completion", "b.maze", json!({"position": {"line": 1, "character": 0}}));
        for reply in replies.into_iter().chain([completion]) {
            assert!(reply.to_string().len() < 500_000, "{header}: {} bytes", reply.to_string().len());
        }
    }
}
