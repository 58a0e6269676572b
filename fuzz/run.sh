#!/usr/bin/env bash
# Fuzzes the named readers, or all of them, one on each core. Needs Linux and a C++ compiler.
# Usage: fuzz/run.sh SECONDS [READER...]
set -euo pipefail
cd "$(dirname "$0")"
seconds=${1:?usage: fuzz/run.sh SECONDS [READER...]}
shift

# The flags of `cargo fuzz build --sanitizer none`, which a stable toolchain accepts.
target=$(rustc -vV | sed -n 's/^host: //p')
flags=(--cfg fuzzing -Cpasses=sancov-module)
flags+=(-Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares})
RUSTFLAGS=${flags[*]} cargo build --release --example reader --target "$target"
fuzzer=target/$target/release/examples/reader

# Each input is written to a file, which is far quicker in memory than on a disk.
TMPDIR=$(mktemp -d /dev/shm/searchlab-fuzz.XXXXXX)
trap 'rm -rf "$TMPDIR"' EXIT

fuzz() {
    mkdir -p artifacts "corpus/$1"
    if READER=$1 "$fuzzer" "corpus/$1" -max_total_time="$seconds" -max_len=16384 \
        -timeout=20 -artifact_prefix="artifacts/$1-" 2>"artifacts/$1.log"; then
        echo "$1: $(tail -n 1 "artifacts/$1.log")"
    else
        echo "$1: FAILED, see fuzz/artifacts/$1.log"
        return 1
    fi
}
export -f fuzz
export TMPDIR fuzzer seconds

readers=("$@")
((${#readers[@]})) || mapfile -t readers < <(READER='' "$fuzzer")
printf '%s\n' "${readers[@]}" | xargs -P "$(nproc)" -I{} bash -c 'fuzz "$@"' fuzz {} || exit 1
