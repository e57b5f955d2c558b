//! Programs whose fault is not in their answers: they misprint, crash, hang or leave processes behind.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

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
        "complains-in-gbk" => {
            std::io::stderr().write_all(b"\xB4\xED\xCE\xF3: no room\n").unwrap();
            std::process::exit(3);
        }
        "aborts" => std::process::abort(),
        "hangs-when-walled-in" => each(|case| match case.shortest() {
            Some(_) => say(is_yes(case)),
            None => linger(),
        }),
        "floods" => loop {
            println!("{}", "YES\n".repeat(1000));
        },
        "exits-with-ten" => {
            each(|case| say(is_yes(case)));
            std::process::exit(10);
        }
        "tosses-a-coin" => each(|case| say(is_yes(case) != one_in(2))),
        "slips-now-and-then" => each(|case| say(is_yes(case) != one_in(400))),
        "crashes-now-and-then" => each(|case| if one_in(400) { std::process::abort() } else { say(is_yes(case)) }),
        "takes-a-millisecond" => each(|case| {
            spin(Duration::from_millis(1));
            say(is_yes(case));
        }),
        "naps" => {
            std::thread::sleep(Duration::from_millis(150));
            each(|case| say(is_yes(case)));
        }
        "dozes" => {
            std::thread::sleep(Duration::from_millis(500));
            each(|case| say(is_yes(case)));
        }
        "spins" => spin(Duration::from_secs(100)),
        "takes-64-mib" => {
            std::hint::black_box(vec![1u8; 64 << 20]);
            each(|case| say(is_yes(case)));
        }
        "forks-out-of-the-group" => {
            fork(true);
            linger();
        }
        "lingers" => linger(),
        "forks-and-hangs" => {
            fork(false);
            linger();
        }
        "forks-and-exits" => fork(false),
        _ => return false,
    }
    true
}

fn one_in(chances: u64) -> bool {
    RandomState::new().hash_one(()).is_multiple_of(chances)
}

fn spin(time: Duration) {
    let started = Instant::now();
    while started.elapsed() < time {}
}

/// Not for ever, so that a failed test leaves nothing behind for long.
fn linger() {
    std::thread::sleep(Duration::from_secs(100));
}

/// The child holds a lock on the file `alive` for as long as it lives.
#[expect(clippy::zombie_processes, reason = "leaving the child behind is the fault")]
fn fork(leaves_the_group: bool) {
    let alive = std::fs::File::create("alive").unwrap();
    alive.lock_shared().unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("lingers").stdin(std::process::Stdio::null()).stderr(alive);
    if leaves_the_group {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }
    command.spawn().unwrap();
    std::fs::write("forked", "").unwrap();
}
