#!/usr/bin/env python3
"""Times the product beside its peers, in turns, and checks that all give the same answer.

usage: compare.py [PATH_TO_SPELLODDS [WORKLOAD...]]      needs a C compiler and: pip install numpy numba icepool

The product is timed as a whole process; the peers without start-up or compilation. Each figure is the best of three.
"""

import csv
import ctypes
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import peers

HERE = Path(__file__).parent
WORK = {  # the measure that is compared, the product's trials, a peer's trials
    "battle": ("successes", 1 << 25, 1 << 22),
    "duel": ("successes", 1 << 23, 1 << 20),
    "crypt": ("destroyed", 1 << 22, 1 << 19),
    "grid": ("successes", 1, 1),
    "fight": ("won", 1 << 21, 1),
}


def product(binary: str, work: str, threads: int, scratch: str) -> Callable[[int], float]:
    def run(trials: int) -> float:
        engine = ["exact"] if work == "grid" else ["simulate", "--trials", str(trials)]
        subprocess.run(
            [
                binary,
                "run",
                HERE.parent / "workloads" / f"{work}.toml",
                "--out",
                scratch,
                "--format",
                "csv",
                "--quiet",
                "--threads",
                str(threads),
                "--engine",
                *engine,
            ],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        with open(Path(scratch, work, "results.csv"), encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file) if row["measure"] == WORK[work][0]]
        return sum(float(row["exact"] or row["estimate"]) for row in rows) / len(rows)

    return run


def compare(binary: str | None, work: str, scratch: str) -> dict[str, float]:
    """Seconds per trial (for `grid`, per run) of each contender."""
    subprocess.run(
        ["cc", "-O3", "-march=native", "-shared", "-fPIC", HERE / "bespoke.c", "-o", f"{scratch}/{work}.so"], check=True
    )
    native, (_, ours, theirs), runners = ctypes.CDLL(f"{scratch}/{work}.so"), WORK[work], {}
    for name in ("numpy", "numba", "icepool", "c", "vector"):
        if peer := getattr(peers, f"{name}_{work}", None):
            runners[name] = peer, theirs
        elif peer := getattr(native, f"{name}_{work}", None):
            peer.argtypes, peer.restype = [ctypes.c_long], ctypes.c_double
            runners[name] = peer, ours
    if "numba" in runners:
        runners["numba"][0](1)
    if binary:
        runners |= {f"spellodds x{threads}": (product(binary, work, threads, scratch), ours) for threads in (1, 2)}
    best, answers = dict.fromkeys(runners, float("inf")), {}
    for _ in range(3):
        for name, (run, trials) in runners.items():
            start = time.perf_counter()
            answers[name] = run(trials)
            best[name] = min(best[name], (time.perf_counter() - start) / trials)
    if max(answers.values()) - min(answers.values()) > (1e-6 if work == "grid" else 0.015):
        sys.exit(f"{work}: the answers differ: {answers}")
    return best


if __name__ == "__main__":
    binary = sys.argv[1] if len(sys.argv) > 1 else None
    for work in sys.argv[2:] or WORK:
        with tempfile.TemporaryDirectory() as scratch:
            best = compare(binary, work, scratch)
        scale, unit = (1e3, "ms") if work == "grid" else (1e9, "ns/trial")
        for name, seconds in best.items():
            ratio = f"{seconds / best['spellodds x1']:8.2f} x the product's time on one thread" if binary else ""
            print(f"{work:7} {name:13} {seconds * scale:9.1f} {unit} {ratio}")
