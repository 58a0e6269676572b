//! Seeded tournaments. The referee plays by the plain rules, and not by the search's own.

use std::time::Duration;

use super::Contestant;
use super::generator::after_random_moves;
use super::position::{PlainRules, Position, Step};
use crate::game::{Agent, Player, Turn, play};
use crate::{Limits, Random};

struct Seat<'a> {
    contestant: &'a Contestant,
    budget: &'a Limits,
    seed: u64,
}

impl Agent<PlainRules> for Seat<'_> {
    fn choose(&mut self, _: &PlainRules, position: &Position, turn: Turn) -> Result<Step, String> {
        let step = self.contestant.choose(position, turn, self.budget, self.seed)?;
        position
            .after(step)
            .map(|_| step)
            .map_err(|rule| format!("its move {step} is illegal: {rule}"))
    }
}

/// Every two contestants play the same openings, each with both colours.
pub struct Tournament {
    pub contestants: Vec<Contestant>,
    /// For each pair. An even number.
    pub games: usize,
    pub opening_moves: usize,
    pub seed: u64,
    /// For each move.
    pub budget: Limits,
    /// For each player and game.
    pub clock: Option<Duration>,
}

pub struct GameRecord {
    /// From 1.
    pub number: usize,
    /// The contestants who played +1 and −1.
    pub sides: [usize; 2],
    pub winner: Option<Player>,
    /// The final score, or why the loser forfeited.
    pub ending: Result<i32, String>,
    pub opening: String,
    pub moves: String,
}

impl Tournament {
    pub fn pairs(&self) -> Vec<[usize; 2]> {
        let count = self.contestants.len();
        (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect()
    }

    pub fn game_count(&self) -> usize {
        self.pairs().len() * self.games
    }

    /// Plays the game at `index`, from 0. It depends on no other game.
    pub fn play(&self, index: usize) -> GameRecord {
        let (mut sides, round) = (self.pairs()[index / self.games], index % self.games);
        sides.rotate_left(round % 2);
        let random =
            &mut Random::new(self.seed.wrapping_mul(1_000_003).wrapping_add(round as u64 / 2));
        let (position, opening) = after_random_moves(self.opening_moves, random);
        let seed = (random.below(1 << 30) + round % 2) as u64;
        let [mut max, mut min] = sides.map(|side| Seat {
            contestant: &self.contestants[side],
            budget: &self.budget,
            seed,
        });
        let played = play(&PlainRules, (position, opening.len()), [&mut max, &mut min], self.clock);
        let written =
            |steps: &[Step]| steps.iter().map(Step::to_string).collect::<Vec<_>>().join(" ");
        let (opening, moves) = (written(&opening), written(&played.moves));
        GameRecord {
            number: index + 1,
            sides,
            winner: played.winner,
            ending: played.ending,
            opening,
            moves,
        }
    }
}
