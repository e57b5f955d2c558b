//! A file and its answers stay in step on disk, whatever the user does after a command.

use serde_json::json;

use crate::SAMPLE;
use crate::client::{Client, eventually};

const YES_CASE: &str = "2 2 1\nSD\n..\n";
const NO_CASE: &str = "2 2 2\nSD\n..\n";

fn with_pair(answers: &str) -> Client {
    let mut client = Client::start();
    client.save("a.maze", SAMPLE);
    client.save("a.ans", answers);
    client.open("a.maze", SAMPLE);
    client
}

fn add(client: &mut Client, case: &str) {
    let command = json!({"command": "maze-lsp.addCases", "arguments": [client.uri("a.maze"), case]});
    client.request("workspace/executeCommand", command);
}

fn write_answers(client: &mut Client) {
    let command = json!({"command": "maze-lsp.writeAnswers", "arguments": [client.uri("a.maze")]});
    client.request("workspace/executeCommand", command);
}

fn set_text(client: &mut Client, text: &str) {
    client.change("a.maze", json!([{"text": text}]), text.into());
}

fn save_document(client: &mut Client) {
    client.save("a.maze", client.text("a.maze"));
    client.notify("textDocument/didSave", json!({"textDocument": {"uri": client.uri("a.maze")}}));
}

fn expect_answers(client: &Client, answers: &str) {
    eventually(|| (client.saved("a.ans") == answers).then_some(()));
}

/// Once the server has gone, it can write nothing more.
fn quit(client: &mut Client) {
    client.request("shutdown", json!(null));
    client.send(json!({"method": "exit"}));
    assert_eq!(client.exit_code(), Some(0));
}

#[test]
fn added_answers_follow_the_saves_through_undo_and_redo() {
    let mut client = with_pair("# ours\r\nNO // too far\r\nYES\r\n");
    add(&mut client, YES_CASE);
    client.expect_codes("a.maze", &["note-in-answers"]);
    assert_eq!(client.saved("a.ans"), "# ours\r\nNO // too far\r\nYES\r\n");
    let with_case = client.text("a.maze").to_owned();

    for (text, last_line) in [(&with_case[..], "YES\r\n"), (SAMPLE, ""), (&with_case, "YES\r\n")] {
        set_text(&mut client, text);
        save_document(&mut client);
        expect_answers(&client, &format!("# ours\r\nNO // too far\r\nYES\r\n{last_line}"));
    }
}

#[test]
fn what_is_never_saved_never_reaches_the_answers() {
    for undoes in [false, true] {
        let mut client = with_pair("NO\nYES\n");
        add(&mut client, YES_CASE);
        write_answers(&mut client);
        if undoes {
            set_text(&mut client, SAMPLE);
            save_document(&mut client);
        }
        client.close("a.maze");
        quit(&mut client);
        assert_eq!(client.saved("a.ans"), "NO\nYES\n");
    }
}

#[test]
fn saving_and_quitting_at_once_still_writes_the_answers() {
    let mut client = with_pair("NO\nYES\n");
    add(&mut client, YES_CASE);
    add(&mut client, NO_CASE);
    client.save("a.maze", client.text("a.maze"));
    quit(&mut client);
    assert_eq!(client.saved("a.ans"), "NO\nYES\nYES\nNO\n");
}

#[test]
fn the_answers_are_written_before_the_reply_to_shutdown() {
    let mut client = with_pair("NO\nYES\n");
    add(&mut client, YES_CASE);
    client.save("a.maze", client.text("a.maze"));
    client.request("shutdown", json!(null));
    assert_eq!(client.saved("a.ans"), "NO\nYES\nYES\n");
}

#[test]
fn a_case_typed_before_the_save_gets_its_answer_and_the_authors_wrong_one_stays() {
    let mut client = with_pair("NO\nNO\n");
    add(&mut client, YES_CASE);
    client.edit("a.maze", (0, 0), (0, 0), YES_CASE);
    save_document(&mut client);
    expect_answers(&client, "YES\nNO\nNO\nYES\n");
    client.expect_codes("a.maze", &["wrong-expected-answer", "duplicate-case"]);
}

#[test]
fn answers_asked_for_before_a_save_are_written_at_the_save() {
    let mut client = with_pair("NO\nYES\n");
    client.edit("a.maze", (0, 4), (0, 5), "7");
    write_answers(&mut client);
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().starts_with("Save this file"));
    assert_eq!(client.saved("a.ans"), "NO\nYES\n");
    // Not every client tells of a save.
    client.save("a.maze", client.text("a.maze"));
    expect_answers(&client, "YES\nYES\n");

    // A later edit is the author's own, and is checked against their answers.
    client.edit("a.maze", (0, 4), (0, 5), "8");
    save_document(&mut client);
    client.expect_codes("a.maze", &["wrong-expected-answer"]);
    quit(&mut client);
    assert_eq!(client.saved("a.ans"), "YES\nYES\n");
}

#[test]
fn answers_that_the_user_has_changed_meanwhile_are_left_to_them() {
    let mut client = with_pair("NO\nYES\n");
    add(&mut client, YES_CASE);
    client.save("a.ans", "YES\nYES\n");
    save_document(&mut client);
    client.heard("window/showMessage", |shown| {
        shown["message"].as_str().unwrap().contains("something else has changed it")
    });
    client.expect_codes("a.maze", &["answer-count"]);
    assert_eq!(client.saved("a.ans"), "YES\nYES\n");
}

#[test]
fn a_save_writes_nothing_behind_unsaved_answers() {
    let mut client = with_pair("NO\nYES\n");
    client.open("a.ans", "NO\nYES\n");
    client.edit("a.ans", (0, 0), (0, 0), "# mine\n");
    add(&mut client, YES_CASE);
    save_document(&mut client);
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().contains("a.ans has unsaved"));
    client.expect_codes("a.maze", &["answer-count"]);
    assert_eq!(client.saved("a.ans"), "NO\nYES\n");
}

#[test]
fn answers_that_could_not_be_written_are_reported_as_missing() {
    let mut client = with_pair("NO\nYES\n");
    client.save("a.in", SAMPLE);
    add(&mut client, YES_CASE);
    save_document(&mut client);
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().contains("a.in"));
    client.expect_codes("a.maze", &["answer-count"]);
    assert_eq!(client.saved("a.ans"), "NO\nYES\n");
}

#[cfg(unix)]
#[test]
fn answers_are_written_through_a_dangling_link() {
    let mut client = Client::start();
    client.save("a.maze", SAMPLE);
    std::os::unix::fs::symlink("real.txt", client.path("a.ans")).unwrap();
    client.open("a.maze", SAMPLE);
    write_answers(&mut client);
    assert!(client.path("a.ans").is_symlink());
    assert_eq!(client.saved("real.txt"), "NO\nYES\n");
}

#[test]
fn a_judges_input_has_its_out_file_checked_and_updated() {
    let client = Client::spawn();
    client.save("maze.toml", "[tests]\nfiles = [\"**/*.in\"]\n");
    client.save("data/1.in", SAMPLE);
    client.save("data/1.out", "NO\nNO\n");
    client.save("Makefile.in", "all:\n");
    let root = client.uri("");
    let mut client = client.initialize(json!({"rootUri": root}));
    client.expect_codes("data/1.in", &["wrong-expected-answer"]);
    assert_eq!(client.ask("maze/isInput", "data/1.in", json!({})), true);
    assert_eq!(client.ask("maze/isInput", "Makefile.in", json!({})), false);

    client.open("data/1.in", SAMPLE);
    client.act("data/1.in", (5, 0), "Update the .out file");
    client.expect_codes("data/1.in", &[]);
    assert_eq!(client.saved("data/1.out"), "NO\nYES\n");
}

#[test]
fn an_expected_answer_stays_when_its_case_is_edited() {
    for undoes in [true, false] {
        let mut client = with_pair("NO\nYES\n");
        add(&mut client, YES_CASE);
        if undoes {
            set_text(&mut client, SAMPLE);
        }
        client.edit("a.maze", (0, 4), (0, 5), "7");
        save_document(&mut client);
        client.expect_codes("a.maze", &["wrong-expected-answer"]);
        quit(&mut client);
        assert_eq!(client.saved("a.ans"), if undoes { "NO\nYES\n" } else { "NO\nYES\nYES\n" });
    }
}

#[test]
fn promised_answers_are_written_after_a_reload_and_a_rename() {
    let mut first = with_pair("NO\nYES\n");
    add(&mut first, YES_CASE);
    quit(&mut first);
    for extension in ["maze", "ans"] {
        std::fs::rename(first.path(&format!("a.{extension}")), first.path(&format!("b.{extension}"))).unwrap();
    }
    let (mut second, uri) = (Client::start(), first.uri("b.maze"));
    second.open(&uri, first.text("a.maze"));
    second.expect_codes(&uri, &[]);
    first.save("b.maze", first.text("a.maze"));
    quit(&mut second);
    assert_eq!(first.saved("b.ans"), "NO\nYES\nYES\n");
}

#[test]
fn a_case_that_the_file_has_is_not_added_again() {
    let mut client = Client::with_text(&format!("{YES_CASE}0 0 0\n"));
    add(&mut client, &format!("{NO_CASE}{YES_CASE}"));
    add(&mut client, NO_CASE);
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().contains("already"));
    assert_eq!(client.text("a.maze"), format!("{YES_CASE}{NO_CASE}0 0 0\n"));

    let in_order = json!([client.uri("a.maze"), format!("{NO_CASE}{YES_CASE}"), true]);
    for _ in 0..2 {
        client.request("workspace/executeCommand", json!({"command": "maze-lsp.addCases", "arguments": in_order}));
    }
    assert_eq!(client.text("a.maze"), format!("{YES_CASE}{NO_CASE}{NO_CASE}{YES_CASE}0 0 0\n"));
}

#[test]
fn nothing_is_written_behind_unsaved_settings_or_answers() {
    let mut client = with_pair("NO\nNO\n");
    client.save("maze.toml", "limits.rows = [2, 3]\n");
    for (name, command) in [("a.ans", "writeAnswers"), ("maze.toml", "private.raiseLimits")] {
        let saved = client.saved(name);
        client.open(name, &saved);
        client.edit(name, (0, 0), (0, 0), "# mine\n");
        let command = json!({"command": format!("maze-lsp.{command}"), "arguments": [client.uri("a.maze"), 0]});
        assert!(client.refusal("workspace/executeCommand", command.clone()).contains("unsaved"));
        assert_eq!(client.saved(name), saved);
        client.save(name, client.text(name));
        client.request("workspace/executeCommand", command);
        assert!(client.saved(name).starts_with("# mine") && client.saved(name) != client.text(name));
    }
}
