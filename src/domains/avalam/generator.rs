//! Positions after random moves.

use super::position::{Position, Step};
use crate::Random;

/// The position and the moves that led to it, which are fewer if the game ended.
pub fn after_random_moves(count: usize, random: &mut Random) -> (Position, Vec<Step>) {
    let (mut position, mut made) = (Position::initial(), Vec::new());
    while made.len() < count {
        let steps = position.steps();
        let Some(&step) = steps.get(random.below(steps.len())) else { break };
        position = position.after(step).unwrap_or(position);
        made.push(step);
    }
    (position, made)
}
