"""Measuring commits by a command that prints a number. Numbers leave here signed, so that higher is better."""

import os
import posixpath
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.evidence.claim import rounded
from jumar.core.evidence.noise import Sample
from jumar.core.evidence.verdict import Comparison
from jumar.core.run.checks import OUTPUT, Check
from jumar.core.run.run import Run
from jumar.core.search.progress import Hopeless, Watch
from jumar.core.search.reading.metric import NoMetric, Printout, Shape
from jumar.core.search.reading.output import UNNAMED
from jumar.core.search.reading.pipes import Health, Pipes
from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.store.facts import Key
from jumar.core.store.measurements import Quantity
from jumar.core.text import digest
from jumar.core.text.units import ROUGH, count, course, number, quantity
from jumar.core.workspace.processes import Outcome

UNITS = Key("units", dict[str, str])  # of each metric of a command, by name
CUT = "cut"  # the verdict of an attempt whose run was ended early


class Crash(JumarError):
    """A measurement gave no number."""

    def __init__(self, reason: str, output: str) -> None:
        super().__init__(f"{reason} Its output ends:\n{output}" if output else reason)
        self.reason, self.output = reason, output

    def ending(self, row: Attempt) -> Attempt:
        """The row of the attempt whose fault this is."""
        return replace(
            row, status=AttemptStatus.CRASH, reason=self.reason, detail=self.output, metric=None, delta=None
        )


class Cut(Crash):
    """A run was ended early, as its progress was hopeless."""

    def ending(self, row: Attempt) -> Attempt:
        """It has no fingerprint, so nothing bars the same change from another try."""
        return replace(super().ending(row), status=AttemptStatus.DISCARD, verdict=CUT, fingerprint="")


class Metric(Struct, frozen=True):
    """What a run measures. It is fixed for the run, as numbers of two metrics cannot be compared."""

    command: str
    name: str
    sign: int
    hidden: bool = False  # the holdout, whose output no agent may see
    shape: Shape | None = None  # of the baseline's output; a Meter takes it from its first reading
    health: Health | None = None  # of the baseline's pipes
    alone: bool = True  # load may move it, so its runs take turns at their processor

    @property
    def key(self) -> str:
        """Its name among the metrics of a reading."""
        return self.shape.key if self.shape else self.name

    @property
    def label(self) -> str:
        """Its name beside a figure. A number that was printed alone has none."""
        return "" if self.key == UNNAMED else self.key

    @property
    def unit(self) -> str:
        return self.shape.unit if self.shape else ""

    @property
    def cases(self) -> tuple[str, ...]:
        return self.shape.cases if self.shape else ()

    def fixed_on(self, run: Run[Any], commit: str) -> "Metric":
        """With this commit as its baseline. It runs the command once, and may raise Crash."""
        meter = replace(self, shape=None, health=None).on(run)
        meter.value(commit)
        return meter.metric

    def on(self, run: Run[Any]) -> "Meter":
        return Meter(run, self)

    def course(self, before: float, after: float) -> str:
        """Two signed levels, with the metric's name and unit."""
        return course(self.label, self.sign * before, self.sign * after, self.unit)

    def describe(self, found: Comparison) -> str:
        """A comparison in the metric's own terms."""
        sign, found = self.sign, rounded(found)
        change = self.course(found.before, found.after)
        change += f" ({sign * found.gain / abs(found.before):+.1%})" if found.before else ""
        if found.low == found.high:
            return change
        low, high = sorted((sign * found.low, sign * found.high))
        ends = f"{number(low, True, ROUGH)} to {quantity(high, self.unit, True, ROUGH)}"
        return f"{change}; the change is {ends} (95% interval, {count(found.n, 'pair')})"


class Reading(Struct, frozen=True):
    """One run of the command, with its number or the reason that it has none."""

    outcome: Outcome
    result: float | Crash
    metrics: dict[str, Quantity] = {}  # all that it printed, not signed, each in the baseline's unit
    cases: dict[str, float] = {}  # the metrics that are a tool's benchmarks, where it printed several
    seed: int = 0

    @property
    def value(self) -> float:
        if isinstance(self.result, Crash):
            raise self.result
        return self.result


class Meter:
    def __init__(self, run: Run[Any], metric: Metric) -> None:
        self.run, self.metric = run, metric
        self.word = "holdout" if metric.hidden else "verify"
        self.runs, self.seconds = 0, 0.0

    @property
    def has_one_processor(self) -> bool:
        return not (self.run.spec.resources.get("GPU") or self.run.spec.cluster)

    def first_device(self) -> str:
        """Where the command first ran in this run, as `Outcome.host` names it."""
        (first,) = self.run.store.measurements.find(run_id=self.run.id, command=self.metric.command, limit=1)
        return first.host

    def readings(
        self, commits: Sequence[str], *, alone: bool = True, seed: int | None = None, against: str = ""
    ) -> list[Reading]:
        """One device and one seed serve all of these commits. If `alone`, no load is let in that could move them.

        It raises Cut if a lone commit falls hopelessly behind the one that it is measured `against`.
        """
        run, hidden = self.run, self.metric.hidden
        seed = int.from_bytes(os.urandom(4)) >> 1 if seed is None else seed
        watch = Watch(run, "" if hidden else getattr(run.spec, "progress", ""), commits, against)
        alone = alone and self.metric.alone
        pipes = Pipes(self.metric.command, partial(self._script, commits))
        command = run.command(
            pipes.command, {"JUMAR_SEED": str(seed)} | watch.env | pipes.env, sees_hidden=hidden
        )
        run.trace.phase(self.word)
        run.trace.heading(self.word)
        try:
            outcomes = run.measure(command, commits, exclusive=alone, quiet=hidden, watch=watch.read)
        except Hopeless as why:
            run.trace.write(f"\njumar: {why}\n")
            raise Cut(str(why), watch.tail) from None
        watch.finish(outcomes)
        self.runs += len(commits)
        self.seconds += sum(each.seconds for each in outcomes)
        return [
            replace(self._read(commit, seed, outcome, pipes), seed=seed)
            for commit, outcome in zip(commits, outcomes, strict=True)
        ]

    def value(self, commit: str, *, alone: bool = True) -> float:
        return self.readings([commit], alone=alone)[0].value

    def between(self, incumbent: str, candidate: str, *, alone: bool = True) -> Sample:
        commits = {"incumbent": incumbent, "candidate": candidate}
        return lambda sides: [
            each.value for each in self.readings([commits[side] for side in sides], alone=alone)
        ]

    def require_working(self, incumbent: str) -> None:
        """A crash is the candidate's fault only if the incumbent still gives a number."""
        for alone in (False, True):
            if not isinstance(crash := self.readings([incumbent], alone=alone)[0].result, Crash):
                return
        assert isinstance(crash, Crash)
        said = crash.reason if self.metric.hidden else crash
        raise JumarError(
            f"{self.word.title()} now fails on the best commit too, so no change is at fault. {said}"
        )

    def _script(self, commits: Sequence[str], path: str) -> str | None:
        """A file's text, if it is the same in all of these commits."""
        path = posixpath.normpath(posixpath.join(self.run.project.prefix, path))
        texts = {self.run.git.read(commit, path) for commit in set(commits)}
        return texts.pop() if len(texts) == 1 else None

    def _read(self, commit: str, seed: int, outcome: Outcome, pipes: Pipes) -> Reading:
        run, metrics = self.run, {}
        outcome, health = pipes.inspect(outcome)
        reason = f"{self.word} {'timed out' if outcome.timed_out else f'exited with {outcome.code}'}."
        try:
            if outcome.ok:
                metrics = self._metrics(Printout(outcome.stdout, outcome.stderr), pipes, health)
        except NoMetric as error:
            reason = str(error)
        metric = self.metric
        cases = {name: metrics[name].value for name in metric.cases if name in metrics}
        output = "" if metric.hidden else run.mask(outcome.tail(OUTPUT))
        read = {"seed": seed, "metrics": metrics, "cases": cases, "passed": bool(metrics), "output": output}
        run.record_outcome(Check(metric.command), commit, outcome, **read)
        if not metrics:
            crash = Crash(run.mask(reason[0].upper() + reason[1:]), run.mask(outcome.tail()))
            return Reading(outcome, crash)
        if not metric.hidden:
            run.trace.measured(metrics[metric.key].value)
        return Reading(outcome, metric.sign * metrics[metric.key].value, metrics, cases)

    def _metrics(self, printout: Printout, pipes: Pipes, health: Health) -> dict[str, Quantity]:
        metric = self.metric
        shape = metric.shape or self._shape(printout)
        metrics = printout.metrics(shape)
        if death := pipes.death(health, metric.health, metrics[shape.key].value):
            raise NoMetric(death)
        if not metric.shape:
            self.metric = replace(metric, shape=shape, health=health)
            units = {name: slot.unit for name, slot in shape.slots.items()}
            self.run.remember(UNITS, self._units_key, units)
        return metrics

    def _shape(self, printout: Printout) -> Shape:
        """Later runs keep the first one's units, so that `target`, `min_delta` and the history keep their meaning."""
        run, metric = self.run, self.metric
        shape = printout.shape(metric.name, metric.command).in_units(run.recall(UNITS, self._units_key) or {})
        slots = {name: slot for name, slot in shape.slots.items() if run.mask(name) == name}
        if not slots.keys() >= {shape.key, *shape.cases}:
            raise NoMetric("Verify printed a secret as the name of its metric.")
        return replace(shape, slots=slots, line="(hidden)" if metric.hidden else run.mask(shape.line))

    @property
    def _units_key(self) -> str:
        return f"{self.run.name}:{digest(self.metric.command)}"
