//! What is shown while typing.

use expect_test::expect;
use serde_json::{Value, json};

use crate::client::{Client, eventually};
use crate::mirror::{apply, range};
use crate::{CORNER, SAMPLE, SHORT_ROW};

#[test]
fn hints_give_the_verdicts_and_draw_the_path() {
    let mut client = Client::with_text("4 4 5\nS.X.\n..X.\n..XD\n....\n3 3 4\nS..\nXX.\nXXD\n2 2 2\nS.\n.\n0 0 0\n");
    expect![[r#"
        4 4 5    #1 NO: shortest path is 7
        S.X.     S ↓ X ·  (not an escape: 7 steps)
        ..X.     · ↓ X ·
        ..XD     · ↓ X D
        ....     · → → ↑
        3 3 4    #2 YES
        S..      S───┐
        XX.      X X │
        XXD      X X D
        2 2 2    #3 INVALID
        S.
        .
        0 0 0
    "#]]
    .assert_eq(&client.screen("a.maze"));
    let lines: Vec<Value> = client.hints("a.maze", 6, 7).iter().map(|hint| hint["position"]["line"].clone()).collect();
    assert_eq!(lines, [6, 7], "only the range that was asked for");
}

#[test]
fn hints_line_up_beside_ragged_rows_and_stay_out_of_joined_ones() {
    let mut client = Client::with_text("2 3 3\n    S . . // top\nXXD\n2 2 2 S. XD 2 2 3 S. XD\n0 0 0\n");
    expect![[r#"
        2 3 3             #1 YES
            S . . // top  S───┐
        XXD               X X D
        2 2 2    #2 YES S. XD 2 2 3    #3 NO: wrong parity (even or odd) S. XD
        0 0 0
    "#]]
    .assert_eq(&client.screen("a.maze"));
}

#[test]
fn a_diagnostic_comes_and_goes_with_its_mistake() {
    let mut client = Client::with_text(SAMPLE);
    client.expect_codes("a.maze", &[]);
    client.edit("a.maze", (2, 3), (2, 4), "");
    let diagnostic = client.expect_codes("a.maze", &["row-width"]).remove(0);
    assert_eq!((&diagnostic["range"]["start"]["line"], &diagnostic["severity"]), (&json!(2), &json!(1)));
    assert_eq!(diagnostic["relatedInformation"][0]["location"]["range"], range((0, 2), (0, 3)));
    client.edit("a.maze", (2, 3), (2, 3), ".");
    client.expect_codes("a.maze", &[]);
}

#[test]
fn hover_explains_a_case_and_what_is_under_the_cursor() {
    let mut client = Client::with_text("2 2 2\nSX\nXD\n2 3 3\nS..\nXXD\n2 2 2\nS.\n.\n0 0 0\n");
    client.screen("a.maze");
    let hovers =
        [(1, 0), (3, 4), (4, 2), (7, 0), (9, 0)].map(|(line, character)| client.hover("a.maze", line, character));
    expect![[r#"
        **Case 1: NO.** Walls block every path from S to D.  
        Parity passes: T (2) and the distance without walls (2) are both even.  
        T values that give YES: none.
        =====
        **Case 2: YES.** The dog can reach the door in exactly 3 steps.  
        Parity passes: T (3) and the distance without walls (3) are both odd.  
        T values that give YES: 3.  
        T is the second at which the door opens (limits: 1 to 49).
        =====
        **Case 2: YES.** The dog can reach the door in exactly 3 steps.  
        Parity passes: T (3) and the distance without walls (3) are both odd.  
        T values that give YES: 3.  
        The dog stands here at second 2.
        =====
        **Case 3: INVALID.** Expected 2 cells in this row, found 1. Add 1 cell.
        =====
        `0 0 0` ends the input."#]]
    .assert_eq(&hovers.join("\n=====\n"));
}

#[test]
fn hover_is_plain_for_a_client_without_markdown() {
    let capabilities = json!({"textDocument": {"hover": {"contentFormat": ["plaintext"]}}});
    let mut client = Client::spawn().initialize(json!({"capabilities": capabilities}));
    client.open("a.maze", CORNER);
    let hover = client.hover("a.maze", 1, 0);
    assert!(hover.contains("Case 1: YES") && !hover.contains("**") && !hover.contains("```"), "{hover}");
}

fn completions(client: &mut Client, line: u64, character: u64) -> Vec<Value> {
    let position = json!({"position": {"line": line, "character": character}});
    client.ask("textDocument/completion", "a.maze", position)["items"].as_array().unwrap().clone()
}

#[test]
fn an_empty_file_shows_the_format_and_completes_a_case_within_the_limits() {
    for (settings, text, expected) in [
        ("", "", "3 4 5\nS...\n....\n...D\n0 0 0\n"),
        ("", "\n", "3 4 5\nS...\n....\n...D\n0 0 0\n"),
        ("[limits]\ncolumns = [2, 2]\n[tests]\none-case = true\n", "", "3 2 3\nS.\n..\n.D\n"),
    ] {
        let mut client = Client::start();
        client.save("maze.toml", settings);
        client.open("a.maze", text);
        assert!(client.hints("a.maze", 0, 1)[0]["label"].as_str().unwrap().contains("N M T"));
        let item = completions(&mut client, 0, 0).remove(0);
        client.apply_edits("a.maze", &json!([item["textEdit"]]));
        assert_eq!(client.text("a.maze"), expected);
        assert!(client.screen("a.maze").contains("#1 YES"));
    }
}

#[test]
fn values_of_t_within_the_limits_come_first_and_each_says_its_verdict() {
    let open_row = "............\n";
    let mut client =
        Client::with_text(&format!("12 12 22\nS...........\n{}...........D\n0 0 0\n", open_row.repeat(10)));
    client.screen("a.maze");
    let mut items = eventually(|| Some(completions(&mut client, 0, 7)).filter(|items| items.len() > 60));
    items.sort_by_key(|item| item["sortText"].to_string());
    let describe = |item: &Value| format!("{} {}", item["label"].as_str().unwrap(), item["detail"].as_str().unwrap());
    let offered: Vec<String> = items.iter().map(describe).collect();
    assert_eq!(offered[..2], ["20 NO, though the parity is right", "22 YES, by the shortest path"]);
    assert_eq!(offered[14..16], ["48 YES", "50 YES (outside the limits)"]);

    let actions = client.actions("a.maze", 0, 7);
    let first_value = actions.iter().filter_map(|action| action["title"].as_str()).find(|it| it.starts_with("Set T"));
    assert_eq!(first_value, Some("Set T to 20, which gives NO, though the parity is right"));
}

#[test]
fn the_outline_is_a_table_of_results() {
    let capabilities = json!({"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}});
    for (capabilities, field) in [(capabilities, "selectionRange"), (json!({}), "location")] {
        let mut client = Client::spawn().initialize(json!({"capabilities": capabilities}));
        client.open("a.maze", SAMPLE);
        client.screen("a.maze");
        let symbols = client.ask("textDocument/documentSymbol", "a.maze", json!({}));
        assert_eq!([&symbols[0]["name"], &symbols[1]["name"]], ["#1 NO: shortest path is 7", "#2 YES"]);
        assert!(symbols[0][field].is_object());
        let folds = client.ask("textDocument/foldingRange", "a.maze", json!({}));
        assert_eq!(folds, json!([{"startLine": 0, "endLine": 4}, {"startLine": 5, "endLine": 8}]));
    }
}

#[test]
fn paths_cover_the_cells_but_never_s_or_d() {
    let text = "2 3 3\nS..\nXXD\n2 3 3\nS . .\nX X D\n0 0 0\n";
    let mut client = Client::with_text(text);
    client.screen("a.maze");
    let result = client.ask("maze/paths", "a.maze", json!({}));
    let marks = result["paths"].as_array().unwrap().iter().flat_map(|path| path["marks"].as_array().unwrap());
    let edits = marks.map(|mark| json!({"range": mark["range"], "newText": mark["text"]})).collect();
    assert_eq!(apply(text, &edits, "utf-16"), "2 3 3\nS─┐\nXXD\n2 3 3\nS───┐\nX X D\n0 0 0\n");
    assert_eq!((&result["version"], &result["paths"][1]["range"]), (&json!(0), &range((3, 0), (5, 5))));
    assert_eq!(client.ask("maze/paths", "other.maze", json!({})), Value::Null);
}

#[test]
fn status_counts_the_cases_for_a_client_that_asks() {
    let mut client = Client::spawn().initialize(json!({"initializationOptions": {"statusNotifications": true}}));
    client.open("a.maze", &SAMPLE.replace("0 0 0\n", SHORT_ROW));
    let status = client.heard("maze/status", |status| status["solving"] == 0);
    let uri = client.uri("a.maze");
    assert_eq!(status, json!({"uri": uri, "version": 0, "yes": 1, "no": 1, "invalid": 1, "unknown": 0, "solving": 0}));
}

#[test]
fn a_client_is_sent_nothing_that_it_did_not_ask_for() {
    let mut client = Client::with_text(SAMPLE);
    client.notify("workspace/didChangeConfiguration", json!({"settings": null}));
    eventually(|| client.ask("textDocument/codeLens", "a.maze", json!({})).get(0).cloned());
    let mut methods = client.log.iter().filter_map(|message| message["method"].as_str());
    assert_eq!(methods.find(|&method| method != "textDocument/publishDiagnostics"), None);
}

#[test]
fn settings_apply_while_running() {
    let capabilities = json!({"workspace": {"configuration": true, "inlayHint": {"refreshSupport": true}}});
    let options = json!({"settings": {"hints": {"path": false}}});
    let mut client =
        Client::spawn().initialize(json!({"capabilities": capabilities, "initializationOptions": options}));
    client.open("a.maze", CORNER);
    assert_eq!(client.screen("a.maze"), "2 2 2    #1 YES\nS.\nXD\n0 0 0\n");

    client.notify("workspace/didChangeConfiguration", json!({"settings": {"maze": {"lens": false}}}));
    client.heard("workspace/inlayHint/refresh", |_| true);
    assert_eq!(client.hints("a.maze", 0, 9).len(), 3);
    assert_eq!(client.ask("textDocument/codeLens", "a.maze", json!({})), json!([]));

    client.notify("workspace/didChangeConfiguration", json!({"settings": {"maze": {"budgetMs": "long"}}}));
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().contains("budgetMs"));

    client.settings = json!({"hints": {"verdict": false, "path": false}});
    client.notify("workspace/didChangeConfiguration", json!({"settings": null}));
    eventually(|| client.hints("a.maze", 0, 9).is_empty().then_some(()));
}

#[test]
fn diagnostics_are_capped_with_the_errors_first() {
    let mut client = Client::with_text(&("2 2 2\nS.\n.D\n".repeat(1_200) + SHORT_ROW));
    let diagnostics = client.diagnostics("a.maze");
    assert_eq!((diagnostics.len(), &diagnostics[0]["code"]), (1_000, &json!("row-width")));
    assert!(diagnostics[999]["message"].as_str().unwrap().starts_with("201 more"));
}

#[test]
fn any_kind_of_uri_works_and_is_cleared_on_close() {
    let mut client = Client::start();
    for uri in
        ["untitled:Untitled-1", "file:///c%3A/my%20tests/%E7%8B%97.maze", "file:///C:/b.maze", &client.uri("a.maze")]
    {
        client.open(uri, SHORT_ROW);
        client.expect_codes(uri, &["row-width"]);
        client.close(uri);
        client.expect_codes(uri, &[]);
    }
}
