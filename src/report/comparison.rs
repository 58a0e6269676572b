//! One domain's runs, arranged by configuration and instance.

use std::collections::{BTreeMap, BTreeSet};

use super::measure::Measure;
use super::statistics::median;
use crate::Decimal;
use crate::catalog::Status;
use crate::harness::record::{InstanceKey, Record};
use crate::harness::store::Results;

/// All the seeds and repeats of one configuration on one instance.
#[derive(Default)]
pub struct Cell<'a>(Vec<&'a Record>);

impl Cell<'_> {
    /// One run for each seed. Repeats of a seed are no further samples.
    pub fn seeds(&self) -> impl Iterator<Item = &Record> {
        self.0.chunk_by(|a, b| a.key.seed == b.key.seed).map(|repeats| repeats[0])
    }

    /// The worst status, so that an instance counts as solved only if every run solved it.
    pub fn status(&self) -> Status {
        self.0.iter().map(|record| record.status).max().unwrap_or(Status::Error)
    }

    pub fn median(&self, measure: Measure) -> Option<f64> {
        median(self.0.iter().filter_map(|record| measure.of(record)).collect())
    }
}

/// A strategy with one heuristic, or none.
pub struct Contender<'a> {
    pub strategy: &'a str,
    pub heuristic: &'a str,
    pub is_specimen: bool,
    /// Where answers have no cost, the task is to decide, and a proof that there is none does that.
    is_deciding: bool,
    /// By position in [`Comparison::instances`].
    pub cells: BTreeMap<usize, Cell<'a>>,
}

impl Contender<'_> {
    pub fn succeeds_with(&self, status: Status) -> bool {
        status == Status::Solved || (self.is_deciding && status == Status::Unsolvable)
    }

    pub fn solved(&self) -> impl Iterator<Item = (usize, &Cell<'_>)> {
        self.cells
            .iter()
            .filter(|(_, cell)| self.succeeds_with(cell.status()))
            .map(|(&instance, cell)| (instance, cell))
    }

    /// The heuristic, with a dagger if it is a specimen.
    pub fn marked_heuristic(&self) -> String {
        format!("{}{}", self.heuristic, if self.is_specimen { " †" } else { "" })
    }

    pub fn label(&self) -> String {
        if self.heuristic.is_empty() {
            self.strategy.into()
        } else {
            format!("{}, {}", self.strategy, self.marked_heuristic())
        }
    }
}

pub struct Comparison<'a> {
    pub domain: &'a str,
    pub cost_unit: &'a str,
    pub less_is_better: bool,
    pub runs: Vec<&'a Record>,
    pub instances: Vec<&'a InstanceKey>,
    /// The best cost that any run found on each instance.
    pub best_costs: Vec<Option<f64>>,
    pub contenders: Vec<Contender<'a>>,
    /// The instances that means are taken over.
    pub common: BTreeSet<usize>,
}

impl<'a> Comparison<'a> {
    pub fn of_each_domain(results: &'a Results) -> Vec<Self> {
        let valid: Vec<&Record> =
            results.records.iter().filter(|record| record.status != Status::InvalidInput).collect();
        valid
            .chunk_by(|a, b| a.key.subject.domain == b.key.subject.domain)
            .map(|runs| Self::new(results, runs))
            .collect()
    }

    fn new(results: &'a Results, runs: &[&'a Record]) -> Self {
        let domain = runs[0].key.subject.domain.as_str();
        let facts = results.meta.domains.get(domain);
        let less_is_better = results.meta.less_is_better(domain);
        let (mut instances, mut best_costs) = (Vec::new(), Vec::new());
        let mut cells: BTreeMap<(&str, &str), BTreeMap<usize, Cell>> = BTreeMap::new();
        for (position, runs) in runs.chunk_by(|a, b| a.key.subject == b.key.subject).enumerate() {
            instances.push(&runs[0].key.subject);
            let costs = runs.iter().filter_map(|run| run.confirmed_cost());
            best_costs
                .push(if less_is_better { costs.min() } else { costs.max() }.map(Decimal::to_f64));
            for &run in runs {
                cells
                    .entry((&run.key.strategy, &run.key.heuristic))
                    .or_default()
                    .entry(position)
                    .or_default()
                    .0
                    .push(run);
            }
        }
        let cost_unit = facts.map_or("cost", |facts| &facts.cost_unit);
        let contender = |((strategy, heuristic), cells)| Contender {
            strategy,
            heuristic,
            is_specimen: results.meta.is_specimen(domain, heuristic),
            is_deciding: cost_unit.is_empty(),
            cells,
        };
        let mut contenders: Vec<Contender> = cells.into_iter().map(contender).collect();
        // The domain's own order, then parameters by value, with specimens after honest heuristics.
        contenders.sort_by_cached_key(|it| {
            let mut parts = it.strategy.split([':', '=']);
            let name = parts.next().unwrap_or_default();
            let values: Vec<Decimal> = parts.filter_map(|part| part.parse().ok()).collect();
            let rank = |names: &[String], name| {
                names.iter().position(|other| other == name).unwrap_or(usize::MAX)
            };
            let ranks = facts.map(|facts| {
                (rank(&facts.strategies, name), rank(&facts.heuristics, it.heuristic))
            });
            (
                ranks.map(|it| it.0),
                name,
                values,
                it.is_specimen,
                it.heuristic == "zero",
                ranks.map(|it| it.1),
            )
        });
        let common = common_instances(&contenders, &best_costs);
        Self {
            domain,
            cost_unit,
            less_is_better,
            runs: runs.to_vec(),
            instances,
            best_costs,
            contenders,
            common,
        }
    }

    pub fn has_costs(&self) -> bool {
        !self.cost_unit.is_empty()
    }

    /// The measures that apply to the domain.
    pub fn measures(&self) -> impl Iterator<Item = Measure> {
        Measure::ALL.into_iter().filter(|&measure| measure != Measure::Cost || self.has_costs())
    }

    /// The name of a measure. What should be high is a value, not a cost.
    pub fn title(&self, measure: Measure) -> &'static str {
        if measure == Measure::Cost && !self.less_is_better { "Value" } else { measure.title() }
    }

    /// The aggregate over the common instances, if `contender` solved them all.
    pub fn aggregate(&self, contender: &Contender, measure: Measure) -> Option<f64> {
        let value = |instance| {
            contender
                .cells
                .get(instance)
                .filter(|cell| contender.succeeds_with(cell.status()))?
                .median(measure)
        };
        measure.aggregate(&self.common.iter().map(value).collect::<Option<Vec<_>>>()?)
    }
}

/// One weak configuration would leave only trivial instances in common, or none. So, from the
/// strongest down, a configuration narrows the set only while half the solved instances remain.
fn common_instances(contenders: &[Contender], best_costs: &[Option<f64>]) -> BTreeSet<usize> {
    let mut solved: Vec<BTreeSet<usize>> =
        contenders.iter().map(|it| it.solved().map(|(instance, _)| instance).collect()).collect();
    solved.sort_by_key(|instances| std::cmp::Reverse(instances.len()));
    let by_any = solved.iter().flatten().collect::<BTreeSet<_>>().len();
    let enough = best_costs.iter().flatten().count().max(by_any).div_ceil(2);
    let narrow = |common: BTreeSet<usize>, next: BTreeSet<usize>| {
        let both = &common & &next;
        if both.len() >= enough { both } else { common }
    };
    solved.into_iter().reduce(narrow).unwrap_or_default()
}
