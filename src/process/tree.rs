//! The descendants of this process and their memory, from `/proc` or else through `sysinfo`.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Linux lists each thread's children, which spares a look at every process of the machine.
static HAS_LISTS: LazyLock<bool> =
    LazyLock::new(|| Path::new("/proc/thread-self/children").exists());

/// A process at one moment.
#[derive(Clone, Copy)]
pub struct Member {
    pub id: u32,
    pub resident_bytes: u64,
}

pub fn descendants() -> Vec<Member> {
    if *HAS_LISTS { listed_descendants() } else { scanned_descendants() }
}

/// The resident size of one process, or 0 if it is gone.
pub fn resident_bytes(id: u32) -> u64 {
    if *HAS_LISTS {
        return sizes(id).resident;
    }
    let id = Pid::from_u32(id);
    scan(ProcessesToUpdate::Some(&[id])).process(id).map_or(0, sysinfo::Process::memory)
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Sizes {
    mapped: u64,
    resident: u64,
}

fn sizes(id: u32) -> Sizes {
    let status = fs::read(format!("/proc/{id}/status")).unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let bytes = |key: &str| {
        let value = status.lines().find_map(|line| line.strip_prefix(key))?;
        Some(value.trim().trim_end_matches(" kB").parse::<u64>().ok()? * 1024)
    };
    Sizes { mapped: bytes("VmSize:").unwrap_or(0), resident: bytes("VmRSS:").unwrap_or(0) }
}

fn listed_descendants() -> Vec<Member> {
    let (mut members, mut parents) = (Vec::new(), vec![(std::process::id(), Sizes::default())]);
    while let Some((parent, parents_sizes)) = parents.pop() {
        for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            for id in children.split_whitespace().filter_map(|id| id.parse().ok()) {
                // A process that changes parents meanwhile may be listed twice.
                if members.iter().any(|member: &Member| member.id == id) {
                    continue;
                }
                let sizes = sizes(id);
                // A child that is about to start a program may still live in its parent's memory.
                let resident_bytes = if sizes == parents_sizes { 0 } else { sizes.resident };
                members.push(Member { id, resident_bytes });
                parents.push((id, sizes));
            }
        }
    }
    members
}

fn scan(which: ProcessesToUpdate<'_>) -> System {
    let mut system = System::new();
    let what = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(which, true, what);
    system
}

fn scanned_descendants() -> Vec<Member> {
    let system = scan(ProcessesToUpdate::All);
    let mut others: Vec<_> = system.processes().values().collect();
    let (mut members, mut parents) = (Vec::new(), vec![Pid::from_u32(std::process::id())]);
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent() == Some(parent)) {
            members.push(Member { id: child.pid().as_u32(), resident_bytes: child.memory() });
            parents.push(child.pid());
        }
    }
    members
}

#[cfg(test)]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn both_ways_find_a_child() {
        // Until it is waited for, a child is there whether or not it has ended.
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut child = command.arg("--list").stdout(Stdio::null()).spawn().unwrap();
        let found = [descendants(), scanned_descendants()];
        child.wait().unwrap();
        assert!(found.iter().all(|members| members.iter().any(|it| it.id == child.id())));
        assert!(resident_bytes(std::process::id()) > 1 << 20);
    }
}
