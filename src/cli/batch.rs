//! Working on many cases at once, with a progress bar.

use std::io::{self, Write};
use std::ops::Range;

use super::Exit;
use super::progress::Progress;
use crate::parallel;

/// Runs `work` for each case on several threads. `take` gets the results in order, as soon as they are there.
pub fn solve<T: Send>(
    cases: Range<usize>,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(Vec<T>) -> io::Result<()>,
) -> io::Result<()> {
    let progress = Progress::new("Solving", cases.len());
    parallel::in_order(cases, parallel::MAX_THREADS, work, |ready, finished| {
        progress.set_position(finished as u64);
        if ready.is_empty() { Ok(()) } else { progress.suspend(|| take(ready)) }
    })
}

/// What `work` gives for each case.
pub fn collect<T: Send>(cases: Range<usize>, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut all = Vec::with_capacity(cases.len());
    let keep = |ready| {
        all.extend(ready);
        Ok(())
    };
    solve(cases, work, keep).expect("keeping results cannot fail");
    all
}

/// Prints the text that `work` makes for each case, and returns the worst of their exits.
pub fn print<T: AsRef<str> + Send>(cases: Range<usize>, work: impl Fn(usize) -> (T, Exit) + Sync) -> io::Result<Exit> {
    let mut worst = Exit::Fine;
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    solve(cases, work, |results| {
        for (text, exit) in results {
            worst = worst.max(exit);
            stdout.write_all(text.as_ref().as_bytes())?;
            stdout.write_all(b"\n")?;
        }
        stdout.flush()
    })?;
    Ok(worst)
}
