//! Estimates from the cells in which a board differs from the nearest goal state.

use super::diagram::Diagram;
use super::goal_states::{self, Labels};
use super::packing::Packing;
use super::rules::{Bricks, Level};
use crate::cache::{Cache, Fetched, Key};
use crate::catalog::SetUp;
use crate::meter::units::counted;
use crate::meter::{Meter, Stop};
use crate::search::{Claim, Estimate, Heuristic};

/// Raise it when the rows or their diagram change, so that those in the cache are built anew.
const CACHE_VERSION: u32 = 1;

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
    diagram: Diagram,
}

impl GoalStates {
    fn fetch(level: &Level, labels: Labels, set_up: &mut SetUp) -> Result<Self, Stop> {
        let geometry = &level.geometry;
        let build = |meter: &mut Meter| {
            let rows = goal_states::list(geometry, labels, meter)?;
            Diagram::of(&rows, geometry.floor.len(), meter).map(|diagram| diagram.0)
        };
        let Fetched { table, origin, warning } = if level.is_from_file {
            let subject = format!("{labels:?} {}", goal_states::subject(geometry));
            let (name, subject) = ("bricks-goal-states", subject.as_bytes());
            let key = Key { name, version: CACHE_VERSION, subject };
            Cache::of_user().fetch(&key, &mut set_up.meter, build)?
        } else {
            Fetched { table: build(&mut set_up.meter)?, origin: "built", warning: None }
        };
        let diagram = Diagram(table);
        set_up.note =
            format!("set-up: {} {origin}", counted(diagram.rows() as usize, "goal state"));
        set_up.warnings.extend(warning);
        Ok(Self { labels, diagram })
    }

    /// `None` if there is no goal state.
    fn fewest_differences<P: Packing>(&self, game: &Bricks<P>, state: &P::State) -> Option<u32> {
        let geometry = &game.level.geometry;
        let mut row = vec![0; geometry.floor.len()];
        for (rank, brick) in game.packing.bricks(state).enumerate() {
            self.labels.paint(geometry, brick, rank, &mut row);
        }
        self.diagram.fewest_differences(&row)
    }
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
