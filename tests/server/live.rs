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
        S.X.     S╌╮ X ·  (not an escape: 7 steps)
        ..X.     · ╎ X ·
        ..XD     · ╎ X D
        ....     · ╰╌╌╌╯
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
        2 2 2    #2 YES S. XD 2 2 3    #3 NO: wrong parity S. XD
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
    eventually(|| client.hover("a.maze", 9, 0).contains("Catches").then_some(()));
    let hovers = [(1, 0), (3, 4), (4, 2), (7, 0)].map(|(line, character)| client.hover("a.maze", line, character));
    expect![[r#"
        **Case 1: NO.** The door is walled off: no path leads from S to D.
        - Parity passes: T − Manhattan distance = 2 − 2 = 0, even.
        - Shortest path: none, so no T is feasible.
        - Cells entered: 1 by a plain search, 0 with the parity, distance and count prunes.

        ```text
        S X
        X D
        ```
        ● the cells that S can reach: it cannot move.
        =====
        **Case 2: YES.** A path of exactly 3 steps exists. T is the second at which the door opens, from 1 to 49.
        - Moves: →2 ↓1.
        - Parity passes: T − Manhattan distance = 3 − 3 = 0, even.
        - Shortest path: 3 steps. Feasible T: 3.
        - Cells entered: 4 by a plain search, 4 with the parity, distance and count prunes.
        - No other case catches `count-too-tight`: Counts one free cell too few, so it misses a path that uses them all.
        - No other case catches `rows-columns-swapped`: Uses N for M in its bounds test, so it never enters the right of a wide grid.

        ```text
        S───┐
        X X D
        ```
        =====
        **Case 2: YES.** A path of exactly 3 steps exists. The dog stands here at second 2.
        - Moves: →2 ↓1.
        - Parity passes: T − Manhattan distance = 3 − 3 = 0, even.
        - Shortest path: 3 steps. Feasible T: 3.
        - Cells entered: 4 by a plain search, 4 with the parity, distance and count prunes.
        - No other case catches `count-too-tight`: Counts one free cell too few, so it misses a path that uses them all.
        - No other case catches `rows-columns-swapped`: Uses N for M in its bounds test, so it never enters the right of a wide grid.

        ```text
        S───┐
        X X D
        ```
        =====
        **Case 3: INVALID.** Expected 2 cells in this row, found 1. Add 1 cell."#]]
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
