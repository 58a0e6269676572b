//! The packed search problem: Jon's cell, his pieces, and a bit for each living walker.

use super::axioms::Situation;
use super::world::{Action, Cell, Glass, Ground, MOST_WALKERS, World};
use crate::Decimal;
use crate::search::{Cost, Problem};

pub const MOST_WORDS: usize = MOST_WALKERS / 64;

/// The pair (pieces, actions), which orders by pieces first and prints as the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pieces(u64);

impl Pieces {
    #[inline(always)]
    pub fn new(pieces: u32, actions: u32) -> Self {
        Self(u64::from(pieces) << 32 | u64::from(actions))
    }

    #[inline(always)]
    pub fn of_action(action: Action) -> Self {
        Self::new(u32::from(action == Action::Attack), 1)
    }
}

impl Cost for Pieces {
    const ZERO: Self = Self(0);
    const UNITS_PER_ONE: u64 = 1 << 32;

    #[inline(always)]
    fn units(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn from_units(units: u64) -> Option<Self> {
        Some(Self(units))
    }

    fn printed(self) -> Decimal {
        ((self.0 >> 32) as u32).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<const WORDS: usize> {
    /// A position in the framed grid.
    spot: u32,
    pub glass: Glass,
    alive: [u64; WORDS],
}

impl<const WORDS: usize> State<WORDS> {
    /// False for a number that is no walker's.
    #[inline(always)]
    pub fn is_alive(&self, walker: usize) -> bool {
        self.alive.get(walker / 64).is_some_and(|word| word >> (walker % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn living(&self) -> u32 {
        self.alive.iter().map(|word| word.count_ones()).sum()
    }
}

/// What a spot holds, unless it is the number of a walker.
const FREE: u16 = u16::MAX;
const STONE: u16 = u16::MAX - 1;
const BLOCKED: u16 = u16::MAX - 2;

pub struct Westeros<const WORDS: usize> {
    pub world: World,
    /// The grid in a frame of blocked spots.
    spots: Vec<u16>,
    stride: u32,
}

impl<const WORDS: usize> Westeros<WORDS> {
    pub fn new(world: World) -> Self {
        let stride = world.columns + 2;
        let spots = vec![BLOCKED; stride as usize * (world.rows as usize + 2)];
        let mut game = Self { world, spots, stride };
        for (index, &ground) in game.world.ground.iter().enumerate() {
            let spot = game.spot(game.world.cell(index)) as usize;
            game.spots[spot] = match ground {
                Ground::Free => FREE,
                Ground::Obstacle => BLOCKED,
                Ground::Stone => STONE,
            };
        }
        for (&cell, walker) in game.world.walkers.iter().zip(0..) {
            let spot = game.spot(cell) as usize;
            game.spots[spot] = walker;
        }
        game
    }

    fn spot(&self, (row, column): Cell) -> u32 {
        (row + 1) * self.stride + column + 1
    }

    /// In the order of [`Action::MOVES`].
    #[inline(always)]
    fn around(&self, spot: u32) -> [u32; 4] {
        [spot - self.stride, spot + self.stride, spot - 1, spot + 1]
    }

    pub fn is_surrounded(&self, state: &State<WORDS>) -> bool {
        self.around(state.spot).iter().all(|&spot| state.is_alive(self.spots[spot as usize].into()))
    }

    pub fn pack(&self, situation: &Situation) -> State<WORDS> {
        let mut alive = [0; WORDS];
        for &cell in &situation.alive {
            let walker = usize::from(self.spots[self.spot(cell) as usize]);
            alive[walker / 64] |= 1 << (walker % 64);
        }
        State { spot: self.spot(situation.jon.0), glass: situation.jon.1, alive }
    }

    /// Jon's cell, and the living walkers.
    pub fn unpack(&self, state: &State<WORDS>) -> (Cell, Vec<Cell>) {
        let walkers = self.world.walkers.iter().enumerate();
        let living = walkers.filter(|&(walker, _)| state.is_alive(walker)).map(|(_, &cell)| cell);
        ((state.spot / self.stride - 1, state.spot % self.stride - 1), living.collect())
    }
}

impl<const WORDS: usize> Problem for Westeros<WORDS> {
    type State = State<WORDS>;
    type Action = Action;
    type Cost = Pieces;

    fn initial_state(&self) -> State<WORDS> {
        self.pack(&self.world.initial_situation())
    }

    #[inline(always)]
    fn is_goal(&self, state: &State<WORDS>) -> bool {
        state.alive == [0; WORDS]
    }

    #[inline(always)]
    fn successors(
        &self,
        state: &State<WORDS>,
        mut visit: impl FnMut(Action, State<WORDS>, Pieces),
    ) {
        let mut arrive = |action, mut child: State<WORDS>| {
            if self.spots[child.spot as usize] == STONE {
                child.glass = self.world.capacity;
            }
            visit(action, child, Pieces::of_action(action));
        };
        let around = self.around(state.spot).map(|spot| (spot, self.spots[spot as usize]));
        let mut alive = state.alive;
        for walker in around.map(|(_, content)| usize::from(content)) {
            if let Some(word) = alive.get_mut(walker / 64) {
                *word &= !(1 << (walker % 64));
            }
        }
        if let Some(glass) = state.glass.after_attack().filter(|_| alive != state.alive) {
            arrive(Action::Attack, State { glass, alive, ..*state });
        }
        for (action, (spot, content)) in Action::MOVES.into_iter().zip(around) {
            if content != BLOCKED && !state.is_alive(content.into()) {
                arrive(action, State { spot, ..*state });
            }
        }
    }
}
