//! The rules as a search problem over packed states.

use super::grid::{Action, COLLECT_DAMAGE, Cell, Grid, KILL_DAMAGE, MOST_DAMAGE, THANOS_DAMAGE};
use crate::search::Problem;

pub const MOST_CELLS: u64 = 4_000_000;
/// Enough for a thing on every cell of the course's largest grid.
pub const MOST_WORDS: usize = 4;
const CELL_BITS: usize = 22;
const CELL_MASK: u64 = (1 << CELL_BITS) - 1;
/// In place of a cell once he has snapped.
const SNAPPED: usize = CELL_MASK as usize;

/// A state: Iron Man's cell in the lowest bits, then a bit for each stone left and each warrior
/// alive. With the cell at 0 it also serves as a set of stones and warriors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> std::hash::Hash for Bits<WORDS> {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<const WORDS: usize> Bits<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    /// This set with the stone or warrior of this number. Stones are numbered first.
    pub fn with(mut self, thing: usize) -> Self {
        self.0[(CELL_BITS + thing) / 64] |= 1 << ((CELL_BITS + thing) % 64);
        self
    }

    #[inline(always)]
    pub fn meets(self, set: Self) -> bool {
        (0..WORDS).any(|word| self.0[word] & set.0[word] != 0)
    }

    #[inline(always)]
    pub fn count_in(self, set: Self) -> u32 {
        (0..WORDS).map(|word| (self.0[word] & set.0[word]).count_ones()).sum()
    }

    #[inline(always)]
    fn without(self, set: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !set.0[word]))
    }

    /// Iron Man's cell in reading order, until the snap.
    #[inline(always)]
    pub fn position(self) -> Option<usize> {
        Some((self.0[0] & CELL_MASK) as usize).filter(|&index| index != SNAPPED)
    }

    #[inline(always)]
    fn at(mut self, index: usize) -> Self {
        self.0[0] = self.0[0] & !CELL_MASK | index as u64;
        self
    }
}

/// What is on or beside a cell. All plain cells share one.
#[derive(Clone, Copy)]
pub struct Spot<const WORDS: usize> {
    pub stone: Bits<WORDS>,
    /// The cell cannot be entered while any of these is left: its warrior, or for Thanos the stones.
    blocked_by: Bits<WORDS>,
    pub warriors_beside: Bits<WORDS>,
    pub thanos_damage: u32,
}

impl<const WORDS: usize> Spot<WORDS> {
    /// The damage for ending an action here in `state`.
    #[inline(always)]
    fn exposure(&self, state: Bits<WORDS>) -> u32 {
        let beside = self.warriors_beside;
        self.thanos_damage + if state.meets(beside) { state.count_in(beside) } else { 0 }
    }
}

pub struct Endgame<const WORDS: usize> {
    pub grid: Grid,
    pub stones: Bits<WORDS>,
    pub thanos: usize,
    /// For each cell, its spot and a bit for each move that stays on the grid.
    cells: Vec<(u16, u8)>,
    spots: Vec<Spot<WORDS>>,
}

impl<const WORDS: usize> Endgame<WORDS> {
    pub const MOST_THINGS: usize = WORDS * 64 - CELL_BITS;

    pub fn new(grid: Grid) -> Self {
        let exits = |index| {
            let stays = |action: &Action| grid.step(grid.cell(index), *action).is_some();
            Action::MOVES.into_iter().filter(stays).map(|action| 1 << action as u8).sum()
        };
        let none = Bits::NONE;
        let mut game = Self {
            stones: (0..grid.stones.len()).fold(none, Bits::with),
            thanos: grid.index(grid.thanos),
            cells: (0..grid.cell_count()).map(|index| (0, exits(index))).collect(),
            spots: vec![Spot {
                stone: none,
                blocked_by: none,
                warriors_beside: none,
                thanos_damage: 0,
            }],
            grid: grid.clone(),
        };
        game.own_spot(grid.thanos).blocked_by = game.stones;
        for cell in grid.neighbours(grid.thanos).chain([grid.thanos]) {
            game.own_spot(cell).thanos_damage = THANOS_DAMAGE;
        }
        for (stone, &cell) in grid.stones.iter().enumerate() {
            game.own_spot(cell).stone = none.with(stone);
        }
        for (warrior, &cell) in (grid.stones.len()..).zip(&grid.warriors) {
            game.own_spot(cell).blocked_by = none.with(warrior);
            for beside in grid.neighbours(cell) {
                let spot = game.own_spot(beside);
                spot.warriors_beside = spot.warriors_beside.with(warrior);
            }
        }
        game
    }

    fn own_spot(&mut self, cell: Cell) -> &mut Spot<WORDS> {
        let spot = &mut self.cells[self.grid.index(cell)].0;
        if *spot == 0 {
            *spot = self.spots.len() as u16;
            self.spots.push(self.spots[0]);
        }
        &mut self.spots[usize::from(*spot)]
    }

    #[inline(always)]
    pub fn spot(&self, index: usize) -> &Spot<WORDS> {
        &self.spots[usize::from(self.cells[index].0)]
    }

    /// The stones that lie on cells for which `is_wanted` holds.
    pub fn stones_where(&self, is_wanted: impl Fn(Cell) -> bool) -> Bits<WORDS> {
        (0..self.grid.stones.len())
            .filter(|&stone| is_wanted(self.grid.stones[stone]))
            .fold(Bits::NONE, Bits::with)
    }

    /// The grid as it looks in `state`.
    pub fn unpack(&self, state: Bits<WORDS>) -> Grid {
        let left = |cells: &[Cell], first: usize| {
            let things =
                (first..).zip(cells).filter(|&(thing, _)| state.meets(Bits::NONE.with(thing)));
            things.map(|(_, &cell)| cell).collect()
        };
        Grid {
            iron_man: self.grid.cell(state.position().unwrap_or(self.thanos)),
            stones: left(&self.grid.stones, 0),
            warriors: left(&self.grid.warriors, self.grid.stones.len()),
            ..self.grid
        }
    }
}

impl<const WORDS: usize> Problem for Endgame<WORDS> {
    type State = Bits<WORDS>;
    type Action = Action;
    type Cost = u32;

    fn initial_state(&self) -> Bits<WORDS> {
        (0..self.grid.things()).fold(Bits::NONE, Bits::with).at(self.grid.index(self.grid.iron_man))
    }

    #[inline(always)]
    fn is_goal(&self, state: &Bits<WORDS>) -> bool {
        state.position().is_none()
    }

    #[inline(always)]
    fn successors(&self, &state: &Bits<WORDS>, mut visit: impl FnMut(Action, Bits<WORDS>, u32)) {
        let Some(index) = state.position() else { return };
        let width = self.grid.columns as usize;
        let targets = [index.wrapping_sub(width), index + width, index.wrapping_sub(1), index + 1];
        for (action, target) in Action::MOVES.into_iter().zip(targets) {
            if self.cells[index].1 >> action as u8 & 1 == 1
                && !state.meets(self.spot(target).blocked_by)
            {
                visit(action, state.at(target), self.spot(target).exposure(state));
            }
        }
        let here = self.spot(index);
        if state.meets(here.stone) {
            visit(
                Action::Collect,
                state.without(here.stone),
                COLLECT_DAMAGE + here.exposure(state),
            );
        }
        if state.meets(here.warriors_beside) {
            let damage = KILL_DAMAGE * state.count_in(here.warriors_beside) + here.thanos_damage;
            visit(Action::Kill, state.without(here.warriors_beside), damage);
        }
        if index == self.thanos {
            visit(Action::Snap, state.at(SNAPPED), 0);
        }
    }

    #[inline(always)]
    fn cost_bound(&self) -> Option<u32> {
        Some(MOST_DAMAGE)
    }

    fn why_unsolvable(&self) -> Option<String> {
        let stones = self.grid.stones.len() as u32;
        let least = COLLECT_DAMAGE * stones + 2 * THANOS_DAMAGE;
        (least > MOST_DAMAGE)
            .then(|| format!("{stones} stones and Thanos deal at least {least} damage"))
    }
}
