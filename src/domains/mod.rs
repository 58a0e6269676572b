//! The built-in domains. Each is a folder, and a line in [`registry`].

mod bricks;
pub mod endgame;
mod graph;
mod grid;
mod maze3d;
mod sokoban;
mod tiles;

#[cfg(test)]
mod testing;

use crate::catalog::Registry;

/// All built-in domains.
pub fn registry() -> Registry {
    Registry::default()
        .with(endgame::EndgameDomain)
        .with(maze3d::MazeDomain)
        .with(tiles::TilesDomain)
        .with(graph::GraphDomain)
        .with(sokoban::SokobanDomain)
        .with(bricks::BricksDomain)
        .with(grid::GridDomain)
}
