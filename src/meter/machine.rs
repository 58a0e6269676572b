//! Facts about the machine, for provenance and for default limits.

use sysinfo::{CpuRefreshKind, System};

/// What to assume where the system does not tell its memory.
const ASSUMED_MEMORY_BYTES: u64 = 4 << 30;

/// The processor's model name.
pub fn cpu_model() -> String {
    let mut system = System::new();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).unwrap_or_default();
    if brand.is_empty() { std::env::consts::ARCH.into() } else { brand.into() }
}

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The machine's memory, or the container's if that is less.
pub fn total_memory_bytes() -> u64 {
    memory(System::total_memory)
}

/// Whether the machine has `bytes` of memory, and no cap on this process keeps it from them.
pub fn has_room_for(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_granted = bytes <= total_memory_bytes()
        && usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // The compiler may assume that an allocation which is never used succeeds.
    std::hint::black_box(trial);
    is_granted
}

/// A memory limit for a lone run that ends it before the machine starts to suffer.
pub fn safe_memory_bytes() -> u64 {
    memory(System::available_memory) / 4 * 3
}

fn memory(measure: fn(&System) -> u64) -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    match measure(&system) {
        0 => ASSUMED_MEMORY_BYTES,
        bytes => system.cgroup_limits().map_or(bytes, |cgroup| cgroup.total_memory.min(bytes)),
    }
}
