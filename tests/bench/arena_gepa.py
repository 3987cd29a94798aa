"""The peer, gepa, on the simulated tasks."""

import importlib
import itertools
import subprocess
import sys
from pathlib import Path

VERSION = "0.1.4"
FOLDER = Path(__file__).resolve().parents[2] / ".peers" / f"gepa-{VERSION}"
DEFAULT = (100, 3, "pareto", "strict_improvement", False)
# The size of the validation set, the minibatch, the parent's choice, what is accepted, and its cache.
GRID = list(
    itertools.product(
        (10, 20, 40, 80),
        (3, 6, 12, 24),
        ("pareto", "current_best"),
        ("strict_improvement", "improvement_or_equal"),
        (True,),
    )
)


def install():
    if not FOLDER.is_dir():
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", FOLDER]
        subprocess.run([*pip, f"gepa=={VERSION}"], check=True)
    sys.path.insert(0, str(FOLDER))
    importlib.invalidate_caches()
    # It draws a page of its candidates at every step, which takes a third of its time and changes nothing.
    importlib.import_module("gepa.core.engine").GEPAEngine._log_candidate_tree = lambda *_: None


class Adapter:
    """It is gepa's logger and stopper too. The mutator reads the worst answers of a minibatch, as the arena's does."""

    def __init__(self, task, budget):
        self.task, self.budget = task, budget

    def evaluate(self, batch, candidate, capture_traces=False):
        from gepa.core.adapter import EvaluationBatch

        scores = [self.task.score(candidate["prompt"], fixture) for fixture in batch]
        return EvaluationBatch(scores, scores, list(batch) if capture_traces else None)

    def make_reflective_dataset(self, candidate, batch, components):
        pairs = sorted(zip(batch.trajectories, batch.scores, strict=True), key=lambda pair: pair[1])
        return {"prompt": [{"fixture": fixture} for fixture, score in pairs if score < 1]}

    def propose_new_texts(self, candidate, dataset, components):
        return {
            "prompt": self.task.mutate(candidate["prompt"], [row["fixture"] for row in dataset["prompt"]])
        }

    def log(self, message):
        pass

    def __call__(self, state):
        """As under gepa's own limit, the step that passes the budget is finished, and counts."""
        return self.task.answers >= self.budget or state.i > self.budget


def run_gepa(task, settings, budget):
    """The prompt that gepa hands over."""
    import gepa

    size, minibatch, selection, acceptance, cache = settings
    adapter = Adapter(task, budget)
    result = gepa.optimize(
        {"prompt": task.start},
        trainset=task.fixtures[size:],
        valset=task.fixtures[:size],
        adapter=adapter,
        reflection_minibatch_size=minibatch,
        candidate_selection_strategy=selection,
        acceptance_criterion=acceptance,
        cache_evaluation=cache,
        stop_callbacks=adapter,
        logger=adapter,
        seed=task.seed,
        track_best_outputs=False,
    )
    return result.best_candidate["prompt"]
