//! A typed heuristic under a name.

use crate::catalog::{HeuristicInfo, Origin, SetUp};
use crate::meter::{Limits, Stop};
use crate::search::{Estimate, Heuristic, Problem, SearchResult, Strategy, Zero, search};

/// A heuristic behind `dyn`. The call is virtual once per run; the search inside is compiled for it.
pub(super) trait Built<P: Problem>: Send + Sync {
    fn search(&self, problem: &P, strategy: Strategy, limits: &Limits) -> SearchResult<P>;

    fn value(&self, problem: &P, state: &P::State) -> Estimate<P::Cost>;
}

impl<P: Problem, H: Heuristic<P> + Send + Sync> Built<P> for H {
    fn search(&self, problem: &P, strategy: Strategy, limits: &Limits) -> SearchResult<P> {
        search(problem, strategy, self, limits)
    }

    fn value(&self, problem: &P, state: &P::State) -> Estimate<P::Cost> {
        self.estimate(problem, state)
    }
}

type Builder<P> = dyn Fn(&P, &mut SetUp) -> Result<Box<dyn Built<P>>, Stop>;

/// One line in a domain's list of heuristics.
pub struct Entry<P: Problem> {
    pub(crate) info: HeuristicInfo,
    pub(super) builds_tables: bool,
    builder: Box<Builder<P>>,
}

impl<P: Problem> Entry<P> {
    /// A heuristic that `make` builds for an instance in no time worth measuring.
    pub fn new<H>(name: &str, summary: &str, make: impl Fn(&P) -> H + 'static) -> Self
    where
        H: Heuristic<P> + Send + Sync + 'static,
    {
        let entry = Self::with_tables(name, summary, move |problem, _| Ok(make(problem)));
        Self { builds_tables: false, ..entry }
    }

    /// A heuristic with tables. `build` runs once for an instance, under limits of its own, and is
    /// reported apart from the runs that share its result.
    pub fn with_tables<H>(
        name: &str,
        summary: &str,
        build: impl Fn(&P, &mut SetUp) -> Result<H, Stop> + 'static,
    ) -> Self
    where
        H: Heuristic<P> + Send + Sync + 'static,
    {
        let (name, summary) = (name.to_owned(), summary.to_owned());
        Self {
            info: HeuristicInfo {
                name,
                summary,
                claim: H::CLAIM,
                origin: Origin::Domain,
                program: None,
            },
            builds_tables: true,
            builder: Box::new(move |problem, set_up| Ok(Box::new(build(problem, set_up)?))),
        }
    }

    pub(crate) fn zero() -> Self {
        Self::new("zero", "0 for every state", |_| Zero)
    }

    pub(super) fn build(&self, problem: &P, set_up: &mut SetUp) -> Result<Box<dyn Built<P>>, Stop> {
        set_up.builds_tables |= self.builds_tables;
        (self.builder)(problem, set_up)
    }
}

impl<P: Problem> std::fmt::Debug for Entry<P> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.info.fmt(formatter)
    }
}
