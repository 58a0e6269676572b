//! Estimates from the cells in which a board differs from the nearest goal state.

use super::geometry::Geometry;
use super::goal_states::{self, LANES, Labels};
use super::packing::Packing;
use super::rules::{Bricks, Level};
use crate::cache::{Cache, Fetched, Key};
use crate::catalog::SetUp;
use crate::meter::units::counted;
use crate::meter::{Meter, Stop};
use crate::search::{Claim, Estimate, Heuristic};

/// A specimen: the fewest cells in which the normalised board differs from a goal state.
///
/// The last move changes at least two cells, so it overestimates on every level that needs a move.
pub struct Mismatch(GoalStates);

impl Mismatch {
    pub fn build(level: &Level, set_up: &mut SetUp) -> Result<Self, Stop> {
        GoalStates::fetch(level, Labels::Numbers, set_up).map(Self)
    }
}

impl<P: Packing> Heuristic<Bricks<P>> for Mismatch {
    const CLAIM: Claim = Claim::Inadmissible;

    fn estimate(&self, game: &Bricks<P>, state: &P::State) -> Estimate<u32> {
        self.0.fewest_differences(game, state).map_or(Estimate::DeadEnd, Estimate::Cost)
    }
}

/// The fewest cells that differ in shape, divided by the most that one move changes, rounded up.
///
/// It compares shapes because one move can renumber bricks that stay where they are.
pub struct RepairedMismatch {
    goal_states: GoalStates,
    most_changed: u32,
}

impl RepairedMismatch {
    pub fn build(level: &Level, set_up: &mut SetUp) -> Result<Self, Stop> {
        let fronts = level.geometry.shapes.iter().flat_map(|shape| &shape.fronts);
        // A brick leaves as many cells as it enters.
        let most_changed = 2 * fronts.map(Vec::len).max().unwrap_or(1) as u32;
        Ok(Self { goal_states: GoalStates::fetch(level, Labels::Shapes, set_up)?, most_changed })
    }
}

impl<P: Packing> Heuristic<Bricks<P>> for RepairedMismatch {
    const CLAIM: Claim = Claim::Consistent;

    fn estimate(&self, game: &Bricks<P>, state: &P::State) -> Estimate<u32> {
        let cells = self.goal_states.fewest_differences(game, state);
        cells.map_or(Estimate::DeadEnd, |cells| Estimate::Cost(cells.div_ceil(self.most_changed)))
    }
}

struct GoalStates {
    labels: Labels,
    rows: Vec<u8>,
}

impl GoalStates {
    fn fetch(level: &Level, labels: Labels, set_up: &mut SetUp) -> Result<Self, Stop> {
        let geometry = &level.geometry;
        let list = |meter: &mut Meter| goal_states::list(geometry, labels, meter);
        let Fetched { table: rows, origin, warning } = if level.is_from_file {
            let subject = format!("{labels:?} {}", goal_states::subject(geometry));
            let (name, version) = ("bricks-goal-states", goal_states::VERSION);
            let key = Key { name, version, subject: subject.as_bytes() };
            Cache::of_user().fetch(&key, &mut set_up.meter, list)?
        } else {
            Fetched { table: list(&mut set_up.meter)?, origin: "built", warning: None }
        };
        let count = rows.len() / goal_states::row_length(geometry);
        set_up.note = format!("set-up: {} {origin}", counted(count, "goal state"));
        set_up.warnings.extend(warning);
        Ok(Self { labels, rows })
    }

    /// `None` if there is no goal state.
    fn fewest_differences<P: Packing>(&self, game: &Bricks<P>, state: &P::State) -> Option<u32> {
        let geometry: &Geometry = &game.level.geometry;
        let length = goal_states::row_length(geometry);
        let (mut on_stack, mut on_heap) = ([0; 256], Vec::new());
        let row = on_stack.get_mut(..length).unwrap_or_else(|| {
            on_heap.resize(length, 0);
            &mut on_heap
        });
        for (rank, brick) in game.packing.bricks(state).enumerate() {
            self.labels.paint(geometry, brick, rank, row);
        }
        self.rows.chunks_exact(length).map(|goal| differences(goal, row)).min()
    }
}

#[inline(always)]
fn differences(one: &[u8], other: &[u8]) -> u32 {
    let blocks = one.as_chunks::<LANES>().0.iter().zip(other.as_chunks::<LANES>().0);
    let in_block = |(one, other): (&[u8; LANES], &[u8; LANES])| {
        u32::from((0..LANES).map(|lane| u8::from(one[lane] != other[lane])).sum::<u8>())
    };
    blocks.map(in_block).sum()
}

#[cfg(test)]
mod tests {
    use super::super::rules::tests::{levels, packed};
    use super::*;
    use crate::Limits;
    use crate::audit::{assert_consistent, audit};

    #[test]
    fn mismatch_fails_wherever_a_move_is_needed_and_its_repair_is_consistent() {
        for game in levels().filter(|level| level.geometry.floor.len() < 17).map(packed) {
            let set_up = &mut SetUp::start(&Limits::NONE);
            let repaired = RepairedMismatch::build(&game.level, set_up).unwrap();
            let is_solvable = assert_consistent(&game, &repaired).mean_ratio.is_some();
            let mismatch = Mismatch::build(&game.level, set_up).unwrap();
            let findings = audit(&game, &mismatch, &Limits::NONE, 0).unwrap();
            assert_eq!(findings.violations > 0, is_solvable, "{}", game.level.board);
        }
    }
}
