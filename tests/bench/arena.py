"""The arena beside gepa, on simulated tasks: python -m tests.bench.arena [--held-out] [--tune] [SEEDS [FIRST]].

The arena gets half of gepa's answers, and pays for its sealed test out of them. With --tune, gepa's settings are
chosen anew for each task and budget, on seeds of their own, and kept in arena_gepa.json.
"""

import json
import sys
from functools import cache
from pathlib import Path
from statistics import fmean, stdev

from tests.bench.arena_gepa import DEFAULT, GRID, install, run_gepa
from tests.bench.arena_held_out import HELD_OUT
from tests.workflows.arena.simulated_arena import run_arena
from tests.workflows.arena.simulated_tasks import TASKS

BUDGETS = (1200, 2000)  # gepa's answers
FIRST = 5000  # the arena was tuned on seeds below 500, and gepa on those from 500
ROUNDS = ((6, 20), (20, 5), (60, 1))  # of tuning: so many seeds, and then so many settings stay
REFLECTION = 5  # answers that one call of the mutator costs
TUNED = Path(__file__).with_name("arena_gepa.json")


def tune(make):
    """gepa's best settings at each budget, by successive halving."""

    @cache
    def qualities(settings, seed):
        task = make(seed)
        return {budget: task.quality(held[0]) for budget, held in run_gepa(task, settings, BUDGETS).items()}

    def best(budget):
        field = GRID
        for seeds, stay in ROUNDS:
            total = {each: sum(qualities(each, 500 + n)[budget] for n in range(seeds)) for each in field}
            field = sorted(total, key=total.get, reverse=True)[:stay]
        return field[0]

    return {str(budget): best(budget) for budget in BUDGETS}


def outcome(task, text, answers, reflections):
    cost, lines = answers + REFLECTION * reflections, len(text.splitlines())
    return task.quality(text), answers, reflections, cost, lines, task.has_harmful_line(text)


def arena(task, budget):
    return outcome(task, run_arena(task, budget), task.answers, task.reflections)


def gepa(task, budget, settings):
    return outcome(task, *run_gepa(task, settings, [budget])[budget])


def rows(make, budget, tuned, seeds):
    searches = {
        "jumar": [arena(make(seed), budget // 2) for seed in seeds],
        "gepa, tuned": [gepa(make(seed), budget, tuned) for seed in seeds],
        "gepa, default": [gepa(make(seed), budget, DEFAULT) for seed in seeds],
    }
    for label, outcomes in searches.items():
        quality, *counts, harmful = map(fmean, zip(*outcomes, strict=True))
        leads = [ours[0] - theirs[0] for ours, theirs in zip(searches["jumar"], outcomes, strict=True)]
        lead = f"{fmean(leads):+.3f} ± {2 * stdev(leads) / len(leads) ** 0.5:.3f}" if any(leads) else ""
        yield [label, f"{quality:.3f}", lead, *(f"{each:.0f}" for each in counts), f"{harmful:.0%}"]


def main(tasks, count=100, first=FIRST):
    tuned = json.loads(TUNED.read_text())
    for budget in BUDGETS:
        print("\n| Task | Search | Quality | jumar's lead | Answers | Mutations | Cost | Lines | Harmful |")
        print("|---|---|--:|--:|--:|--:|--:|--:|--:|")
        for name, make in tasks.items():
            for row in rows(make, budget, tuned[name][str(budget)], range(first, first + count)):
                print("|", " | ".join([name, *row]), "|", flush=True)


if __name__ == "__main__":
    install()
    if "--tune" in sys.argv:
        lines = (f'  "{name}": {json.dumps(tune(make))}' for name, make in (TASKS | HELD_OUT).items())
        TUNED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    main(HELD_OUT if "--held-out" in sys.argv else TASKS, *map(int, filter(str.isdigit, sys.argv[1:])))
