#!/usr/bin/env python3
"""Times exact odds of pools and house rules beside icepool, and checks that both give the same answer.

usage: pools.py PATH_TO_SPELLODDS [WORKLOAD...]      needs: pip install icepool

The product is timed as a whole process on one thread. icepool is timed without its start-up, in a new process each
time, since it remembers its results. Each figure is the best of three.
"""

import csv
import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import icepool
from icepool import Die, d

PROJECT = Path(__file__).parents[2]
DEPTH = 20


def hits(dice: int) -> Die:
    return dice @ (d(6) >= 5)


def glog() -> float:
    @cache
    def throw(dice: int) -> Die:
        def read(faces: tuple[int, ...]) -> tuple[int, int, int]:
            return sum(faces), sum(face >= 4 for face in faces), max(map(faces.count, faces))

        return d(6).pool(dice).expand().map(read, star=False)

    total = 0
    for invest in range(1, 5):

        def day(gain: Callable[[int, int], int], invest: int = invest) -> Die:
            def cast(left: int, so_far: int) -> Die | tuple[int, int]:
                if left <= 0:
                    return left, so_far
                return throw(min(left, invest)).map(lambda power, lost, same: (left - lost, so_far + gain(power, same)))

            return Die([(4, 0)]).map(cast, repeat=6).marginals[1]

        day(lambda _, same: same == 2)
        day(lambda _, same: same >= 3)
        total += day(lambda power, _: power).mean()
    return float(total)


def poker() -> float:
    hand = icepool.Deck(range(1, 14), times=4).deal(5)
    hand.keep_outcomes([1]).size().mean()
    hand.highest(2).lowest(1).sum().mean()
    return float((hand.largest_count() >= 2).mean())


def shadowrun() -> float:
    total = 0
    (12 @ (d(6) == 1) > 6).mean()
    for force in (3, 5, 7, 9):
        kept = icepool.lowest(hits(12), force)
        hurt = icepool.highest(0, max(2, force - 3) - hits(10))
        ((hurt > 0) & (kept > 6)).mean()
        total += icepool.highest(0, kept - hits(4)).mean()
    return float(total)


def dcc() -> float:
    def heals(die: int, limit: int) -> int:
        return 0 if die <= limit or die + 3 < 12 else 2 + sum(die + 3 >= step for step in (14, 20, 22))

    def day(casts: int, gain: Callable[[int, int], int]) -> Die:
        def cast(limit: int, so_far: int) -> Die:
            return d(20).map(lambda die: (limit + (heals(die, limit) == 0), so_far + gain(die, limit)))

        return Die([(1, 0)]).map(cast, repeat=casts).marginals[1]

    for casts in (3, 6, 10):
        day(casts, lambda die, limit: die <= limit)
    return float(sum(day(casts, heals).mean() for casts in (3, 6, 10)))


def warhammer() -> float:
    def total_and_sixes(dice: int) -> Die:
        return dice @ d(6).map(lambda face: icepool.Vector([face, int(face == 6)]))

    def through(power: icepool.Vector, dispel: icepool.Vector) -> bool:
        is_stopped = dispel[1] >= 2 or dispel[0] + 2 >= power[0] + 4
        return power[1] >= 2 or (power[0] + 4 >= 15 and not is_stopped)

    return float(
        sum(icepool.map(through, total_and_sixes(n), total_and_sixes(4), star=False).mean() for n in range(1, 7))
    )


def sleep() -> float:
    creatures = (2 @ d(6)).pool(4)

    def asleep(slot: int) -> Die:
        return ((3 + 2 * slot) @ d(8)).map(lambda points: Covered(points).evaluate(creatures))

    return float(asleep(1).mean() + asleep(2).mean())


class Covered(icepool.MultisetEvaluator):
    def __init__(self, points: int) -> None:
        self.points = points

    def initial_state(self, order: icepool.Order, *_: object) -> tuple[int, int]:
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return self.points, 0

    def next_state(self, state: tuple[int, int], _: icepool.Order, face: int, dice: int) -> tuple[int, int]:
        paid = min(dice, state[0] // face)
        return state[0] - paid * face, state[1] + paid

    def final_outcome(self, state: tuple[int, int], *_: object) -> int:
        return state[1]


def frostgrave() -> float:
    @cache
    def best(number: int, turns: int, health: int, cast: int) -> float:
        if turns == 0 or health <= 0:
            return float(cast >= 5 and health >= 6)

        def worth(gap: int) -> float:
            paid = best(number, turns - 1, health - gap, cast + 1)
            return max(paid, best(number, turns - 1, health - (gap >= 5) - (gap >= 10), cast)) if gap else paid

        gaps = gap_to(number)
        return sum(worth(gap) * ways for gap, ways in gaps.items()) / gaps.denominator()

    @cache
    def gap_to(number: int) -> Die:
        return icepool.highest(0, number - d(20))

    return sum(best(number, 6, 14, 0) for number in (8, 12, 14))


def four_exploding_rolls() -> float:
    six = d(6).explode(depth=DEPTH)
    best = icepool.highest(six, d(8).explode(depth=DEPTH))

    def outcome(trait: int, hurts: bool, hurts_with_raise: bool) -> str:
        return "raise" if trait >= 8 and hurts_with_raise else "hit" if trait >= 4 and hurts else "miss"

    return float(icepool.map(outcome, best, 3 @ six >= 11, 4 @ six >= 11).probability("hit"))


def exploding_hits() -> float:
    one = Die([0])
    for _ in range(DEPTH + 1):
        one = Die([0] * 7 + [1, 1, one + 1])
    return float((30 @ one).mean())


# A scenario and the measure whose means are added up, or else a formula; and the same in icepool.
WORK: dict[str, tuple[str, str | None, Callable[[], float]]] = {
    "glog": ("tests/cases/games-glog.toml", "power", glog),
    "shadowrun": ("tests/cases/games-shadowrun.toml", "damage", shadowrun),
    "dcc": ("tests/cases/games-dcc.toml", "healed", dcc),
    "warhammer": ("tests/cases/games-warhammer.toml", "through", warhammer),
    "sleep": ("tests/cases/games-sleep.toml", "asleep", sleep),
    "frostgrave": ("tests/cases/games-frostgrave.toml", "clean_win", frostgrave),
    "four-exploding-rolls": ("benches/workloads/four-exploding-rolls.toml", "hit", four_exploding_rolls),
    "poker": ("tests/cases/hands-poker.toml", "pair", poker),
    "matches": ("matches(20d10)", None, lambda: float(d(10).pool(20).largest_count().mean())),
    "straight": ("straight(12d12)", None, lambda: float(d(12).pool(12).largest_straight().mean())),
    "count": ("count(30d10e >= 8)", None, exploding_hits),
}


def peer(name: str) -> tuple[float, float]:
    """Seconds, and the answer."""
    start = time.perf_counter()
    answer = WORK[name][2]()
    return time.perf_counter() - start, answer


def in_new_process(name: str) -> tuple[float, float]:
    with multiprocessing.Pool(1) as worker:
        return worker.apply(peer, [name])


def product(binary: str, name: str) -> tuple[float, float]:
    source, measure, _ = WORK[name]
    with tempfile.TemporaryDirectory() as out:
        options = ["--engine", "exact", "--format", "csv", "--threads", "1", "--quiet", "--out", out]
        arguments = ["run", PROJECT / source, *options] if measure else ["odds", "--csv", source]
        start = time.perf_counter()
        printed = subprocess.run([binary, *arguments], check=True, capture_output=True, text=True).stdout
        seconds = time.perf_counter() - start
        if not measure:
            return seconds, sum(
                int(row["value"]) * float(row["exactly"]) for row in csv.DictReader(printed.splitlines())
            )
        rows = csv.DictReader(next(Path(out).glob("*/results.csv")).read_text(encoding="utf-8").splitlines())
        return seconds, sum(float(row["exact"]) for row in rows if row["measure"] == measure)


def start_up(binary: str) -> float:
    start = time.perf_counter()
    subprocess.run([binary, "--version"], check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    print(f"Each time of spellodds includes {min(start_up(sys.argv[1]) for _ in range(9)) * 1e3:.1f} ms of start-up.")
    for name in sys.argv[2:] or WORK:
        ours, answer = min(product(sys.argv[1], name) for _ in range(3))
        theirs, expected = min(in_new_process(name) for _ in range(3))
        if abs(answer - expected) > 1e-8:
            sys.exit(f"{name}: the answers differ: {answer} and {expected}")
        print(f"{name:21} spellodds {ours * 1e3:7.1f} ms   icepool {theirs * 1e3:8.1f} ms   x{theirs / ours:.1f}")
