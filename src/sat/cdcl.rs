//! Conflict-driven clause learning, by the `batsat` crate, held to a [`Meter`].

use std::cell::RefCell;

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, Theory, TheoryArg, Var, lbool};

use super::cnf::Literal;
use super::outcome::measured;
use super::{Cnf, SatResult};
use crate::meter::{Limits, Meter, Stop};

/// About what BatSat allocates. It cannot be made to ask first, so this is set against the limit.
const BYTES_PER_VARIABLE: u64 = 80;
const BYTES_PER_CLAUSE: u64 = 24;
const FIRST_CLAUSE_BYTES: u64 = 4 << 20;

/// MiniSat's algorithm, as BatSat has it. It is complete, and the best choice for hard formulas.
///
/// The clauses that it learns count against a memory limit only under the
/// [`CountingAllocator`](crate::meter::CountingAllocator).
pub fn cdcl(formula: &Cnf, limits: &Limits) -> SatResult {
    measured(formula, limits, |meter| {
        let watchdog = Watchdog::new(meter);
        let mut solver = Learner::new(formula, formula.used_variables(), &watchdog)?;
        for clause in formula.clauses() {
            solver.add(clause.iter().map(|&literal| Literal::of(literal)))?;
        }
        solver.solve(&[])
    })
}

/// The meter, shared between two hooks: one hears of decisions, and the other can stop the solver.
pub(super) struct Watchdog<'m> {
    meter: RefCell<&'m mut Meter>,
    stop: RefCell<Option<Stop>>,
}

impl<'m> Watchdog<'m> {
    pub fn new(meter: &'m mut Meter) -> Self {
        Self { meter: RefCell::new(meter), stop: RefCell::new(None) }
    }

    fn note(&self, check: impl FnOnce(&mut Meter) -> Result<(), Stop>) -> bool {
        let mut stop = self.stop.borrow_mut();
        if stop.is_none() {
            *stop = check(&mut self.meter.borrow_mut()).err();
        }
        stop.is_some()
    }
}

impl Callbacks for &Watchdog<'_> {
    fn stop(&self) -> bool {
        self.note(tick_and_weigh)
    }
}

/// BatSat grows its tables unasked, so its memory is checked at every chance that it gives.
fn tick_and_weigh(meter: &mut Meter) -> Result<(), Stop> {
    meter.room_for(0).and_then(|()| meter.tick())
}

/// A theory that knows nothing. It is there because BatSat tells a theory of each decision.
struct Decisions<'a, 'm> {
    watchdog: &'a Watchdog<'m>,
    levels: usize,
    assumptions: usize,
}

impl Theory for Decisions<'_, '_> {
    fn create_level(&mut self) {
        self.levels += 1;
        if self.levels > self.assumptions {
            self.watchdog.note(Meter::expand);
        }
    }

    fn pop_levels(&mut self, count: usize) {
        self.levels -= count;
    }

    fn n_levels(&self) -> usize {
        self.levels
    }

    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        &[]
    }
}

/// A solver that keeps what it has learnt from one question to the next.
pub(super) struct Learner<'a, 'm> {
    solver: batsat::Solver<&'a Watchdog<'m>>,
    watchdog: &'a Watchdog<'m>,
    clause: Vec<Lit>,
}

impl<'a, 'm> Learner<'a, 'm> {
    /// A solver with no clause yet, if there is room for those of `formula`.
    pub fn new(formula: &Cnf, variables: usize, watchdog: &'a Watchdog<'m>) -> Result<Self, Stop> {
        let mut meter = watchdog.meter.borrow_mut();
        let clauses = formula.clauses().filter(|clause| clause.len() > 1).count() as u64;
        let bytes = variables as u64 * BYTES_PER_VARIABLE
            + FIRST_CLAUSE_BYTES.max(clauses * BYTES_PER_CLAUSE);
        if meter.limits().memory_bytes.is_some_and(|limit| bytes > limit) {
            return Err(Stop::MemoryLimit);
        }
        let mut solver = batsat::Solver::new(SolverOpts::default(), watchdog);
        for _ in 0..variables {
            tick_and_weigh(&mut meter)?;
            solver.new_var_default();
        }
        Ok(Self { solver, watchdog, clause: Vec::new() })
    }

    pub fn add(&mut self, literals: impl IntoIterator<Item = Literal>) -> Result<(), Stop> {
        self.clause.clear();
        self.clause.extend(literals.into_iter().map(foreign));
        self.solver.add_clause_reuse(&mut self.clause);
        tick_and_weigh(&mut self.watchdog.meter.borrow_mut())
    }

    /// A model in which `assumptions` are true, or `None` if there is none.
    pub fn solve(&mut self, assumptions: &[Literal]) -> Result<Option<Vec<bool>>, Stop> {
        let assumed: Vec<Lit> = assumptions.iter().copied().map(foreign).collect();
        let mut decisions =
            Decisions { watchdog: self.watchdog, levels: 0, assumptions: assumed.len() };
        let answer = self.solver.solve_limited_th(&mut decisions, &assumed);
        self.watchdog.meter.borrow_mut().counters.generated = self.solver.num_propagations();
        match self.watchdog.stop.borrow().clone() {
            Some(stop) => Err(stop),
            None if answer == lbool::FALSE => Ok(None),
            None if answer == lbool::TRUE => {
                Ok(Some(self.solver.get_model().iter().map(|&it| it == lbool::TRUE).collect()))
            }
            None => Err(Stop::Failed("BatSat stopped for no reason".into())),
        }
    }

    /// Whether the last proof that there is no model rested on `assumption`.
    pub fn blames(&self, assumption: Literal) -> bool {
        self.solver.unsat_core_contains_var(foreign(assumption).var())
    }
}

fn foreign(literal: Literal) -> Lit {
    Lit::new(Var::unsafe_from_idx(literal.variable() as u32), literal.is_positive())
}
