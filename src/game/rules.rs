//! The definition of a game, and of an evaluation of its positions.

/// Evaluations count in hundredths of a point of score.
pub const POINT: i32 = 100;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Player +1, who wants a high score.
    Max,
    /// Player −1, who wants a low one.
    Min,
}

impl Player {
    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Self {
        if self == Self::Max { Self::Min } else { Self::Max }
    }

    /// +1 or −1.
    pub fn sign(self) -> i32 {
        if self == Self::Max { 1 } else { -1 }
    }
}

/// A finite game of perfect information in which the players take turns.
///
/// Four methods are required. The others are hints that make [`Algorithm::Super`](super::Algorithm) faster.
pub trait Game {
    /// A position, with whose turn it is.
    type State: Clone;
    /// A move.
    type Move: Copy + Eq;

    /// Whose turn it is. Every move passes the turn.
    fn to_move(&self, state: &Self::State) -> Player;

    /// Appends the legal moves, in the same order every time. The game is over when there is none.
    fn moves(&self, state: &Self::State, moves: &mut Vec<Self::Move>);

    /// The position after a legal move.
    fn play(&self, state: &Self::State, chosen: Self::Move) -> Self::State;

    /// The result if the game ended here, within ±100,000: above 0 a win for [`Player::Max`].
    fn score(&self, state: &Self::State) -> i32;

    /// Whether no move is left.
    fn is_over(&self, state: &Self::State) -> bool {
        let mut moves = Vec::new();
        self.moves(state, &mut moves);
        moves.is_empty()
    }

    /// Whether a move, perhaps from another position, can be played here.
    fn is_legal(&self, state: &Self::State, candidate: Self::Move) -> bool {
        let mut moves = Vec::new();
        self.moves(state, &mut moves);
        moves.contains(&candidate)
    }

    /// The same moves as [`Game::moves`], the likely best first.
    fn promising_moves(&self, state: &Self::State, moves: &mut Vec<Self::Move>) {
        self.moves(state, moves);
    }

    /// A well-mixed hash. Positions may share one only if they play and score alike from here on.
    fn key(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// The least and the most that the final score can still be.
    fn score_bounds(&self, _state: &Self::State) -> Option<(i32, i32)> {
        None
    }

    /// About how many moves both sides will still make, for sharing out a clock and for telling
    /// when the end is within reach.
    fn moves_left(&self, _state: &Self::State) -> Option<u32> {
        None
    }
}

/// A guess at the final score of an unfinished position.
pub trait Evaluation<G: Game> {
    /// The guess for [`Player::Max`], with [`POINT`] to a point.
    fn evaluate(&self, game: &G, state: &G::State) -> i32;
}

/// The score as if the game ended now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score;

impl<G: Game> Evaluation<G> for Score {
    #[inline(always)]
    fn evaluate(&self, game: &G, state: &G::State) -> i32 {
        POINT * game.score(state)
    }
}
