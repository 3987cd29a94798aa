"""One replay: pair after pair, until it is decided or something runs out. Each paid step is saved."""

from collections.abc import Sequence
from statistics import fmean as mean
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.agents.protocol import AgentDead, AgentError
from jumar.core.errors import JumarError, Stopped, StopReason
from jumar.core.evidence import replay as evidence
from jumar.core.evidence.replay import Values
from jumar.core.run.budget import require_budget
from jumar.core.run.replay.cases import Case, cases_for
from jumar.core.run.replay.judge import Judge, judge_of, work_of
from jumar.core.run.run import Run
from jumar.core.run.task.setup import Task, spec_of
from jumar.core.run.task.trial import Trial, request_for, try_task
from jumar.core.store.replays import Ending, Example, Replay
from jumar.core.store.spend import Spend
from jumar.core.text import one_line
from jumar.core.text.excerpts import excerpt
from jumar.core.text.units import count

T = TypeVar("T")
PATIENCE = 3  # pairs in a row that say nothing, before the replay ends
EXCERPT = 700  # characters of each side of an example


class ReplayResult(Struct, frozen=True):
    scores: dict[str, float]
    failed: bool
    cost: float | None
    seconds: float


class Pair(Struct, frozen=True):
    case: Case
    old: ReplayResult
    new: ReplayResult
    example: Example


def replay(
    run: Run[Any], old: Task, new: Task, *, shown: str = "", alpha: float = evidence.ALPHAS[0]
) -> Replay:
    """Compare two versions of a task on past inputs, but for those of the runs that `shown` names."""
    key = f"replay:{old.name}:{new.commit}"
    return run.once(key, Replay, lambda: _Replayer(run, key, old, new, alpha).replay(shown))


class _Replayer:
    def __init__(self, run: Run[Any], key: str, old: Task, new: Task, alpha: float) -> None:
        self.run, self.key, self.alpha = run, key, alpha
        self.old, self.new = run.once(f"{key}:tasks", tuple[Task, Task], lambda: (old, new))
        self.spent_before = run.once(f"{key}:spent", Spend, lambda: run.store.calls.of_run(run.id))
        self.pairs: list[Pair] = []
        self.left_out = 0

    def replay(self, shown: str) -> Replay:
        try:
            return self._found(self._take_pairs(shown))
        except Stopped as stopped:
            if stopped.why != StopReason.BUDGET:
                raise
            return self._found(Ending.BUDGET, str(stopped))
        except JumarError as error:
            if self.run.is_suspended_by(error):
                raise
            return self._found(Ending.ERROR, " ".join(excerpt(self.run.mask(str(error)), 500).split()))

    def _take_pairs(self, shown: str) -> Ending:
        run, most, in_a_row = self.run, spec_of(self.run, self.old.name).replay_pairs, 0
        judge = run.once(f"{self.key}:judge", Judge, lambda: judge_of(run, self.old))
        cases = run.once(f"{self.key}:cases", list[Case], lambda: cases_for(run, self.old, most, shown))
        run.say(
            f"Replaying {self.old.name} under the old and the new text, in up to {count(len(cases), 'pair')}."
        )
        for number, case in enumerate(cases):
            if isinstance(pair := self._saved_pair(f"{self.key}:{number}", case, judge), str):
                self.left_out, in_a_row = self.left_out + 1, in_a_row + 1
                if in_a_row == PATIENCE:
                    raise JumarError(f"{PATIENCE} pairs in a row had no result. {pair}")
                continue
            self.pairs.append(pair)
            in_a_row = 0
            if evidence.is_decided(_scores(self.pairs), _costs(self.pairs), self.alpha):
                return Ending.DECIDED
        return Ending.INPUTS if len(cases) < most else Ending.PAIRS

    def _saved_pair(self, key: str, case: Case, judge: Judge) -> Pair | str:
        """Return a judged pair, or why this one says nothing."""
        run = self.run
        if saved := run.load(key, Pair) or run.load(f"{key}:left out", str):
            return saved
        try:
            run.save(key, pair := self._pair(key, case, judge))
        except _NoResult as why:
            run.save(f"{key}:left out", str(why))
            return str(why)
        run.say(f"Pair {len(self.pairs) + 1}: old {pair.example.before:.2f}, new {pair.example.after:.2f}")
        return pair

    def _pair(self, key: str, case: Case, judge: Judge) -> Pair:
        run, runs = self.run, self.run.store.runs
        input, event = runs.input(case.run_id), runs[case.run_id].event
        # The runs take the same order, so that a warm cache favours neither text.
        new_first = evidence.new_goes_first(f"{run.id}:{self.key}", len(self.pairs))

        def ordered(first: T, second: T) -> tuple[T, T]:
            """Turn old and new into A and B, or back."""
            return (second, first) if new_first else (first, second)

        a, b = (
            self._trial(f"{key}:{side}", replace(task, state=case.state), input, event)
            for side, task in ordered(("old", self.old), ("new", self.new))
        )
        if a.error and b.error:
            raise _NoResult(f"The task fails under both texts: {one_line(a.error, 300)}")
        try:
            scores = judge.score(run, request_for(self.old, input, event).prompt(self.old), a, b)
        except AgentDead:
            raise
        except AgentError as error:
            raise _NoResult(f"The judge gave no scores. {error}") from None
        old, new = ordered(_side(a, scores.A), _side(b, scores.B))
        old_work, new_work = ordered(work_of(a, EXCERPT), work_of(b, EXCERPT))
        example = Example(
            run_id=case.run_id,
            input=one_line(run.mask(input), 300),
            old=run.mask(old_work),
            new=run.mask(new_work),
            before=mean(old.scores.values()),
            after=mean(new.scores.values()),
            notes=one_line(scores.notes, 500),
            new_first=new_first,
        )
        return Pair(case, old, new, example)

    def _trial(self, key: str, task: Task, input: str, event: dict[str, str]) -> Trial:
        run = self.run

        def tried() -> Trial:
            run.checkpoint()
            run.trace.phase("replay")
            trial = try_task(run, task, input, event)
            if trial.error:  # the budget may have cut it off, which is no fault of its text
                require_budget(run.store, run.id, run.spec)
            return replace(trial, transcript="")

        return run.once(key, Trial, tried)

    def _found(self, ending: Ending, error: str = "") -> Replay:
        pairs, spent, alpha = self.pairs, self.run.store.calls.of_run(self.run.id), self.alpha
        quality, costs = evidence.quality(_scores(pairs), alpha), _costs(pairs)
        times = [(each.old.seconds, each.new.seconds) for each in _completed(pairs)]
        is_priced = spent.unpriced_calls == self.spent_before.unpriced_calls
        return Replay(
            task=self.old.name,
            base=self.old.commit,
            tip=self.new.commit,
            alpha=alpha,
            quality=quality,
            is_cheaper=evidence.is_cheaper(_scores(pairs), costs, alpha),
            cost=evidence.change(costs, alpha),
            time=evidence.change(times, alpha),
            criteria={
                name: (mean(p.old.scores[name] for p in pairs), mean(p.new.scores[name] for p in pairs))
                for name in (pairs[0].old.scores if pairs else ())
            },
            failures=(sum(each.old.failed for each in pairs), sum(each.new.failed for each in pairs)),
            left_out=self.left_out,
            inputs=len({each.case.usual or each.case.run_id for each in pairs}),
            spent=spent.cost - self.spent_before.cost if is_priced else None,
            ending=ending,
            error=error,
            examples=_extremes([each.example for each in pairs]),
        )


class _NoResult(Exception):
    """A pair says nothing of either text."""


def _side(trial: Trial, scores: dict[str, float]) -> ReplayResult:
    """A run that failed scores 0, whatever it left behind."""
    failed = bool(trial.error)
    return ReplayResult(
        dict.fromkeys(scores, 0.0) if failed else scores, failed, trial.cost_usd, trial.seconds
    )


def _scores(pairs: Sequence[Pair]) -> Values:
    return [(each.example.before, each.example.after) for each in pairs]


def _completed(pairs: Sequence[Pair]) -> list[Pair]:
    """A crash is cheap and quick, so cost and time are compared only where both runs did the work."""
    return [each for each in pairs if not (each.old.failed or each.new.failed)]


def _costs(pairs: Sequence[Pair]) -> Values:
    """Return none at all if one is unknown."""
    costs = [(each.old.cost, each.new.cost) for each in _completed(pairs)]
    known = [(old, new) for old, new in costs if old is not None and new is not None]
    return known if known == costs else []


def _extremes(examples: list[Example]) -> tuple[Example, ...]:
    """Return the pair in which the new text did best, and that in which it did worst."""
    ranked = sorted(examples, key=lambda each: each.before - each.after)
    return tuple(ranked[:1] + ranked[1:][-1:])
