//! A child process together with its descendants.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::system;

static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it ends the child and whatever the child started.
pub struct Family(pub Child);

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        system::in_own_group(command);
        // Held across the start, so that an interrupt cannot miss the new child.
        let mut running = running();
        let child = command.spawn()?;
        running.push(child.id());
        Ok(Self(child))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        system::end_group(self.0.id());
        // Either call fails only if the child is gone already.
        let _ = self.0.kill();
        let _ = self.0.wait();
        running().retain(|&id| id != self.0.id());
    }
}

/// Ends every running family and lets no new one start. For use just before the program exits.
pub fn end_all() {
    let running = running();
    running.iter().copied().for_each(system::end_group);
    std::mem::forget(running);
}
