"""The state that a search's workers share. Each change to it is saved with the attempt that caused it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from msgspec.structs import replace

from jumar.core.errors import Stopped, StopReason
from jumar.core.evidence import night
from jumar.core.evidence.noise import EFFORT
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.gate.policy import Policy
from jumar.core.run.run import explained
from jumar.core.search.frame import Limits
from jumar.core.store.attempts import NO_VERDICT, Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.store.steering import CLOSING, LIVE, STEERING, Verb
from jumar.core.workflows.optimize.checks.figures import completed
from jumar.core.workflows.optimize.past.ledger import Ledger
from jumar.core.workflows.optimize.past.memory import Memory
from jumar.core.workflows.optimize.requests import Requests
from jumar.core.workflows.optimize.side_lines import SideLines, attempts_left
from jumar.core.workflows.optimize.state import (
    STEP,
    UNOFFERED,
    OptimizeRun,
    State,
    Unoffered,
    point_branch,
    policy_of,
    terms,
)

IDLE_AFTER = 5  # attempts in a row that changed nothing, after which an open-ended search slows down


class Search:
    def __init__(self, run: OptimizeRun, state: State) -> None:
        self.run, self.state, self.spec = run, state, run.spec
        self.stop = run.stop.child()
        self.lock = threading.RLock()  # for the state
        self.turn = threading.Lock()  # for the right to decide, and so to move the best
        self.memory, self.ledger = Memory(run, state), Ledger(run)
        self.lines = SideLines(run, state, lambda: attempts_left(run, state, self.seconds_left()))
        waiting = state.shared.untested if state.shared else []
        running = run.store.attempts.find(run_id=run.id, status=Status.RUNNING)
        self._cut_off = [row for row in running if row.iteration not in waiting]
        self.requests = Requests(run)
        self._at_work: list[OptimizeRun] = []  # the run of each attempt under way
        self.idle = 0  # attempts in a row that changed nothing
        self._policy: tuple[object, Policy] = None, policy_of(run, state.named)

    def next_attempt(self, worker: int = 0) -> Attempt | None:
        """The next row for a worker: those that a crash cut off, then the operator's requests, then the agent's own."""
        run, state = self.run, self.state
        if self.idle > IDLE_AFTER and not self.spec.attempt_limit and not self.requests.waiting():
            self.stop.wait(min(0.1 * 2 ** min(self.idle - IDLE_AFTER, 10), max(self.seconds_left() or 0, 0)))
        run.checkpoint()
        options = run.store.runs[run.id].options
        spec = self.spec = run.current_spec()
        with self.lock, run.store.write():
            if options == run.store.runs[run.id].options:  # so a change of them is either heeded or refused
                return None if state.stopped or worker >= spec.workers else self._begin()
        return self.next_attempt(worker)

    def _begin(self) -> Attempt | None:
        run, state, limit = self.run, self.state, self.spec.attempt_limit
        why = self._reason_to_stop()
        full = why or run.record.trigger == STEERING or (limit and state.begun - state.retests >= limit)
        verbs = (Verb.RETEST,) if full else (Verb.RETEST, Verb.IDEA)
        request = next(iter(self.requests.waiting(*verbs)), None)
        if why and (not request or (why == StopReason.TIME and run.record.trigger != STEERING)):
            self.end(why)
            return None
        if self._cut_off:
            row = new_row(run, self._cut_off.pop(0).iteration)
            request = self.requests.of(row)
        elif full and not request:
            return None
        else:
            state.begun += 1
            state.retests += bool(request and request.verb == Verb.RETEST)
            row = new_row(run, state.begun)
        row = (
            self.requests.take(request, row)
            if request
            else self.memory.follow_up(row) or self.lines.begin(row)
        )
        self._save(row, "attempt.started")
        return row

    def end(self, why: StopReason, detail: str = "") -> None:
        with self.lock:
            if not self.state.stopped:
                self.state.stopped, self.state.detail = why, detail
                self.run.save(STEP, self.state)
                self.run.save(CLOSING, True)

    def end_on(self, error: Exception) -> None:
        """End the search, and with an error the attempts of the other workers too. The keeps stand."""
        if isinstance(error, Stopped):
            return self.end(error.why, str(error) if error.why == StopReason.BUDGET else "")
        try:
            return self.end(StopReason.ERROR, self.run.mask(explained(error, self.run.project)))
        finally:
            self.stop.set(StopReason.ERROR)

    @contextmanager
    def for_attempt(self, iteration: int) -> Iterator[OptimizeRun]:
        with self.run.for_attempt(iteration, self.stop.child()) as run:
            self._at_work.append(run)
            try:
                yield run
            finally:
                self._at_work.remove(run)

    def follow_limits(self) -> None:
        """Give the attempts under way the limits as they are now, and end them once the time is up."""
        self.spec = self.run.current_spec()
        limits, left = {key: getattr(self.spec, key) for key in LIVE}, self.seconds_left()
        for run in (self.run, *self._at_work):
            run.spec = replace(run.spec, **limits)
            if run is not self.run and left is not None and left <= 0:
                run.stop.set(StopReason.TIME)

    def stop_attempt(self, iteration: int, why: StopReason) -> bool:
        """False if no worker is at it."""
        runs = [run for run in list(self._at_work) if run.iteration == iteration]
        for run in runs:
            run.stop.set(why)
        return bool(runs)

    def seconds_left(self, *, closing: bool = False) -> float | None:
        """Until attempts must end, so that the final measurement fits in `max_time`; or until that must."""
        run, max_time = self.run, self.spec.max_time
        if not max_time:
            return None
        left = max_time - max(run.store.now() - (run.record.started or 0), 0)  # a clock may go back
        return left if closing else left - min(self.closing_seconds(), max_time / 3)

    def closing_seconds(self) -> float:
        state = self.state
        runs, spare = state.test.closing_runs, 1.25
        if not state.has_offer:  # there may be no claim to make, so only its first look is provided for
            runs = min(runs, 2 * EFFORT[state.test.mode].claim[0])
        if state.shared:  # every run counts, so it holds back only what the claim is likely to need
            runs, spare = (
                2 * night.final_pairs(state.test.level - state.test.baseline, state.test.sigma),
                1.05,
            )
        holdout = max(runs, 6) * (state.holdout.seconds + night.OVERHEAD) if state.holdout else 0
        return spare * (runs * (state.verify_seconds + night.OVERHEAD) + holdout) + 0.5

    def policy(self, run: OptimizeRun) -> Policy:
        terms = (
            run.spec.scope,
            run.spec.protect,
            run.spec.guard,
            run.config().version,
            run.program(),
        )
        if terms != self._policy[0]:
            self._policy = terms, policy_of(run, self.state.named)
        return self._policy[1]

    @cached_property
    def editable(self) -> list[str]:
        return self.policy(self.run).editable(self.state.best)

    def note(self, row: Attempt) -> Attempt:
        """Record an attempt's commit, before anything is measured."""
        with self.lock:
            self.memory.note(self.run.store.attempts.put(row))
        return row

    def replay(self, run: OptimizeRun, row: Attempt, onto: str) -> Attempt:
        assert row.parent and row.commit
        if row.parent == onto:
            return row
        run.hold(commit := run.git.replay(row.parent, row.commit, onto, row.description))
        return self.note(replace(row, parent=onto, commit=commit))

    def tried_before(self, row: Attempt) -> str | None:
        if self.requests.of(row):
            return None
        if any(row.fingerprint == each.fingerprint for each in self.memory.dropped):
            return "The operator has dropped this same change."
        if row.fingerprint in self.memory.rejected:
            return "The operator has rejected or undone this same change."
        for other in self.run.store.attempts.find(
            workflow=row.workflow, fingerprint=row.fingerprint, limit=50
        ):
            if other.id == row.id or other.status in (Status.KEEP, Status.NO_OP, Status.REFUSED):
                continue
            if other.run_id == row.run_id:
                return f"The same change was tried in attempt {other.iteration} ({other.status})."
            settled = not other.noise or other.verdict == Verdict.WORSE  # noise may have hidden a gain
            if other.status == Status.DISCARD and settled and self._same_metric(other.run_id):
                return "The same change was tried in an earlier run, and discarded."
        return None

    def keep(self, row: Attempt, comparison: Comparison) -> None:
        assert row.commit
        with self.lock:
            self.state.test.accept(comparison)
            self.state.best = row.commit
            self.record(replace(row, status=Status.KEEP))
        point_branch(self.run, self.state.best)

    def record(self, row: Attempt) -> Attempt:
        with self.lock:
            row = completed(self.run, self.state, row)
            if row.status != Status.BASELINE:
                self.state.ended += 1
                is_miss = not self.memory.is_follow_up(row)  # which is part of the attempt before it
                self.state.streak = 0 if row.status == Status.KEEP else self.state.streak + is_miss
            self.state.kept += row.status == Status.KEEP
            self.idle = self.idle + 1 if row.status == Status.NO_OP else 0
            self._save(row, "attempt.finished")
            self.ledger.append(row)
            self.lines.end(row)
        return row

    def revise(self, row: Attempt) -> None:
        """Record a verdict, in place of any that earlier runs of verify had suggested."""
        with self.lock:
            if (old := self.run.store.attempts[row.id]).status == Status.RUNNING:
                self.record(row)
                return
            if row.run_id != self.run.id:
                self._save(row, "attempt.revised")
                return
            self.state.kept += (row.status == Status.KEEP) - (old.status == Status.KEEP)
            self.state.streak = 0 if row.status == Status.KEEP != old.status else self.state.streak
            self._save(completed(self.run, self.state, row), "attempt.revised")
            self.ledger.rewrite()

    def row(self, iteration: int) -> Attempt:
        return self.run.store.attempts[f"{self.run.id}:{iteration}"]

    def save(self) -> None:
        with self.lock, self.run.store.write():
            self.run.save(STEP, self.state)
            self.run.remember(
                UNOFFERED, self.run.name, Unoffered(self.run.id, self.state) if self.state.has_offer else None
            )

    def abandon(self) -> None:
        """Settle the attempts that the end of the search cut off. One with no commit never happened."""
        for row in self.run.store.attempts.find(run_id=self.run.id, status=Status.RUNNING):
            if row.commit:
                self.record(replace(row, status=Status.DISCARD, reason=NO_VERDICT, fingerprint=""))
            else:
                with self.run.store.write():
                    self.run.store.attempts.remove(id=row.id)
                    self.requests.table.give_back(row.id)

    def _reason_to_stop(self) -> StopReason:
        spec, state, left = self.spec, self.state, self.seconds_left()
        if spec.is_reached(state.test.baseline, state.test.level, state.metric.unit):
            return StopReason.TARGET
        # Shared runs keep the last part of their time for doubts, and start no idea that could not be measured.
        each = state.verify_seconds
        least = (night.settling(state.shared, (spec.max_time or 0) / each) + 1) * each if state.shared else 0
        if left is not None and left <= least:
            return StopReason.TIME
        patience = None if self.requests.waiting(Verb.IDEA) else spec.patience
        return Limits(spec.attempt_limit, patience).reached(state.ended - state.retests, state.streak)

    def _same_metric(self, run_id: str) -> bool:
        earlier = self.run.store.runs.get(run_id)
        return bool(earlier and earlier.summary.get("terms") == terms(self.run))

    def _save(self, row: Attempt, event: str) -> None:
        told: tuple[str, ...] = ("iteration", "status", "commit", "metric", "delta", "description", "reason")
        told += ("metric_name", "unit")
        with self.run.store.write():
            self.run.store.attempts.put(row)
            self.save()
            self.run.event(event, **{name: getattr(row, name) for name in told})
        self.memory.note(row)


def new_row(run: OptimizeRun, iteration: int) -> Attempt:
    id = f"{run.id}:{iteration}"
    return Attempt(id=id, run_id=run.id, workflow=run.name, iteration=iteration, created=run.store.now())
