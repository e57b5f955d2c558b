//! The requests behind the page: the case at the cursor, its search, and the gestures that draw it.

use std::fs;

use expect_test::expect;
use serde_json::{Value, json};

use crate::SAMPLE;
use crate::client::{Client, eventually};

fn at(line: u64, character: u64) -> Value {
    json!({"position": {"line": line, "character": character}})
}

fn draw(client: &mut Client, name: &str, gesture: Value) {
    let result = client.ask("maze/draw", name, json!({"case": 1, "gesture": gesture}));
    client.apply_edits(name, &result["edits"]);
}

fn drawn(text: &str, gesture: Value) -> String {
    let mut client = Client::with_text(text);
    draw(&mut client, "a.maze", gesture);
    client.text("a.maze").into()
}

#[test]
fn the_case_at_the_cursor_has_its_cell_its_neighbours_and_its_strip_of_t() {
    let mut client = Client::with_text("2 2 2\nS.\nXD\n3 3 4\nS.D\n.X.\n...\n2 2 2\nS\n0 0 0\n");
    let live = eventually(|| {
        let live = client.ask("maze/case", "a.maze", at(5, 2));
        (live["isFindingLengths"] == false).then_some(live)
    });
    assert_eq!(live["view"]["picture"]["strip"], json!({"first": 1, "marks": "nyngnynnnnnn"}));
    assert_eq!(live["cursor"], json!({"row": 1, "column": 2}));
    assert_eq!([&live["previous"]["line"], &live["next"]["line"], &live["caseCount"]], [0, 7, 3]);
    let broken = client.ask("maze/case", "a.maze", at(7, 0));
    assert_eq!((&broken["view"]["verdict"], &broken["view"]["picture"]), (&json!("INVALID"), &Value::Null));
}

#[test]
fn the_strip_is_final_once_the_server_says_that_it_has_stopped_looking() {
    // A wall in every seventh cell makes more lengths than the first, short search can find.
    let cell = |index: usize| match index {
        0 => 'S',
        3599 => 'D',
        _ if index % 7 == 3 => 'X',
        _ => '.',
    };
    let rows: Vec<String> = (0..60).map(|row| (60 * row..60 * (row + 1)).map(cell).collect()).collect();
    let mut client = Client::with_text(&format!("60 60 2901\n{}\n0 0 0\n", rows.join("\n")));
    let mut ask = || client.ask("maze/case", "a.maze", at(0, 0));
    let first = ask();
    assert_eq!(first["isFindingLengths"], true);
    let last = eventually(|| Some(ask()).filter(|live| live["isFindingLengths"] == false));
    assert_eq!(ask(), last);
}

#[test]
fn the_page_holds_the_unsaved_text_and_opens_at_the_cursor() {
    let mut client = Client::with_text(SAMPLE);
    let page = client.ask("maze/page", "a.maze", at(6, 0));
    assert_eq!([&page["casesHeld"], &page["caseCount"]], [2, 2]);
    assert!(page["html"].as_str().unwrap().contains(r#""name":"a.maze","caseCount":2,"opensAt":2"#));
    let one = client.ask("maze/page", "a.maze", json!({"position": at(6, 0)["position"], "oneCase": true}));
    assert_eq!(one["casesHeld"], 1);
    assert_eq!(Client::with_text("0 0 0\n").ask("maze/page", "a.maze", at(0, 0)), Value::Null);
}

#[test]
fn each_gesture_changes_only_what_it_must() {
    let text = "2 3 3 // small\nS . X\n. . D // door\n0 0 0\n";
    let cells = json!([{"row": 0, "column": 0}, {"row": 0, "column": 1}, {"row": 0, "column": 2}]);
    let gestures = [
        json!({"kind": "paint", "cells": cells, "wall": true}),
        json!({"kind": "paint", "cells": cells, "wall": false}),
        json!({"kind": "moveStart", "to": {"row": 1, "column": 2}}),
        json!({"kind": "setSeconds", "seconds": 11}),
        json!({"kind": "addAfter", "line": "row"}),
        json!({"kind": "addAfter", "line": "column", "at": 0}),
        json!({"kind": "remove", "line": "row", "at": 0}),
        json!({"kind": "remove", "line": "column"}),
    ];
    let results = gestures.map(|gesture| drawn(text, gesture).replace('\n', "|") + "\n");
    expect![[r#"
        2 3 3 // small|S X X|. . D // door|0 0 0|
        2 3 3 // small|S . .|. . D // door|0 0 0|
        2 3 3 // small|D . X|. . S // door|0 0 0|
        2 3 11 // small|S . X|. . D // door|0 0 0|
        3 3 3 // small|S . X|. . D // door|. . .|0 0 0|
        2 4 3 // small|S . . X|. . . D // door|0 0 0|
        1 3 3 // small|S . D // door|0 0 0|
        2 2 3 // small|S .|. D // door|0 0 0|
    "#]]
    .assert_eq(&results.concat());
}

#[test]
fn a_gesture_that_cannot_be_made_says_why() {
    let mut client = Client::with_text("1 2 1\nSD\n2 2 2\nS\n0 0 0\n");
    let mut refusal = |case: usize, gesture: Value| {
        let params = json!({"textDocument": {"uri": client.uri("a.maze")}, "case": case, "gesture": gesture});
        client.refusal("maze/draw", params)
    };
    for line in ["row", "column"] {
        assert!(refusal(1, json!({"kind": "remove", "line": line})).contains("at least two cells"));
    }
    assert!(refusal(1, json!({"kind": "moveDoor", "to": {"row": 0, "column": 2}})).contains("no longer in the maze"));
    assert!(refusal(2, json!({"kind": "setSeconds", "seconds": 1})).contains("has errors"));
    assert!(refusal(0, json!({"kind": "setSeconds", "seconds": 1})).contains("no longer in the file"));
}

#[test]
fn rows_and_columns_can_be_added_and_removed_however_a_file_was_typed() {
    let mut client = Client::start();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/as-typed")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        // An editor gives the server UTF-8 with one kind of line end.
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).replace("\r\n", "\n").replace('\r', "\n");
        if !name.starts_with("clear-") || !name.ends_with(".maze") || text.contains('\0') {
            continue;
        }
        client.open(name, &text);
        let rows = |client: &mut Client| client.ask("maze/case", name, at(0, 0))["view"]["picture"]["rows"].clone();
        let before = rows(&mut client);
        for (line, at) in [("row", 0), ("column", 1)] {
            draw(&mut client, name, json!({"kind": "addAfter", "line": line, "at": at}));
            assert_ne!(rows(&mut client), before, "{name}");
            draw(&mut client, name, json!({"kind": "remove", "line": line, "at": at + 1}));
            assert_eq!(rows(&mut client), before, "{name}");
        }
    }
}
