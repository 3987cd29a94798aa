"""Running verify, holdout and guard on commits. Numbers leave here signed, so that higher is better."""

import os
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.evidence.keep_test import KeepTest
from jumar.core.evidence.noise import Sample
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.run.run import Run
from jumar.core.search.metric import NoMetric, read_metric
from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.text.units import ROUGH, count, number
from jumar.core.workflows.optimize.spec import OptimizeSpec
from jumar.core.workspace.processes import Outcome

OptimizeRun = Run[OptimizeSpec]


class Crash(JumarError):
    """A measurement gave no number."""

    def __init__(self, reason: str, output: str) -> None:
        super().__init__(f"{reason} Its output ends:\n{output}" if output else reason)
        self.reason, self.output = reason, output


class Metric(Struct, frozen=True):
    """What a run measures. It is fixed for the run, as numbers of two metrics cannot be compared."""

    command: str
    name: str
    sign: int
    hidden: bool = False  # the holdout, whose output no agent may see

    def on(self, run: OptimizeRun) -> "Meter":
        return Meter(run, self)


class Meter:
    def __init__(self, run: OptimizeRun, metric: Metric) -> None:
        self.run, self.metric = run, metric
        self.word = "holdout" if metric.hidden else "verify"
        self.runs, self.seconds = 0, 0.0

    def outcomes(self, commits: Sequence[str | None], *, alone: bool) -> list[Outcome]:
        """One fresh seed serves all of these commits."""
        seed = {"JUMAR_SEED": str(int.from_bytes(os.urandom(4)) >> 1)}
        command = self.run.command(self.metric.command, seed, sees_hidden=self.metric.hidden)
        self.run.trace.phase(self.word)
        self.run.trace.heading(self.word)
        outcomes = self.run.measure(command, commits, exclusive=alone, quiet=self.metric.hidden)
        self.runs, self.seconds = (
            self.runs + len(commits),
            self.seconds + sum(each.seconds for each in outcomes),
        )
        return outcomes

    def read(self, outcome: Outcome) -> float:
        try:
            if outcome.ok:
                value = read_metric(outcome.stdout, self.metric.name)
                if not self.metric.hidden:
                    self.run.trace.measured(value)
                return self.metric.sign * value
            reason = f"{self.word} {'timed out' if outcome.timed_out else f'exited with {outcome.code}'}."
        except NoMetric as error:
            reason = str(error)
        raise Crash(self.run.mask(reason[0].upper() + reason[1:]), self.run.mask(outcome.tail()))

    def value(self, commit: str | None, *, alone: bool = True) -> float:
        return self.read(self.outcomes([commit], alone=alone)[0])

    def between(self, incumbent: str | None, candidate: str | None, *, alone: bool = True) -> Sample:
        commits = {"incumbent": incumbent, "candidate": candidate}
        return lambda sides: list(
            map(self.read, self.outcomes([commits[side] for side in sides], alone=alone))
        )

    def first(self, row: Attempt, referee: KeepTest) -> float:
        return self.value(row.commit, alone=not referee.deterministic)

    def sample(self, row: Attempt, referee: KeepTest) -> Sample:
        return self.between(row.parent, row.commit, alone=not referee.deterministic)

    def guard(self, commit: str | None) -> str | None:
        """The end of the guard's output if it fails."""
        if not self.run.spec.guard:
            return None
        self.run.trace.phase("guard")
        self.run.trace.heading("guard")
        (outcome,) = self.run.measure(self.run.command(self.run.spec.guard), [commit])
        return None if outcome.ok else outcome.tail() or f"It exited with {outcome.code} and printed nothing."

    def require_working(self, incumbent: str | None) -> None:
        """A crash is the candidate's fault only if the incumbent still gives a number."""
        try:
            self.value(incumbent, alone=False)
        except Crash:
            try:
                self.value(incumbent)
            except Crash as crash:
                said = crash.reason if self.metric.hidden else crash
                raise JumarError(
                    f"{self.word.title()} now fails on the best commit too, so no change is at fault. {said}"
                ) from None

    def judged(self, row: Attempt, referee: KeepTest, comparison: Comparison) -> Attempt:
        """The row with its numbers. It stays a discard unless the search keeps it."""
        assert comparison.value is not None
        sign = self.metric.sign
        return replace(
            row,
            status=AttemptStatus.DISCARD,
            metric=sign * comparison.value + 0.0,
            delta=sign * comparison.gain + 0.0,
            verdict=comparison.verdict,
            reason=_reason(referee, comparison, self.run.spec.margin(referee.level)),
            detail="",
            noise=referee.sigma,
            runs=row.runs + self.runs,
        )


def _reason(referee: KeepTest, comparison: Comparison, margin: float) -> str:
    if comparison.verdict == Verdict.PROMISING:
        more = f": about {count(comparison.needed, 'more pair')} would decide" if comparison.needed else ""
        return f"Promising but unproven{more}."
    if comparison.verdict == Verdict.WORSE:
        return "Worse."
    if comparison.verdict != Verdict.BETTER:
        if comparison.gain <= 0:
            return "No gain."
        return (
            "The gain is not above min_delta." if comparison.gain <= margin else "No gain beyond the noise."
        )
    if referee.mode == "low":
        return "Better, measured once."
    if referee.deterministic:
        return "Better; the metric is deterministic."
    return f"Better by at least {number(comparison.low, digits=ROUGH)}, in {count(comparison.n, 'pair')}."
