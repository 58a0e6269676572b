//! The two ways to write a quest as clauses. In both, the pieces are the first variables.

use super::quest::Quest;
use crate::sat::Cnf;

fn bought(piece: &usize) -> i32 {
    *piece as i32 + 1
}

fn not_whole(group: &[usize]) -> impl Iterator<Item = i32> {
    group.iter().map(|piece| -bought(piece))
}

/// With a variable for each ability: Provides, IsProvided, Conflicts and Requires, in that order.
pub fn full(quest: &Quest) -> Cnf {
    let has = |ability: usize| (quest.pieces.len() + ability) as i32 + 1;
    let mut formula = Cnf::with_variables(quest.pieces.len() + quest.abilities.len());
    for (position, piece) in quest.pieces.iter().enumerate() {
        piece.abilities.iter().for_each(|&it| formula.add_clause([-bought(&position), has(it)]));
    }
    for (ability, providers) in quest.providers().iter().enumerate() {
        formula.add_clause([-has(ability)].into_iter().chain(providers.iter().map(bought)));
    }
    quest.groups.iter().for_each(|group| formula.add_clause(not_whole(group)));
    quest.needs.iter().for_each(|&need| formula.add_clause([has(need)]));
    formula
}

/// A clause for each of `groups`, and then one for each of `needs`.
pub fn compact(quest: &Quest, groups: &[Vec<usize>], needs: &[usize]) -> Cnf {
    let providers = quest.providers();
    let mut formula = Cnf::with_variables(quest.pieces.len());
    groups.iter().for_each(|group| formula.add_clause(not_whole(group)));
    needs.iter().for_each(|&need| formula.add_clause(providers[need].iter().map(bought)));
    formula
}
