//! A second process of this very program, which takes one order and sends back messages.
//!
//! The order is a line of JSON on its standard input, which then stays open as a lifeline: however
//! the first process ends, the deputy sees that close, and leaves too.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::capture::Capture;
use super::system;

/// Starts each message, as in RFC 7464, so that a heuristic that prints cannot garble one.
const RECORD_SEPARATOR: u8 = 0x1E;
/// How long a deputy gets to clear up and leave.
const GRACE: Duration = Duration::from_secs(5);
/// How long a signal that was sent to a whole job may take to reach this process too.
const SIGNAL_DELAY: Duration = Duration::from_secs(1);

pub struct Deputy<Message> {
    child: Child,
    messages: Receiver<Message>,
    errors: Capture,
}

/// How a deputy ended.
pub struct Departure {
    pub status: ExitStatus,
    pub errors: Vec<u8>,
}

impl<Message: DeserializeOwned + Send + 'static> Deputy<Message> {
    /// `role` is the deputy's only argument.
    pub fn start(role: &str, order: &impl Serialize) -> Result<Self, String> {
        Self::try_start(role, order).map_err(|error| format!("cannot start a process: {error}"))
    }

    fn try_start(role: &str, order: &impl Serialize) -> io::Result<Self> {
        let mut line = serde_json::to_vec(order)?;
        line.push(b'\n');
        let mut command = system::own_command()?;
        command.arg(role).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        system::in_own_group(&mut command);
        let mut child = command.spawn()?;
        let errors = Capture::start(child.stderr.take(), 0)?;
        let mut output = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let (sender, messages) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            while output.skip_until(RECORD_SEPARATOR).is_ok_and(|skipped| skipped > 0) {
                let mut line = Vec::new();
                let _ = output.read_until(b'\n', &mut line);
                let _ = serde_json::from_slice(&line).map(|message| sender.send(message));
            }
        })?;
        // If it is dead already, the lack of messages will tell.
        let _ = child.stdin.as_mut().map(|input| input.write_all(&line));
        Ok(Self { child, messages, errors })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn receive(&self, most: Duration) -> Result<Message, RecvTimeoutError> {
        self.messages.recv_timeout(most)
    }

    /// Ends the deputy, by force if need be.
    pub fn dismiss(mut self) -> Result<Departure, String> {
        drop(self.child.stdin.take());
        let silence = std::iter::repeat_with(|| self.receive(GRACE)).find_map(Result::err);
        if silence == Some(RecvTimeoutError::Timeout) {
            let _ = self.child.kill();
        }
        let status =
            self.child.wait().map_err(|error| format!("cannot wait for a process: {error}"))?;
        await_own_signal(status);
        Ok(Departure { status, errors: self.errors.finish() })
    }
}

/// A child that was ended along with the whole job has not crashed, and must not be recorded so.
pub(super) fn await_own_signal(status: ExitStatus) {
    if system::was_terminated(status) {
        std::thread::sleep(SIGNAL_DELAY);
    }
}

/// The deputy's side: reads the order, and has `on_dismissal` called when the lifeline closes.
pub fn take_order<Order: DeserializeOwned>(
    on_dismissal: impl FnOnce() + Send + 'static,
) -> io::Result<Order> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let order = serde_json::from_str(&line)?;
    std::thread::Builder::new().spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        on_dismissal();
    })?;
    Ok(order)
}

/// The deputy's side: sends a message, which is lost only if nobody is left to read it.
pub fn send(output: &mut dyn Write, message: &impl Serialize) {
    let mut line = vec![RECORD_SEPARATOR];
    let _ = serde_json::to_writer(&mut line, message);
    line.push(b'\n');
    let _ = output.write_all(&line).and_then(|()| output.flush());
}
