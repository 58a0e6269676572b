//! Claims against verdicts, with charts and witnesses.

use super::markdown::{DASH, code_block, escape, short_list, table};
use super::statistics::mean;
use super::{Attachments, charts};
use crate::audit::Verdict;
use crate::catalog::audited::HeuristicAudit;
use crate::harness::audits::AuditRecord;
use crate::harness::store::{AUDIT_CSV, Results};
use crate::meter::units::{count, counted};
use charts::Audited;

const MOST_WITNESSES: usize = 8;
const LARGEST_PICTURE_BYTES: usize = 3000;

/// Empty if nothing was audited.
pub fn write(results: &Results, attachments: &mut Attachments) -> Result<String, String> {
    if results.audits.is_empty() {
        return Ok(String::new());
    }
    let by_domain = results.audits.chunk_by(|a, b| a.subject.domain == b.subject.domain);
    let domains: Vec<(&str, Vec<Audited>)> = by_domain
        .map(|records| (records[0].subject.domain.as_str(), by_heuristic(records)))
        .collect();
    let mut text = format!(
        "Each estimate h is compared with the true cost to go, h\\*. An exhaustive audit checks every reachable state, and proves \
         its verdict for that instance only. A sample can refute a claim but never prove one. \
         [{AUDIT_CSV}]({}{AUDIT_CSV}) has a row for each instance and heuristic.\n\n",
        attachments.link_prefix
    );
    let header = [
        "domain",
        "heuristic",
        "claim",
        "verdict",
        "consistency",
        "states",
        "violations",
        "mean h/h\\*",
    ];
    text += &table(
        &header,
        5,
        domains.iter().flat_map(|(domain, all)| all.iter().map(|audited| row(domain, audited))),
    );
    let failures = results.audits.iter().flat_map(|record| {
        record
            .audit
            .failures
            .iter()
            .map(|it| format!("{} on {}: {}", it.heuristic, record.subject.label(), it.reason))
    });
    let failures: Vec<String> = failures.collect();
    if !failures.is_empty() {
        text += &format!("Not audited:\n\n{}", short_list(&failures));
    }
    for (domain, all) in domains.iter().filter(|(_, all)| !all.is_empty()) {
        text += &format!("### Audit of {}\n\n", escape(domain));
        let description = format!("Estimates against true costs on {domain}");
        text +=
            &attachments.chart(domain, "estimates", &description, charts::estimates(domain, all)?);
        let description = format!("Accuracy against nodes expanded on {domain}");
        text +=
            &attachments.chart(domain, "accuracy", &description, charts::accuracy(domain, all)?);
        text.extend(all.iter().filter_map(smallest_witness).take(MOST_WITNESSES));
    }
    Ok(text)
}

fn by_heuristic(records: &[AuditRecord]) -> Vec<Audited<'_>> {
    let mut all: Vec<Audited> = Vec::new();
    for (record, audit) in records
        .iter()
        .flat_map(|record| record.audit.heuristics.iter().map(move |audit| (record, audit)))
    {
        match all.iter_mut().find(|it| it.heuristic == audit.heuristic && it.claim == audit.claim) {
            Some(audited) => audited.audits.push((record, audit)),
            None => all.push(Audited {
                heuristic: &audit.heuristic,
                claim: audit.claim,
                audits: vec![(record, audit)],
            }),
        }
    }
    all.sort_by_key(|audited| (!audited.claim.is_admissible(), audited.heuristic == "zero"));
    all
}

fn row(domain: &str, audited: &Audited) -> Vec<String> {
    let audits = || audited.audits.iter().map(|&(_, audit)| audit);
    let how_many =
        |holds: &dyn Fn(&HeuristicAudit) -> bool| audits().filter(|audit| holds(audit)).count();
    let of_all = counted(audited.audits.len(), "instance");
    let verdict = match [Verdict::Inadmissible, Verdict::Admissible, Verdict::NoViolationFound]
        .map(|it| how_many(&|audit| audit.verdict == it))
    {
        [0, _, 0] => format!("admissible on {of_all}"),
        [0, 0, sampled] => format!("no violation found in {}", counted(sampled, "sample")),
        [0, proved, sampled] => format!(
            "admissible on {}; no violation found in {}",
            counted(proved, "instance"),
            counted(sampled, "sample")
        ),
        [refuted, ..] => format!("**inadmissible** on {refuted} of {of_all}"),
    };
    let consistency =
        match [Some(false), Some(true)].map(|it| how_many(&|audit| audit.consistent == it)) {
            [0, 0] => "no violation found".into(),
            [0, proved] => format!("holds on {proved}"),
            [refuted, _] => format!("fails on {refuted}"),
        };
    let ratios: Vec<f64> = audits().filter_map(|audit| Some(audit.mean_ratio?.to_f64())).collect();
    vec![
        escape(domain),
        escape(audited.heuristic),
        format!(
            "{}{}",
            audited.claim,
            if audits().any(HeuristicAudit::breaks_claim) { " (**broken**)" } else { "" }
        ),
        verdict,
        consistency,
        count(audits().map(|audit| audit.states).sum()),
        count(audits().map(|audit| audit.violations).sum()),
        mean(&ratios).map_or(DASH.into(), |ratio| format!("{ratio:.2}")),
    ]
}

fn smallest_witness(audited: &Audited) -> Option<String> {
    let witnesses =
        audited.audits.iter().filter_map(|(record, audit)| Some((record, audit.witness.as_ref()?)));
    let (record, witness) =
        witnesses.min_by_key(|(_, witness)| (witness.plan.len(), witness.picture.len()))?;
    let mut witness = witness.clone();
    if witness.picture.len() > LARGEST_PICTURE_BYTES {
        witness.picture = witness.state.to_string();
    }
    let (heuristic, instance) = (escape(audited.heuristic), escape(&record.subject.label()));
    Some(format!(
        "The smallest witness against **{heuristic}**, from {instance}:\n\n{}",
        code_block(&witness.to_string())
    ))
}
