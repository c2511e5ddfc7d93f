#!/usr/bin/env python3
"""Runs saved AnyDice programs, and holds their odds against AnyDice's own answers.

usage: anydice.py PATH_TO_SPELLODDS DATABASE

DATABASE is `anydice-programs.db` of the public repository posita/anydice-data. Its programs belong to their authors.
"""

import csv
import io
import json
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

# AnyDice gives each percentage to 12 digits.
TOLERANCE = 1e-6
Outputs = list[tuple[str, dict[int, float]]]


def expected_of(answer: str) -> Outputs | None:
    """None if AnyDice itself failed. The empty die has no rows."""
    try:
        found = json.loads(answer)["distributions"]
    except (ValueError, KeyError):
        return None
    pairs = zip(found["labels"], found["data"], strict=True)
    return [(" ".join(label.split()), {value: chance or 0 for value, chance in rows}) for label, rows in pairs if rows]


def outputs_in(text: str) -> Outputs:
    """Outputs may share a name, so one is known to end by its running totals."""
    outputs: Outputs = []
    has_ended = True
    for row in csv.DictReader(io.StringIO(text)):
        if has_ended and row["at_least"] == "1" and row["at_most"] == row["exactly"]:
            outputs.append((row["formula"], {}))
        outputs[-1][1][int(row["value"])] = 100 * float(row["exactly"])
        has_ended = row["at_most"] == "1"
    return outputs


def agree(found: Outputs, expected: Outputs) -> bool:
    def is_near(ours: dict[int, float], theirs: dict[int, float]) -> bool:
        return all(abs(ours.get(value, 0) - theirs.get(value, 0)) <= TOLERANCE for value in ours | theirs)

    return len(found) == len(expected) and all(is_near(a, b) for (_, a), (_, b) in zip(found, expected, strict=True))


def main(binary: str, database: str) -> None:
    store = sqlite3.connect(database)
    bugs = {number for (number,) in store.execute("select program_id from annotations")}
    verdicts: Counter[str] = Counter()
    times: list[tuple[float, int]] = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "program.anydice"
        for number, program, answer in store.execute("select program_id, program, output from programs"):
            file.write_text(program)
            start = time.perf_counter()
            run = subprocess.run([binary, "odds", "--file", file, "--csv"], capture_output=True, text=True, check=False)
            seconds = time.perf_counter() - start
            expected = expected_of(answer)
            if run.returncode not in (0, 2):
                verdict = "crashes"
            elif expected is None or number in bugs:
                verdict = "has no sound answer, and " + ("runs" if run.returncode == 0 else "is refused")
            elif agree(outputs_in(run.stdout), expected) and (run.returncode == 0 or "the empty die" in run.stderr):
                verdict = "matches"
            else:
                verdict = "differs" if run.returncode == 0 else "is refused"
            if verdict in ("crashes", "differs", "is refused"):
                print(number, verdict, run.stderr.partition("\n")[0])
            verdicts[verdict] += 1
            if expected is not None:
                times.append((seconds, number))
    for verdict, count in verdicts.most_common():
        print(f"{count:6} {verdict}")
    times.sort()
    print(f"within a second: {sum(seconds <= 1 for seconds, _ in times) / len(times):.1%}")
    print(f"median {times[len(times) // 2][0]:.3f} s; slowest", [(number, round(s, 2)) for s, number in times[-5:]])
    print(f"peak memory {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
