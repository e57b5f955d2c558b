//! Programs whose fault is not in their answers: they misprint, crash, hang or leave processes behind.

use std::process::Command;
use std::time::Duration;

use crate::input::{Case, read, say};
use crate::unlisted::is_yes;

/// False if there is no program of this name.
pub fn run(name: &str) -> bool {
    let each = |answer: fn(&Case)| read().iter().for_each(answer);
    match name {
        "title-case" => each(|case| println!("{}", if is_yes(case) { "Yes" } else { "No" })),
        "one-line" => each(|case| print!("{} ", if is_yes(case) { "YES" } else { "NO" })),
        "crlf" => each(|case| print!("{}\r\n", if is_yes(case) { "YES" } else { "NO" })),
        "escapes" => println!("\x1b[2JYES"),
        "silent" => {}
        "first-case-only" => say(is_yes(&read()[0])),
        "answers-the-terminator" => {
            each(|case| say(is_yes(case)));
            say(false);
        }
        "chatty" => each(|case| {
            eprintln!("{}", "debugging ".repeat(100));
            say(is_yes(case));
        }),
        "small-array" => each(|case| {
            if case.n > 4 {
                eprintln!("no room for row 4\n{}", "  called from here\n".repeat(1000));
                std::process::exit(3);
            }
            say(is_yes(case));
        }),
        "aborts" => std::process::abort(),
        "hangs-when-walled-in" => each(|case| match case.shortest() {
            Some(_) => say(is_yes(case)),
            None => linger(),
        }),
        "floods" => loop {
            println!("{}", "YES\n".repeat(1000));
        },
        "lingers" => linger(),
        "forks-and-hangs" => {
            fork();
            linger();
        }
        "forks-and-exits" => fork(),
        _ => return false,
    }
    true
}

/// Not for ever, so that a failed test leaves nothing behind for long.
fn linger() {
    std::thread::sleep(Duration::from_secs(100));
}

/// The child holds a lock on the file `alive` for as long as it lives.
#[expect(clippy::zombie_processes, reason = "leaving the child behind is the fault")]
fn fork() {
    let alive = std::fs::File::create("alive").unwrap();
    alive.lock_shared().unwrap();
    Command::new(std::env::current_exe().unwrap())
        .arg("lingers")
        .stdin(std::process::Stdio::null())
        .stderr(alive)
        .spawn()
        .unwrap();
    std::fs::write("forked", "").unwrap();
}
