"""Scores, their trends and the signal. None of them needs the engine."""

import math
from collections import defaultdict
from itertools import pairwise
from statistics import fmean as mean

from msgspec import Struct

from jumar.core.run.agreement import JudgeCheck, checks, headline
from jumar.core.run.programs import guided_by
from jumar.core.run.signal import Signal, digest, floor_of
from jumar.core.store.aims import ScoresAim
from jumar.core.store.proposals import Patch, ProposalStatus
from jumar.core.store.scores import Evaluations, Score, Scored
from jumar.core.supervisor.connection import Connection
from jumar.core.text.units import DAY
from jumar.core.workflows.drift.spec import DriftSpec
from jumar.core.workflows.evaluate.spec import EvaluateSpec

__all__ = ["Score", "Scorekeeper", "Trends"]
RUNS_A_POINT = 10  # at most, on average: a trend through more runs is drawn from a sample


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
    agreement: str = ""  # of the judge, in a line


class Scorekeeper:
    def __init__(self, jumar: Connection) -> None:
        self.jumar, self.store = jumar, jumar.store
        self.table = Evaluations(jumar.store.db)

    def workflows(self) -> list[str]:
        """Every name that has scores."""
        return list(filter(self.table.exist, self.store.workflows()))

    def subject(self, name: str) -> str:
        """The workflow whose scores a name stands for: itself, or the one that it evaluates or watches."""
        if self.table.exist(name):
            return name
        return self.judged_by(self.jumar.known(name))

    def judged_by(self, name: str) -> str:
        """The workflow that this one evaluates or watches, or else itself."""
        spec = self.jumar.config_in_force().workflows.get(name)
        return spec.of if isinstance(spec, EvaluateSpec | DriftSpec) else name

    def exceeds(self, name: str, limit: int, days: float = math.inf) -> bool:
        """Whether more runs than this are scored."""
        return self.table.exceed(self.subject(name), self._since(days), limit)

    def scores(self, name: str, limit: int = -1, days: float = math.inf) -> list[Score]:
        """The scores that count of the last `limit` runs, oldest first."""
        return list(self.table.values(self.subject(name), self._since(days), limit))

    def of_run(self, run_id: str) -> Scored | None:
        """The scores that count for a run."""
        return self.table.last(run_id=run_id)

    def agreement(self, name: str) -> list[JudgeCheck]:
        """How well each judge agrees with the operator, with other authors and with itself."""
        return checks(self.store, self.subject(name))

    def trends(self, name: str, points: int = 200, days: float = math.inf) -> Trends:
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
            agreement=headline(checks(self.store, name, with_alpha=False)),
        )

    def signal(self, days: float = 7, name: str = "") -> Signal:
        names = [self.jumar.known(name)] if name else []
        return digest(
            self.store, self.jumar.config_in_force(), days, names, engine=bool(self.jumar.engine.pid)
        )

    def _since(self, days: float) -> float:
        return self.store.now() - days * DAY

    def _markers(self, name: str, sample: list[Scored]) -> list[Marker]:
        config, markers = self.jumar.config_in_force(), []
        for each in self.store.proposals.find(status=(ProposalStatus.APPLIED, ProposalStatus.UNDONE)):
            amends = each.effect.rules.amends if isinstance(each.effect, Patch) else ""
            aim = each.aim(ScoresAim) or ScoresAim()
            guided = guided_by(self.jumar.root, config, amends) if amends else []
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
