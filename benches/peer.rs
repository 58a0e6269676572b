//! A* and IDA* on the 15-puzzle with Manhattan distance, beside the `pathfinding` crate.
//!
//! `cargo bench --bench peer` uses boards of our own. With `-- FOLDER` it takes Korf's from
//! `FOLDER/tiles/korf100.txt`. The two programs take turns, and each figure is a median.

mod common;

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use common::{Data, LIMITS};
use searchlab::Limits;
use searchlab::catalog::Options;
use searchlab::input::Source;
use searchlab::meter::Meter;

const ROUNDS: usize = 5;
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

#[derive(Default)]
struct Totals {
    seconds: f64,
    expanded: u64,
    peak_bytes: u64,
}

impl Totals {
    fn add(&mut self, usage: searchlab::meter::Usage, expanded: u64) {
        self.seconds += usage.cpu.unwrap_or(usage.wall).as_secs_f64();
        self.expanded += expanded;
        self.peak_bytes += usage.peak_bytes;
    }
}

fn pack(line: &str) -> u64 {
    line.split_whitespace()
        .rev()
        .take(16)
        .fold(0, |board, tile| board << 4 | tile.parse::<u64>().unwrap())
}

/// Ours, then the peer's.
fn round(peer: &Peer, strategy: &str, boards: &[&str]) -> [Totals; 2] {
    let [mut ours, mut theirs] = [Totals::default(), Totals::default()];
    for line in boards {
        let instance =
            common::read("tiles", &Source::from_text("board", line), &Options::default());
        let report = instance[0].solve(Some(strategy), Some("manhattan"), &LIMITS).unwrap();
        ours.add(report.usage.unwrap(), report.expanded.unwrap());

        let (meter, expanded) = (Meter::start(&Limits::NONE), Cell::new(0));
        let solve = if strategy == "astar" { Peer::astar } else { Peer::idastar };
        let cost = solve(peer, pack(line), &expanded);
        theirs.add(meter.usage(), expanded.get());
        assert_eq!(report.steps, Some(cost.into()), "the two disagree on {line}");
    }
    [ours, theirs]
}

fn compare(name: &str, boards: &[&str]) {
    let peer = Peer::new();
    for strategy in ["astar", "idastar"] {
        let rounds: Vec<_> = (0..ROUNDS).map(|_| round(&peer, strategy, boards)).collect();
        let [ours, theirs] =
            [0, 1].map(|side| common::median(rounds.iter().map(|it| it[side].seconds).collect()));
        let rate = |side: usize, seconds: f64| rounds[0][side].expanded as f64 / seconds / 1e6;
        println!(
            "{name}, {strategy}: {:.2}x in time to solve ({ours:.3} s against {theirs:.3} s), \
             {:.2}x in expansions a second ({:.2} M against {:.2} M)",
            theirs / ours,
            rate(0, ours) / rate(1, theirs),
            rate(0, ours),
            rate(1, theirs),
        );
        if let ("astar", [board]) = (strategy, boards) {
            let states = peer.distinct_states(pack(board));
            let [ours, theirs] =
                [0, 1].map(|side| rounds[0][side].peak_bytes as f64 / states as f64);
            println!(
                "{name}, astar: {ours:.1} bytes a state against {theirs:.1}, over {states} distinct states"
            );
        }
    }
}

fn main() {
    match common::data() {
        Some(Data::Public(folder)) => {
            let text = std::fs::read_to_string(folder.join("tiles/korf100.txt")).unwrap();
            let lines: Vec<&str> = text.lines().collect();
            compare(
                "Korf 12, 79, 55, 42, 73, 94",
                &[12, 79, 55, 42, 73, 94].map(|id| lines[id - 1]),
            );
            compare("Korf 2", &lines[1..2]);
        }
        Some(Data::Own) => {
            let text = common::generate("tiles", 1, 4, &[("moves", "50"), ("count", "8")]);
            compare("8 boards scrambled by 50 moves", &text.lines().collect::<Vec<_>>());
        }
        None => {}
    }
}
