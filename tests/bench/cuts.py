"""True gain in a simulated night with early cuts, beside the same night without.

python -m tests.bench.cuts [SEEDS] [FIRST_SEED]
"""

import sys
from statistics import fmean

from tests.bench.stage import table
from tests.evidence.simulated_cuts import CurvedNight, Training, sharing
from tests.evidence.simulated_night import World, usual

WORLD = World(effect=2)


def nights(rule, training, seeds, *, cuts=False):
    made = [CurvedNight(WORLD, seed, training, cuts=cuts) for seed in seeds]
    return fmean(night.truth(rule(night).offered) for night in made), [
        gain for night in made for gain in night.cut
    ]


def rows(seeds):
    for training in (Training(20, 0), Training(100, 0), Training(20, 0.25), Training(100, 0.25)):
        bar = max(nights(usual(repeats), training, seeds)[0] for repeats in (1, 3))
        (plain, _), (gain, cut) = (nights(sharing, training, seeds, cuts=cuts) for cuts in (False, True))
        ratios = (f"{each / bar:.2f}" for each in (plain, gain))
        wrong = f"{sum(each > 0 for each in cut)} of {len(cut)}"
        yield f"{training.fall:g} σ", float(training.broken), *ratios, f"{len(cut) / len(seeds):.1f}", wrong


def main(count=100, first=1_000_000):
    columns = [
        "The loss falls by",
        "Harmful changes that break it",
        "Gain, of the better usual rule's",
        "With cuts",
    ]
    table([*columns, "Cuts a night", "Cut runs that were better"], rows(range(first, first + count)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
