"""The model matrix: the agents that were probed for each task, and the best of them."""

from collections import defaultdict
from pathlib import Path

from msgspec import Struct

from jumar.core.config.parser import Config
from jumar.core.config.profiles import load_profiles
from jumar.core.store.probes import Probe, Probes, ProbeVerdict
from jumar.core.store.store import Store
from jumar.core.text.document import Report, Table
from jumar.core.text.inline import Span, Tone
from jumar.core.text.units import per_thousand, percent


class ModelRow(Struct, frozen=True):
    agent: str
    quality: float | None
    cost_usd: float | None  # of an answer
    fixtures: int
    verdict: str
    gain: float | None = None  # against the agent that the task had then
    low: float | None = None
    high: float | None = None
    needed: int | None = None


class TaskModels(Struct, frozen=True):
    task: str
    agent: str  # in use
    best: str  # the cheapest that is proven good enough
    models: list[ModelRow]


def model_matrix(root: Path, store: Store, config: Config) -> Report:
    matrix = _matrix(root, store, config)
    rows = [
        (
            task.task,
            row.agent,
            _choice(task, row.agent),
            percent(row.quality, 1),
            per_thousand(row.cost_usd),
            f"{row.verdict} (about {row.needed} more)" if row.needed else row.verdict,
            "" if row.low is None or row.high is None else f"{row.low * 100:+.1f} to {row.high * 100:+.1f}",
            str(row.fixtures),
        )
        for task in matrix
        for row in task.models
    ]
    columns = ("task", "agent", "choice", "quality", "per 1,000", "verdict", "points", "fixtures")
    empty = "No cheaper model has been tried.\n`jumar init cost` sets up the cost loop."
    blocks = [Table(columns, rows, "<*<>><>>")] if rows else []
    return Report("Model matrix", blocks, empty, len(matrix), {"tasks": matrix})


def _choice(task: TaskModels, agent: str) -> Span:
    choices = {"best": task.best, "in use": task.agent}
    return Span(", ".join(name for name, chosen in choices.items() if chosen == agent), Tone.GOOD)


def _matrix(root: Path, store: Store, config: Config) -> list[TaskModels]:
    by_task: dict[str, list[Probe]] = defaultdict(list)
    for probe in sorted(Probes(store.db).find(), key=lambda probe: probe.updated):
        by_task[probe.task].append(probe)
    workflows, profiles = config.workflows, load_profiles(root)
    matrix = []
    for task, probes in sorted(by_task.items()):
        agent = profiles.get(task) or getattr(workflows.get(task), "agent", "")
        best = Probes.cheapest([probe for probe in probes if probe.own == agent])
        rows = {probe.own: _reference(probe) for probe in sorted(probes, key=lambda p: p.duel.comparison.n)}
        rows |= {probe.candidate: _row(probe) for probe in probes}
        matrix.append(TaskModels(task, agent, best.candidate if best else agent, list(rows.values())))
    return matrix


def _reference(probe: Probe) -> ModelRow:
    side, n = probe.duel.old, probe.duel.comparison.n
    return ModelRow(probe.own, side.quality if n else None, side.cost_usd if n else None, n, "sets the bar")


def _row(probe: Probe) -> ModelRow:
    side, test = probe.duel.new, probe.duel.comparison
    if not test.n:
        return ModelRow(probe.candidate, None, None, 0, ProbeVerdict.UNPROVEN)
    numbers = test.gain, test.low, test.high, test.needed
    return ModelRow(probe.candidate, side.quality, side.cost_usd, test.n, probe.verdict, *numbers)
