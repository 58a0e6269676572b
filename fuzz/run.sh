#!/usr/bin/env bash
# Fuzzes the named readers, or all of them, one after another. Needs Linux and a C++ compiler.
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

readers=("$@")
((${#readers[@]})) || mapfile -t readers < <(READER='' "$fuzzer")
mkdir -p artifacts
status=0
for reader in "${readers[@]}"; do
    mkdir -p "corpus/$reader"
    if READER=$reader "$fuzzer" "corpus/$reader" -max_total_time="$seconds" -max_len=16384 \
        -timeout=60 -artifact_prefix="artifacts/$reader-" 2>"artifacts/$reader.log"; then
        echo "$reader: $(tail -n 1 "artifacts/$reader.log")"
    else
        echo "$reader: FAILED, see fuzz/artifacts/$reader.log"
        status=1
    fi
done
exit $status
