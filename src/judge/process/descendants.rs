//! The supervised program and all that it starts. Only on Linux can all of them be found and ended.

use std::process::Command;
use std::time::Duration;

#[cfg(target_os = "linux")]
pub use linux::Descendants;
#[cfg(not(target_os = "linux"))]
pub use other::Descendants;

/// What the descendants are doing at one moment. Only Linux can tell whether they run, so elsewhere they count as waiting.
#[derive(Default)]
pub struct Sample {
    pub cpu_time: Duration,
    /// In bytes, of the largest of them.
    pub memory: u64,
    /// Some thread is running, or would be if the machine were less busy.
    pub is_runnable: bool,
}

/// Sets the limits of this command, and makes sure that we can end whatever it starts.
#[cfg_attr(not(unix), expect(unused_variables, reason = "on Windows the supervisor's job object holds them"))]
pub fn prepare(command: &mut Command, stack_bytes: u64) {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        std::os::unix::process::CommandExt::process_group(command, 0);
        // Shrinking a crash would otherwise write hundreds of core dumps.
        _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        // The program inherits this. It gets less if the system allows less, as macOS does.
        let maximum = getrlimit(Resource::Stack).maximum;
        _ = setrlimit(Resource::Stack, Rlimit { current: Some(stack_bytes.min(maximum.unwrap_or(u64::MAX))), maximum });
    }
    #[cfg(target_os = "linux")]
    linux::adopt_orphans();
}

/// In bytes. Linux starts a program's peak memory from that of its parent.
pub fn inherited_memory() -> u64 {
    std::cfg_select! {
        target_os = "linux" => linux::inherited_memory(),
        _ => 0,
    }
}

/// `program` is the id that the program had.
#[cfg_attr(not(unix), expect(unused_variables, reason = "on Windows the supervisor's job object holds them"))]
pub fn end_all(program: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(program.cast_signed()) {
        _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(target_os = "linux")]
    linux::end_all();
}

#[cfg(not(target_os = "linux"))]
mod other {
    use std::time::Duration;

    use rustc_hash::FxHashMap;
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    use super::Sample;

    #[derive(Default)]
    pub struct Descendants {
        /// Made at the first sample, which most runs end before.
        system: Option<System>,
        /// In milliseconds. A process that has ended still counts.
        cpu_times: FxHashMap<Pid, u64>,
    }

    impl Descendants {
        pub fn sample(&mut self) -> Sample {
            self.system = self.system.take().or_else(|| System::new().ok());
            let Some(system) = &mut self.system else { return Sample::default() };
            let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
            system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
            let mut memory = 0;
            let mut others: Vec<_> = system.processes().values().collect();
            let mut parents = Vec::from_iter(system.process(Pid::from_u32(std::process::id())));
            while let Some(parent) = parents.pop() {
                // Windows reuses ids, so an older process may name this one as its parent.
                let children = others.extract_if(.., |process| {
                    process.parent() == Some(parent.pid()) && process.start_time() >= parent.start_time()
                });
                for child in children {
                    self.cpu_times.insert(child.pid(), child.accumulated_cpu_time());
                    memory = memory.max(child.memory());
                    parents.push(child);
                }
            }
            let time: u64 = self.cpu_times.values().sum();
            Sample { cpu_time: Duration::from_millis(time), memory, is_runnable: false }
        }
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, wait};

    use super::Sample;

    /// The unit of the times in /proc, whatever the kernel's own clock.
    const TICK: Duration = Duration::from_millis(10);
    /// A process that is stuck in the kernel, or that runs as another user, is given up after this long.
    const ENDING_TIME: Duration = Duration::from_secs(2);

    /// The kernel counts memory in batches for each processor, so two of its figures can differ by this much.
    const MEMORY_ERROR: u64 = 1 << 20;

    /// From /proc/ID/stat.
    struct Stat {
        id: i32,
        parent: i32,
        is_runnable: bool,
        /// Its own, and those of the children that it has waited for.
        ticks: u32,
    }

    /// A process whose parent ends becomes our child, even after `setsid`, and so stays a descendant.
    pub fn adopt_orphans() {
        _ = set_child_subreaper(Some(getpid()));
    }

    #[derive(Default)]
    pub struct Descendants {}

    impl Descendants {
        pub fn sample(&mut self) -> Sample {
            let mut sample = Sample::default();
            for process in descendants() {
                sample.cpu_time += TICK * process.ticks;
                sample.memory = sample.memory.max(memory(process.id, "VmRSS:").unwrap_or(0));
                sample.is_runnable |= stats_in(format!("/proc/{}/task", process.id)).iter().any(|it| it.is_runnable);
            }
            sample
        }
    }

    pub fn inherited_memory() -> u64 {
        memory(getpid().as_raw_pid(), "VmHWM:").unwrap_or(0) + MEMORY_ERROR
    }

    pub fn end_all() {
        let started = Instant::now();
        // Waiting fails once we have no child left, and without a child there is no descendant.
        while let Ok(ended) = wait(WaitOptions::NOHANG) {
            if started.elapsed() > ENDING_TIME {
                return;
            } else if ended.is_none() {
                for id in descendants().iter().filter_map(|process| Pid::from_raw(process.id)) {
                    _ = kill_process(id, Signal::KILL);
                }
                thread::sleep(Duration::from_millis(1));
            }
        }
    }

    fn descendants() -> Vec<Stat> {
        let mut others = stats_in("/proc");
        let mut found = Vec::new();
        let mut parents = vec![getpid().as_raw_pid()];
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |process| process.parent == parent) {
                parents.push(child.id);
                found.push(child);
            }
        }
        found
    }

    fn stats_in(folder: impl AsRef<Path>) -> Vec<Stat> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| stat(&entry.path())).collect()
    }

    fn stat(folder: &Path) -> Option<Stat> {
        let id = folder.file_name()?.to_str()?.parse().ok()?;
        let bytes = fs::read(folder.join("stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The program's name comes in brackets, and may itself hold brackets and spaces.
        let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let ticks = fields.get(11..15)?.iter().filter_map(|field| field.parse::<u32>().ok()).sum();
        Some(Stat { id, parent: fields[1].parse().ok()?, is_runnable: fields[0] == "R", ticks })
    }

    /// A field of /proc/ID/status, in bytes.
    fn memory(id: i32, field: &str) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        let kibibytes = status.split_once(field)?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? << 10)
    }
}
