//! Working on many cases at once, with the results in order.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::Exit;
use super::progress::Progress;

/// Each thread may take a few hundred MiB on a hard case.
const MAX_THREADS: usize = 4;
/// Results are collected this often: seldom enough that easy cases are cheap, and soon enough to show at once.
const COLLECT_INTERVAL: Duration = Duration::from_millis(20);

/// One thread's results, each with the index of its case. It has a cache line to itself, so that no thread slows another.
#[repr(align(128))]
struct Finished<T>(Mutex<VecDeque<(usize, T)>>);

/// Runs `work` for each case on several threads. `take` gets the results in order, as soon as they are there.
pub fn solve<T: Send>(
    cases: Range<usize>,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(Vec<T>) -> io::Result<()>,
) -> io::Result<()> {
    let progress = Progress::new("Solving", cases.len());
    let unclaimed = AtomicUsize::new(cases.start);
    let claim = || Some(unclaimed.fetch_add(1, Ordering::Relaxed)).filter(|index| cases.contains(index));
    let thread_count = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS).min(cases.len());
    let queues: Vec<Finished<T>> = (0..thread_count).map(|_| Finished(Mutex::default())).collect();
    let work_until_done = |finished: &Finished<T>, running: mpsc::Sender<()>| {
        while let Some(index) = claim() {
            let result = work(index);
            finished.0.lock().push_back((index, result));
        }
        drop(running);
    };
    thread::scope(|scope| {
        // Nothing is sent. The channel closes when the last thread ends, even by a panic.
        let (running, ended) = mpsc::channel();
        for (finished, running) in queues.iter().zip(std::iter::repeat_n(running, thread_count)) {
            scope.spawn(|| work_until_done(finished, running));
        }
        let mut next = cases.start;
        loop {
            let has_ended = ended.recv_timeout(COLLECT_INTERVAL) == Err(RecvTimeoutError::Disconnected);
            let ready = take_in_order(&queues, next);
            next += ready.len();
            let waiting: usize = queues.iter().map(|finished| finished.0.lock().len()).sum();
            progress.set_position((next - cases.start + waiting) as u64);
            if !ready.is_empty()
                && let Err(error) = progress.suspend(|| take(ready))
            {
                // With no case left to claim, the threads end.
                unclaimed.store(cases.end, Ordering::Relaxed);
                return Err(error);
            }
            if has_ended {
                return Ok(());
            }
        }
    })
}

/// Removes the results from case `first` on, and stops at the first case that is not finished.
fn take_in_order<T>(queues: &[Finished<T>], first: usize) -> Vec<T> {
    let mut queues: Vec<_> = queues.iter().map(|finished| finished.0.lock()).collect();
    let mut ready = Vec::with_capacity(queues.iter().map(|queue| queue.len()).sum());
    let mut take = |wanted| queues.iter_mut().find_map(|queue| queue.pop_front_if(|(index, _)| *index == wanted));
    while let Some((_, result)) = take(first + ready.len()) {
        ready.push(result);
    }
    ready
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order() {
        for cases in [0..0, 7..8, 3..50_000] {
            assert!(collect(cases.clone(), |index| index).into_iter().eq(cases));
        }
    }

    #[test]
    fn a_result_does_not_wait_for_the_cases_after_it() {
        let first_is_taken = std::sync::OnceLock::new();
        let work = |index| {
            if index > 0 {
                first_is_taken.wait();
            }
            index
        };
        let mut batches = Vec::new();
        let take = |ready| {
            batches.push(ready);
            first_is_taken.get_or_init(|| ());
            Ok(())
        };
        solve(0..10, work, take).unwrap();
        assert_eq!(batches[0], [0]);
    }
}
