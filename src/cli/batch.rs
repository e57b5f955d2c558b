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

/// Each thread may take a few hundred MiB on a hard case.
const MAX_THREADS: usize = 4;
/// A thread sends its results this often: seldom enough that easy cases are cheap, and soon enough to show at once.
const SEND_INTERVAL: Duration = Duration::from_millis(20);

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
        let mut waiting = InOrder { first: cases.start, results: VecDeque::new() };
        for results in receiver {
            progress.inc(results.len() as u64);
            for (index, result) in results {
                waiting.insert(index, result);
            }
            if let Err(error) = progress.suspend(|| take(waiting.take_ready())) {
                // With no case left to claim, the threads end.
                next.store(cases.end, Ordering::Relaxed);
                return Err(error);
            }
        }
        Ok(())
    })
}

/// Holds the results that came before those of earlier cases.
struct InOrder<T> {
    /// The index of the case at the front.
    first: usize,
    results: VecDeque<Option<T>>,
}

impl<T> InOrder<T> {
    fn insert(&mut self, index: usize, result: T) {
        let place = index - self.first;
        if place >= self.results.len() {
            self.results.resize_with(place + 1, || None);
        }
        self.results[place] = Some(result);
    }

    fn take_ready(&mut self) -> Vec<T> {
        let ready = self.results.iter().take_while(|result| result.is_some()).count();
        self.first += ready;
        self.results.drain(..ready).flatten().collect()
    }
}

fn work_until_done<T>(
    next: &AtomicUsize,
    end: usize,
    work: impl Fn(usize) -> T,
    sender: mpsc::Sender<Vec<(usize, T)>>,
) {
    let mut results = Vec::new();
    let mut last_sent = Instant::now();
    loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        if index >= end {
            break;
        }
        results.push((index, work(index)));
        if last_sent.elapsed() > SEND_INTERVAL {
            _ = sender.send(std::mem::take(&mut results));
            last_sent = Instant::now();
        }
    }
    _ = sender.send(results);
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
            writeln!(stdout, "{}", text.as_ref())?;
        }
        stdout.flush()
    })?;
    Ok(worst)
}
