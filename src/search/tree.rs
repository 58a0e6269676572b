//! The search tree: nodes in an arena, and the best node reached for each state.

use super::table::{ID_BITS, Id, Payload, Probe, StateTable};
use super::{Cost, Problem, Solution};
use crate::meter::{Meter, Stop};

const PARENT: u32 = (1 << ID_BITS) - 1;
const CLOSED: u32 = 1 << ID_BITS;
const REPLACED: u32 = 2 << ID_BITS;

pub const ROOT: Id = 0;

/// A stored node, apart from its state. The root is its own parent.
#[repr(Rust, packed(4))]
struct Link<C> {
    parent_and_flags: u32,
    path_cost: C,
}

impl<C> Payload for Link<C> {
    fn is_replaced(&self) -> bool {
        self.parent_and_flags & REPLACED != 0
    }
}

/// A successor that is not in the tree yet.
pub struct Child<P: Problem> {
    pub state: P::State,
    pub action: P::Action,
    pub parent: Id,
    pub g: P::Cost,
    key: u64,
}

/// When a state that has been reached before gets a new node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readmit {
    Never,
    IfCheaperAndOpen,
    IfCheaper,
}

/// A node is never changed once added, so each path keeps its true cost. A cheaper path to a
/// state gets a node of its own, which replaces the old one in the table of reached states.
pub struct Tree<'a, P: Problem> {
    problem: &'a P,
    nodes: StateTable<P, Link<P::Cost>>,
    readmit: Readmit,
    replaced_open_nodes: usize,
}

impl<'a, P: Problem> Tree<'a, P> {
    /// A tree that holds only the root.
    pub fn new(problem: &'a P, readmit: Readmit, meter: &mut Meter) -> Result<Self, Stop> {
        let mut nodes = StateTable::new(problem, meter)?;
        let state = problem.initial_state();
        let key = nodes.key(problem, &state);
        let root = Link { parent_and_flags: ROOT, path_cost: P::Cost::ZERO };
        nodes.intern(problem, (state, key), root, meter)?;
        let readmit = if problem.cost_bound().is_some() { Readmit::IfCheaper } else { readmit };
        Ok(Self { problem, nodes, readmit, replaced_open_nodes: 0 })
    }

    #[inline(always)]
    pub fn state(&self, node: Id) -> &P::State {
        self.nodes.state(node)
    }

    #[inline(always)]
    pub fn is_replaced(&self, node: Id) -> bool {
        self.nodes.payload(node).is_replaced()
    }

    /// How many nodes were replaced before they were closed.
    pub fn replaced_open_nodes(&self) -> usize {
        self.replaced_open_nodes
    }

    #[inline(always)]
    pub fn close(&mut self, node: Id) {
        self.nodes.payload_mut(node).parent_and_flags |= CLOSED;
    }

    /// Closes `node` and appends its successors to `children`, but for those over the problem's
    /// cost bound and the step straight back, which are only counted.
    #[inline(always)]
    pub fn expand(
        &mut self,
        node: Id,
        children: &mut Vec<Child<P>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.expand()?;
        self.close(node);
        let link = self.nodes.payload(node);
        let came_from = self.state(link.parent_and_flags & PARENT);
        let bound = self.problem.cost_bound();
        let mut status = Ok(());
        self.problem.successors(self.state(node), |action, state, cost| {
            meter.counters.generated += 1;
            match link.path_cost.plus(cost) {
                Ok(g) if state == *came_from || bound.is_some_and(|bound| g > bound) => {}
                Ok(g) => {
                    let key = self.nodes.key(self.problem, &state);
                    children.push(Child { state, action, parent: node, g, key });
                }
                Err(overflow) => status = Err(overflow),
            }
        });
        status
    }

    /// The place for `child`, unless it is a duplicate that brings nothing new.
    #[inline(always)]
    pub fn place_for(&self, child: &Child<P>) -> Option<Probe> {
        let probe = self.nodes.probe(self.problem, &child.state, child.key);
        let Some(old) = probe.found else { return Some(probe) };
        let old = self.nodes.payload(old);
        let old_g = old.path_cost;
        let is_better = match self.readmit {
            Readmit::Never => false,
            Readmit::IfCheaper => child.g < old_g,
            Readmit::IfCheaperAndOpen => child.g < old_g && old.parent_and_flags & CLOSED == 0,
        };
        is_better.then_some(probe)
    }

    /// Adds `child` at the place that [`Tree::place_for`] has just given.
    #[inline(always)]
    pub fn add(&mut self, child: Child<P>, place: Probe, meter: &mut Meter) -> Result<Id, Stop> {
        if let Some(old) = place.found {
            let flags = &mut self.nodes.payload_mut(old).parent_and_flags;
            if *flags & CLOSED == 0 {
                self.replaced_open_nodes += 1;
            } else {
                meter.counters.reopened += 1;
            }
            *flags |= REPLACED;
        }
        let link = Link { parent_and_flags: child.parent, path_cost: child.g };
        self.nodes.insert(self.problem, place, (child.state, link), meter)
    }

    /// The path from the root to `goal`.
    pub fn solution(&self, goal: Id) -> Result<Solution<P>, Stop> {
        let parent =
            |&node: &Id| (node != ROOT).then(|| self.nodes.payload(node).parent_and_flags & PARENT);
        let path: Vec<Id> = std::iter::successors(Some(goal), parent).collect();
        Solution::through(self.problem, path.iter().rev().map(|&node| self.state(node).clone()))
    }
}
