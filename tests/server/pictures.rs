//! The drawing of each kind of NO, where it goes, and the SVG view.

use expect_test::expect;
use serde_json::{Value, json};

use crate::SAMPLE;
use crate::client::Client;
use crate::mirror::apply;

const EACH_NO: &str = "\
2 3 2\nS..\n.XD
2 4 4\nS.X.\n.X.D
3 3 2\nSXD\n.X.\n...
2 4 6\nS.X.\n.D..
3 4 8\n.S.X\n....\n.D.X
3 3 6\nS..\n.X.\n..D
3 4 7\nSD..\n.XX.\n....
0 0 0\n";

#[test]
fn every_no_is_drawn_beside_its_rows_unless_paths_are_turned_off() {
    let mut client = Client::with_text(EACH_NO);
    expect![[r#"
        2 3 2    #1 NO: wrong parity (even or odd)
        S..      S░· ░░ (░ reached only at even seconds)
        .XD      · X D
        2 4 4    #2 NO: walls block the way
        S.X.     S ● X ·  (● the dog can reach these)
        .X.D     ● X · D
        3 3 2    #3 NO: shortest path is 6
        SXD      S X D  (not an escape: 6 steps)
        .X.      ↓ X ↑
        ...      → → ↑
        2 4 6    #4 NO: too few cells, only 4 usable
        S.X.     S ● X ○  (● usable, ○ not usable)
        .D..     ● D ○ ○
        3 4 8    #5 NO: too few cells of one colour
        .S.X     · S░· X  (░ too few of this colour, ○ not usable)
        ....     ░░· ░░○
        .D.X     · D░· X
        3 3 6    #6 NO: longest path is 4
        S..      S → ↓  (not an escape: 4 steps)
        .X.      · X ↓
        ..D      · · D
        3 4 7    #7 NO: nearest paths take 1 and 9 steps
        SD..     S→D · ·   S D ← ←  (not escapes: 1 and 9 steps)
        .XX.     · X X ·   ↓ X X ↑
        ....     · · · ·   → → → ↑
        0 0 0
    "#]]
    .assert_eq(&client.screen("a.maze"));
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"maze": {"hints": {"path": false}}}}));
    assert_eq!(client.hints("a.maze", 0, 99).len(), 7);
}

#[test]
fn only_a_client_that_asks_gets_the_marks_of_a_no_and_never_as_an_escape() {
    let mut client = Client::with_text(EACH_NO);
    client.screen("a.maze");
    assert_eq!(client.ask("maze/paths", "a.maze", json!({})), json!({"version": 0, "paths": []}));

    let result = client.ask("maze/paths", "a.maze", json!({"reasons": true}));
    assert_eq!(result["paths"], json!([]));
    let as_edit = |mark: &Value| {
        let column = |end: &str| mark["range"][end]["character"].as_u64().unwrap() as usize;
        let width = column("end") - column("start");
        let text = match mark["style"].as_str().unwrap() {
            "shaded" => "#".repeat(width),
            "dead" => "-".repeat(width),
            _ => mark["text"].as_str().unwrap().to_owned(),
        };
        json!({"range": mark["range"], "newText": text})
    };
    let marks = result["reasons"].as_array().unwrap().iter().flat_map(|case| case["marks"].as_array().unwrap());
    expect![[r#"
        2 3 2
        #.#
        .XD
        2 4 4
        ##X.
        #X.D
        3 3 2
        SXD
        ↓X↑
        →→↑
        2 4 6
        ##X-
        ##--
        3 4 8
        .#.X
        #.#-
        .#.X
        3 3 6
        S→↓
        .X↓
        ..D
        3 4 7
        SD..
        .XX.
        ....
        0 0 0
    "#]]
    .assert_eq(&apply(EACH_NO, &marks.map(as_edit).collect(), "utf-16"));
}

#[test]
fn hints_say_what_they_are_so_that_a_client_can_colour_them() {
    let mut client = Client::with_text("1 2 1\nSD\n1 13 1\nS...........D\n1 2 1\nS.\n0 0 0\n");
    client.screen("a.maze");
    let described: Vec<Value> = client.hints("a.maze", 0, 9).iter().map(|it| json!([it["kind"], it["data"]])).collect();
    let expected = json!([
        [1, {"verdict": "yes"}], [1, {"row": "yes"}],
        [2, {"verdict": "no"}], [2, {"row": "no"}],
        [null, {"verdict": "invalid"}],
    ]);
    assert_eq!(json!(described), expected);
}

/// The screen of a client that draws on the grid, and the first line of each case that has marks there.
fn with_settings(text: &str, settings: Value) -> (String, Vec<u64>) {
    let mut client = Client::spawn().initialize(json!({"initializationOptions": {"settings": settings}}));
    client.open("a.maze", text);
    let screen = client.screen("a.maze");
    let result = client.ask("maze/paths", "a.maze", json!({"reasons": true}));
    let cases = ["paths", "reasons"].iter().flat_map(|list| result[list].as_array().unwrap());
    (screen, cases.map(|case| case["range"]["start"]["line"].as_u64().unwrap()).collect())
}

#[test]
fn each_case_has_one_picture_and_only_a_wide_path_covers_the_grid() {
    let wide = format!("1 26 25\nS{}D\n", ".".repeat(24));
    let text = format!("1 3 2\nS.D\n{wide}2 4 6\nS.X.\n.D..\n3 3 4\nS.D\n.X.\n...\n0 0 0\n");
    let (screen, on_grid) = with_settings(&text, json!({"overlay": "auto"}));
    expect![[r#"
        1 3 2    #1 YES
        S.D      S───D
        1 26 25  #2 YES
        S........................D
        2 4 6    #3 NO: too few cells, only 4 usable
        S.X.     (purple: usable, yellow: not usable)
        .D..
        3 3 4    #4 NO: nearest paths take 2 and 6 steps
        S.D      S → D   S · D  (not escapes: 2 and 6 steps)
        .X.      · X ·   ↓ X ↑
        ...      · · ·   → → ↑
        0 0 0
    "#]]
    .assert_eq(&screen);
    assert_eq!(on_grid, [2, 4]);

    let (screen, on_grid) = with_settings(&text, json!({"overlay": true}));
    expect![[r#"
        1 3 2    #1 YES
        S.D
        1 26 25  #2 YES
        S........................D
        2 4 6    #3 NO: too few cells, only 4 usable
        S.X.     (purple: usable, yellow: not usable)
        .D..
        3 3 4    #4 NO: nearest paths take 2 and 6 steps
        S.D      S · D  (not escapes: 2 and 6 steps)
        .X.      ↓ X ↑
        ...      → → ↑
        0 0 0
    "#]]
    .assert_eq(&screen);
    assert_eq!(on_grid, [0, 2, 4, 7]);
    assert_eq!(with_settings(&text, json!({"overlay": "auto", "hints": {"path": false}})).1, on_grid);
}

#[test]
fn a_verdict_is_in_view_anywhere_on_a_large_grid() {
    let rows = format!("SD{}\n{}", "X".repeat(58), format!("{}\n", "X".repeat(60)).repeat(39));
    let (screen, _) = with_settings(&format!("40 60 1\n{rows}0 0 0\n"), json!({"overlay": "auto"}));
    let places: Vec<_> =
        screen.lines().enumerate().filter_map(|(row, line)| Some((row, line.find("#1 YES")?))).collect();
    assert_eq!(places, [(0, 9), (20, 62), (40, 62)]);
}

#[test]
fn the_svg_follows_the_cursor_and_the_edits() {
    let mut client = Client::with_text(SAMPLE);
    client.screen("a.maze");
    let svg_at = |client: &mut Client, line: u64| {
        client.ask("maze/svg", "a.maze", json!({"position": {"line": line, "character": 0}}))
    };
    for (line, case, title) in [(2, 1, "Case 1: NO"), (5, 2, "Case 2: YES"), (9, 2, "Case 2: YES")] {
        let result = svg_at(&mut client, line);
        assert!(result["case"] == case && result["svg"].as_str().unwrap().contains(title), "{result}");
    }
    client.edit("a.maze", (2, 0), (2, 1), "<");
    let result = svg_at(&mut client, 2);
    assert!(result["version"] == 1 && result["svg"].as_str().unwrap().contains("Case 1: INVALID"), "{result}");
    assert_eq!(svg_at(&mut Client::with_text("0 0 0\n"), 0), Value::Null);
}
