//! The keeper's own side: starting the program, sampling its tree, and ending it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::{AnswerPlace, Ending, MOST_ANSWER_BYTES, Message, Order, Outcome, Site};
use crate::process::capture::Capture;
use crate::process::{deputy, system, tree};

/// Memory is sampled more often as it nears the limit, as if it grew by this much each second.
const FASTEST_GROWTH_BYTES: f64 = 4e9;
const SAMPLE_PERIOD: (Duration, Duration) = (Duration::from_millis(1), Duration::from_millis(20));
/// How long the tree may take to die.
const GRACE: Duration = Duration::from_secs(4);

enum Event {
    Exited(ExitStatus, Instant),
    AllGone,
    Dismissed,
}

/// Takes an order, carries it out, and sends the outcome to `output`.
pub fn serve(output: &mut dyn Write) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let lifeline = sender.clone();
    let order: Order = deputy::take_order(move || drop(lifeline.send(Event::Dismissed)))?;
    system::adopt_orphans();
    let outcome = match start(&order) {
        Ok((mut child, started)) => {
            let id = child.id();
            deputy::send(output, &Message::Started(id));
            let is_answer = order.answer == AnswerPlace::StandardOutput;
            let most = if is_answer { MOST_ANSWER_BYTES as usize } else { 0 };
            let pipes = Capture::start(child.stdout.take(), most)
                .and_then(|stdout| Ok((stdout, Capture::start(child.stderr.take(), 0)?)));
            let reaper = std::thread::Builder::new().spawn(move || {
                system::reap_all(child, |status| {
                    let _ = sender.send(Event::Exited(status, Instant::now()));
                });
                let _ = sender.send(Event::AllGone);
            });
            let watch =
                |(stdout, stderr)| Watch { order: &order, id, started, events, stdout, stderr };
            reaper
                .and(pipes)
                .inspect_err(|_| system::end_group(id))
                .map(watch)
                .and_then(Watch::finish)
        }
        Err(error) => Ok(Outcome::unmeasured(Ending::NotStarted(error.to_string()))),
    };
    let outcome = outcome.map_err(|error| format!("cannot keep a program's output: {error}"));
    deputy::send(output, &Message::Ended(outcome));
    Ok(())
}

fn start(order: &Order) -> io::Result<(Child, Instant)> {
    let (program, arguments) = order.words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let input = order.input.as_ref().map(File::open).transpose()?;
    let mut command = Command::new(program);
    command.args(arguments).current_dir(Site(order.site.as_ref()).work());
    command.stdin(input.map_or_else(Stdio::null, Stdio::from));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    system::in_own_group(&mut command);
    system::with_own_peak(&mut command);
    for _ in 0..100 {
        let started = Instant::now();
        match command.spawn() {
            // A program that was just copied may still be open in another worker's new child.
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(SAMPLE_PERIOD.1);
            }
            spawned => return spawned.map(|child| (child, started)),
        }
    }
    Err(io::ErrorKind::ExecutableFileBusy.into())
}

struct Watch<'a> {
    order: &'a Order,
    id: u32,
    started: Instant,
    events: Receiver<Event>,
    stdout: Capture,
    stderr: Capture,
}

impl Watch<'_> {
    fn finish(self) -> io::Result<Outcome> {
        let (mut peak, site) = (0, Site(self.order.site.as_ref()));
        let (event, wall) = self.watch(&mut peak);
        self.end_tree();
        let reaped = system::reaped();
        // The system knows the peak of each process, even between two samples.
        let peak = peak.max(reaped.as_ref().map_or(0, |reaped| reaped.largest_bytes));
        fs::write(site.stdout(), self.stdout.finish())?;
        fs::write(site.stderr(), self.stderr.finish())?;
        let ending = match (self.limit_passed(peak, wall), event) {
            (Some(ending), _) => ending,
            (None, Some(Event::Exited(status, _))) => {
                deputy::await_own_signal(status);
                Ending::Exited(status.code(), system::describe_exit(status))
            }
            (None, None) => Ending::AnswerTooLong,
            (None, Some(_)) => {
                fs::remove_dir_all(site.0)?;
                return Err(io::ErrorKind::Interrupted.into());
            }
        };
        let (cpu, peak_bytes) = (reaped.map(|it| it.cpu), (peak > 0).then_some(peak));
        Ok(Outcome { ending, wall: Some(wall), cpu, peak_bytes })
    }

    /// Waits for an event or else a limit, and tells when it came.
    fn watch(&self, peak: &mut u64) -> (Option<Event>, Duration) {
        let (shortest, longest) = SAMPLE_PERIOD;
        let mut pause = shortest;
        loop {
            match self.events.recv_timeout(pause) {
                Ok(event @ Event::Exited(_, at)) => return (Some(event), at - self.started),
                Err(RecvTimeoutError::Timeout) => {}
                _ => return (Some(Event::Dismissed), self.started.elapsed()),
            }
            let resident = tree::descendants().iter().map(|it| it.resident_bytes).sum();
            *peak = (*peak).max(resident);
            let wall = self.started.elapsed();
            if self.limit_passed(*peak, wall).is_some() {
                return (None, wall);
            }
            let room = self.order.memory_bytes.unwrap_or(u64::MAX) - resident;
            let safe = Duration::from_secs_f64(room as f64 / FASTEST_GROWTH_BYTES);
            let left = self.order.time.map_or(longest, |time| time - wall);
            pause = safe.min(wall).clamp(shortest, longest).min(left);
        }
    }

    fn limit_passed(&self, peak: u64, wall: Duration) -> Option<Ending> {
        let answer_bytes = match &self.order.answer {
            AnswerPlace::Nowhere => 0,
            AnswerPlace::StandardOutput => self.stdout.total(),
            AnswerPlace::File(path) => fs::metadata(path).map_or(0, |metadata| metadata.len()),
        };
        if self.order.memory_bytes.is_some_and(|limit| peak > limit) {
            Some(Ending::MemoryLimit)
        } else if self.order.time.is_some_and(|limit| wall > limit) {
            Some(Ending::TimeLimit)
        } else {
            (answer_bytes > MOST_ANSWER_BYTES).then_some(Ending::AnswerTooLong)
        }
    }

    /// Kills until nothing is left, as a process may start another just before it dies.
    fn end_tree(&self) {
        let began = Instant::now();
        while began.elapsed() < GRACE {
            let members = tree::descendants();
            system::end_group(self.id);
            members.iter().for_each(|member| system::end_process(member.id));
            if let Ok(Event::AllGone) = self.events.recv_timeout(SAMPLE_PERIOD.0) {
                return;
            }
        }
    }
}
