//! Tests through the real binary and the public API. They share one executable, which links once.

mod endgame;
mod graph;
mod maze3d;
mod support;
mod tiles;

#[global_allocator]
static ALLOCATOR: searchlab::meter::CountingAllocator = searchlab::meter::CountingAllocator;
