#!/usr/bin/env bash
# Plays the Avalam matches in results/tournament/, which take about six minutes on two cores.
set -euo pipefail
cd "$(dirname "$0")/.."

for opponent in greedy alphabeta:depth=3; do
    cargo run --quiet --release -- match super "$opponent" --games 200 --time-limit 0.1s \
        --out "results/tournament/${opponent%%:*}"
done
