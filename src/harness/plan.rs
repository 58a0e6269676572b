//! From an experiment and its instances to the list of runs and audits.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::experiment::{Experiment, Selection, Settings};
use super::load::{Loaded, Subject};
use super::positions::Shard;
use super::record::{InstanceKey, Record, RunKey};
use crate::catalog::{Choice, HeuristicInfo, Instance, Prepared, StrategySpec};
use crate::input::unknown_name;
use crate::search::Claim;

/// Above this, the rows alone would not fit in memory.
const MOST_RUNS: usize = 20_000_000;

/// A valid instance in a plan.
pub struct Target {
    pub key: InstanceKey,
    pub hash: String,
    pub instance: Instance,
}

/// An instance with one heuristic or none. Its tables are freed when the last of its jobs ends.
pub struct Bench {
    pub target: Arc<Target>,
    pub heuristic: Option<HeuristicInfo>,
    pub prepared: OnceLock<Prepared>,
}

pub struct Job {
    pub key: RunKey,
    pub strategy: StrategySpec,
    pub bench: Arc<Bench>,
    /// Whether neither a flag nor the experiment file set the time limit.
    pub is_time_default: bool,
}

pub struct AuditJob {
    pub target: Arc<Target>,
    pub heuristics: Vec<HeuristicInfo>,
}

#[derive(Default)]
pub struct Plan {
    pub targets: BTreeMap<InstanceKey, Arc<Target>>,
    /// Sorted by key.
    pub jobs: Vec<Job>,
    pub audits: Vec<AuditJob>,
    /// A row for each instance that could not be read.
    pub invalid: Vec<Record>,
}

impl Plan {
    pub fn new(experiment: &Experiment, loaded: &Loaded) -> Result<Self, String> {
        require_known(&experiment.flags, &[], &loaded.instances().collect::<Vec<_>>())?;
        let invalid =
            loaded.invalid().into_iter().map(|(key, error)| Record::invalid(key.clone(), error));
        let mut planner = Planner {
            plan: Plan { invalid: invalid.collect(), ..Plan::default() },
            ..Planner::default()
        };
        for (suite, subjects) in experiment.suites.iter().zip(&loaded.suites) {
            let instances: Vec<_> =
                subjects.iter().filter_map(|subject| subject.instance.as_ref().ok()).collect();
            require_known(&suite.selection, &suite.specimens, &instances)
                .map_err(|cause| suite.blame(cause))?;
            let (flags, own) = (&experiment.flags, &suite.selection);
            let strategies = flags.strategies.as_deref().or(own.strategies.as_deref());
            let heuristics = flags.heuristics.as_deref().or(own.heuristics.as_deref());
            for target in subjects.par_iter().filter_map(Target::of).collect::<Vec<_>>() {
                let chosen = chosen_heuristics(&target.instance, heuristics);
                let choices = choices(&target.instance, strategies, &chosen);
                let target = planner.target(target)?;
                if flags.audit || own.audit {
                    planner.add_audit(&target, chosen);
                }
                for choice in choices {
                    planner.add_runs(&target, choice, &experiment.settings)?;
                }
            }
        }
        let Planner { plan, jobs, audits, .. } = planner;
        Ok(Self {
            jobs: jobs.into_values().collect(),
            audits: audits.into_values().collect(),
            ..plan
        })
    }

    /// Keeps every n-th run of the sorted plan, so that shards get equal shares of hard instances.
    pub fn keep_shard(&mut self, shard: Shard) {
        fn keep<T>(items: &mut Vec<T>, shard: Shard) {
            let mut positions = 0..;
            items.retain(|_| positions.next().is_some_and(|position| shard.takes(position)));
        }
        keep(&mut self.jobs, shard);
        keep(&mut self.audits, shard);
        keep(&mut self.invalid, shard);
    }
}

impl Target {
    fn of(subject: &Subject) -> Option<Self> {
        let instance = subject.instance.as_ref().ok()?;
        Some(Self { key: subject.key.clone(), hash: instance.hash(), instance: instance.clone() })
    }
}

/// Suites may overlap, so everything is kept by key.
#[derive(Default)]
struct Planner {
    plan: Plan,
    jobs: BTreeMap<RunKey, Job>,
    audits: BTreeMap<InstanceKey, AuditJob>,
    benches: HashMap<(InstanceKey, String), Arc<Bench>>,
}

impl Planner {
    fn target(&mut self, target: Target) -> Result<Arc<Target>, String> {
        let hash = target.hash.clone();
        let known = self.plan.targets.entry(target.key.clone()).or_insert_with(|| Arc::new(target));
        if known.hash != hash {
            return Err(format!(
                "two different instances are both named `{}`; run them apart",
                known.key.instance
            ));
        }
        Ok(Arc::clone(known))
    }

    fn add_audit(&mut self, target: &Arc<Target>, heuristics: Vec<HeuristicInfo>) {
        for heuristic in heuristics.into_iter().filter(|heuristic| heuristic.claim != Claim::None) {
            let new = || AuditJob { target: Arc::clone(target), heuristics: Vec::new() };
            let job = self.audits.entry(target.key.clone()).or_insert_with(new);
            if !job.heuristics.iter().any(|other| other.name == heuristic.name) {
                job.heuristics.push(heuristic);
            }
        }
    }

    fn add_runs(
        &mut self,
        target: &Arc<Target>,
        choice: Choice,
        settings: &Settings,
    ) -> Result<(), String> {
        let Choice { strategy, heuristic } = choice;
        let name = heuristic.as_ref().map(|heuristic| heuristic.name.clone()).unwrap_or_default();
        let new =
            || Arc::new(Bench { target: Arc::clone(target), heuristic, prepared: OnceLock::new() });
        let bench = self.benches.entry((target.key.clone(), name.clone())).or_insert_with(new);
        let seeds = if strategy.is_seeded {
            settings.seeds().iter().copied().map(Some).collect()
        } else {
            vec![None]
        };
        let repeats = settings.repeat.unwrap_or(1);
        if self.jobs.len() + seeds.len() * repeats as usize > MOST_RUNS {
            return Err(format!("the plan has more than {MOST_RUNS} runs"));
        }
        for (seed, repeat) in
            seeds.into_iter().flat_map(|seed| (1..=repeats).map(move |repeat| (seed, Some(repeat))))
        {
            let key = RunKey {
                subject: target.key.clone(),
                strategy: strategy.to_string(),
                heuristic: name.clone(),
                seed,
                repeat,
            };
            self.jobs.insert(
                key.clone(),
                Job {
                    key,
                    strategy: strategy.clone(),
                    bench: Arc::clone(bench),
                    is_time_default: settings.limits.time.is_none(),
                },
            );
        }
        Ok(())
    }
}

fn chosen_heuristics(instance: &Instance, names: Option<&[String]>) -> Vec<HeuristicInfo> {
    match names {
        Some(names) => {
            names.iter().filter_map(|name| instance.heuristic(name).ok()).cloned().collect()
        }
        None => instance.heuristics().to_vec(),
    }
}

/// Names that mean nothing for this instance are for the other domains of the experiment.
fn choices(
    instance: &Instance,
    names: Option<&[String]>,
    heuristics: &[HeuristicInfo],
) -> Vec<Choice> {
    let offered = &instance.domain().strategies;
    let strategies: Vec<StrategySpec> = match names {
        Some(names) => {
            names.iter().filter_map(|name| StrategySpec::parse(name, offered).ok()).collect()
        }
        None => offered.iter().map(|info| info.with_defaults()).collect(),
    };
    let mut choices = Vec::new();
    for strategy in strategies {
        let guides = match instance.implied_heuristic(&strategy) {
            Ok(Some(implied)) => vec![Some(implied)],
            Ok(None) if strategy.is_informed => heuristics.iter().map(Some).collect(),
            Ok(None) => vec![None],
            Err(_) => Vec::new(),
        };
        choices.extend(
            guides
                .into_iter()
                .map(|guide| Choice { strategy: strategy.clone(), heuristic: guide.cloned() }),
        );
    }
    choices
}

/// Fails on a strategy or heuristic that none of `instances` has.
fn require_known(
    selection: &Selection,
    specimens: &[String],
    instances: &[&Instance],
) -> Result<(), String> {
    let mut domains: Vec<_> = instances.iter().map(|instance| instance.domain()).collect();
    domains.sort_by_key(|domain| domain.name);
    domains.dedup_by_key(|domain| domain.name);
    if domains.is_empty() {
        return Ok(());
    }
    let offered: Vec<_> =
        domains.iter().flat_map(|domain| domain.strategies.iter().cloned()).collect();
    for name in selection.strategies.iter().flatten() {
        if !domains.iter().any(|domain| StrategySpec::parse(name, &domain.strategies).is_ok()) {
            StrategySpec::parse(name, &offered)?;
        }
    }
    let known = || instances.iter().flat_map(|instance| instance.heuristics());
    let mut names = selection.heuristics.iter().flatten().chain(specimens);
    match names.find(|name| !known().any(|heuristic| heuristic.is_named(name))) {
        Some(name) => {
            Err(unknown_name("heuristic", name, known().map(|heuristic| heuristic.name.as_str())))
        }
        None => Ok(()),
    }
}
