//! SVG charts. Each returns `None` when there is nothing to draw.

mod accuracy;
mod axis;
mod cactus;
mod estimates;
mod strip;
mod style;
mod trace;

pub use accuracy::accuracy;
pub use cactus::cactus;
pub use estimates::estimates;
pub use strip::strip;
pub use trace::trace;

use crate::catalog::audited::HeuristicAudit;
use crate::harness::audits::AuditRecord;
use crate::search::Claim;

/// One heuristic's audits on the instances of one domain.
pub struct Audited<'a> {
    pub heuristic: &'a str,
    pub claim: Claim,
    pub audits: Vec<(&'a AuditRecord, &'a HeuristicAudit)>,
}

impl Audited<'_> {
    fn label(&self) -> String {
        format!("{}{}", self.heuristic, if self.claim.is_admissible() { "" } else { " †" })
    }
}
