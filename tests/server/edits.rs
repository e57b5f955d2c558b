//! Keeping in step with the editor's text.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::atomic::Ordering;
use std::sync::mpsc::channel;
use std::thread;

use serde_json::{Value, json};

use crate::client::{Client, eventually};
use crate::mirror::{places, range};
use crate::{CORNER, SAMPLE};

const ENCODINGS: [&str; 3] = ["utf-8", "utf-16", "utf-32"];

fn speaking(encoding: &str) -> Client {
    let client = Client::spawn().initialize(json!({"capabilities": {"general": {"positionEncodings": [encoding]}}}));
    assert_eq!(client.encoding, encoding);
    client
}

fn reopen(client: &mut Client, text: &str) {
    client.close("a.maze");
    client.expect_codes("a.maze", &[]);
    client.open("a.maze", text);
}

#[test]
fn columns_after_an_emoji_are_in_the_agreed_units() {
    for (encoding, column) in ENCODINGS.into_iter().zip([9, 7, 6]) {
        let mut client = speaking(encoding);
        client.open("a.maze", "2 2 2\n/*🐕*/S#\n.D\n0 0 0\n");
        let unknown = client.diagnostics("a.maze").into_iter().find(|it| it["code"] == "unknown-cell").unwrap();
        assert_eq!(unknown["range"], range((1, column), (1, column + 1)), "{encoding}");
    }
}

#[test]
fn any_sequence_of_edits_gives_what_opening_the_result_gives() {
    let pieces =
        ["", "", "S", "D", ".", "X", " ", "\n", "\r\n", "\r", "3", "2 2 2\n", "🐕", "é", "…", "\u{2028}", "//"];
    for (seed, encoding) in ENCODINGS.into_iter().enumerate() {
        let (mut client, mut random) = (speaking(encoding), fastrand::Rng::with_seed(seed as u64));
        for _ in 0..20 {
            reopen(&mut client, SAMPLE);
            for _ in 0..random.usize(1..8) {
                let mut text = client.text("a.maze").to_owned();
                let change = |_| {
                    let places = places(&text, encoding);
                    let first = random.usize(..places.len());
                    let (from, to) = (places[first], places[(first + random.usize(..3)).min(places.len() - 1)]);
                    let piece = random.choice(pieces).unwrap();
                    text.replace_range(from.2..to.2, piece);
                    json!({"range": range((from.0, from.1), (to.0, to.1)), "text": piece})
                };
                let changes = (0..3).map(change).collect();
                client.change("a.maze", changes, text);
            }
            let shown = |client: &mut Client| (client.diagnostics("a.maze"), client.screen("a.maze"));
            let (edited, text) = (shown(&mut client), client.text("a.maze").to_owned());
            reopen(&mut client, &text);
            assert_eq!(shown(&mut client), edited, "{text:?}");
        }
    }
}

#[test]
fn a_position_past_the_end_is_the_end() {
    let mut client = Client::with_text("2 2 2\r\nS\r\nXD");
    let changes = json!([
        {"range": range((1, 99), (1, 1 << 40)), "text": "."},
        {"range": range((99, 0), (1 << 53, 0)), "text": "\r\n0 0 0\r\n"},
    ]);
    client.change("a.maze", changes, CORNER.replace('\n', "\r\n"));
    client.expect_codes("a.maze", &["line-ending"]);
    assert!(client.hover("a.maze", 1, 500).contains("YES"));
    assert_eq!(client.hover("a.maze", 500, 0), "");
}

#[test]
fn fast_typing_leaves_no_stale_diagnostics() {
    let mut client = Client::with_text(SAMPLE);
    for _ in 0..300 {
        client.edit("a.maze", (1, 1), (1, 1), "#");
        client.begin(
            "textDocument/hover",
            json!({"textDocument": {"uri": client.uri("a.maze")}, "position": {"line": 1, "character": 0}}),
        );
        client.edit("a.maze", (1, 1), (1, 2), "");
    }
    client.expect_codes("a.maze", &[]);
    let versions: Vec<i64> = client.log.iter().map(|it| &it["params"]["version"]).filter_map(Value::as_i64).collect();
    assert!(versions.is_sorted(), "{versions:?}");
}

#[test]
fn formatting_gives_the_judges_form_whatever_the_line_ends() {
    for line_end in ["\n", "\r\n", "\r", " \r\n\r\n"] {
        let mut client = Client::with_text(&"2  2 2\n s .\nＸD".replace('\n', line_end));
        let options = json!({"options": {"tabSize": 4, "insertSpaces": true}});
        let edits = client.ask("textDocument/formatting", "a.maze", options.clone());
        client.apply_edits("a.maze", &edits);
        assert_eq!(client.text("a.maze"), CORNER);
        assert_eq!(client.ask("textDocument/formatting", "a.maze", options), json!([]));
    }
}

#[test]
fn a_client_that_does_not_read_is_kept_only_the_newest_diagnostics() {
    let mut client = Client::spawn_with(|server| server.env("MAZE_LOG", "debug").stderr(Stdio::piped()));
    let mut log = BufReader::new(client.server.stderr.take().unwrap()).lines().map_while(Result::ok);
    let (sender, log_lines) = channel();
    thread::spawn(move || log.try_for_each(|line| sender.send(line)));
    let mut client = client.initialize(json!({}));
    client.open("a.maze", &"2 2 2\nS.\n.\n".repeat(1_000));
    client.is_deaf.store(true, Ordering::Relaxed);
    for version in 1..=20 {
        client.edit("a.maze", (0, 4), (0, 5), &(version % 10).to_string());
        // Edits that came as one burst would be published only once.
        let wanted = format!("diagnostics for version Some({version})");
        eventually(|| log_lines.try_iter().find(|line| line.contains(&wanted)));
    }
    client.is_deaf.store(false, Ordering::Relaxed);
    assert_eq!(client.diagnostics("a.maze").len(), 1_000);
    let published = client.log.iter().filter(|message| message["params"]["uri"] == client.uri("a.maze")).count();
    assert!(published <= 6, "{published} were queued");
}
