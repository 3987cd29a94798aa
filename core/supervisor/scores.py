"""Scores, their trends, the signal, and evaluations in and out. None of it needs the engine."""

import math
from collections import defaultdict
from itertools import pairwise
from statistics import fmean as mean
from typing import TYPE_CHECKING

from msgspec import Struct

from jumar.core.config.parser import require_name
from jumar.core.store.proposals import Patch, ProposalStatus, ScoresAim
from jumar.core.store.scores import Evaluations, Scored, scored
from jumar.core.text.units import DAY
from jumar.core.workflows.drift.spec import DriftSpec
from jumar.core.workflows.evaluate.spec import EvaluateSpec

if TYPE_CHECKING:
    from jumar.core.run.signal import Signal
    from jumar.core.supervisor import Supervisor

RUNS_A_POINT = 10  # at most, on average: a trend through more runs is drawn from a sample


class Score(Struct, frozen=True):
    run_id: str
    time: float
    criterion: str
    value: float


class Point(Struct, frozen=True):
    time: float
    value: float  # the mean of neighbouring runs, where there are more runs than points


class Marker(Struct, frozen=True):
    """A change of the program."""

    time: float
    text: str
    proposal: str | None = None  # None for an edit by hand


class Trends(Struct, frozen=True):
    workflow: str
    runs: int
    floor: float
    criteria: dict[str, list[Point]]  # oldest first
    markers: list[Marker]


class Imported(Struct, frozen=True):
    added: int
    known: int  # rows that were there already
    torn: list[str]  # a sentence for each row that was left out


class Scoring:
    def __init__(self, jumar: "Supervisor") -> None:
        self.jumar, self.store = jumar, jumar.store
        self.table = Evaluations(jumar.store.db)

    def workflows(self) -> list[str]:
        """Every name that has scores."""
        return list(filter(self.table.exist, self.store.workflows()))

    def subject(self, name: str) -> str:
        """The workflow whose scores a name stands for: itself, or the one that it evaluates or watches."""
        if self.table.exist(name):
            return name
        spec = self.jumar.config_in_force().workflows.get(self.jumar.known(name))
        return spec.of if isinstance(spec, EvaluateSpec | DriftSpec) else name

    def count(self, name: str) -> int:
        """How many evaluations there are."""
        return self.table.count(workflow=self.subject(name))

    def exceeds(self, name: str, limit: int, days: float = math.inf) -> bool:
        """Whether there are more evaluations than this. Unlike a count, it is quick however many there are."""
        return len(self.table.values(self.subject(name), self._since(days), limit + 1)) > limit

    def scores(self, name: str, limit: int = -1, days: float = math.inf) -> list[Score]:
        """Those of the last `limit` evaluations, oldest first."""
        rows = self.table.values(self.subject(name), self._since(days), limit)
        return [Score(run_id, time, *score) for run_id, time, scores in rows for score in scores.items()]

    def of_run(self, run_id: str) -> list[Scored]:
        return self.table.find(run_id=run_id)

    def trends(self, name: str, points: int = 200, days: float = math.inf) -> Trends:
        from jumar.core.run.signal import floor_of

        name, since = self.subject(name), self._since(days)
        sample = self.table.sample(name, since, math.inf, points * RUNS_A_POINT)
        series: dict[str, list[Point]] = defaultdict(list)
        for each in sample:
            for criterion, value in each.scores.items():
                series[criterion].append(Point(each.time, value))
        return Trends(
            workflow=name,
            runs=self.table.number(name, since),
            floor=floor_of(self.jumar.config_in_force(), name),
            criteria={criterion: _thinned(line, points) for criterion, line in series.items()},
            markers=[marker for marker in self._markers(name, sample) if marker.time >= since],
        )

    def signal(self, days: float = 7, name: str = "") -> "Signal":
        from jumar.core.run.signal import digest

        names = [self.jumar.known(name)] if name else []
        return digest(
            self.store,
            self.jumar.config_in_force(),
            days,
            names,
            engine=bool(self.jumar.link.door.engine_pid()),
        )

    def import_evaluations(self, name: str, text: str, filename: str = "evaluations.jsonl") -> Imported:
        """The name need not be in the config. What is there already is not added again."""
        from jumar.core.interchange.evaluations import parse_evaluations

        self.jumar.link.require_writable()
        require_name(name)
        spec = self.jumar.config_in_force().workflows.get(name)
        name = spec.of if isinstance(spec, EvaluateSpec | DriftSpec) else name
        read = parse_evaluations(text, filename)
        with self.store.write():
            added = self.table.merge(
                scored(name, row.run_id, row.timestamp, row.scores, status=row.status, notes=row.notes)
                for row in read.rows
            )
            if added:
                self.store.event("scores.imported", workflow=name, count=added)
        return Imported(added, len(read.rows) - added, read.torn)

    def export_evaluations(self, name: str) -> str:
        """As evaluations.jsonl, oldest first; empty if there are none."""
        from jumar.core.interchange.evaluations import Evaluation, render_evaluations

        rows = self.table.between(self.subject(name), -math.inf)
        return render_evaluations(Evaluation(r.run_id, r.time, r.status, r.scores, r.notes) for r in rows)

    def _since(self, days: float) -> float:
        return self.store.now() - days * DAY

    def _markers(self, name: str, sample: list[Scored]) -> list[Marker]:
        from jumar.core.run.programs import guided_by

        config, markers = self.jumar.config_in_force(), []
        for each in self.store.proposals.find(status=(ProposalStatus.APPLIED, ProposalStatus.UNDONE)):
            amends = each.effect.rules.amends if isinstance(each.effect, Patch) else ""
            aim = each.aim(ScoresAim) or ScoresAim()
            guided = guided_by(self.jumar.project.root, config, amends) if amends else []
            if name in guided or name in aim.workflows:
                undone = "Undone: " if each.status == ProposalStatus.UNDONE else ""
                markers.append(Marker(each.decided or 0, undone + each.title, each.id))
        for old, new in pairwise(each for each in sample if each.program):
            if old.program != new.program and not any(old.time <= m.time <= new.time for m in markers):
                markers.append(Marker(new.time, "The program changed"))
        return sorted(markers, key=lambda marker: marker.time)


def _thinned(line: list[Point], points: int) -> list[Point]:
    size = math.ceil(len(line) / points)
    groups = (line[start : start + size] for start in range(0, len(line), size))
    return [Point(group[-1].time, mean([point.value for point in group])) for group in groups]
