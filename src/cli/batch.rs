//! Working on many cases at once, with the results in order.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::Exit;
use super::progress::Progress;

/// Each may take a few hundred MiB on a hard case.
const MAX_THREADS: usize = 4;
/// A thread hands over its results this often, so that easy cases cost no waking up and slow ones show at once.
const HAND_OVER: Duration = Duration::from_millis(20);

/// Runs `work` for each case on several threads. `take` gets the results in order, as soon as they are there.
pub fn solve<T: Send>(
    cases: Range<usize>,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(Vec<T>) -> io::Result<()>,
) -> io::Result<()> {
    let progress = Progress::new("Solving", cases.len());
    let next = AtomicUsize::new(cases.start);
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS).min(cases.len());
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, threads) {
            scope.spawn(|| work_until_done(&next, cases.end, &work, sender));
        }
        let (mut early, mut wanted) = (VecDeque::new(), cases.start);
        for results in receiver {
            progress.inc(results.len() as u64);
            for (index, result) in results {
                early.resize_with(early.len().max(index - wanted + 1), || None);
                early[index - wanted] = Some(result);
            }
            let ready: Vec<T> = std::iter::from_fn(|| early.pop_front_if(|it| it.is_some()).flatten()).collect();
            wanted += ready.len();
            progress.suspend(|| take(ready)).inspect_err(|_| next.store(cases.end, Ordering::Relaxed))?;
        }
        Ok(())
    })
}

fn work_until_done<T>(
    next: &AtomicUsize,
    end: usize,
    work: impl Fn(usize) -> T,
    sender: mpsc::Sender<Vec<(usize, T)>>,
) {
    let mut indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < end);
    let (mut results, mut since) = (Vec::new(), Instant::now());
    for index in &mut indices {
        results.push((index, work(index)));
        if since.elapsed() > HAND_OVER {
            _ = sender.send(std::mem::take(&mut results));
            since = Instant::now();
        }
    }
    _ = sender.send(results);
}

/// Prints the text that `work` makes for each case, and returns the worst outcome.
pub fn print<T: AsRef<str> + Send>(cases: Range<usize>, work: impl Fn(usize) -> (T, Exit) + Sync) -> io::Result<Exit> {
    let (mut worst, mut stdout) = (Exit::Fine, io::BufWriter::new(io::stdout().lock()));
    solve(cases, work, |results| {
        for (text, outcome) in results {
            worst = worst.max(outcome);
            writeln!(stdout, "{}", text.as_ref())?;
        }
        stdout.flush()
    })?;
    Ok(worst)
}
