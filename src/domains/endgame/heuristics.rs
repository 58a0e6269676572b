//! Estimates of the damage still to come.

use super::grid::{COLLECT_DAMAGE, KILL_DAMAGE, THANOS_DAMAGE, distance};
use super::rules::{Bits, Endgame};
use crate::search::{Claim, Estimate, Heuristic};

/// 3s + f + 5(k − 1): the s stones left, the last steps to Thanos, and his damage while all but
/// one of the k stones beside him are collected.
pub struct Stones<const WORDS: usize> {
    beside_thanos: Bits<WORDS>,
}

impl<const WORDS: usize> Stones<WORDS> {
    pub fn new(game: &Endgame<WORDS>) -> Self {
        Self { beside_thanos: game.stones_where(|cell| distance(cell, game.grid.thanos) == 1) }
    }

    #[inline(always)]
    fn damage(&self, game: &Endgame<WORDS>, state: Bits<WORDS>) -> u32 {
        let Some(index) = state.position().filter(|&index| index != game.thanos) else { return 0 };
        let stones = state.count_in(game.stones);
        let last_steps = if stones == 0 && game.spot(index).thanos_damage > 0 { 1 } else { 2 };
        let collects_beside = state.count_in(self.beside_thanos).saturating_sub(1);
        COLLECT_DAMAGE * stones + THANOS_DAMAGE * (last_steps + collects_beside)
    }
}

impl<const WORDS: usize> Heuristic<Endgame<WORDS>> for Stones<WORDS> {
    const CLAIM: Claim = Claim::Consistent;

    #[inline(always)]
    fn estimate(&self, game: &Endgame<WORDS>, state: &Bits<WORDS>) -> Estimate<u32> {
        Estimate::Cost(self.damage(game, *state))
    }
}

/// [`Stones`], plus for each living warrior the least that he will deal, killed or spared.
///
/// Spared, he hits on the arrival at each stone beside him, on its collection, and on the step to
/// Thanos if he stands beside him. Killed, he costs 2, and 1 for stepping up to him. No damage is
/// counted twice, as each point comes from one warrior, from a stone or from Thanos.
pub struct Exposure<const WORDS: usize> {
    stones: Stones<WORDS>,
    guards: Vec<Guard<WORDS>>,
}

/// A warrior beside a stone or beside Thanos.
struct Guard<const WORDS: usize> {
    warrior: Bits<WORDS>,
    stones_beside: Bits<WORDS>,
    is_beside_thanos: bool,
}

impl<const WORDS: usize> Exposure<WORDS> {
    pub fn new(game: &Endgame<WORDS>) -> Self {
        let warriors = (game.grid.stones.len()..).zip(&game.grid.warriors);
        let guards = warriors.map(|(thing, &cell)| Guard {
            warrior: Bits::NONE.with(thing),
            stones_beside: game.stones_where(|stone| distance(stone, cell) == 1),
            is_beside_thanos: distance(cell, game.grid.thanos) == 1,
        });
        let guards =
            guards.filter(|guard| guard.is_beside_thanos || guard.stones_beside != Bits::NONE);
        Self { stones: Stones::new(game), guards: guards.collect() }
    }
}

impl<const WORDS: usize> Heuristic<Endgame<WORDS>> for Exposure<WORDS> {
    const CLAIM: Claim = Claim::Consistent;

    fn estimate(&self, game: &Endgame<WORDS>, &state: &Bits<WORDS>) -> Estimate<u32> {
        let Some(index) = state.position().filter(|&index| index != game.thanos) else {
            return Estimate::Cost(0);
        };
        let here = game.spot(index);
        let least_damage = |guard: &Guard<WORDS>| {
            let is_at_hand = here.warriors_beside.meets(guard.warrior);
            let has_arrived = is_at_hand && state.meets(here.stone);
            let spared = 2 * state.count_in(guard.stones_beside) - u32::from(has_arrived)
                + u32::from(guard.is_beside_thanos);
            spared.min(KILL_DAMAGE + u32::from(!is_at_hand))
        };
        let living = self.guards.iter().filter(|guard| state.meets(guard.warrior));
        Estimate::Cost(self.stones.damage(game, state) + living.map(least_damage).sum::<u32>())
    }
}

/// A specimen: the steps to Thanos, although walking is free.
pub struct Distance;

impl<const WORDS: usize> Heuristic<Endgame<WORDS>> for Distance {
    const CLAIM: Claim = Claim::Inadmissible;

    fn estimate(&self, game: &Endgame<WORDS>, state: &Bits<WORDS>) -> Estimate<u32> {
        let steps = |index| distance(game.grid.cell(index), game.grid.thanos);
        Estimate::Cost(state.position().map_or(0, steps))
    }
}

/// A specimen: 3s + 5, which still charges for Thanos when Iron Man already stands on him.
pub struct StonesPlusFive;

impl<const WORDS: usize> Heuristic<Endgame<WORDS>> for StonesPlusFive {
    const CLAIM: Claim = Claim::Inadmissible;

    fn estimate(&self, game: &Endgame<WORDS>, state: &Bits<WORDS>) -> Estimate<u32> {
        let damage = COLLECT_DAMAGE * state.count_in(game.stones) + THANOS_DAMAGE;
        Estimate::Cost(state.position().map_or(0, |_| damage))
    }
}

#[cfg(test)]
mod tests {
    use super::super::format;
    use super::super::generator::generate;
    use super::super::no_warriors::NoWarriors;
    use super::*;
    use crate::Limits;
    use crate::audit::assert_consistent;
    use crate::domains::testing::generated;
    use crate::input::Source;
    use crate::meter::Meter;

    fn no_warriors(game: &Endgame<1>) -> NoWarriors<1> {
        NoWarriors::build(game, &mut Meter::start(&Limits::default())).unwrap()
    }

    fn games(warriors: &str) -> Vec<Endgame<1>> {
        let mut sources = generated(generate, 4, 40, &[("stones", "4"), ("warriors", warriors)]);
        sources.extend(generated(generate, 3, 40, &[("stones", "2"), ("warriors", warriors)]));
        sources.push(Source::from_text("cut off", "1,7;0,0;0,3;0,1,0,6;"));
        sources.push(Source::from_text("narrow", "2,7;0,0;0,3;0,1,0,6,1,3;"));
        sources.iter().map(|source| Endgame::new(format::read(source).unwrap())).collect()
    }

    #[test]
    fn the_honest_heuristics_are_consistent() {
        for game in games("5") {
            assert!(assert_consistent(&game, &Stones::new(&game)).exhaustive);
            assert_consistent(&game, &Exposure::new(&game));
            assert_consistent(&game, &no_warriors(&game));
        }
    }

    #[test]
    fn no_warriors_is_exact_where_there_are_none() {
        for game in games("0") {
            let ratio = assert_consistent(&game, &no_warriors(&game)).mean_ratio;
            assert_eq!(ratio, (game.grid.rows > 1).then_some(1.0), "{}", game.grid);
        }
    }
}
