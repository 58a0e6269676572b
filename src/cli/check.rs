//! `check`: replays somebody's answer.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::console::{self, Exit, Failure, Output};
use super::flags::{Format, InstanceFlags, LimitFlags, read_source};
use super::sections;
use crate::catalog::Registry;
use crate::catalog::check::{Judgement, Verdict, judge};
use crate::harness::cells::or_empty;
use crate::harness::experiment::DEFAULT_LIMITS;
use crate::harness::load::Subject;
use crate::meter::units::counted;

/// Replay an answer: is it legal, rightly costed and optimal?
///
/// The search for the optimum gets 10 s and 1 GiB unless you say otherwise.
#[derive(Args)]
#[command(after_help = "Example:\n  searchlab check input.txt output.txt --optimal")]
pub struct Check {
    /// The instance file
    path: PathBuf,
    /// The file with the answer, or - for standard input. For several levels, a line for each, or
    /// a section under `# level N`
    answer: PathBuf,
    /// Fail an answer that is worse than the optimum
    #[arg(long)]
    optimal: bool,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    #[command(flatten)]
    instances: InstanceFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Serialize)]
struct Line<'a> {
    domain: &'a str,
    instance: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    options: &'a str,
    passed: bool,
    #[serde(flatten)]
    judgement: &'a Judgement,
}

impl Check {
    pub fn execute(self, registry: &Registry) -> Result<Exit, Failure> {
        if self.path.as_os_str() == "-" && self.answer == self.path {
            return Err("the instance and the answer cannot both come from standard input"
                .to_owned()
                .into());
        }
        let subjects = self.instances.read(registry, &self.path)?;
        let instances = subjects
            .iter()
            .map(|subject| subject.instance.clone())
            .collect::<Result<Vec<_>, _>>()?;
        let levels: Vec<usize> = subjects.iter().map(Subject::level).collect();
        let answers = sections::split(read_source(&self.answer)?, &levels)?;
        let limits = self.limits.limits().or(DEFAULT_LIMITS);
        let (mut output, mut worst) = (Output::standard().read_or_not(), Exit::Definite);
        for ((subject, instance), answer) in subjects.iter().zip(&instances).zip(&answers) {
            instance.warnings().iter().for_each(console::warn);
            let judgement = judge(instance, answer, &limits);
            let exit = self.exit(&judgement);
            worst = worst.max(exit);
            let (domain, name) = (&subject.key.domain, &subject.key.instance);
            match self.format {
                Format::Json => output.json_line(&Line {
                    domain,
                    instance: name,
                    options: &subject.key.options,
                    passed: exit == Exit::Definite,
                    judgement: &judgement,
                }),
                Format::Text => {
                    output.write(&format!("{}: {}\n", subject.key.label(), describe(&judgement)))
                }
            }?;
        }
        Ok(worst)
    }

    fn exit(&self, judgement: &Judgement) -> Exit {
        match judgement.verdict {
            Verdict::Illegal | Verdict::WrongCost | Verdict::FalseNoSolution => Exit::CheckFailed,
            Verdict::Suboptimal if self.optimal => Exit::CheckFailed,
            Verdict::Legal if self.optimal && judgement.cost.is_some() => Exit::NoAnswer,
            Verdict::Undecided => Exit::NoAnswer,
            _ => Exit::Definite,
        }
    }
}

fn describe(judgement: &Judgement) -> String {
    let [cost, claimed, best, excess] =
        [judgement.cost, judgement.claimed_cost, judgement.optimal_cost, judgement.excess]
            .map(or_empty);
    let steps = counted(judgement.steps.unwrap_or(0), "step");
    let worth = match judgement.steps {
        Some(_) => format!("cost {cost} in {steps}"),
        None => format!("value {cost}"),
    };
    let reason = judgement.reason.as_deref().unwrap_or("this domain has no optimal strategy");
    match (judgement.verdict, judgement.step) {
        (Verdict::Optimal, _) => format!("legal and optimal: {worth}"),
        (Verdict::Suboptimal, _) => {
            format!("legal: {worth}, which is {excess} worse than the optimum of {best}")
        }
        (Verdict::Legal, _) if judgement.cost.is_none() => match &judgement.reason {
            Some(reason) => format!("legal; its value is not known ({reason})"),
            None => "legal".into(),
        },
        (Verdict::Legal, _) => {
            format!("legal: {worth}; the optimum is not known ({reason})")
        }
        (Verdict::Unsolvable, _) => "right: there is no solution".into(),
        (Verdict::Undecided, _) => format!(
            "undecided: it says that there is no solution, which could not be settled ({reason})"
        ),
        (Verdict::FalseNoSolution, _) if judgement.optimal_cost.is_none() => {
            "wrong: it says that there is no solution, but there is one".into()
        }
        (Verdict::FalseNoSolution, _) => {
            format!("wrong: it says that there is no solution, but there is one of cost {best}")
        }
        (Verdict::WrongCost, _) if judgement.steps.is_none() => {
            format!("wrong value: it claims {claimed}, but is worth {cost}")
        }
        (Verdict::WrongCost, _) => {
            format!("wrong cost: it claims {claimed}, but its {steps} cost {cost}")
        }
        (Verdict::Illegal, Some(step)) => format!("illegal at step {step}: {reason}"),
        (Verdict::Illegal, None) => format!("illegal: {reason}"),
    }
}
