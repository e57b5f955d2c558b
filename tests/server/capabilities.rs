//! Clients that can do little, or that say more than LSP 3.17 knows.

use serde_json::{Value, json};

use crate::client::{Client, eventually};
use crate::mirror::range;
use crate::{CORNER, SAMPLE, SHORT_ROW};

fn declaring(capabilities: Value) -> Client {
    Client::spawn().initialize_with_only(json!({"capabilities": capabilities}))
}

#[test]
fn a_client_that_declares_nothing_is_sent_no_request_for_an_edit() {
    let mut client = declaring(json!({}));
    client.open("a.maze", SHORT_ROW);
    assert_eq!(client.expect_codes("a.maze", &["row-width"])[0].get("relatedInformation"), None);
    assert!(client.ask("textDocument/documentSymbol", "a.maze", json!({}))[0]["kind"].as_u64().unwrap() <= 18);

    client.open("b.maze", SAMPLE);
    eventually(|| client.ask("textDocument/codeLens", "b.maze", json!({})).get(0).cloned());
    let actions = client.actions("b.maze", 0, 0);
    let show_audit = actions.iter().find(|action| action["title"] == "Show which wrong solutions pass").unwrap();
    assert!(!json!(actions).to_string().contains("Add "), "{actions:?}");

    client.request("workspace/executeCommand", show_audit["command"].clone());
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().contains("breadth-first"));
    let add = json!({"command": "maze-lsp.addCases", "arguments": [client.uri("b.maze"), CORNER]});
    assert!(client.refusal("workspace/executeCommand", add).contains("does not let maze-lsp change the text"));
    assert!(client.log.iter().all(|message| message["method"] != "workspace/applyEdit"));
}

#[test]
fn a_fix_over_a_long_file_is_made_when_it_is_chosen_and_holds_only_for_its_text() {
    let mut client = declaring(json!({"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}}));
    let tidy: String = (1..=3_000).map(|steps| format!("2 2 {steps}\nSD\n..\n")).collect();
    client.open("a.maze", &format!("{}0 0 0\n", tidy.replace('\n', " \n")));
    let actions = client.actions("a.maze", 0, 5);
    assert!(json!(actions).to_string().len() < 5_000, "{actions:?}");
    let chosen = ["Remove spaces at line ends", "Fix all that is safe to fix"];
    let chosen = chosen.map(|title| actions.iter().find(|action| action["title"] == title).unwrap().clone());
    let edits = chosen.clone().map(|action| client.request("codeAction/resolve", action)["edit"].clone());
    assert_eq!(edits[0], edits[1]);
    client.apply_edits("a.maze", &edits[0]["changes"][client.uri("a.maze")]);
    assert_eq!(client.text("a.maze"), format!("{tidy}0 0 0\n"));
    assert!(client.refusal("codeAction/resolve", chosen[0].clone()).contains("has changed"));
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
