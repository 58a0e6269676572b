//! What local search needs to know of a problem.

use std::cmp::Ordering;

use crate::Random;

/// States with values, and moves between them. More is better: negate a cost, and scale fractions.
pub trait LocalProblem {
    /// A candidate solution, with whatever tables make its moves quick to value.
    type State: Clone;
    /// The way from a state to one of its neighbours.
    type Move: Copy;

    /// Where every search starts.
    fn initial_state(&self) -> Self::State;

    /// The value of a state. It is asked once; after that, the gains of the moves are added up.
    fn value(&self, state: &Self::State) -> i64;

    /// Calls `visit` with each move and its gain: the neighbour's value less that of `state`.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move, i64));

    /// Turns `state` into its neighbour.
    fn apply(&self, state: &mut Self::State, chosen: Self::Move);

    /// A uniformly chosen move and its gain. The default lists them all, which slows annealing.
    fn random_move(&self, state: &Self::State, random: &mut Random) -> Option<(Self::Move, i64)> {
        let (mut chosen, mut seen) = (None, 0);
        self.moves(state, |candidate, gain| {
            seen += 1;
            if random.below(seen) == 0 {
                chosen = Some((candidate, gain));
            }
        });
        chosen
    }

    /// Ranks two moves of equal gain, the lesser first. By default the first listed comes first.
    fn break_tie(&self, _state: &Self::State, _one: Self::Move, _other: Self::Move) -> Ordering {
        Ordering::Equal
    }

    /// The parts of the state that a move changes, as small numbers, for tabu search to hold still.
    /// With the default of none, it forbids nothing.
    fn parts(&self, _chosen: Self::Move) -> impl IntoIterator<Item = usize> {
        []
    }

    /// The heap that a state takes, so that a memory limit can hold before one is made.
    fn state_bytes(&self) -> u64 {
        0
    }
}
