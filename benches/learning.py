#!/usr/bin/env python3
"""Times learned plans, and holds them against fixed choices and against best play.

usage: learning.py PATH_TO_SPELLODDS
"""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent
SCENARIOS = HERE.parent / "scenarios"
WORKLOADS = HERE / "workloads"
BARROW = 'undead=[{name="skeleton",count=3,pow=6},{name="ghoul",pow=12}]'

# A name, a file, the measure that is aimed at, the key of the plan, and any other keys.
SMALL = [
    ("five tasks", WORKLOADS / "battle.toml", "successes", "dice", ["level=d10+3"]),
    ("twenty tasks", WORKLOADS / "battle.toml", "successes", "dice", ["level=2d8", "pa=5", "mp=40", "casts=20"]),
    ("a barrow", WORKLOADS / "crypt.toml", "cleared", "level", ["aim=cleared", "mp=10", "casts=5", BARROW]),
    ("a cure", SCENARIOS / "cure.toml", "fully_healed", "level", ["aim=fully_healed", "damage=20", "casts=4"]),
]


def run(binary: str, file: Path, measure: str, keys: list[str], seed: int = 1) -> tuple[float, float]:
    """The measure in the first cell, and the seconds that the run took on two threads."""
    with tempfile.TemporaryDirectory() as out:
        command = [binary, "run", str(file), "--out", out, "--format", "csv", "--threads", "2", "--seed", str(seed)]
        start = time.perf_counter()
        subprocess.run(command + [f"--set={key}" for key in keys], check=True, capture_output=True)
        seconds = time.perf_counter() - start
        with Path(out, file.stem, "results.csv").open(encoding="utf-8") as results:
            row = next(row for row in csv.DictReader(results) if row["measure"] == measure)
    return float(row["exact"] or row["estimate"]), seconds


def large(binary: str, file: Path, measure: str, level: str, learning: list[str]) -> None:
    fixed = max(run(binary, file, measure, [f"{level}=min({own}, mp)"])[0] for own in range(1, 7))
    runs = [run(binary, file, measure, [f"{level}=learned", *learning], seed) for seed in range(1, 6)]
    values = [value for value, _ in runs]
    slowest = max(seconds for _, seconds in runs)
    print(f"{file.stem}: learned {min(values):.1%} to {max(values):.1%} in {slowest:.1f} s; best level {fixed:.1%}")


def main(binary: str) -> None:
    large(binary, SCENARIOS / "crypt.toml", "cleared", "level", ["aim=cleared"])
    large(binary, WORKLOADS / "fight.toml", "won", "Maud.plan.2.level", ["Maud.chooses=learned"])
    for name, file, measure, key, keys in SMALL:
        best, learned = (run(binary, file, measure, [*keys, f"{key}={word}"])[0] for word in ("optimal", "learned"))
        print(f"{name}: best play {best:.4f}, learned {learned:.4f}, short by {1 - learned / best:.2%}")


if __name__ == "__main__":
    main(sys.argv[1])
