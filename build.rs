//! The binary holds a copy of `instances/`, so it is stale when that folder changes.

fn main() {
    println!("cargo::rerun-if-changed=instances");
}
