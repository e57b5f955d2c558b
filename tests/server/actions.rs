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
    client.act("a.maze", (2, 0), "Remove all text that is not a case");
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
    assert_eq!(titles(9), ["6, which gives YES", "4, which gives NO, found only by a full search"]);
    assert_eq!(titles(6), ["4, which gives NO, found only by a full search"]);
    assert_eq!(after("2 2 3\nS.\nXD\n0 0 0\n", (1, 0), "Set T to 2"), CORNER);
}

#[test]
fn a_cell_becomes_a_wall_or_takes_s_or_d() {
    assert_eq!(after(CORNER, (1, 1), "Make this cell a wall"), "2 2 2\nSX\nXD\n0 0 0\n");
    assert_eq!(after(CORNER, (2, 0), "Clear this wall"), "2 2 2\nS.\n.D\n0 0 0\n");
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
        let items = eventually(|| Some(completions(&mut client, 0, 4)).filter(|items| items.len() == 3));
        assert_eq!([&items[0]["label"], &items[1]["label"]], ["2", "6"]);
        assert_eq!([&items[2]["label"], &items[2]["detail"]], ["4", "NO, found only by a full search"]);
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
        ("a.maze", "case 2 is INVALID"),
        ("untitled:1", "Save it first"),
        ("empty.maze", "no cases"),
        ("b.maze", "not open"),
    ] {
        let command = json!({"command": "maze-lsp.writeAnswers", "arguments": [client.uri(name)]});
        assert!(client.refusal("workspace/executeCommand", command).contains(cause));
    }
    assert_eq!(client.saved("a.ans"), "NO\nYES\n");
}

fn titles(actions: &Value) -> Vec<&str> {
    actions.as_array().unwrap().iter().map(|action| action["title"].as_str().unwrap()).collect()
}

#[test]
fn without_a_t_that_only_a_search_refutes_the_next_best_no_is_offered() {
    for (text, offered) in [
        ("3 3 2\n.S.\n...\n.D.\n0 0 0\n", "Set T to 8, which gives NO, but simple checks miss it"),
        (CORNER, "Set T to 4, which gives NO, though the parity is right"),
    ] {
        let mut client = Client::with_text(text);
        client.screen("a.maze");
        assert_eq!(client.actions("a.maze", 0, 4)[0]["title"], offered);
    }
}

#[test]
fn no_menu_has_more_than_nine_actions_and_a_fix_comes_first() {
    let text = format!("{}{SAMPLE}", "3 3 5\ns.D \n.x.\n...\n".repeat(12));
    let mut client = Client::with_text(&text);
    client.action("a.maze", (0, 0), "Add cases for all");
    let last_line = text.lines().count() as u64 - 1;
    let cursors = [(0, 0), (1, 1), (3, 1), (last_line, 0)].map(|place| range(place, place));
    for selection in cursors.into_iter().chain([range((0, 0), (last_line, 0))]) {
        let params = json!({"range": selection, "context": {"diagnostics": []}});
        let actions = client.ask("textDocument/codeAction", "a.maze", params);
        let titles = titles(&actions);
        assert!(titles.len() <= 9 && titles.contains(&"Fix all that is safe to fix"), "{titles:#?}");
    }
    assert_eq!(client.actions("a.maze", 1, 0)[0]["kind"], "quickfix");
}

fn after_command(text: &str, command: &str, argument: Value) -> String {
    let mut client = Client::with_text(text);
    let arguments = json!([client.uri("a.maze"), argument]);
    client.request("workspace/executeCommand", json!({"command": command, "arguments": arguments}));
    client.text("a.maze").into()
}

#[test]
fn a_command_toggles_the_walls_of_a_selection_and_leaves_all_else() {
    let toggled = |text: &str, ranges: &[Value]| after_command(text, "maze-lsp.toggleWalls", json!(ranges));
    let text = "2 4 4\nS.X. // a.b\n.XXD\n";
    assert_eq!(toggled(text, &[range((1, 1), (1, 1))]), "2 4 4\nSXX. // a.b\n.XXD\n");
    assert_eq!(toggled(text, &[range((0, 0), (3, 0))]), "2 4 4\nSXXX // a.b\nXXXD\n");
    let block = [range((2, 1), (2, 3)), range((1, 2), (1, 3)), range((2, 2), (2, 2))];
    assert_eq!(toggled(text, &block), "2 4 4\nS... // a.b\n...D\n");
    assert_eq!(toggled("2 4 4\nS…\n. . . D\n", &[range((1, 0), (2, 3))]), "2 4 4\nSXXX\nX X . D\n");
}

#[test]
fn commands_move_s_and_d() {
    let moved =
        |command, line, character| after_command(CORNER, command, json!({"line": line, "character": character}));
    assert_eq!(moved("maze-lsp.moveStart", 2, 0), "2 2 2\n..\nSD\n0 0 0\n");
    assert_eq!(moved("maze-lsp.moveDoor", 1, 0), "2 2 2\nD.\nXS\n0 0 0\n");
    assert_eq!(moved("maze-lsp.moveStart", 1, 0), CORNER);
}

#[test]
fn off_the_grid_those_commands_say_where_to_put_the_cursor() {
    let mut client = Client::with_text(CORNER);
    let header = range((0, 0), (0, 5));
    for (command, argument) in [("maze-lsp.toggleWalls", json!([header])), ("maze-lsp.moveDoor", header["end"].clone())]
    {
        let params = json!({"command": command, "arguments": [client.uri("a.maze"), argument]});
        assert!(client.refusal("workspace/executeCommand", params).starts_with("Put the cursor on a cell"));
    }
    assert_eq!(client.text("a.maze"), CORNER);
}

#[test]
fn an_action_toggles_a_selection_of_several_cells() {
    let mut client = Client::with_text("2 3 3\nS..\n..D\n0 0 0\n");
    let mut select = |end| {
        let params = json!({"range": range((1, 1), end), "context": {"diagnostics": [], "only": ["refactor"]}});
        client.ask("textDocument/codeAction", "a.maze", params)
    };
    assert!(titles(&select((1, 2))).contains(&"Make this cell a wall"));
    assert_eq!(titles(&select((2, 1)))[0], "Make the selected cells walls");
}

#[test]
fn a_client_that_only_asks_automatically_finds_the_actions_on_the_file_at_its_ends() {
    let mut client = Client::with_text(SAMPLE);
    let mut offers_a_case = |line, character| {
        let context = json!({"diagnostics": [], "triggerKind": 2});
        let params = json!({"range": range((line, character), (line, character)), "context": context});
        client.ask("textDocument/codeAction", "a.maze", params).to_string().contains("Add a random YES case")
    };
    assert!(offers_a_case(0, 0) && offers_a_case(9, 3));
    assert!(!offers_a_case(2, 0) && !offers_a_case(5, 0));
}
