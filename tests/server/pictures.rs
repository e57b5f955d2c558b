//! The drawing of each kind of NO, the SVG view, and what pruning saves.

use expect_test::expect;
use serde_json::{Value, json};

use crate::client::{Client, eventually};
use crate::mirror::apply;
use crate::{CORNER, SAMPLE};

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
        2 3 2    #1 NO: wrong parity
        S..      S░· ░░ (░ S's colour)
        .XD      · X░D
        2 4 4    #2 NO: door walled off
        S.X.     S ● X ·  (● reached from S)
        .X.D     ● X · D
        3 3 2    #3 NO: shortest path is 6
        SXD      S X D  (not an escape: 6 steps)
        .X.      ╎ X ╎
        ...      ╰╌╌╌╯
        2 4 6    #4 NO: too few cells, only 4 on a route
        S.X.     S ● X ×  (● on a route, × dead)
        .D..     ● D × ×
        3 4 8    #5 NO: too few cells of one colour
        .S.X     · S░· X  (░ the scarce colour, × dead)
        ....     ░░· ░░×
        .D.X     · D░· X
        3 3 6    #6 NO: longest path is 4
        S..      S╌╌╌╮  (not an escape: 4 steps)
        .X.      · X ╎
        ..D      · · D
        3 4 7    #7 NO: gap between 1 and 9
        SD..     S D╌╌╌╮  (not an escape: 9 steps)
        .XX.     ╎ X X ╎
        ....     ╰╌╌╌╌╌╯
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
        .#D
        2 4 4
        ##X.
        #X.D
        3 3 2
        SXD
        ╎X╎
        ╰╌╯
        2 4 6
        ##X-
        ##--
        3 4 8
        .#.X
        #.#-
        .#.X
        3 3 6
        S╌╮
        .X╎
        ..D
        3 4 7
        SD╌╮
        ╎XX╎
        ╰╌╌╯
        0 0 0
    "#]]
    .assert_eq(&apply(EACH_NO, &marks.map(as_edit).collect(), "utf-16"));
}

#[test]
fn hints_say_what_they_are_so_that_a_client_can_colour_or_drop_them() {
    let mut client = Client::with_text("1 2 1\nSD\n1 13 1\nS...........D\n1 2 1\nS.\n0 0 0\n");
    client.screen("a.maze");
    let described: Vec<Value> = client.hints("a.maze", 0, 9).iter().map(|it| json!([it["kind"], it["data"]])).collect();
    let expected = json!([
        [1, {"verdict": "yes"}], [1, null],
        [2, {"verdict": "no"}], [2, {"wide": true}],
        [null, {"verdict": "invalid"}],
    ]);
    assert_eq!(json!(described), expected);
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

#[test]
fn a_long_count_of_what_pruning_saves_is_left_to_the_background() {
    assert!(Client::with_text(CORNER).hover("a.maze", 1, 0).contains("3 by a plain search, 3 with"));

    let mut client = Client::with_text("5 6 28\nS.....\n......\n......\n......\n.....D\n0 0 0\n");
    client.screen("a.maze");
    assert!(client.hover("a.maze", 1, 0).contains("being counted"));
    let counted = eventually(|| client.hover("a.maze", 1, 0).lines().find(|it| it.contains("plain")).map(String::from));
    expect!["- Cells entered: 973,911 by a plain search, 0 with the parity, distance and count prunes."]
        .assert_eq(&counted);
}
