//! Guesses at the final score.

use super::board::{Avalam, Board};
use super::plane::Plane;
use crate::catalog::{HeuristicInfo, Origin};
use crate::game::{Evaluation, Game, POINT};
use crate::input::unknown_name;
use crate::search::Claim;

const NAMES: [(&str, &str); 2] = [
    ("score", "the score as if the game ended now"),
    ("settled", "towers that can no longer change count in full, and the others by their height"),
];

/// What a lead of one is worth, in hundredths of a settled tower: among the towers in play of
/// height 1, 2, 3 and 4, and among the full towers, which break a tie. The last is for having the move.
pub type Weights = [i32; 6];

/// Found by `scripts/tune-avalam.py`.
const TUNED: Weights = [48, 63, 53, 76, 28, 36];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    Score,
    Settled(Weights),
}

pub fn heuristics() -> Vec<HeuristicInfo> {
    let info = |(name, summary): (&str, &str)| HeuristicInfo {
        name: name.into(),
        summary: summary.into(),
        claim: Claim::None,
        origin: Origin::Domain,
        program: None,
    };
    NAMES.map(info).into()
}

impl Judge {
    /// `score`, `settled`, or `settled=A/B/C/D/E/F` with weights of one's own.
    pub fn named(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        match (lower.as_str(), lower.strip_prefix("settled=")) {
            ("score", _) => Ok(Self::Score),
            ("settled", _) => Ok(Self::Settled(TUNED)),
            (_, Some(weights)) => {
                let weights: Option<Vec<i32>> = weights
                    .split('/')
                    .map(|weight| weight.parse::<i16>().ok().map(i32::from))
                    .collect();
                let weights = weights.and_then(|weights| weights.try_into().ok());
                weights
                    .map(Self::Settled)
                    .ok_or_else(|| format!("`{text}` needs six whole weights split by /"))
            }
            _ => Err(unknown_name("evaluation", text, NAMES.map(|(name, _)| name))),
        }
    }
}

impl<P: Plane> Evaluation<Avalam<P>> for Judge {
    #[inline(always)]
    fn evaluate(&self, game: &Avalam<P>, board: &Board<P>) -> i32 {
        let Self::Settled([one, two, three, four, full, tempo]) = *self else {
            return POINT * game.score(board);
        };
        let [_, twos, threes, fours] = board.live;
        let (twos, threes, fours) =
            (board.lead_in(twos), board.lead_in(threes), board.lead_in(fours));
        let ones = i32::from(board.lead - board.settled_lead) - twos - threes - fours;
        POINT * i32::from(board.settled_lead)
            + one * ones
            + two * twos
            + three * threes
            + four * fours
            + full * i32::from(board.full_lead)
            + tempo * board.to_move.sign()
    }
}
