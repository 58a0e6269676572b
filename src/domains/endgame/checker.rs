//! Replaying a plan on the plain grid, apart from the packed rules that the search uses.

use super::grid::{Action, COLLECT_DAMAGE, Grid, KILL_DAMAGE, MOST_DAMAGE, distance};
use crate::catalog::{Answer, Illegal, plan_line};
use crate::input::{Source, unknown_name};

pub fn replay(grid: &Grid, answer: &Source) -> Result<Answer, Illegal> {
    let Some(line) = plan_line::parse(answer)? else { return Ok(Answer::NoSolution) };
    let (mut grid, mut total, mut last) = (grid.clone(), 0, None);
    for (name, step) in line.names.iter().zip(1..) {
        let action =
            Action::ALL.into_iter().find(|action| action.name().eq_ignore_ascii_case(name));
        let unknown =
            || Illegal::at_step(step, unknown_name("action", name, Action::ALL.map(Action::name)));
        let action = action.ok_or_else(unknown)?;
        let broken =
            |rule: &str| Illegal::at_step(step, format!("`{}` is illegal: {rule}", action.name()));
        if last.replace(action) == Some(Action::Snap) {
            return Err(broken("nothing may follow the snap"));
        }
        total += act(&mut grid, action).map_err(broken)?;
        if total > MOST_DAMAGE {
            return Err(broken(&format!(
                "the damage reaches {total}, and the most is {MOST_DAMAGE}"
            )));
        }
    }
    if last != Some(Action::Snap) {
        return Err(Illegal::because("the plan does not end with a snap"));
    }
    Ok(line.replayed(total.into(), line.names.len()))
}

/// The damage of `action`, or the rule that forbids it.
fn act(grid: &mut Grid, action: Action) -> Result<u32, &'static str> {
    let here = grid.iron_man;
    let own_damage = match action {
        Action::Snap => {
            return (here == grid.thanos).then_some(0).ok_or("Iron Man is not on Thanos's cell");
        }
        Action::Collect => {
            let stone = grid.stones.iter().position(|&stone| stone == here);
            grid.stones.remove(stone.ok_or("there is no stone here")?);
            COLLECT_DAMAGE
        }
        Action::Kill => {
            match grid.warriors.extract_if(.., |warrior| distance(*warrior, here) == 1).count() {
                0 => return Err("no living warrior is adjacent"),
                killed => KILL_DAMAGE * killed as u32,
            }
        }
        _ => {
            grid.iron_man = grid.step(here, action).ok_or("it leaves the grid")?;
            if grid.warriors.contains(&grid.iron_man) {
                return Err("a living warrior is in the way");
            }
            if grid.iron_man == grid.thanos && !grid.stones.is_empty() {
                return Err("Thanos's cell is closed while a stone is left");
            }
            0
        }
    };
    let beside =
        grid.warriors.iter().filter(|&&warrior| distance(warrior, grid.iron_man) == 1).count();
    Ok(own_damage + beside as u32 + grid.thanos_damage(grid.iron_man))
}
