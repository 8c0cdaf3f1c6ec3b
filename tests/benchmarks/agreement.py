"""The gap between forecasts and the same fights played out, over many made-up ones."""

import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean

from tests.rules.advice.duels.agreement import BOOK, make_up_fight, measure_gap

FIGHTS = int(sys.argv[1]) if len(sys.argv) > 1 else 40
BOUTS = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000


def measure(seed):
    return measure_gap(BOOK, make_up_fight(seed), BOUTS)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        gaps = dict(enumerate(pool.map(measure, range(FIGHTS))))
    for seed in sorted(gaps, key=lambda seed: -gaps[seed].errors)[:5]:
        forecast, played, errors = gaps[seed]
        print(f"Fight {seed}: {forecast:.1%} forecast, {played:.1%} played ({errors:.1f} errors)")
    widest = max(abs(gap.forecast - gap.played) for gap in gaps.values())
    print(f"{FIGHTS} fights of {BOUTS:,} bouts: the widest gap is {100 * widest:.1f} points.")
    squares = fmean(gap.errors**2 for gap in gaps.values())
    print(f"The mean square, in standard errors, is {squares:.2f}. Luck alone gives up to 1.")
