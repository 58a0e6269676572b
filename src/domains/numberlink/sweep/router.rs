//! Shortest paths, laid one after another in changing orders.
//!
//! A roomy grid has countless solutions with gaps, yet a sweep can wander in it for long, as it
//! does not steer fragments towards their endpoints. This proves nothing when it fails.

use super::super::board::{Board, EMPTY, Paths};
use crate::Random;
use crate::meter::{Meter, Stop};

pub struct Router {
    order: Vec<usize>,
    random: Random,
    /// The cells that all its attempts have expanded.
    pub expanded: u64,
}

impl Router {
    pub fn new(board: &Board) -> Self {
        let mut order: Vec<usize> = (0..board.pairs.len()).collect();
        order.sort_by_key(|&pair| board.distance(board.pairs[pair].start, board.pairs[pair].end));
        // The seed is fixed, so that runs repeat.
        Self { order, random: Random::new(0), expanded: 0 }
    }

    /// Tries one order. A pair that finds itself cut off comes earlier in the next.
    pub fn attempt(&mut self, board: &Board, meter: &mut Meter) -> Result<Option<Paths>, Stop> {
        let mut is_taken: Vec<bool> = board.cells.iter().map(|&mark| mark != EMPTY).collect();
        let mut paths = vec![Vec::new(); board.pairs.len()];
        for position in 0..self.order.len() {
            let pair = self.order[position];
            let before = meter.counters.expanded;
            let path = self.shortest_path(board, pair, &is_taken, meter)?;
            self.expanded += meter.counters.expanded - before;
            let Some(path) = path else {
                self.order[self.random.below(position)..=position].rotate_right(1);
                return Ok(None);
            };
            path.iter().for_each(|&cell| is_taken[cell] = true);
            paths[pair] = path;
        }
        Ok(Some(paths))
    }

    /// Breadth-first from the pair's end, with a random choice among paths of equal length.
    fn shortest_path(
        &mut self,
        board: &Board,
        pair: usize,
        is_taken: &[bool],
        meter: &mut Meter,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let (start, end) = (board.pairs[pair].start, board.pairs[pair].end);
        let (mut distances, mut queue) = (meter.filled(u32::MAX, is_taken.len())?, Vec::new());
        distances[end] = 0;
        meter.push(&mut queue, end)?;
        let mut next = 0;
        while let Some(&cell) = queue.get(next).filter(|_| distances[start] == u32::MAX) {
            meter.expand()?;
            next += 1;
            for near in board.neighbours(cell).filter(|&near| near == start || !is_taken[near]) {
                meter.counters.generated += 1;
                if distances[near] == u32::MAX {
                    distances[near] = distances[cell] + 1;
                    meter.push(&mut queue, near)?;
                }
            }
        }
        let mut closer = |cell: usize| {
            let ways = || board.neighbours(cell).filter(|&near| distances[near] < distances[cell]);
            ways().nth(self.random.below(ways().count())).filter(|&near| near != end)
        };
        let is_reached = distances[start] != u32::MAX;
        let path =
            is_reached.then(|| std::iter::successors(closer(start), |&it| closer(it)).collect());
        meter.release(distances);
        meter.release(queue);
        Ok(path)
    }
}
