//! A world as a self-contained Prolog program, whose facts can be read back.

use super::world::{Ground, World};

pub fn prolog(world: &World) -> String {
    let mut lines = vec![
        "% Save Westeros, for SWI-Prolog. Cells are (Row, Column) from 0 at the top left.\n%"
            .into(),
    ];
    lines.extend(world.picture().lines().map(|row| format!("%   {row}")));
    lines.push("\n:- dynamic agent_capacity/1, obstacle/2, white_walker/2.\n".into());
    lines.push(format!("grid({}, {}).", world.rows, world.columns));
    let ((row, column), pieces) = (world.jon, world.glass.pieces().unwrap_or(0));
    lines.push(format!("agent({row}, {column}, {pieces}, {}).", world.start_name));
    lines.extend(world.capacity.pieces().map(|capacity| format!("agent_capacity({capacity}).")));
    let fact = |name| move |(row, column)| format!("{name}({row}, {column}).");
    lines.extend(world.cells_with(Ground::Stone).map(fact("dragon_stone")));
    lines.extend(world.cells_with(Ground::Obstacle).map(fact("obstacle")));
    lines.extend(world.walkers.iter().copied().map(fact("white_walker")));
    lines.join("\n") + "\n\n" + include_str!("axioms.pl")
}
