//! Fixes, completion and the other ways to write a file.

use serde_json::{Value, json};

use crate::client::{Client, eventually};
use crate::mirror::range;
use crate::{CORNER, SAMPLE, SHORT_ROW};

fn after(text: &str, place: (u64, u64), title: &str) -> String {
    let mut client = Client::with_text(text);
    client.act("a.maze", place, title);
    client.text("a.maze").into()
}

fn completions(client: &mut Client, line: u64, character: u64) -> Vec<Value> {
    let list =
        client.ask("textDocument/completion", "a.maze", json!({"position": {"line": line, "character": character}}));
    list["items"].as_array().unwrap().clone()
}

#[test]
fn the_first_action_on_a_mistake_repairs_it() {
    for (text, line) in
        [(SHORT_ROW, 2), ("2 2 2\nS.\n#D\n0 0 0\n", 2), ("3 2 3\nS..\n..D\n0 0 0\n", 0), ("2 2 2\nS.\n.D\n", 2)]
    {
        let mut client = Client::with_text(text);
        let (diagnostics, first) = (client.diagnostics("a.maze"), client.actions("a.maze", line, 0).remove(0));
        assert_eq!((&first["kind"], &first["diagnostics"]), (&json!("quickfix"), &json!(diagnostics)));
        client.act("a.maze", (line, 0), first["title"].as_str().unwrap());
        client.expect_codes("a.maze", &[]);
    }
}

#[test]
fn an_edit_names_its_version_for_a_client_that_checks() {
    let capabilities = json!({"workspace": {"workspaceEdit": {"documentChanges": true}}});
    let mut client = Client::spawn().initialize(json!({"capabilities": capabilities}));
    client.open("a.maze", CORNER);
    client.edit("a.maze", (3, 0), (4, 0), "");
    let change = client.action("a.maze", (2, 0), "Add 0 0 0")["edit"]["documentChanges"][0].clone();
    assert_eq!(change["textDocument"], json!({"uri": client.uri("a.maze"), "version": 1}));
    client.apply_edits("a.maze", &change["edits"]);
    assert_eq!(client.text("a.maze"), CORNER);
}

#[test]
fn one_action_makes_all_the_safe_repairs() {
    let mut client = Client::with_text("2 2  2\n\ns. \nXD // ours");
    let params = json!({"range": range((0, 0), (0, 0)), "context": {"diagnostics": [], "only": ["source.fixAll"]}});
    assert_eq!(client.ask("textDocument/codeAction", "a.maze", params).as_array().unwrap().len(), 1);
    client.act("a.maze", (0, 0), "Fix all");
    client.expect_codes("a.maze", &["stray-text"]);
    client.act("a.maze", (2, 0), "Remove all stray text");
    assert_eq!(client.text("a.maze"), CORNER);
}

#[test]
fn line_ends_and_marks_are_left_to_a_client_that_can_set_them() {
    let options = json!({"clientCommands": ["maze.useLfAndUtf8"]});
    let mut client = Client::spawn().initialize(json!({"initializationOptions": options}));
    client.save("a.maze", format!("\u{FEFF}{CORNER}"));
    client.open("a.maze", &CORNER.replace('\n', "\r\n"));
    client.expect_codes("a.maze", &["byte-order-mark", "line-ending"]);
    let command = client.action("a.maze", (0, 0), "Use LF")["command"].clone();
    assert_eq!(
        (&command["command"], &command["arguments"]),
        (&json!("maze.useLfAndUtf8"), &json!([client.uri("a.maze")]))
    );
    client.save("a.maze", CORNER);
    client.expect_codes("a.maze", &["line-ending"]);
}

#[test]
fn the_nearest_values_of_t_turn_the_verdict() {
    // A ring, with paths of 2 and 6 steps.
    let titles = |steps: u32| {
        let mut client = Client::with_text(&format!("3 3 {steps}\nS.D\n.X.\n...\n0 0 0\n"));
        client.screen("a.maze");
        let titles =
            client.actions("a.maze", 0, 4).into_iter().map(|action| action["title"].as_str().unwrap().to_owned());
        titles.filter_map(|title| Some(title.strip_prefix("Set T to ")?.to_owned())).collect::<Vec<_>>()
    };
    assert_eq!(titles(4), ["2, which gives YES", "6, which gives YES"]);
    assert_eq!(titles(9), ["6, which gives YES"]);
    assert_eq!(titles(6), ["4, which gives NO with parity intact", "8, which gives NO with parity intact"]);
    assert_eq!(after("2 2 3\nS.\nXD\n0 0 0\n", (1, 0), "Set T to 2"), CORNER);
}

#[test]
fn a_cell_becomes_a_wall_or_takes_s_or_d() {
    assert_eq!(after(CORNER, (1, 1), "Make this cell a wall"), "2 2 2\nSX\nXD\n0 0 0\n");
    assert_eq!(after(CORNER, (2, 0), "Open this wall"), "2 2 2\nS.\n.D\n0 0 0\n");
    assert_eq!(after(CORNER, (2, 0), "Move S here"), "2 2 2\n..\nSD\n0 0 0\n");
    assert_eq!(after(CORNER, (1, 0), "Move D here"), "2 2 2\nD.\nXS\n0 0 0\n");
}

#[test]
fn completion_writes_a_grid_and_a_missing_terminator() {
    let whole = "2 3 3\nS..\n..D\n0 0 0\n";
    let places = [
        ("2 3 3", 0, 5),
        ("2 3 3 \n", 0, 6),
        ("2 3 3\n", 1, 0),
        ("2 3 3\n\n0 0 0\n", 1, 0),
        ("2 3 3\nS..\n..D\n\n", 3, 0),
    ];
    for (text, line, character) in places {
        let mut client = Client::with_text(text);
        let item = completions(&mut client, line, character).remove(0);
        client.apply_edits("a.maze", &json!([item["textEdit"]]));
        assert_eq!(client.text("a.maze"), whole, "from {text:?}");
    }
    assert_eq!(completions(&mut Client::with_text(whole), 1, 1), [Value::Null; 0]);
    assert_eq!(completions(&mut Client::with_text("2000000000 2000000000 3\n"), 1, 0), [Value::Null; 0]);
}

#[test]
fn completion_on_t_offers_every_feasible_value() {
    for header in ["3 3 ", "3 3 5"] {
        let mut client = Client::with_text(&format!("{header}\nS.D\n.X.\n...\n0 0 0\n"));
        let items = eventually(|| Some(completions(&mut client, 0, 4)).filter(|items| items.len() == 2));
        assert_eq!([&items[0]["label"], &items[1]["label"]], ["2", "6"]);
        client.apply_edits("a.maze", &json!([items[1]["textEdit"]]));
        assert!(client.text("a.maze").starts_with("3 3 6\n"));
    }
}

#[test]
fn an_action_raises_the_limits_and_keeps_the_rest_of_the_settings() {
    let mut client = Client::start();
    client.save("maze.toml", "# ours\n[rules]\nblank-line = \"off\"\n");
    client.open("deep/a.maze", "2 7 51\nS......\n......D\n0 0 0\n");
    client.expect_codes("deep/a.maze", &["outside-limits"]);
    client.act("deep/a.maze", (0, 2), "Allow this");
    client.expect_codes("deep/a.maze", &[]);
    assert_eq!(
        client.saved("maze.toml"),
        "# ours\n[rules]\nblank-line = \"off\"\n\n[limits]\ncolumns = [2, 7]\nsteps = [1, 51]\n"
    );
}

#[test]
fn answers_are_written_only_when_every_case_has_one() {
    let mut client = Client::start();
    client.save("a.ans", "YES\nYES\n");
    client.open("a.maze", SAMPLE);
    client.expect_codes("a.maze", &["wrong-expected-answer"]);
    client.act("a.maze", (0, 0), "Update the .ans file");
    client.expect_codes("a.maze", &[]);
    assert_eq!(client.saved("a.ans"), "NO\nYES\n");

    client.open("untitled:1", SAMPLE);
    client.open("empty.maze", "");
    client.edit("a.maze", (6, 0), (6, 1), "");
    for (name, cause) in [
        ("a.maze", "case 2 is broken"),
        ("untitled:1", "Save it first"),
        ("empty.maze", "no cases"),
        ("b.maze", "not open"),
    ] {
        let command = json!({"command": "maze-lsp.writeAnswers", "arguments": [client.uri(name)]});
        assert!(client.refusal("workspace/executeCommand", command).contains(cause));
    }
    assert_eq!(client.saved("a.ans"), "NO\nYES\n");
}
