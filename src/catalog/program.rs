//! A heuristic in any language: a program that reads JSON lines and prints numbers.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Estimator, HeuristicInfo, ViewHeuristic};
use crate::input::excerpt;
use crate::meter::{Meter, Stop, units};
use crate::process::{CommandLine, Dialogue, Event};
use crate::search::Claim;

/// How long a program may neither read nor write, when the user has set no time limit.
const DEFAULT_PATIENCE: Duration = Duration::from_secs(10);
/// A time limit that strikes after a shorter silence is not blamed on the program.
const SUSPICIOUS_SILENCE: Duration = Duration::from_millis(400);
/// How long to listen for surplus output after the last answer.
const LAST_WORDS: Duration = Duration::from_millis(200);
const STATES_PER_SEND: usize = 64;

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    command: CommandLine,
    patience: Duration,
    /// Changes whenever the command or one of its declared files does.
    pub digest: String,
    pub is_declared: bool,
}

impl Program {
    /// A program with no declared files.
    pub fn new(command: CommandLine, patience: Option<Duration>) -> Self {
        let (patience, digest) = (patience.unwrap_or(DEFAULT_PATIENCE), command.text().into());
        Self { command, patience, digest, is_declared: false }
    }

    /// As any user's heuristic, it claims to be admissible.
    pub fn into_heuristic(self, name: &str) -> HeuristicInfo {
        let program = Some(Arc::new(self.clone()));
        HeuristicInfo { program, ..HeuristicInfo::outside(name, Claim::Admissible, self) }
    }
}

impl ViewHeuristic for Program {
    fn start<'a>(&'a self, domain: &str, instance: Value) -> Result<Box<dyn Estimator + 'a>, Stop> {
        let dialogue = Dialogue::start(&self.command).map_err(|error| {
            Stop::Failed(format!("cannot start `{}`: {error}", self.command.text()))
        })?;
        dialogue.send(format!("{}\n", json!({"domain": domain, "instance": instance})).as_bytes());
        Ok(Box::new(Running { program: self, dialogue }))
    }
}

struct Running<'a> {
    program: &'a Program,
    dialogue: Dialogue,
}

/// Why no number came for a state.
enum Fault {
    Nonsense(String),
    Ended,
    Silent(Duration),
    OutOfTime,
}

impl Running<'_> {
    /// The next answer, or `None` when there is room to send more.
    fn listen(&mut self, meter: &Meter, has_more_to_send: bool) -> Result<Option<f64>, Fault> {
        loop {
            let most = meter.time_left().unwrap_or(Duration::MAX).min(Duration::from_millis(100));
            match self.dialogue.wait(most, has_more_to_send) {
                Event::Line(line) => {
                    return parse_answer(&line).map(Some).ok_or(Fault::Nonsense(line));
                }
                Event::Room => return Ok(None),
                Event::Ended => return Err(Fault::Ended),
                Event::TimedOut => {}
            }
            let silence = self.dialogue.idle_time();
            let is_late = meter.time_left() == Some(Duration::ZERO);
            let blamed_after = SUSPICIOUS_SILENCE.max(meter.limits().time.unwrap_or_default() / 2);
            if silence >= self.program.patience || (is_late && silence >= blamed_after) {
                return Err(Fault::Silent(silence));
            }
            if is_late {
                return Err(Fault::OutOfTime);
            }
        }
    }

    fn explain(&mut self, fault: Fault, state: &Value, advice: &str) -> Stop {
        let what = match fault {
            Fault::OutOfTime => return Stop::TimeLimit,
            Fault::Nonsense(line) if line.parse::<f64>().is_ok_and(|value| value < 0.0) => {
                format!("gave the negative value {}", excerpt(&line))
            }
            Fault::Nonsense(line) => {
                format!("printed `{}`, which is not a number,", excerpt(&line))
            }
            Fault::Ended => "stopped before it answered".to_owned(),
            Fault::Silent(time) => format!("was silent for {} ({advice})", units::duration(time)),
        };
        self.failure(&format!("{what} for the state {state}"))
    }

    fn failure(&mut self, what: &str) -> Stop {
        let command = self.program.command.text();
        Stop::Failed(format!("`{command}` {what}.{}", self.dialogue.post_mortem()))
    }
}

impl Estimator for Running<'_> {
    fn estimate(&mut self, state: &Value, meter: &Meter) -> Result<f64, Stop> {
        const ADVICE: &str = "to guide a search it must flush its output after every answer";
        self.dialogue.send(format!("{state}\n").as_bytes());
        let answer = self.listen(meter, false).and_then(|answer| answer.ok_or(Fault::Ended));
        answer.map_err(|fault| self.explain(fault, state, ADVICE))
    }

    fn estimate_all(
        &mut self,
        count: usize,
        state: &dyn Fn(usize) -> Value,
        meter: &Meter,
    ) -> Result<Vec<f64>, Stop> {
        const ADVICE: &str = "it hangs, or needs a longer --time-limit";
        const SURPLUS: &str = "printed more lines than it was sent states. It must not answer the \
                               first line, which describes the instance";
        let (mut answers, mut sent) = (Vec::with_capacity(count), 0);
        while answers.len() < count {
            meter.check()?;
            match self.listen(meter, sent < count) {
                Ok(Some(answer)) => answers.push(answer),
                Ok(None) => {
                    let batch = sent..count.min(sent + STATES_PER_SEND);
                    sent = batch.end;
                    let lines: String = batch.map(|i| format!("{}\n", state(i))).collect();
                    self.dialogue.send(lines.as_bytes());
                    if sent == count {
                        self.dialogue.close_input();
                    }
                }
                Err(fault) => return Err(self.explain(fault, &state(answers.len()), ADVICE)),
            }
        }
        // One line too many shifts every answer to the wrong state.
        match self.dialogue.wait(LAST_WORDS, false) {
            Event::Line(line) if !line.is_empty() => Err(self.failure(SURPLUS)),
            _ => Ok(answers),
        }
    }
}

/// Rust reads `inf` and `Infinity`, which covers what Python, Java and JavaScript print.
fn parse_answer(line: &str) -> Option<f64> {
    line.trim_matches(['"', '\u{FEFF}']).parse().ok().filter(|&value| value >= 0.0)
}
