//! Audits in an experiment, and the rows of `audit.csv`.

use serde::{Deserialize, Serialize};

use super::cells::{guard, or_empty};
use super::plan::AuditJob;
use super::record::InstanceKey;
use crate::audit::Verdict;
use crate::catalog::audited::{AuditRequest, Export, Failure, HeuristicAudit, InstanceAudit};
use crate::meter::{Limits, Stop};

pub const COLUMNS: [&str; 16] = [
    "domain",
    "instance",
    "heuristic",
    "claim",
    "verdict",
    "exhaustive",
    "states",
    "violations",
    "worst_excess",
    "consistent",
    "edges",
    "inconsistent_edges",
    "nonzero_goals",
    "false_dead_ends",
    "mean_ratio",
    "rank_correlation",
];

/// Without a node limit, a space of more states than this is sampled.
const MOST_STATES: u64 = 12_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AuditRecord {
    pub subject: InstanceKey,
    pub instance_hash: String,
    pub seed: u64,
    pub audit: InstanceAudit,
}

impl AuditRecord {
    pub fn make(job: &AuditJob, limits: &Limits, seed: u64, export: Option<Export<'_>>) -> Self {
        let limits = limits.or(Limits::default().with_nodes(MOST_STATES));
        // The cast shortens the lifetime of the closure to that of the request.
        let export = export.map(|export| export as Export<'_>);
        let mut request =
            AuditRequest { heuristics: &job.heuristics, limits, seed, tries_astar: true, export };
        let audit = job.target.instance.audit(&mut request).unwrap_or_else(|stop| {
            let (reason, is_error) = (limits.explain(&stop), matches!(stop, Stop::Failed(_)));
            let failure = |name: &String| Failure {
                heuristic: name.clone(),
                reason: reason.clone(),
                is_error,
            };
            InstanceAudit {
                failures: job.heuristics.iter().map(|it| failure(&it.name)).collect(),
                ..InstanceAudit::default()
            }
        });
        Self {
            subject: job.target.key.clone(),
            instance_hash: job.target.hash.clone(),
            seed,
            audit,
        }
    }

    /// Whether `job` would find nothing that is not here. An outside program may have changed.
    pub fn covers(&self, job: &AuditJob, seed: u64) -> bool {
        let has = |name: &str, claim| {
            self.audit.heuristics.iter().any(|it| it.heuristic == name && it.claim == claim)
        };
        (&self.instance_hash, self.seed) == (&job.target.hash, seed)
            && job.heuristics.iter().all(|it| !it.is_outside() && has(&it.name, it.claim))
    }

    /// Takes over the verdicts of `older` on heuristics that this audit left out.
    pub fn inherit(&mut self, mut older: Self) {
        let is_covered = |name: &str| {
            self.audit.heuristics.iter().any(|it| it.heuristic == name)
                || self.audit.failures.iter().any(|it| it.heuristic == name)
        };
        older.audit.heuristics.retain(|it| !is_covered(&it.heuristic));
        older.audit.dominance.retain(|it| !is_covered(&it.stronger) && !is_covered(&it.weaker));
        self.audit.heuristics.extend(older.audit.heuristics);
        self.audit.dominance.extend(older.audit.dominance);
    }

    /// A sentence for each broken claim and each heuristic that crashed.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let broken = self.audit.heuristics.iter().filter(|it| it.breaks_claim()).map(|it| {
            let fact = if it.verdict == Verdict::Inadmissible { "overestimates" } else { "is not" };
            format!("{} claims to be {}, but {fact}", it.heuristic, it.claim)
        });
        let crashed = self
            .audit
            .failures
            .iter()
            .filter(|it| it.is_error)
            .map(|it| format!("{}: {}", it.heuristic, it.reason));
        broken.chain(crashed).map(|fault| format!("{}: {fault}", self.subject.label()))
    }

    /// The value of each column for one heuristic.
    pub fn values(&self, audit: &HeuristicAudit) -> [String; COLUMNS.len()] {
        [
            self.subject.domain.clone(),
            self.subject.instance.clone(),
            audit.heuristic.clone(),
            audit.claim.to_string(),
            audit.verdict.to_string().replace(' ', "_"),
            audit.exhaustive.to_string(),
            audit.states.to_string(),
            audit.violations.to_string(),
            or_empty(audit.worst_excess),
            or_empty(audit.consistent),
            audit.edges.to_string(),
            audit.inconsistent_edges.to_string(),
            audit.nonzero_goals.to_string(),
            audit.false_dead_ends.to_string(),
            or_empty(audit.mean_ratio),
            or_empty(audit.rank_correlation),
        ]
    }

    /// The rows in `audit.csv`.
    pub fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        self.audit.heuristics.iter().map(|audit| {
            let mut cells = self.values(audit).to_vec();
            cells[..3].iter_mut().for_each(|name| *name = guard(name));
            cells
        })
    }
}
