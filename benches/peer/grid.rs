//! A* with the octile distance on a grid map.

use std::cell::Cell;

use searchlab::input::Source;

use crate::common::{self, Data, LIMITS};
use crate::race::{self, Lap};

const STRAIGHT: u32 = 80_782;
const DIAGONAL: u32 = 114_243;
const STEPS: [(i32, i32); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

/// The peer at its best: a cell in a `u32`, whole costs, and the legal moves worked out beforehand.
struct Peer {
    width: usize,
    legal_steps: Vec<u8>,
}

fn cell(x: i32, y: i32) -> u32 {
    (y as u32).wrapping_mul(1 << 16).wrapping_add_signed(x)
}

impl Peer {
    fn new(map: &str) -> Self {
        let rows = map.lines().skip_while(|line| line.trim() != "map").skip(1);
        let rows: Vec<&[u8]> = rows.map(|row| row.trim().as_bytes()).collect();
        let is_open = |x: i32, y: i32| {
            let letter = rows.get(y as usize).and_then(|row| row.get(x as usize));
            letter.is_some_and(|letter| b".GS".contains(letter))
        };
        let width = rows[0].len();
        let legal = |index: usize| {
            let (x, y) = ((index % width) as i32, (index / width) as i32);
            let is_legal =
                |(dx, dy)| is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy);
            STEPS.into_iter().zip(0..).map(|(step, bit)| u8::from(is_legal(step)) << bit).sum()
        };
        Self { width, legal_steps: (0..width * rows.len()).map(legal).collect() }
    }

    fn astar(&self, start: u32, goal: u32, expanded: &Cell<u64>) -> f64 {
        let offsets = STEPS.map(|(dx, dy)| cell(dx, dy));
        let successors = |&from: &u32| {
            expanded.set(expanded.get() + 1);
            let mut legal =
                self.legal_steps[(from >> 16) as usize * self.width + (from & 0xFFFF) as usize];
            std::iter::from_fn(move || {
                let step = (legal != 0).then(|| legal.trailing_zeros() as usize % 8)?;
                legal &= legal - 1;
                Some((from.wrapping_add(offsets[step]), if step < 4 { STRAIGHT } else { DIAGONAL }))
            })
        };
        let octile = |&from: &u32| {
            let (dx, dy) =
                ((from & 0xFFFF).abs_diff(goal & 0xFFFF), (from >> 16).abs_diff(goal >> 16));
            dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * DIAGONAL
        };
        let found = pathfinding::prelude::astar(&start, successors, octile, |&it| it == goal);
        f64::from(found.unwrap().1) / f64::from(STRAIGHT)
    }
}

pub fn race(data: &Data) {
    let read = |path| std::fs::read_to_string(path).unwrap();
    let (name, instances, scenario, map, stride) = match data {
        Data::Public(folder) => {
            let path = folder.join("grid/brc202d.map.scen");
            let (instances, map) =
                (common::read_file("grid", &path), read(path.with_extension("")));
            ("every tenth query of brc202d, astar", instances, read(path), map, 10)
        }
        Data::Own => {
            let text = common::generate("grid", 1, 512, &[("queries", "50")]);
            let instances = common::read_plain("grid", &Source::from_text("generated", &text));
            ("random queries on a 512 by 512 map, astar", instances, text.clone(), text, 1)
        }
    };
    let peer = Peer::new(&map);
    let ends = scenario.lines().skip(1).map(|line| {
        let numbers = line.split_whitespace().skip(4).take(4).map(|it| it.parse().unwrap());
        let [x, y, goal_x, goal_y]: [i32; 4] = numbers.collect::<Vec<_>>().try_into().unwrap();
        (cell(x, y), cell(goal_x, goal_y))
    });
    let mut queries: Vec<_> = instances.iter().zip(ends).step_by(stride).collect();
    queries.retain(|(instance, _)| instance.solve(None, None, &LIMITS).unwrap().cost.is_some());
    race::run(name, 5, &queries, |&(instance, (start, goal))| {
        let ours = Lap::of_report(instance.solve(Some("astar"), Some("octile"), &LIMITS).unwrap());
        [ours, Lap::of(|expanded| peer.astar(start, goal, expanded))]
    });
}
