"""The arena's search beside gepa, on simulated tasks: python -m tests.bench.arena [SEEDS] [FIRST_SEED].

With --tune it searches gepa's settings for each task, on the very seeds that are reported, and prints them for TUNED.
"""

import sys
from statistics import mean, median

from tests.bench.arena_gepa import DEFAULT, GRID, install, run_gepa
from tests.workflows.arena.simulated_arena import BUDGET, run_arena
from tests.workflows.arena.simulated_tasks import KINDS, Task

FIRST = 1000  # the arena was tuned on seeds below 30
REFLECTION = 5  # answers that one reflection costs
TUNED = {
    "no noise": (40, 6, "current_best", "strict_improvement", True),
    "some noise": (40, 12, "current_best", "strict_improvement", True),
    "much noise": (20, 12, "pareto", "improvement_or_equal", True),
    "weak mutator": (40, 6, "current_best", "strict_improvement", True),
    "edits that memorize": (100, 12, "current_best", "strict_improvement", True),
    "deterministic answers": (20, 6, "pareto", "strict_improvement", True),
    "fixes with side effects": (40, 12, "current_best", "strict_improvement", True),
    "small diffuse gains": (100, 3, "current_best", "improvement_or_equal", True),
    "local optima": (20, 6, "pareto", "strict_improvement", True),
}


def effort(task, price):
    """Up to the target. A search that never held it is charged the whole budget."""
    answers, reflections = task.reached or (task.budget, task.reflections)
    return answers + price * reflections


def tune():
    """Every setting on eight seeds, and then the best ten on all thirty."""
    for name, kind in KINDS.items():
        costs = {settings: [] for settings in GRID}
        for seeds, best in ((range(FIRST, FIRST + 8), 10), (range(FIRST + 8, FIRST + 30), 1)):
            for settings, spent in costs.items():
                tasks = (run_gepa(Task(kind, seed, BUDGET), settings, hurry=True) for seed in seeds)
                spent += [effort(task, REFLECTION) for task in tasks]
            costs = dict(sorted(costs.items(), key=lambda item: mean(item[1]))[:best])
        print(f'    "{name}": {next(iter(costs))},', flush=True)


def main(count=30, first=FIRST):
    print("| Task | Search | Calls | Cost | Median calls | Reached | Final quality | Final lines |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for name, kind in KINDS.items():
        searches = {
            "jumar": run_arena,
            "gepa, tuned": lambda task, name=name: run_gepa(task, TUNED[name]),
            "gepa, default": lambda task: run_gepa(task, DEFAULT),
        }
        ours = {}
        for label, search in searches.items():
            tasks = [search(Task(kind, seed, BUDGET)) for seed in range(first, first + count)]
            cells = [f"{name}, best {kind.right:.2f}" * (not ours), label]
            for price in (1, REFLECTION):
                spent = mean(effort(task, price) for task in tasks)
                ratio = f" ({spent / ours[price]:.1f}×)" if price in ours else ""
                ours.setdefault(price, spent)
                cells.append(f"{spent:.0f}{ratio}")
            cells.append(f"{median(effort(task, 1) for task in tasks):.0f}")
            cells.append(f"{sum(bool(task.reached) for task in tasks)}/{count}")
            cells.append(f"{mean(task.quality(task.held) for task in tasks):.3f}")
            cells.append(f"{mean(len(task.held.splitlines()) for task in tasks):.0f}")
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    install()
    tune() if "--tune" in sys.argv else main(*map(int, sys.argv[1:]))
