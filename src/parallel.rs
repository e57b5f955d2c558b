//! Working on many items at once, with the results in order.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

/// Each thread may take a few hundred MiB on a hard case.
pub const MAX_THREADS: usize = 4;
/// Results are collected this often: rarely enough that easy items are cheap, and soon enough to show at once.
const COLLECT_INTERVAL: Duration = Duration::from_millis(20);
/// Claiming an item costs about as much as solving an easy case, so a thread claims several at a time: one for each
/// thousand that are left, up to a limit. Near the end, and in a short list, the threads share the items one by one.
const ITEMS_LEFT_PER_CLAIMED: usize = 1_000;
const MOST_CLAIMED: usize = 32;

/// Asking costs several reads of system files on Linux.
static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// One thread's results, in runs that each have their first index. It has a cache line to itself, so that no thread slows another.
#[repr(align(128))]
struct Finished<T>(Mutex<VecDeque<(usize, Vec<T>)>>);

/// Runs both at once.
pub fn join<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// What `work` gives for each index.
pub fn map<T: Send>(indices: Range<usize>, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut all = Vec::with_capacity(indices.len());
    let Ok(()) = in_order(indices, MAX_THREADS, work, |ready, _| {
        all.extend(ready);
        Ok::<(), Infallible>(())
    });
    all
}

/// Runs `work` for each index, on at most one thread a core. `take` gets the next results in order, which may be none,
/// and the number of items that are finished. If it fails, no more work is started.
pub fn in_order<T: Send, E>(
    indices: Range<usize>,
    max_threads: usize,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(Vec<T>, usize) -> Result<(), E>,
) -> Result<(), E> {
    let unclaimed = AtomicUsize::new(indices.start);
    let claim = || {
        let left = indices.end.saturating_sub(unclaimed.load(Ordering::Relaxed));
        let count = (left / ITEMS_LEFT_PER_CLAIMED).clamp(1, MOST_CLAIMED);
        let first = unclaimed.fetch_add(count, Ordering::Relaxed);
        Some(first..indices.end.min(first + count)).filter(|run| !run.is_empty())
    };
    let thread_count = max_threads.clamp(1, *CORES).min(indices.len());
    if indices.len() == 1 {
        return take(vec![work(indices.start)], 1);
    }
    let queues: Vec<Finished<T>> = (0..thread_count).map(|_| Finished(Mutex::default())).collect();
    let work_until_done = |finished: &Finished<T>, running: mpsc::Sender<()>| {
        while let Some(run) = claim() {
            let results = run.clone().map(&work).collect();
            finished.0.lock().push_back((run.start, results));
        }
        drop(running);
    };
    thread::scope(|scope| {
        // Nothing is sent. The channel closes when the last thread ends, even by a panic.
        let (running, ended) = mpsc::channel();
        for (finished, running) in queues.iter().zip(std::iter::repeat_n(running, thread_count)) {
            scope.spawn(|| work_until_done(finished, running));
        }
        let mut next = indices.start;
        loop {
            let has_ended = ended.recv_timeout(COLLECT_INTERVAL) == Err(RecvTimeoutError::Disconnected);
            let ready = take_in_order(&queues, next);
            next += ready.len();
            let waiting: usize =
                queues.iter().map(|finished| finished.0.lock().iter().map(|run| run.1.len()).sum::<usize>()).sum();
            if let Err(error) = take(ready, next - indices.start + waiting) {
                // With nothing left to claim, the threads end.
                unclaimed.store(indices.end, Ordering::Relaxed);
                return Err(error);
            }
            if has_ended {
                return Ok(());
            }
        }
    })
}

/// Removes the results from index `first` on, and stops at the first item that is not finished.
fn take_in_order<T>(queues: &[Finished<T>], first: usize) -> Vec<T> {
    let mut queues: Vec<_> = queues.iter().map(|finished| finished.0.lock()).collect();
    let mut ready = Vec::new();
    let mut take = |wanted| queues.iter_mut().find_map(|queue| queue.pop_front_if(|(index, _)| *index == wanted));
    while let Some((_, results)) = take(first + ready.len()) {
        ready.extend(results);
    }
    ready
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order() {
        for indices in [0..0, 7..8, 3..50_000] {
            assert!(map(indices.clone(), |index| index).into_iter().eq(indices));
        }
    }

    #[test]
    fn a_result_does_not_wait_for_the_items_after_it() {
        let first_is_taken = std::sync::OnceLock::new();
        let work = |index| {
            if index > 0 {
                first_is_taken.wait();
            }
            index
        };
        let mut batches = Vec::new();
        let take = |ready: Vec<usize>, _| {
            if !ready.is_empty() {
                batches.push(ready);
                first_is_taken.get_or_init(|| ());
            }
            Ok::<(), Infallible>(())
        };
        in_order(0..10, MAX_THREADS, work, take).unwrap();
        assert_eq!(batches[0], [0]);
    }
}
