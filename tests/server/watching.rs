//! Files on disk.

use std::fs;

use serde_json::json;

use crate::client::{Client, eventually};
use crate::{CORNER, SAMPLE, SHORT_ROW};

fn with_root(files: &[(&str, &str)]) -> Client {
    let client = Client::spawn();
    files.iter().for_each(|(name, text)| client.save(name, text));
    let root = client.uri("");
    client.initialize(json!({"rootUri": root}))
}

fn was_reported(client: &Client, name: &str) -> bool {
    client.log.iter().any(|message| message["params"]["uri"] == client.uri(name))
}

#[test]
fn closed_files_are_followed_through_creation_change_rename_and_deletion() {
    let mut client = with_root(&[("a.maze", SHORT_ROW)]);
    client.expect_codes("a.maze", &["row-width"]);
    client.save("a.maze", CORNER);
    client.expect_codes("a.maze", &[]);
    client.save("new/deep/b.maze", SHORT_ROW);
    client.expect_codes("new/deep/b.maze", &["row-width"]);
    // Windows refuses for the moment in which the server lists the folder.
    eventually(|| fs::rename(client.path("new"), client.path("moved")).ok());
    client.expect_codes("new/deep/b.maze", &[]);
    client.expect_codes("moved/deep/b.maze", &["row-width"]);
    fs::rename(client.path("moved/deep/b.maze"), client.path("moved/deep/c.maze")).unwrap();
    client.expect_codes("moved/deep/b.maze", &[]);
    client.expect_codes("moved/deep/c.maze", &["row-width"]);
    fs::remove_file(client.path("moved/deep/c.maze")).unwrap();
    client.expect_codes("moved/deep/c.maze", &[]);
}

#[test]
fn a_root_that_is_made_again_is_watched_again() {
    let mut client = with_root(&[("a.maze", SHORT_ROW)]);
    client.expect_codes("a.maze", &["row-width"]);
    fs::remove_dir_all(client.path("")).unwrap();
    client.expect_codes("a.maze", &[]);
    client.save("b.maze", SHORT_ROW);
    client.expect_codes("b.maze", &["row-width"]);
}

#[test]
fn an_open_buffer_wins_over_the_disk() {
    let mut client = with_root(&[("a.maze", SHORT_ROW)]);
    client.expect_codes("a.maze", &["row-width"]);
    client.open("a.maze", CORNER);
    client.expect_codes("a.maze", &[]);
    client.save("a.maze", "2 2 2\nS.\n.D\n");
    client.save("z.maze", SHORT_ROW);
    client.expect_codes("z.maze", &["row-width"]);
    client.expect_codes("a.maze", &[]);
    client.close("a.maze");
    client.expect_codes("a.maze", &["missing-terminator"]);
}

#[test]
fn ignore_files_are_respected_as_they_change() {
    let mut client = with_root(&[(".gitignore", "out/\n"), ("out/a.maze", SHORT_ROW), ("z.maze", SHORT_ROW)]);
    client.expect_codes("z.maze", &["row-width"]);
    assert!(!was_reported(&client, "out/a.maze"));
    client.save(".gitignore", "z.maze\n");
    client.expect_codes("out/a.maze", &["row-width"]);
    client.expect_codes("z.maze", &[]);
}

#[cfg(unix)]
#[test]
fn loops_pipes_and_files_over_the_limit_stop_nothing() {
    let client = Client::spawn();
    std::os::unix::fs::symlink(".", client.path("loop")).unwrap();
    std::os::unix::fs::symlink("self.maze", client.path("self.maze")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(client.path("pipe.maze")).status().unwrap().success());
    fs::File::create(client.path("big.maze")).unwrap().set_len(65 << 20).unwrap();
    client.save(
        "wide.maze",
        [&[0xFF, 0xFE][..], &CORNER.bytes().flat_map(|byte| [byte, 0]).collect::<Vec<u8>>()].concat(),
    );
    let root = client.uri("");
    let mut client = client.initialize(json!({"rootUri": root}));
    client.expect_codes("wide.maze", &["utf-16"]);
    assert!(client.expect_codes("big.maze", &["unreadable-file"])[0]["message"].as_str().unwrap().contains("64 MiB"));
}

#[test]
fn settings_and_answers_are_followed_for_open_and_closed_files_with_or_without_a_root() {
    for (has_root, is_open) in [(true, false), (true, true), (false, true)] {
        let mut client = if has_root { with_root(&[("deep/a.maze", SAMPLE)]) } else { Client::start() };
        if is_open {
            client.open("deep/a.maze", SAMPLE);
        }
        client.save("deep/a.ans", "NO\nNO\n");
        let wrong = client.expect_codes("deep/a.maze", &["wrong-expected-answer"]).remove(0);
        assert_eq!(wrong["range"]["start"]["line"], 5);
        client.save("deep/a.ans", "YES\n");
        client.expect_codes("deep/a.maze", &["answer-count"]);
        fs::remove_file(client.path("deep/a.ans")).unwrap();
        client.expect_codes("deep/a.maze", &[]);

        client.save("maze.toml", "[limits]\nrows = [2, 3]\nrowz = 1\n");
        client.expect_codes("deep/a.maze", &["outside-limits"]);
        assert_eq!(client.expect_codes("maze.toml", &["bad-setting"])[0]["range"]["start"]["line"], 2);
        fs::remove_file(client.path("maze.toml")).unwrap();
        client.expect_codes("deep/a.maze", &[]);
        client.expect_codes("maze.toml", &[]);
    }
}

#[test]
fn workspace_folders_come_and_go_and_obey_settings_above_them() {
    let mut client = Client::start();
    client.save("one/a.maze", "2 2 2\nS.\n.D\n");
    let folder = json!([{"uri": client.uri("one"), "name": "one"}]);
    client.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": folder, "removed": []}}));
    client.expect_codes("one/a.maze", &["missing-terminator"]);
    client.save("maze.toml", "[rules]\nmissing-terminator = \"error\"\n");
    client.diagnostics_where("one/a.maze", |all| all[0]["severity"] == 1);
    client.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": [], "removed": folder}}));
    client.expect_codes("one/a.maze", &[]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_for_the_root_a_file_and_its_answers() {
    let client = Client::spawn();
    client.save("real/a.maze", SHORT_ROW);
    client.save("elsewhere/cases.txt", SHORT_ROW);
    client.save("elsewhere/answers.txt", "YES\n");
    for (link, target) in
        [("root", "real"), ("real/b.maze", "../elsewhere/cases.txt"), ("real/b.ans", "../elsewhere/answers.txt")]
    {
        std::os::unix::fs::symlink(target, client.path(link)).unwrap();
    }
    let root = client.uri("root");
    let mut client = client.initialize(json!({"rootUri": root}));
    client.expect_codes("root/a.maze", &["row-width"]);
    client.expect_codes("root/b.maze", &["row-width"]);
    client.save("real/a.maze", CORNER);
    client.expect_codes("root/a.maze", &[]);
    client.save("elsewhere/cases.txt", CORNER);
    client.expect_codes("root/b.maze", &[]);
    client.save("elsewhere/answers.txt", "NO\n");
    client.expect_codes("root/b.maze", &["wrong-expected-answer"]);
}

#[test]
fn utf16_without_a_mark_is_warned_of_as_by_check() {
    let client = Client::spawn();
    client.save("a.maze", CORNER.bytes().flat_map(|byte| [byte, 0]).collect::<Vec<u8>>());
    let root = client.uri("");
    let mut client = client.initialize(json!({"rootUri": root}));
    client.expect_codes("a.maze", &["utf-16"]);
    client.open("a.maze", CORNER);
    client.expect_codes("a.maze", &["utf-16"]);
}

#[test]
fn the_lens_says_what_other_files_of_the_set_catch_as_they_come_and_go() {
    let strong = include_str!("../../examples/tour.maze");
    let mut client = with_root(&[("a.maze", CORNER), ("unrelated/c.maze", strong)]);
    client.open("a.maze", CORNER);
    let expect_others = |client: &mut Client, has_others: bool| {
        eventually(|| {
            let lens = client.ask("textDocument/codeLens", "a.maze", json!({})).to_string();
            (lens.contains("Rejects") && lens.contains("other files reject") == has_others).then_some(())
        });
    };
    expect_others(&mut client, false);
    client.save("b.maze", strong);
    expect_others(&mut client, true);
    fs::remove_file(client.path("b.maze")).unwrap();
    expect_others(&mut client, false);
    client.save("maze.toml", "");
    expect_others(&mut client, true);
}
