//! A new heuristic for a built-in domain: Gaschnig's, for sliding tiles.
//!
//! ```sh
//! cargo run --example swaps -- audit instances/tiles/eight-easy.txt --heuristic swaps,misplaced
//! ```

use std::process::ExitCode;

use searchlab::catalog::HeuristicInfo;
use searchlab::meter::CountingAllocator;
use searchlab::search::Claim;
use searchlab::serde_json::Value;

/// The moves needed if any tile could jump into the blank. docs/domains/tiles.md has the JSON.
fn swaps(instance: &Value, state: &Value) -> f64 {
    let tiles = |list: &Value| -> Vec<u64> {
        list.as_array().into_iter().flatten().filter_map(Value::as_u64).collect()
    };
    let (goal, mut board) = (tiles(&instance["goal"]), tiles(&state["board"]));
    let mut count = 0.0;
    while let Some(misplaced) = board.iter().zip(&goal).position(|(tile, wanted)| tile != wanted) {
        let cell_of = |tile| board.iter().position(|&it| it == tile).unwrap_or(misplaced);
        let blank = cell_of(0);
        let jumper = if goal[blank] == 0 { misplaced } else { cell_of(goal[blank]) };
        board.swap(blank, jumper);
        count += 1.0;
    }
    count
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> Result<ExitCode, String> {
    let heuristic = HeuristicInfo::outside("swaps", Claim::Consistent, swaps);
    let registry = searchlab::domains::registry().with_heuristic("tiles", heuristic)?;
    Ok(searchlab::cli::main(&registry))
}
