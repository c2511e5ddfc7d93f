#!/usr/bin/env python3
"""Times `tune` beside a sweep of all its candidates at a million trials, and compares their winners.

usage: tune.py PATH_TO_SPELLODDS
"""

import csv
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

WORKLOAD = Path(__file__).parent / "workloads" / "tune-crypt.toml"


def timed(command: list[str]) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 3):
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stdout


def swept_misses(binary: str, keys: list[str], goals: list[float]) -> tuple[float, dict[tuple[str, ...], float]]:
    """The seconds that the sweep takes, and each candidate's miss."""
    misses: dict[tuple[str, ...], float] = {}
    with tempfile.TemporaryDirectory() as out:
        scenario = Path(out, "swept.toml")
        scenario.write_text(WORKLOAD.read_text().replace("[tune]", ""))
        options = ["--engine", "simulate", "--format", "csv", "--quiet", "--out", out]
        seconds, _ = timed([binary, "run", str(scenario), *options])
        with Path(out, "swept", "results.csv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file):
                if row["measure"] == "cleared":
                    candidate = tuple(row[key] for key in keys)
                    distance = abs(float(row["estimate"]) - goals[int(row["spell.level"]) - 1])
                    misses[candidate] = max(distance, misses.get(candidate, 0))
    return seconds, misses


if __name__ == "__main__":
    workload = tomllib.loads(WORKLOAD.read_text())
    keys = list(workload["tune"])
    goals = [float(goal.rstrip("%")) / 100 for goal in workload["expect"][0]["near"]]
    tune_seconds, printed = timed([sys.argv[1], "tune", str(WORKLOAD), "--csv"])
    first = next(csv.DictReader(printed.splitlines()))
    winner = tuple(first[key] for key in keys)
    sweep_seconds, misses = swept_misses(sys.argv[1], keys, goals)
    best = min(misses, key=misses.__getitem__)
    print(f"tune  {tune_seconds:6.2f} s  {winner} misses by {misses[winner]:.4f} in the sweep")
    print(f"sweep {sweep_seconds:6.2f} s  {best} misses by {misses[best]:.4f}")
    print(f"tune is {sweep_seconds / tune_seconds:.1f} times as fast")
