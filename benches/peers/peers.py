"""The benchmark scenarios as a skilled Python user would write them, each for its one case.

Every function tallies histograms, as the product does, and returns the mean of one measure.
"""

import icepool
import numba
import numpy as np

CHUNK = 1 << 16


def numpy_battle(trials: int) -> float:
    rng, won, tried, left = np.random.default_rng(1), np.zeros(6), np.zeros(6), np.zeros(49)
    for _ in range(trials // CHUNK):
        scores = rng.integers(1, 7, size=(3, 5, CHUNK), dtype=np.int8).sum(0, dtype=np.int8)
        mp, up = np.full(CHUNK, 48, np.int8), np.ones(CHUNK, bool)
        successes, attempts = np.zeros(CHUNK, np.int8), np.zeros(CHUNK, np.int8)
        for score in scores:
            attempts += mp > 0
            up &= score <= mp
            successes += up & (score >= 9)
            mp = (mp - score) * up
        won += np.bincount(successes, minlength=6)
        tried += np.bincount(attempts, minlength=6)
        left += np.bincount(mp, minlength=49)
    return won @ np.arange(6) / won.sum()


def numpy_duel(trials: int) -> float:
    rng, counts, left = np.random.default_rng(1), np.zeros((5, 11)), np.zeros(17)

    def score(value: int) -> tuple[np.ndarray, np.ndarray]:
        roll = rng.integers(1, 21, size=CHUNK, dtype=np.int8)
        return roll, roll * (roll < value) + np.int8(20) * (roll == value)

    for _ in range(trials // CHUNK):
        mp, tally = np.full(CHUNK, 16, np.int8), np.zeros((5, CHUNK), np.int8)
        for _ in range(10):
            able = mp >= 4
            roll, mine = score(12)
            cast = able & (mine > score(4)[1])
            critical, fumble = cast & (mine == 20), able & (roll == 20)
            mp -= np.int8(4) * ((cast & ~critical) | fumble) + critical
            for row, event in zip(tally, (cast & (score(14)[1] > score(12)[1]), able, cast, critical, fumble)):
                row += event
        counts += [np.bincount(row, minlength=11) for row in tally]
        left += np.bincount(mp, minlength=17)
    return counts[0] @ np.arange(11) / counts[0].sum()


@numba.njit
def roll(dice: int, sides: int) -> int:
    total = dice
    for _ in range(dice):
        total += int(np.random.random() * sides)
    return total


@numba.njit
def numba_battle(trials: int) -> float:
    counts = np.zeros((3, 49))
    for _ in range(trials):
        mp, successes, attempts = 48, 0, 0
        while attempts < 5 and mp > 0:
            attempts += 1
            score = roll(3, 6)
            successes += 9 <= score <= mp
            mp = max(0, mp - score)
        for row, value in enumerate((successes, attempts, mp)):
            counts[row, value] += 1
    return (counts[0] * np.arange(49)).sum() / trials


@numba.njit
def pendragon(value: int, die: int) -> int:
    return 20 if die == value else die if die < value else 0


@numba.njit
def numba_duel(trials: int) -> float:
    counts = np.zeros((6, 17))
    for _ in range(trials):
        mp, successes, attempts, cast, criticals, fumbles = 16, 0, 0, 0, 0, 0
        while attempts < 10 and mp >= 4:
            attempts += 1
            die = roll(1, 20)
            if pendragon(12, die) > pendragon(4, roll(1, 20)):
                cast += 1
                criticals += die == 12
                mp -= 1 if die == 12 else 4
                successes += pendragon(14, roll(1, 20)) > pendragon(12, roll(1, 20))
            elif die == 20:
                fumbles += 1
                mp -= 4
        for row, value in enumerate((successes, attempts, cast, criticals, fumbles, mp)):
            counts[row, value] += 1
    return (counts[0] * np.arange(17)).sum() / trials


@numba.njit
def numba_crypt(trials: int) -> float:
    counts, fates = np.zeros((20, 64)), np.zeros(16, np.int64)
    full, kind = np.array([4] * 5 + [10] * 3 + [18]), np.array([1] * 5 + [2] * 3 + [3])
    power, fate, near = full.copy(), full.copy(), full.copy()
    for _ in range(trials):
        for i in range(9):
            power[i], fate[i], near[i] = full[i], 3, i
        mp, attempts, rounds, left = 16, 0, 0, 9
        while attempts < 10 and mp >= 3 and left:
            attempts += 1
            rounds += 1
            if roll(1, 100) > 70:
                continue
            mp -= 3
            rounds += roll(3, 2)
            reached, loss = min(left, roll(1, 3)), roll(3, 3)
            for place in range(reached):
                other = place + roll(1, left - place) - 1
                near[place], near[other] = near[other], near[place]
            for place in range(reached - 1, -1, -1):
                i = near[place]
                power[i] -= loss
                stands = min(95, max(5, 50 + 5 * (power[i] - 16)))
                fate[i] = 0 if power[i] < 0 else 1 if power[i] == 0 else 3 if roll(1, 100) <= stands else 2
                if fate[i] % 2 == 0:
                    left -= 1
                    near[place] = near[left]
        fates[:] = 0
        for i in range(9):
            fates[fate[i]] += 1
            fates[4 * kind[i] + fate[i]] += 1
        for row in range(16):
            counts[row, fates[row]] += 1
        for row, value in enumerate((mp, attempts, rounds, roll(3, 3) if fates[1] else 0)):
            counts[16 + row, value] += 1
    return (counts[0] * np.arange(64)).sum() / trials


def icepool_grid(_trials: int) -> float:
    means = []
    for dice in range(1, 7):
        for level in range(4, 24):

            def cast(state: tuple[int, int], score: int, level: int = level) -> tuple[int, int]:
                mp, successes = state
                return (mp - score, successes + (score >= level)) if score <= mp else (0, successes)

            end = icepool.Die([(48, 0)]).map(cast, dice @ icepool.d6, star=False, repeat=5)
            means.append(float(end.marginals[1].mean()))
    return sum(means) / len(means)
