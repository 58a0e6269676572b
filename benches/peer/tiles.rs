//! A* and IDA* on the 15-puzzle with Manhattan distance.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use searchlab::input::Source;

use crate::common::{self, Data, LIMITS};
use crate::race::{self, Lap};

const GOAL: u64 = 0xFEDC_BA98_7654_3210;

/// The peer at its best: a packed board, tables for moves and distances, and no allocation.
struct Peer {
    distances: [[u8; 16]; 16],
    neighbours: [Vec<u8>; 16],
}

/// For IDA*, carrying h and the last blank cell is faster still. It does not help A*.
#[derive(Clone, Copy, Eq)]
struct Carried {
    board: u64,
    h: u8,
    blank: u8,
    previous_blank: u8,
}

impl PartialEq for Carried {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}

impl Hash for Carried {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.board.hash(hasher);
    }
}

fn tile(board: u64, cell: u8) -> usize {
    (board >> (4 * cell) & 15) as usize
}

fn blank(board: u64) -> u8 {
    let zeros = board.wrapping_sub(0x1111_1111_1111_1111) & !board & 0x8888_8888_8888_8888;
    (zeros.trailing_zeros() / 4) as u8 & 15
}

fn slide(board: u64, from: u8, to: u8) -> u64 {
    let tile = tile(board, from) as u64;
    board ^ (tile << (4 * from) | tile << (4 * to))
}

impl Peer {
    fn new() -> Self {
        let apart = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8;
        let row = |tile| std::array::from_fn(|cell| if tile == 0 { 0 } else { apart(tile, cell) });
        let beside = |cell| (0..16).filter(|&other| apart(cell, other.into()) == 1).collect();
        Self { distances: std::array::from_fn(row), neighbours: std::array::from_fn(beside) }
    }

    fn manhattan(&self, board: u64) -> u8 {
        (0..16).map(|cell| self.distances[tile(board, cell)][usize::from(cell)]).sum()
    }

    fn astar(&self, start: u64, expanded: &Cell<u64>) -> u8 {
        let successors = |&board: &u64| {
            expanded.set(expanded.get() + 1);
            let to = blank(board);
            self.neighbours[usize::from(to)].iter().map(move |&from| (slide(board, from, to), 1u8))
        };
        let manhattan = |&board: &u64| self.manhattan(board);
        pathfinding::prelude::astar(&start, successors, manhattan, |&board| board == GOAL)
            .unwrap()
            .1
    }

    fn idastar(&self, board: u64, expanded: &Cell<u64>) -> u8 {
        let successors = |&Carried { board, h, blank: to, previous_blank }: &Carried| {
            expanded.set(expanded.get() + 1);
            let onward =
                self.neighbours[usize::from(to)].iter().filter(move |&&it| it != previous_blank);
            onward.map(move |&from| {
                let distances = &self.distances[tile(board, from)];
                let h = h + distances[usize::from(to & 15)] - distances[usize::from(from & 15)];
                (Carried { board: slide(board, from, to), h, blank: from, previous_blank: to }, 1u8)
            })
        };
        let start =
            Carried { board, h: self.manhattan(board), blank: blank(board), previous_blank: 16 };
        pathfinding::prelude::idastar(&start, successors, |it| it.h, |it| it.h == 0).unwrap().1
    }

    /// The distinct states that A* generates. It asks for each one's h at least once.
    fn distinct_states(&self, start: u64) -> u64 {
        let mut seen = std::collections::HashSet::new();
        let successors = |&board: &u64| {
            let to = blank(board);
            self.neighbours[usize::from(to)].iter().map(move |&from| (slide(board, from, to), 1u8))
        };
        let noting = |&board: &u64| {
            seen.insert(board);
            self.manhattan(board)
        };
        pathfinding::prelude::astar(&start, successors, noting, |&board| board == GOAL).unwrap();
        seen.len() as u64
    }
}

fn pack(line: &str) -> u64 {
    line.split_whitespace()
        .rev()
        .take(16)
        .fold(0, |board, tile| board << 4 | tile.parse::<u64>().unwrap())
}

fn compare(name: &str, boards: &[&str]) {
    let peer = Peer::new();
    for strategy in ["astar", "idastar"] {
        let peaks = race::run(&format!("{name}, {strategy}"), 5, boards, |line| {
            let instance = &common::read_plain("tiles", &Source::from_text("board", line))[0];
            let ours = instance.solve(Some(strategy), Some("manhattan"), &LIMITS).unwrap();
            let solve = if strategy == "astar" { Peer::astar } else { Peer::idastar };
            [Lap::of_report(ours), Lap::of(|expanded| solve(&peer, pack(line), expanded).into())]
        });
        if let ("astar", [board]) = (strategy, boards) {
            let states = peer.distinct_states(pack(board));
            let [ours, theirs] = peaks.map(|bytes| bytes as f64 / states as f64);
            println!(
                "    {ours:.1} bytes against {theirs:.1} for each of {states} distinct states"
            );
        }
    }
}

pub fn race(data: &Data) {
    match data {
        Data::Public(folder) => {
            let text = std::fs::read_to_string(folder.join("tiles/korf100.txt")).unwrap();
            let lines: Vec<&str> = text.lines().collect();
            compare(
                "Korf 12, 79, 55, 42, 73, 94",
                &[12, 79, 55, 42, 73, 94].map(|id| lines[id - 1]),
            );
            compare("Korf 2", &lines[1..2]);
        }
        Data::Own => {
            let text = common::generate("tiles", 1, 4, &[("moves", "50"), ("count", "8")]);
            compare("8 boards scrambled by 50 moves", &text.lines().collect::<Vec<_>>());
        }
    }
}
