//! The `searchlab` program.

use std::process::ExitCode;

use searchlab::meter::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    searchlab::cli::main(&searchlab::domains::registry())
}
