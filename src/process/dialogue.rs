//! Exchanging lines with a program that may be slow, silent, endless or dead.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::Stdio;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::CommandLine;
use super::family::Family;

const CHUNK_BYTES: usize = 4096;
const BUFFER_BYTES: usize = 64 * 1024;
const KEPT_ERROR_BYTES: usize = 2000;
/// How long a program that has stopped talking gets to exit and to finish its error output.
const GRACE: Duration = Duration::from_millis(300);
const EXIT_POLL: Duration = Duration::from_millis(50);

/// What a wait ended with.
pub enum Event {
    /// A line of output, without its end. An endless line is cut.
    Line(String),
    /// The program has taken most of what was sent.
    Room,
    /// No more output will come.
    Ended,
    /// The time to wait is over.
    TimedOut,
}

/// A running program. Three threads serve its pipes, so no call here can block for good.
///
/// They copy bytes through shared buffers and allocate nothing, because memory that one thread
/// takes and another frees would falsify the run's own count.
pub struct Dialogue {
    family: Family,
    shared: Arc<Shared>,
}

struct Shared {
    pipes: Mutex<Pipes>,
    to_writer: Condvar,
    to_reader: Condvar,
    to_owner: Condvar,
}

struct Pipes {
    input: VecDeque<u8>,
    output: VecDeque<u8>,
    errors: VecDeque<u8>,
    input_closed: bool,
    output_ended: bool,
    errors_ended: bool,
    abandoned: bool,
    last_activity: Instant,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Pipes> {
        self.pipes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock_when(&self, signal: &Condvar, ready: fn(&Pipes) -> bool) -> MutexGuard<'_, Pipes> {
        let waited = signal.wait_while(self.lock(), |pipes| !pipes.abandoned && !ready(pipes));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    fn feed(&self, mut stdin: impl Write) {
        let mut chunk = [0; CHUNK_BYTES];
        loop {
            let mut pipes = self
                .lock_when(&self.to_writer, |pipes| pipes.input_closed || !pipes.input.is_empty());
            let was_full = pipes.input.len() >= BUFFER_BYTES;
            let length = pipes.input.read(&mut chunk).unwrap_or(0);
            pipes.last_activity = Instant::now();
            drop(pipes);
            if was_full {
                self.to_owner.notify_one();
            }
            if length == 0 || stdin.write_all(&chunk[..length]).is_err() {
                return;
            }
        }
    }

    fn collect_output(&self, mut stdout: impl Read) {
        let mut chunk = [0; CHUNK_BYTES];
        loop {
            let length = stdout.read(&mut chunk).unwrap_or(0);
            let mut pipes =
                self.lock_when(&self.to_reader, |pipes| pipes.output.len() < BUFFER_BYTES);
            if pipes.abandoned {
                return;
            }
            pipes.output.extend(&chunk[..length]);
            pipes.output_ended = length == 0;
            pipes.last_activity = Instant::now();
            drop(pipes);
            self.to_owner.notify_one();
            if length == 0 {
                return;
            }
        }
    }

    fn collect_errors(&self, mut stderr: impl Read) {
        let mut chunk = [0; CHUNK_BYTES];
        while let Ok(length @ 1..) = stderr.read(&mut chunk) {
            let errors = &mut self.lock().errors;
            errors.extend(&chunk[..length]);
            errors.drain(..errors.len().saturating_sub(KEPT_ERROR_BYTES));
        }
        self.lock().errors_ended = true;
    }
}

impl Dialogue {
    pub fn start(command: &CommandLine) -> io::Result<Self> {
        let mut command = command.to_command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::start(&mut command)?;
        let pipes = Mutex::new(Pipes {
            input: VecDeque::new(),
            output: VecDeque::with_capacity(BUFFER_BYTES + CHUNK_BYTES),
            errors: VecDeque::with_capacity(KEPT_ERROR_BYTES + CHUNK_BYTES),
            input_closed: false,
            output_ended: false,
            errors_ended: false,
            abandoned: false,
            last_activity: Instant::now(),
        });
        let [to_writer, to_reader, to_owner] = [(); 3].map(|()| Condvar::new());
        let child = &mut family.0;
        let streams = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = streams.ok_or(io::ErrorKind::BrokenPipe)?;
        let dialogue =
            Self { family, shared: Arc::new(Shared { pipes, to_writer, to_reader, to_owner }) };
        dialogue.serve(move |shared| shared.feed(stdin))?;
        dialogue.serve(move |shared| shared.collect_output(stdout))?;
        dialogue.serve(move |shared| shared.collect_errors(stderr))?;
        Ok(dialogue)
    }

    fn serve(&self, work: impl FnOnce(&Shared) + Send + 'static) -> io::Result<()> {
        let shared = Arc::clone(&self.shared);
        std::thread::Builder::new().spawn(move || work(&shared)).map(drop)
    }

    /// Queues bytes for the program's standard input.
    pub fn send(&self, bytes: &[u8]) {
        self.shared.lock().input.extend(bytes);
        self.shared.to_writer.notify_one();
    }

    /// Ends the program's input after what is queued.
    pub fn close_input(&self) {
        self.shared.lock().input_closed = true;
        self.shared.to_writer.notify_one();
    }

    /// How long the program has neither read nor written.
    pub fn idle_time(&self) -> Duration {
        self.shared.lock().last_activity.elapsed()
    }

    /// Waits for a line or, if `has_more_to_send`, for room in the input queue.
    pub fn wait(&mut self, most: Duration, has_more_to_send: bool) -> Event {
        let started = Instant::now();
        let mut pipes = self.shared.lock();
        loop {
            let is_cut = pipes.output.len() >= BUFFER_BYTES || pipes.output_ended;
            let line_end = pipes.output.iter().position(|&byte| byte == b'\n').map(|at| at + 1);
            if let Some(length @ 1..) = line_end.or(is_cut.then_some(pipes.output.len())) {
                if pipes.output.len() >= BUFFER_BYTES {
                    self.shared.to_reader.notify_one();
                }
                let line: Vec<u8> = pipes.output.drain(..length).collect();
                return Event::Line(String::from_utf8_lossy(&line).trim().to_owned());
            }
            // A descendant may hold the pipe open after the program itself has died.
            let died = pipes.last_activity.elapsed() > GRACE
                && self
                    .family
                    .0
                    .try_wait()
                    .is_ok_and(|exit| exit.is_some_and(|exit| !exit.success()));
            if pipes.output_ended || died {
                return Event::Ended;
            }
            if has_more_to_send && pipes.input.len() < BUFFER_BYTES {
                return Event::Room;
            }
            let Some(left) = most.checked_sub(started.elapsed()) else { return Event::TimedOut };
            let waited = self.shared.to_owner.wait_timeout(pipes, left.min(EXIT_POLL));
            pipes = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// How the program ended, if it has, and the end of its error output. For error messages.
    pub fn post_mortem(&mut self) -> String {
        let started = Instant::now();
        let mut exit = None;
        while started.elapsed() < GRACE && !(exit.is_some() && self.shared.lock().errors_ended) {
            std::thread::sleep(Duration::from_millis(5));
            exit = self.family.0.try_wait().ok().flatten();
        }
        let mut report = exit.map(|exit| format!("\nIt ended with {exit}.")).unwrap_or_default();
        let mut errors =
            String::from_utf8_lossy(self.shared.lock().errors.make_contiguous()).into_owned();
        errors.retain(|character| character == '\n' || !character.is_control());
        if !errors.trim().is_empty() {
            report += &format!("\nIts error output:\n{}", errors.trim_end());
        }
        report
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let mut pipes = self.shared.lock();
        pipes.abandoned = true;
        pipes.input = VecDeque::new();
        self.shared.to_writer.notify_one();
        self.shared.to_reader.notify_one();
    }
}
