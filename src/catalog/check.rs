//! Judging somebody's answer: is it legal, rightly costed, and optimal?

use std::fmt;

use serde::Serialize;

use super::{Instance, RunReport, Status};
use crate::Decimal;
use crate::input::{InputError, Source};
use crate::meter::Limits;

/// An answer that broke no rule in its replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It says that there is no solution, which only a search can confirm.
    NoSolution,
    /// It reaches a goal.
    Solution {
        /// Its true cost.
        cost: Decimal,
        /// Its length.
        steps: usize,
        /// The cost that it states, if it states one.
        claimed_cost: Option<Decimal>,
    },
    /// It is a choice that breaks no rule, with no steps: a seating, or a model of a formula.
    Assignment {
        /// Its true value, if the domain has an objective.
        cost: Option<Decimal>,
        /// The value that it states, if it states one.
        claimed_cost: Option<Decimal>,
    },
}

/// Why an answer is not legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Illegal {
    /// The first wrong step, from 1, if one step is to blame.
    pub step: Option<usize>,
    /// The rule that was broken.
    pub reason: String,
}

impl Illegal {
    /// A fault of the answer as a whole.
    pub fn because(reason: impl fmt::Display) -> Self {
        Self { step: None, reason: reason.to_string() }
    }

    /// A fault of one step, counted from 1.
    pub fn at_step(step: usize, reason: impl fmt::Display) -> Self {
        Self { step: Some(step), reason: reason.to_string() }
    }
}

impl From<InputError> for Illegal {
    fn from(error: InputError) -> Self {
        Self::because(error)
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            Some(step) => write!(formatter, "step {step}: {}", self.reason),
            None => formatter.write_str(&self.reason),
        }
    }
}

impl std::error::Error for Illegal {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Optimal,
    Suboptimal,
    /// Legal, and the optimum is not known.
    Legal,
    /// It rightly says that there is no solution.
    Unsolvable,
    /// It says that there is no solution, and the limits did not allow to settle that.
    Undecided,
    Illegal,
    WrongCost,
    FalseNoSolution,
}

/// All that a check found. Its fields are the keys of `check --format json`.
#[derive(Debug, Serialize)]
pub(crate) struct Judgement {
    pub verdict: Verdict,
    pub legal: Option<bool>,
    pub step: Option<usize>,
    pub reason: Option<String>,
    pub cost: Option<Decimal>,
    pub claimed_cost: Option<Decimal>,
    pub steps: Option<usize>,
    pub optimal_cost: Option<Decimal>,
    /// How much worse than the optimum.
    pub excess: Option<Decimal>,
}

/// Replays `answer`, and looks for the optimum within `limits` if the answer is legal.
pub(crate) fn judge(instance: &Instance, answer: &Source, limits: &Limits) -> Judgement {
    let by_replay = || judge_by_replay(instance, answer, || instance.solve_optimally(limits));
    instance.own_judgement(answer, limits).unwrap_or_else(by_replay)
}

/// Replays `answer`, and if it is legal, sets it beside the run that `optimum` gives.
pub(crate) fn judge_by_replay(
    instance: &Instance,
    answer: &Source,
    optimum: impl FnOnce() -> Option<RunReport>,
) -> Judgement {
    let mut judgement = Judgement {
        verdict: Verdict::Illegal,
        legal: Some(false),
        step: None,
        reason: None,
        cost: None,
        claimed_cost: None,
        steps: None,
        optimal_cost: None,
        excess: None,
    };
    let answer = match instance.replay(answer) {
        Ok(answer) => answer,
        Err(Illegal { step, reason }) => {
            return Judgement { step, reason: Some(reason), ..judgement };
        }
    };
    let found = match answer {
        Answer::NoSolution => None,
        Answer::Solution { cost, steps, claimed_cost } => Some((cost, Some(steps), claimed_cost)),
        Answer::Assignment { cost: Some(cost), claimed_cost } => Some((cost, None, claimed_cost)),
        Answer::Assignment { cost: None, .. } => {
            return Judgement { verdict: Verdict::Legal, legal: Some(true), ..judgement };
        }
    };
    let best = optimum();
    let status = best.as_ref().map(|best| best.status);
    judgement.optimal_cost = best.as_ref().and_then(|best| best.cost);
    judgement.reason = best.filter(|best| !best.status.is_definite()).map(|best| best.detail);
    let Some((cost, steps, claimed_cost)) = found else {
        (judgement.verdict, judgement.legal) = match status {
            Some(Status::Unsolvable) => (Verdict::Unsolvable, Some(true)),
            Some(Status::Solved) => (Verdict::FalseNoSolution, Some(false)),
            _ => (Verdict::Undecided, None),
        };
        return judgement;
    };
    let worse_by = |best| if instance.domain().less_is_better { cost - best } else { best - cost };
    let excess = judgement.optimal_cost.map(worse_by);
    let accepts_cost = instance.domain().accepts_cost;
    let verdict = match excess {
        _ if claimed_cost.is_some_and(|claimed| !accepts_cost(claimed, cost)) => Verdict::WrongCost,
        Some(excess) if excess > Decimal::ZERO => Verdict::Suboptimal,
        Some(_) => Verdict::Optimal,
        None => Verdict::Legal,
    };
    let cost = Some(cost);
    Judgement { verdict, legal: Some(true), cost, claimed_cost, steps, excess, ..judgement }
}
