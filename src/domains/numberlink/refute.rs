//! Proofs without search that a puzzle has no solution.

use super::board::{Board, EMPTY};

pub fn why_unsolvable(board: &Board) -> Option<String> {
    walled_in(board).or_else(|| crossing(board)).or_else(|| wrong_parity(board))
}

fn walled_in(board: &Board) -> Option<String> {
    let is_shut = |end: usize| {
        board.neighbours(end).all(|cell| ![EMPTY, board.cells[end]].contains(&board.cells[cell]))
    };
    let pair = board.pairs.iter().find(|pair| is_shut(pair.start) || is_shut(pair.end))?;
    Some(format!("an endpoint of `{}` is walled in by other labels", pair.label))
}

/// Pairs with both endpoints on the border must nest along it like brackets.
fn crossing(board: &Board) -> Option<String> {
    let Board { width, height, .. } = *board;
    if width == 1 || height == 1 {
        return None;
    }
    let border = (0..width - 1)
        .chain((0..height - 1).map(|row| row * width + width - 1))
        .chain((1..width).rev().map(|column| (height - 1) * width + column))
        .chain((1..height).rev().map(|row| row * width));
    let is_on_border = |cell| board.neighbours(cell).count() < 4;
    let (mut open, mut is_open) = (Vec::new(), vec![false; board.pairs.len()]);
    for pair in border.filter_map(|cell| (board.cells[cell] as usize).checked_sub(1)) {
        if !is_on_border(board.pairs[pair].start) || !is_on_border(board.pairs[pair].end) {
            continue;
        }
        if !std::mem::replace(&mut is_open[pair], true) {
            open.push(pair);
        } else if let Some(other) = open.pop().filter(|&innermost| innermost != pair) {
            let [one, other] = [pair, other].map(|pair| board.pairs[pair].label);
            return Some(format!(
                "`{one}` and `{other}` alternate on the border, so they must cross"
            ));
        }
    }
    None
}

/// On a chessboard, a path alternates colours, so its endpoints fix its surplus of dark cells.
fn wrong_parity(board: &Board) -> Option<String> {
    let colour = |cell| if board.distance(0, cell).is_multiple_of(2) { 1 } else { -1 };
    let surplus: i64 = board.pairs.iter().map(|it| (colour(it.start) + colour(it.end)) / 2).sum();
    (board.must_fill && surplus != (board.cells.len() % 2) as i64)
        .then(|| "on a chessboard, the paths cannot cover all cells of both colours".into())
}
