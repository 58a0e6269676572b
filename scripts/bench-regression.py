#!/usr/bin/env python3
"""Benchmark a git revision and the working tree, and fail if the tree is slower.

Exit codes: 0 no regression, 1 a regression, 2 the benchmarks could not be built or run.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Noise only ever slows a case down, so its best time counts. Only suspects get the later rounds.
FULL_ROUNDS = 2
MOST_ROUNDS = 6


@dataclass
class Measurement:
    seconds: float
    nodes: int


Measurements = dict[str, Measurement]


def output_of(*command: str | Path, folder: Path = ROOT) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def check_out(revision: str, work: Path) -> Path:
    """The revision's files. They are kept, so that cargo builds only what differs next time."""
    commit = output_of("git", "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    tree = work / "tree"
    if not tree.exists():
        output_of("git", "clone", "--quiet", "--no-checkout", "--shared", ROOT, tree)
    output_of("git", "-C", tree, "--git-dir=.git", "checkout", "--quiet", "--force", "--detach", commit.strip())
    return tree


def build(tree: Path, *flags: str | Path) -> Path:
    cargo = ["cargo", "bench", "--bench", "domains", "--no-run", "--message-format=json-render-diagnostics"]
    messages = [json.loads(line) for line in output_of(*cargo, *flags, folder=tree).splitlines()]
    built = (it for it in messages if it.get("executable") and it["target"]["name"] == "domains")
    return Path(next(built)["executable"])


def measure(benchmark: Path, pattern: str, best: Measurements) -> None:
    """Runs the cases that match, and keeps the better of each old and new time."""
    with tempfile.TemporaryDirectory() as home:
        command: list[str | Path] = [benchmark, "--bench", "--noplot", "--quiet", pattern]
        environment = {**os.environ, "CRITERION_HOME": home}
        ran = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if ran.returncode != 0:
            raise OSError(f"the benchmark failed:\n{ran.stderr[-2000:]}")
        for folder in Path(home).glob("**/new"):
            case = json.loads((folder / "benchmark.json").read_text())
            estimates = json.loads((folder / "estimates.json").read_text())
            new = Measurement(estimates["median"]["point_estimate"] / 1e9, case["throughput"]["Elements"])
            best[case["full_id"]] = min(new, best.get(case["full_id"], new), key=lambda it: it.seconds)


def change(old: Measurement, new: Measurement) -> float:
    return 100 * (new.seconds / old.seconds - 1)


def print_table(old: Measurements, new: Measurements, slower: list[str]) -> None:
    def cells(it: Measurement | None) -> str:
        return f"{it.seconds * 1e3:10.3f} {it.nodes / it.seconds:12,.0f}" if it else f"{'-':>10} {'-':>12}"

    cases = sorted(old.keys() | new.keys())
    width = max(map(len, cases))
    print(f"{'case':{width}} {'old ms':>10} {'nodes/s':>12} {'new ms':>10} {'nodes/s':>12}     time")
    for case in cases:
        percent = f"{change(old[case], new[case]):+7.1f}%" if case in old and case in new else ""
        verdict = "  REGRESSION" if case in slower else ""
        print(f"{case:{width}} {cells(old.get(case))} {cells(new.get(case))} {percent}{verdict}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision", nargs="?", default="HEAD", help="what to compare with (default: HEAD)")
    parser.add_argument("--threshold", type=float, default=10, help="percent more time that fails (default: 10)")
    parser.add_argument("--filter", default=".", help="a regular expression for the cases to run")
    arguments = parser.parse_args()

    work = ROOT / "target" / "regression"
    old: Measurements = {}
    new: Measurements = {}
    sides = [(build(check_out(arguments.revision, work), "--target-dir", work / "target"), old), (build(ROOT), new)]
    pattern: str = arguments.filter
    slower: list[str] = []
    for number in range(1, MOST_ROUNDS + 1):
        print(f"round {number}: {'all' if number <= FULL_ROUNDS else len(slower)} to measure", file=sys.stderr)
        for benchmark, best in sides:
            measure(benchmark, pattern, best)
        slower = [case for case in old if case in new and change(old[case], new[case]) > arguments.threshold]
        if number >= FULL_ROUNDS:
            if not slower:
                break
            pattern = "^(" + "|".join(re.escape(case) for case in slower) + ")$"
        sides.reverse()
    if not old.keys() & new.keys():
        print("error: no case was measured on both sides", file=sys.stderr)
        return 2
    print_table(old, new, slower)
    print(f"{len(slower)} of {len(old.keys() & new.keys())} cases take over {arguments.threshold:g}% more time")
    return 1 if slower else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (subprocess.CalledProcessError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
