//! Bad messages, and the ways in which a session ends.

use serde_json::{Value, json};

use crate::client::{Client, framed};
use crate::mirror::range;
use crate::{CORNER, SAMPLE};

#[test]
fn no_bad_message_ends_the_server_or_loses_a_document() {
    let mut client = Client::with_text(CORNER);
    let bad = [
        framed(b"{not json"),
        framed(b"[1, 2]"),
        framed(b""),
        framed(br#"{"jsonrpc": "2.0", "id": null, "method": "textDocument/hover"}"#),
        framed(br#"{"jsonrpc": "2.0", "id": {}, "method": "textDocument/hover"}"#),
        framed(br#"{"jsonrpc": "2.0", "id": 900, "error": 5}"#),
        framed(br#"{"jsonrpc": "2.0", "method": "textDocument/didChange", "params": 7}"#),
        framed(&[b'['; 100_000]),
        b"Content-Length: many\r\n\r\n{}".to_vec(),
        b"Content-Length: 500\r\n\r\n{}".to_vec(),
        b"Content-Length: 1\r\n\r\n{}".to_vec(),
        b"Content-Type: text\r\n\r\n\xff\x00".to_vec(),
    ];
    for bytes in bad {
        client.send_bytes(&bytes);
        assert!(client.hover("a.maze", 1, 0).contains("YES"), "{}", bytes.escape_ascii());
    }
    assert!(client.refusal("textDocument/hover", json!({})).contains("textDocument"));
    assert!(client.refusal("maze/nothing", json!({})).contains("not found"));
}

#[test]
fn a_bad_character_keeps_its_width() {
    for (encoding, bad, width) in [("utf-16", &br"\ud83d"[..], 1), ("utf-8", b"\xb2\xe2", 2)] {
        let capabilities = json!({"general": {"positionEncodings": [encoding]}});
        let mut client = Client::spawn().initialize(json!({"capabilities": capabilities}));
        client.open("a.maze", CORNER);
        let change = json!({"range": range((1, 1), (1, 1)), "text": "@"});
        let params = json!({"textDocument": {"uri": client.uri("a.maze"), "version": 0}, "contentChanges": [change]});
        let message = json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params}).to_string();
        let (before, after) = message.rsplit_once('@').unwrap();
        client.send_bytes(&framed(&[before.as_bytes(), bad, after.as_bytes()].concat()));
        client.diagnostics_where("a.maze", |all| !all.is_empty());
        client.change("a.maze", json!([{"range": range((1, 1), (1, 1 + width)), "text": ""}]), CORNER.into());
        client.expect_codes("a.maze", &[]);
    }
}

#[test]
fn a_message_over_the_limit_is_refused_by_name_and_ends_the_verdicts_it_would_spoil() {
    let mut client = Client::with_text(CORNER);
    let head =
        format!(r#"{{"method":"textDocument/didChange","params":{{"textDocument":{{"uri":"{}"#, client.uri("a.maze"));
    client.send_bytes(format!("Content-Length: {}\r\n\r\n{head}\"}}, ", 65 << 20).as_bytes());
    client.heard("window/showMessage", |shown| shown["message"].as_str().unwrap().contains("64 MiB"));
    client.send_bytes(&vec![b'.'; 1 << 20]);
    assert_eq!(client.hover("a.maze", 1, 0), "");
    client.expect_codes("a.maze", &["unreadable-file"]);
    client.open("b.maze", SAMPLE);
    client.expect_codes("b.maze", &[]);
}

#[test]
fn a_file_of_too_many_cases_has_its_form_checked_and_gets_verdicts_once_it_is_shorter() {
    let mut client = Client::start();
    client.save("maze.toml", "[rules]\nduplicate-case = \"off\"\n");
    client.save("a.ans", "NO\n");
    client.open("a.maze", &"2 2 1\nSD\n..\n".repeat(500_001));
    let codes = ["unreadable-file", "answer-count", "missing-terminator"];
    let diagnostics = client.diagnostics("a.maze");
    assert!(codes.iter().all(|code| diagnostics.iter().any(|it| it["code"] == *code)), "{diagnostics:?}");
    assert!(diagnostics[0]["message"].as_str().unwrap().contains("500,000 cases"));
    assert_eq!(client.hover("a.maze", 1, 0), "");

    client.edit("a.maze", (3, 0), (3 * 500_001, 0), "0 0 0\n");
    client.expect_codes("a.maze", &["wrong-expected-answer"]);
}

#[test]
fn an_edit_without_a_version_still_counts() {
    let mut client = Client::with_text(CORNER);
    let change = json!({"range": range((0, 4), (0, 5)), "text": "3"});
    let params = json!({"textDocument": {"uri": client.uri("a.maze"), "version": null}, "contentChanges": [change]});
    client.notify("textDocument/didChange", params);
    assert!(client.hover("a.maze", 1, 0).contains("Case 1: NO"));
}

#[test]
fn the_exit_code_tells_whether_shutdown_came_first() {
    for params in [Some(Value::Null), Some(json!({})), None] {
        let mut client = Client::start();
        if let Some(params) = &params {
            assert_eq!(client.request("shutdown", params.clone()), Value::Null);
        }
        client.send(json!({"method": "exit"}));
        assert_eq!(client.exit_code(), Some(if params.is_some() { 0 } else { 1 }));
    }
}

#[test]
fn a_script_may_send_everything_at_once() {
    let mut client = Client::spawn();
    client.begin("initialize", json!({"capabilities": {}}));
    let id = client.begin("shutdown", Value::Null);
    drop(client.server.stdin.take());
    assert_eq!(client.response(id).get("result"), Some(&Value::Null));
    assert_eq!(client.exit_code(), Some(0));
}

#[cfg(unix)]
#[test]
fn the_server_ends_with_its_editor() {
    ends_with_editor(|editor| Client::spawn().initialize(json!({"processId": editor})));
    ends_with_editor(|editor| {
        Client::spawn_with(|server| server.args(["--stdio", &format!("--clientProcessId={editor}")]))
            .initialize(json!({}))
    });
}

#[cfg(unix)]
fn ends_with_editor(start: fn(u32) -> Client) {
    let mut editor = std::process::Command::new("sleep").arg("600").spawn().unwrap();
    let mut client = start(editor.id());
    client.open("a.maze", CORNER);
    client.expect_codes("a.maze", &[]);
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert_eq!(client.exit_code(), Some(1));
}

#[test]
fn the_log_tells_what_the_server_does_and_maze_log_sets_how_much() {
    for (level, names_the_engine) in [("", false), ("debug", true)] {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut client = Client::spawn_with(|server| server.env("MAZE_LOG", level).stderr(log.reopen().unwrap()))
            .initialize(json!({}));
        client.open("a.maze", CORNER);
        client.screen("a.maze");
        let text = std::fs::read_to_string(&log).unwrap();
        assert!(text.contains(&format!("opened {}", client.uri("a.maze"))), "{text}");
        assert_eq!(text.contains("maze_lsp::solve"), names_the_engine, "{text}");
    }
}
