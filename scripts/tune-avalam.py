#!/usr/bin/env python3
"""Tunes the weights of Avalam's `settled` evaluation by self-play.

Simultaneous perturbation (Spall 1992): each round nudges every weight up or down at random, plays the
result against its mirror image, and moves the weights towards the winner. A node limit is the budget,
so the same arguments give the same weights on every machine.
"""

import argparse
import json
import random
import subprocess
import tempfile

START = [40.0, 40.0, 40.0, 40.0, 10.0, 30.0]
NUDGE = 15.0


def spelled(weights: list[float]) -> str:
    return "super@settled=" + "/".join(str(round(weight)) for weight in weights)


def share(options: argparse.Namespace, first: str, second: str, seed: int) -> float:
    """The share of the points that `first` takes from `second`."""
    with tempfile.TemporaryDirectory() as folder:
        command = [options.searchlab, "match", first, second, "--out", folder, "--format", "json"]
        command += ["--games", str(options.games), "--node-limit", str(options.nodes), "--seed", str(seed)]
        return float(json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["share"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--searchlab", default="target/release/searchlab", help="the program")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--games", type=int, default=20, help="games in each round")
    parser.add_argument("--nodes", type=int, default=400, help="expansions for each move")
    options = parser.parse_args()

    weights, chance = START, random.Random(1)
    for number in range(options.rounds):
        nudges = [NUDGE if chance.random() < 0.5 else -NUDGE for _ in weights]
        up, down = ([weight + sign * nudge for weight, nudge in zip(weights, nudges)] for sign in (1, -1))
        lead = share(options, spelled(up), spelled(down), number) - 0.5
        step = 1.0 - 0.8 * number / options.rounds
        weights = [weight + step * lead * nudge for weight, nudge in zip(weights, nudges)]
        print(f"round {number + 1}: {spelled(weights)}", flush=True)


if __name__ == "__main__":
    main()
