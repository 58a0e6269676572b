//! What differs from one operating system to the next.

use std::process::Command;
use std::time::Duration;

/// What the children that this process has waited for used, with all that they waited for.
pub struct Reaped {
    pub cpu: Duration,
    /// The peak resident size of the largest.
    pub largest_bytes: u64,
}

/// This very program.
pub fn own_command() -> std::io::Result<Command> {
    // On Linux this name holds even after a new build has replaced the file.
    let link = std::path::Path::new("/proc/self/exe");
    if cfg!(target_os = "linux") && link.exists() {
        return Ok(Command::new(link));
    }
    std::env::current_exe().map(Command::new)
}

#[cfg(not(unix))]
pub use portable::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};
    use std::time::Duration;

    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::signal::{self, SigSet};
    use nix::sys::time::TimeValLike;
    use rustix::process::{self, Pid, Signal, WaitOptions};

    use super::Reaped;

    fn pid(id: u32) -> Option<Pid> {
        i32::try_from(id).ok().and_then(Pid::from_raw)
    }

    /// Keeps the child from the terminal's Ctrl-C, and us from what it sends to its own group.
    pub fn in_own_group(command: &mut Command) {
        command.process_group(0);
    }

    /// A child's peak resident size starts at that of the memory it was started from. Naming a
    /// group id makes that a fork's small copy, where it would otherwise be all of ours.
    pub fn with_own_peak(command: &mut Command) {
        command.gid(process::getgid().as_raw());
    }

    pub fn end_group(id: u32) {
        let _ = pid(id).map(|group| process::kill_process_group(group, Signal::KILL));
    }

    pub fn end_process(id: u32) {
        let _ = pid(id).map(|pid| process::kill_process(pid, Signal::KILL));
    }

    /// Makes descendants that lose their parent into children of this process, where possible.
    pub fn adopt_orphans() {
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    /// Waits until this process has no children left, and tells when `child` ends.
    pub fn reap_all(child: Child, on_exit: impl Fn(ExitStatus)) {
        loop {
            match process::wait(WaitOptions::empty()) {
                Ok(Some((id, status))) if Some(id) == pid(child.id()) => {
                    on_exit(ExitStatus::from_raw(status.as_raw()));
                }
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(_) => return,
            }
        }
    }

    pub fn reaped() -> Option<Reaped> {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
        let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Some(Reaped {
            cpu: Duration::from_micros(microseconds.try_into().ok()?),
            largest_bytes: u64::try_from(usage.max_rss()).ok()? * unit,
        })
    }

    /// Such as `exit code 1` or `signal SIGSEGV`.
    pub fn describe_exit(status: ExitStatus) -> String {
        match (status.code(), status.signal().and_then(|it| signal::Signal::try_from(it).ok())) {
            (Some(code), _) => format!("exit code {code}"),
            (_, Some(signal)) => format!("signal {signal}"),
            _ => status.to_string(),
        }
    }

    /// Whether it was asked to end, as a whole job is by a scheduler or a shutdown.
    pub fn was_terminated(status: ExitStatus) -> bool {
        [Signal::TERM, Signal::INT, Signal::HUP]
            .iter()
            .any(|it| status.signal() == Some(it.as_raw()))
    }

    /// Holds for this thread, and for those that it starts from now on.
    pub fn ignore_hangups() {
        let _ = SigSet::from(signal::Signal::SIGHUP).thread_block();
    }
}

#[cfg(not(unix))]
mod portable {
    use std::process::{Child, Command, ExitStatus};

    use super::Reaped;

    pub fn in_own_group(_: &mut Command) {
        // Ctrl-C reaches the children too; `was_terminated` covers that.
    }

    pub fn with_own_peak(_: &mut Command) {}

    pub fn end_group(id: u32) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
    }

    pub fn end_process(id: u32) {
        end_group(id);
    }

    pub fn adopt_orphans() {}

    pub fn reap_all(mut child: Child, on_exit: impl Fn(ExitStatus)) {
        let _ = child.wait().map(on_exit);
    }

    pub fn reaped() -> Option<Reaped> {
        None
    }

    pub fn describe_exit(status: ExitStatus) -> String {
        status.code().map_or_else(|| status.to_string(), |code| format!("exit code {code}"))
    }

    pub fn was_terminated(status: ExitStatus) -> bool {
        const CONTROL_C_EXIT: u32 = 0xC000_013A;
        status.code() == Some(CONTROL_C_EXIT.cast_signed())
    }

    pub fn ignore_hangups() {}
}
