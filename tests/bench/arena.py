"""The arena beside gepa, on simulated tasks: python -m tests.bench.arena [--tune] [--held-out] [SEEDS [FIRST]].

The arena gets half of gepa's answers, and pays for its sealed test out of them. With --tune, gepa's settings are
chosen anew for each task, on seeds of their own, and kept in arena_gepa.json. With --held-out, it runs the
families that the arena was never tuned on.
"""

import json
import sys
from functools import cache, partial
from pathlib import Path
from statistics import fmean, stdev

from tests.bench.arena_compound import COMPOUND
from tests.bench.arena_gepa import DEFAULT, GRID, install, run_gepa
from tests.bench.arena_harder import HARDER
from tests.bench.arena_held_out import HELD_OUT
from tests.workflows.arena.simulated_arena import run_arena
from tests.workflows.arena.simulated_tasks import TASKS

BUDGET = 1200  # gepa's answers
FIRST = 9000  # the arena was tuned on seeds below 500, and gepa on those from 500
ROUNDS = ((3, 20), (9, 6), (24, 1))  # of tuning: so many seeds, and then so many settings stay
REFLECTION = 5  # answers that one call of the mutator costs
TUNING = TASKS | HARDER | COMPOUND
TUNED = Path(__file__).with_name("arena_gepa.json")


def outcome(task, search):
    text = search(task)
    cost, lines = task.answers + REFLECTION * task.reflections, len(text.splitlines())
    return task.quality(text), task.answers, task.reflections, cost, lines, task.has_harmful_line(text)


def gepa(settings):
    return partial(run_gepa, settings=settings, budget=BUDGET)


def tune(make):
    """gepa's best settings, by successive halving."""
    quality, field = cache(lambda settings, seed: outcome(make(seed), gepa(settings))[0]), GRID
    for seeds, stay in ROUNDS:
        total = {each: sum(quality(each, 500 + n) for n in range(seeds)) for each in field}
        field = sorted(total, key=total.get, reverse=True)[:stay]
    return field[0]


def rows(make, tuned, seeds):
    searches = {
        "jumar": partial(run_arena, calls=BUDGET // 2),
        "gepa, tuned": gepa(tuned),
        "gepa, default": gepa(DEFAULT),
    }
    found = {label: [outcome(make(seed), search) for seed in seeds] for label, search in searches.items()}
    for label, outcomes in found.items():
        quality, *counts, harmful = map(fmean, zip(*outcomes, strict=True))
        leads = [ours[0] - theirs[0] for ours, theirs in zip(found["jumar"], outcomes, strict=True)]
        lead = f"{fmean(leads):+.3f} ± {2 * stdev(leads) / len(leads) ** 0.5:.3f}" if label != "jumar" else ""
        yield [label, f"{quality:.3f}", lead, *(f"{each:.0f}" for each in counts), f"{harmful:.0%}"]


def main(count=30, first=FIRST):
    tuned = json.loads(TUNED.read_text())
    print("| Task | Search | Quality | jumar's lead | Answers | Mutations | Cost | Lines | Harmful |")
    print("|---|---|--:|--:|--:|--:|--:|--:|--:|")
    for name, make in (HELD_OUT if "--held-out" in sys.argv else TUNING).items():
        for row in rows(make, tuned[name], range(first, first + count)):
            print("|", " | ".join([name, *row]), "|", flush=True)


if __name__ == "__main__":
    install()
    if "--tune" in sys.argv:
        lines = (f'  "{name}": {json.dumps(tune(make))}' for name, make in (TUNING | HELD_OUT).items())
        TUNED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    main(*map(int, filter(str.isdigit, sys.argv[1:])))
