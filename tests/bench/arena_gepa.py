"""The peer, gepa, on the simulated tasks."""

import importlib
import itertools
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.workflows.arena.simulated_tasks import Done

VERSION = "0.1.4"
FOLDER = Path(__file__).resolve().parents[2] / ".peers" / f"gepa-{VERSION}"
DEFAULT = (100, 3, "pareto", "strict_improvement", False)
# The size of the validation set, the minibatch, the parent's choice, what is accepted, and its cache.
GRID = list(
    itertools.product(
        (10, 20, 40, 100),
        (3, 6, 12),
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
    """It is gepa's logger and stopper too. Failures go first, so that the mutator reads as many as it can."""

    def __init__(self, task, hurry):
        self.task, self.hurry = task, hurry

    def evaluate(self, batch, candidate, capture_traces=False):
        from gepa.core.adapter import EvaluationBatch

        scores = [self.task.score(candidate["prompt"], fixture) for fixture in batch]
        return EvaluationBatch(scores, scores, list(batch) if capture_traces else None)

    def make_reflective_dataset(self, candidate, batch, components):
        pairs = zip(batch.trajectories, batch.scores, strict=True)
        return {"prompt": [{"fixture": fixture} for fixture, score in pairs if score < 1]}

    def propose_new_texts(self, candidate, dataset, components):
        return {
            "prompt": self.task.mutate(candidate["prompt"], [row["fixture"] for row in dataset["prompt"]])
        }

    def log(self, message):
        pass

    def __call__(self, state):
        from gepa.strategies.eval_policy import FullEvaluationPolicy

        self.task.hold(state.program_candidates[FullEvaluationPolicy().get_best_program(state)]["prompt"])
        return bool(self.hurry and self.task.reached) or state.i > 2 * self.task.budget


def run_gepa(task, settings, hurry=False):
    """With `hurry` it ends at the target."""
    import gepa

    size, minibatch, selection, acceptance, cache = settings
    adapter = Adapter(task, hurry)
    with suppress(Done):
        gepa.optimize(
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
    return task
