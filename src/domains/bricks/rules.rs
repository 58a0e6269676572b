//! The search problem, over normalised states.

use super::answer::Numbering;
use super::board::{Board, MASTER};
use super::geometry::Geometry;
use super::packing::{Packing, Slide};
use crate::search::Problem;

pub struct Level {
    pub board: Board,
    pub geometry: Geometry,
    pub numbering: Numbering,
    /// Other levels, such as the hundreds that a hunt makes, leave nothing in the cache.
    pub is_from_file: bool,
}

pub struct Bricks<P: Packing> {
    pub level: Level,
    pub packing: P,
    start: P::State,
    /// By the master's anchor.
    is_target: Vec<bool>,
}

impl<P: Packing> Bricks<P> {
    pub fn new(level: Level, packing: P) -> Self {
        let geometry = &level.geometry;
        let mut is_target = vec![false; geometry.ground.len()];
        geometry.targets.iter().for_each(|&target| is_target[target] = true);
        Self { start: packing.pack(geometry, &geometry.start), level, packing, is_target }
    }

    /// The board of `state` in normal form.
    pub fn normal_board(&self, state: &P::State) -> Board {
        let Level { board, geometry, .. } = &self.level;
        let mut board = board.without_bricks();
        for (brick, number) in self.packing.bricks(state).zip(MASTER..) {
            geometry.cells_of(brick).for_each(|it| board.cells[geometry.board_index(it)] = number);
        }
        board
    }

    /// The board of `state`, with the file's own numbers if it is the start.
    pub fn board(&self, state: &P::State) -> Board {
        match self.level.numbering {
            Numbering::File if *state == self.start => self.level.board.clone(),
            _ => self.normal_board(state),
        }
    }
}

impl<P: Packing> Problem for Bricks<P> {
    type State = P::State;
    type Action = Slide;
    type Cost = u32;

    fn initial_state(&self) -> P::State {
        self.start.clone()
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.is_target[self.packing.master(state)]
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, mut visit: impl FnMut(Slide, P::State, u32)) {
        self.packing.slides(
            &self.level.geometry,
            state,
            #[inline(always)]
            |slide, next| visit(slide, next, 1),
        );
    }

    fn why_unsolvable(&self) -> Option<String> {
        let reason = "the master fits nowhere that covers every goal cell";
        self.level.geometry.targets.is_empty().then(|| reason.into())
    }

    fn has_uniform_costs(&self) -> bool {
        true
    }
}

#[cfg(test)]
pub mod tests {
    use super::super::board::Direction;
    use super::super::coded::Coded;
    use super::super::format;
    use super::super::generator::generate;
    use super::super::packing::{Listed, Packed};
    use super::*;
    use crate::Random;
    use crate::domains::testing::generated;
    use crate::input::Source;

    const ODD_LEVELS: [&str; 5] = [
        "4,4\n2,2,0,0\n0,2,3,0\n0,3,3,4\n0,0,0,-1",
        "5,3\n3,3,3,0,-1\n3,2,3,0,0\n0,0,0,0,0",
        "4,3\n2,2,0,0\n9,1,0,-1\n0,7,0,0",
        "5,1\n2,3,-1,0,0",
        "4,1\n2,-1,-1,0",
    ];

    /// Small levels: generated ones, and some with odd shapes, inner walls or no solution.
    pub fn levels() -> impl Iterator<Item = Level> {
        let mut sources = generated(generate, 3, 20, &[]);
        sources.extend(generated(generate, 4, 6, &[("empty", "2")]));
        sources.extend(ODD_LEVELS.map(|text| Source::from_text("odd", text)));
        sources.into_iter().map(|source| {
            let board = format::read(&source).unwrap();
            let geometry = Geometry::of(&board);
            Level { board, geometry, numbering: Numbering::File, is_from_file: false }
        })
    }

    pub fn packed(level: Level) -> Bricks<Packed> {
        let packing = Packed::new(&level.geometry).unwrap();
        Bricks::new(level, packing)
    }

    fn assert_follows_the_plain_board<P: Packing>(game: &Bricks<P>) {
        let (mut random, mut state) = (Random::new(1), game.initial_state());
        assert_eq!(game.normal_board(&state), game.level.board.clone().normalised());
        for _ in 0..200 {
            let board = game.normal_board(&state);
            assert_eq!(game.is_goal(&state), board.is_solved());
            let numbers = MASTER..=*board.cells.iter().max().unwrap();
            let moves = numbers.flat_map(|number| Direction::ALL.map(|way| (number, way)));
            let expected = moves.filter_map(|(number, way)| {
                let mut next = board.clone();
                next.slide(number, way).ok().map(|()| next.normalised())
            });
            let mut children = Vec::new();
            game.successors(&state, |_, child, _| children.push(child));
            assert!(children.iter().map(|it| game.normal_board(it)).eq(expected), "{board}");
            if !children.is_empty() {
                state = children.swap_remove(random.below(children.len()));
            }
        }
    }

    #[test]
    fn all_packings_make_the_moves_of_the_plain_board_in_its_order() {
        let coded =
            |level: Level| Coded::new(&level.geometry).map(|coded| Bricks::new(level, coded));
        assert!(levels().filter_map(coded).inspect(assert_follows_the_plain_board).count() > 10);
        levels().for_each(|level| assert_follows_the_plain_board(&packed(level)));
        levels().for_each(|level| assert_follows_the_plain_board(&Bricks::new(level, Listed)));
    }
}
