//! Blind search where both programs call the same successor code, so only the engines differ.

use std::cell::Cell;

use arrayvec::ArrayVec;
use pathfinding::prelude::{bfs, dijkstra};
use searchlab::Problem;
use searchlab::domains::bare;
use searchlab::input::Source;

use crate::common::{self, Data, LIMITS};
use crate::race::{self, Lap};

/// Neither puzzle has more successors than this, so the peer allocates nothing for them.
const MOST_SUCCESSORS: usize = 8;

#[inline(always)]
fn successors<P: Problem, T>(
    problem: &P,
    state: &P::State,
    expanded: &Cell<u64>,
    item: impl Fn(P::State, P::Cost) -> T,
) -> ArrayVec<T, MOST_SUCCESSORS> {
    expanded.set(expanded.get() + 1);
    let mut children = ArrayVec::new();
    problem.successors(state, |_, child, cost| children.push(item(child, cost)));
    children
}

fn source(data: &Data, public: &str, own: &str) -> Source {
    let path = match data {
        Data::Public(folder) => folder.join(public),
        Data::Own => common::shipped(own),
    };
    Source::from_path(&path).unwrap()
}

pub fn endgame(data: &Data) {
    let source = source(data, "endgame/course-15x15.txt", "endgame/random-15.txt");
    let (game, instances) =
        (bare::endgame(&source).unwrap(), common::read_plain("endgame", &source));
    race::run("Endgame 15x15, ucs", 21, &instances, |instance| {
        let ours = Lap::of_report(instance.solve(Some("ucs"), None, &LIMITS).unwrap());
        let theirs = Lap::of(|expanded| {
            let next = |state: &_| successors(&game, state, expanded, |child, cost| (child, cost));
            dijkstra(&game.initial_state(), next, |state| game.is_goal(state)).unwrap().1.into()
        });
        [ours, theirs]
    });
}

pub fn klotski(data: &Data) {
    let source = source(data, "bricks/SBP-bricks-level7.txt", "bricks/klotski.txt");
    let (game, instances) = (bare::bricks(&source).unwrap(), common::read_plain("bricks", &source));
    race::run("Klotski, bfs", 101, &instances, |instance| {
        let ours = Lap::of_report(instance.solve(Some("bfs"), None, &LIMITS).unwrap());
        let theirs = Lap::of(|expanded| {
            let next = |state: &_| successors(&game, state, expanded, |child, _| child);
            let path = bfs(&game.initial_state(), next, |state| game.is_goal(state)).unwrap();
            (path.len() - 1) as f64
        });
        [ours, theirs]
    });
}
