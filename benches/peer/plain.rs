//! Problems as a newcomer writes them: derived `Hash` and `Eq`, a closure for h, and no hints.

use std::hash::Hash;

use pathfinding::prelude::{astar, bfs, dijkstra, idastar};
use searchlab::search::Admissible;
use searchlab::{Problem, Random, Strategy, search};

use crate::common::{Data, LIMITS};
use crate::race::{self, Lap};

/// The peer takes `moves` as it is, and we take it through `Problem::successors`.
trait Puzzle {
    type State: Clone + Eq + Hash;
    fn start(&self) -> Self::State;
    fn is_solved(&self, state: &Self::State) -> bool;
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = (Self::State, u32)> + use<Self>;
    fn estimate(&self, state: &Self::State) -> u32;
}

struct AsProblem<'a, P>(&'a P);

impl<P: Puzzle> Problem for AsProblem<'_, P> {
    type State = P::State;
    type Action = ();
    type Cost = u32;

    fn initial_state(&self) -> P::State {
        self.0.start()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_solved(state)
    }

    fn successors(&self, state: &P::State, mut visit: impl FnMut((), P::State, u32)) {
        self.0.moves(state).for_each(|(next, cost)| visit((), next, cost));
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Square {
    x: i32,
    y: i32,
}

/// A knight on an endless board, on its way from the origin to this square.
struct Knight(Square);

impl Puzzle for Knight {
    type State = Square;

    fn start(&self) -> Square {
        Square { x: 0, y: 0 }
    }

    fn is_solved(&self, square: &Square) -> bool {
        *square == self.0
    }

    fn moves(&self, &Square { x, y }: &Square) -> impl Iterator<Item = (Square, u32)> + use<> {
        const JUMPS: [(i32, i32); 8] =
            [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
        JUMPS.iter().map(move |(dx, dy)| (Square { x: x + dx, y: y + dy }, 1))
    }

    fn estimate(&self, square: &Square) -> u32 {
        (square.x.abs_diff(self.0.x) + square.y.abs_diff(self.0.y)) / 6
    }
}

/// A stack of pancakes to be sorted by flipping its top.
struct Pancakes(Vec<u8>);

impl Pancakes {
    fn shuffled(count: u8, seed: u64) -> Self {
        let mut stack: Vec<u8> = (0..count).collect();
        Random::new(seed).shuffle(&mut stack);
        Self(stack)
    }
}

impl Puzzle for Pancakes {
    type State = Vec<u8>;

    fn start(&self) -> Vec<u8> {
        self.0.clone()
    }

    fn is_solved(&self, stack: &Vec<u8>) -> bool {
        stack.is_sorted()
    }

    fn moves(&self, stack: &Vec<u8>) -> impl Iterator<Item = (Vec<u8>, u32)> + use<> {
        let stack = stack.clone();
        (2..=stack.len()).map(move |count| {
            let mut flipped = stack.clone();
            flipped[..count].reverse();
            (flipped, 1)
        })
    }

    /// A flip parts one pair of neighbours, so each gap in size takes a flip of its own.
    fn estimate(&self, stack: &Vec<u8>) -> u32 {
        stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as u32
    }
}

fn laps<P: Puzzle>(puzzle: &P, strategy: Strategy) -> [Lap; 2] {
    let estimate = |state: &P::State| puzzle.estimate(state);
    let ours = Lap::of(|expanded| {
        let result = search(&AsProblem(puzzle), strategy, &Admissible(estimate), &LIMITS);
        expanded.set(result.counters.expanded);
        result.solution().unwrap().cost().into()
    });
    let theirs = Lap::of(|expanded| {
        let (start, is_solved) = (&puzzle.start(), |state: &P::State| puzzle.is_solved(state));
        let moves = |state: &P::State| {
            expanded.set(expanded.get() + 1);
            puzzle.moves(state)
        };
        let states = |state: &P::State| moves(state).map(|(next, _)| next);
        match strategy {
            Strategy::BreadthFirst => (bfs(start, states, is_solved).unwrap().len() - 1) as f64,
            Strategy::UniformCost => dijkstra(start, moves, is_solved).unwrap().1.into(),
            Strategy::IdaStar => idastar(start, moves, estimate, is_solved).unwrap().1.into(),
            _ => astar(start, moves, estimate, is_solved).unwrap().1.into(),
        }
    });
    [ours, theirs]
}

pub fn race(_: &Data) {
    use Strategy::{AStar, BreadthFirst, IdaStar, UniformCost};
    let knights = |count: i32, far: i32| -> Vec<Knight> {
        (0..count).map(|y| Knight(Square { x: far, y: y % far })).collect()
    };
    for (name, strategy) in [("bfs", BreadthFirst), ("ucs", UniformCost), ("astar", AStar)] {
        for (size, work) in [("one long", knights(1, 500)), ("1,000 short", knights(1000, 10))] {
            race::run(&format!("knight, {size}, {name}"), 5, &work, |it| laps(it, strategy));
        }
    }
    let stacks = |count, seeds| (0..seeds).map(|seed| Pancakes::shuffled(count, seed)).collect();
    let races: [(_, _, Vec<_>); 4] = [
        ("9 pancakes in a Vec, bfs", BreadthFirst, stacks(9, 2)),
        ("9 pancakes in a Vec, ucs", UniformCost, stacks(9, 2)),
        ("20 pancakes in a Vec, astar", AStar, stacks(20, 6)),
        ("20 pancakes in a Vec, idastar", IdaStar, stacks(20, 6)),
    ];
    for (name, strategy, work) in races {
        race::run(name, 5, &work, |it| laps(it, strategy));
    }
}
