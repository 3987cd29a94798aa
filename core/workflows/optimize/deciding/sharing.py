"""Deciding from shared runs: a change is adopted once it leans the right way, and later runs settle the doubt."""

from msgspec.structs import replace

from jumar.core.evidence import night
from jumar.core.evidence.attribution import EARLY, FREEDOM
from jumar.core.evidence.claim import short_claim
from jumar.core.evidence.noise import Sample
from jumar.core.evidence.shared_runs import SharedRuns
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.search.combining import Combiner
from jumar.core.search.frame import Candidate
from jumar.core.search.meter import Crash, Cut, Reading
from jumar.core.store.attempts import Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.workflows.optimize.checks.admission import guarded, screened
from jumar.core.workflows.optimize.checks.figures import medians
from jumar.core.workflows.optimize.checks.simplicity import simplifies
from jumar.core.workflows.optimize.deciding.verdicts import Diverged, numbered
from jumar.core.workflows.optimize.deciding.vetting import culprit
from jumar.core.workflows.optimize.search import Search
from jumar.core.workflows.optimize.start.forecast import batch_size
from jumar.core.workflows.optimize.state import OptimizeRun, point_branch

QUICK_GUARD = 0.25  # of a run of verify: such a guard runs first, so that the agent can repair its change


class Sharing:
    def __init__(self, search: Search) -> None:
        self.search, self.state = search, search.state
        assert self.state.shared
        self.record, run = self.state.shared, search.run
        self.record.devices = self.record.devices or [self.state.metric.on(run).first_device()]
        self._load()
        self._in_flight: set[int] = set()
        self._cuts = 0  # since a run last finished

    def _load(self) -> None:
        record, run = self.record, self.search.run
        self.combiner = Combiner(run.git, self.state.origin.start)
        for change in record.changes:
            self._add(self.search.row(change))
        self.runs = SharedRuns(
            record, self.combiner.buildable, run.spec.margin(self.state.test.baseline, self.state.metric.unit)
        )

    def force_out(self, changes: set[int], shift: float) -> None:
        """Drop changes for good. If an earlier run's keep went, the baseline has moved by `shift`."""
        record, test = self.record, self.state.test
        record.settled, record.moves = record.settled | changes, []
        if self.combiner.base != self.state.origin.start:
            record.readings = [replace(each, value=each.value + shift) for each in record.readings]
            self._load()
        self._choose(record.chosen - changes)
        test.level = test.baseline + sum(map(self._effect, record.chosen))

    def weigh(self, run: OptimizeRun, row: Attempt) -> Attempt | None:
        """Queue a change, and measure once a run's worth has come. It returns only a row that fails the guard."""
        if self.state.guard_seconds <= QUICK_GUARD * self.state.verify_seconds and (
            failed := screened(run, self.state, row)
        ):
            return failed
        simpler = simplifies(run, row.parent or "", row.commit or "")
        with self.search.lock:
            self._add(row)
            self.record.simpler |= {row.iteration} if simpler else set()
            self.record.untested.append(row.iteration)
            self.search.save()
        self._measure(run, batch_size(run, self.state, self.search.seconds_left()))
        return None

    def settle(self, run: OptimizeRun) -> None:
        """Spend the runs that are left on the changes that are untested, and then on those in doubt."""
        runs, timed = len(self.record.readings), self.search.seconds_left() is not None
        most = max(runs + (runs if timed else round(night.SETTLING * runs)), runs + 2, EARLY + 2)
        while len(self.record.readings) < most and self.settle_once(run):
            pass

    def settle_once(self, run: OptimizeRun) -> bool:
        """Make one run with no new idea, if there is time and it can teach anything. True if it did."""
        with self.search.lock:
            is_useful = self._waiting() or self.runs.doubt > night.SETTLED
        return bool(is_useful) and self._has_time() and self._measure(run, 0)

    def label(self) -> None:
        """Give each keep its place in the offered commits, its share of the gain, and its proof."""
        for row in self._keeps():
            self.search.revise(row)

    def vet(self, run: OptimizeRun, *, closing: bool = False) -> None:
        """Drop each change that the holdout speaks against, and those that need it."""
        with self.search.turn:
            while run.spec.holdout and (failed := culprit(run, self.state, self._keeps(), closing=closing)):
                with self.search.lock:
                    rest: frozenset[int] = frozenset()
                    for change in sorted(self.record.chosen - {failed.iteration}):
                        rest |= {change} if self.combiner.buildable(rest | {change}) else set()
                    self.force_out(set(self.record.chosen - rest), 0)
                    own = self.search.row(failed.iteration)
                    self.search.revise(
                        replace(
                            own,
                            status=failed.status,
                            reason=failed.reason,
                            verdict=Verdict.BETTER,
                            proof=None,
                        )
                    )
                self._update(run, [])

    def _keeps(self) -> list[Attempt]:
        """The rows of the chosen changes, each on the commit of the one before."""
        with self.search.lock:
            chosen, proven, rows = self.record.chosen, self.runs.proven(), []
            level, parent = self.state.test.baseline, self.state.origin.start
            for change, commit in zip(sorted(chosen), self.combiner.chain(chosen), strict=True):
                level += (gain := self._effect(change))
                row = numbered(
                    self.runs,
                    self.state.metric.sign,
                    self.search.row(change),
                    level,
                    gain,
                    proven=change in proven,
                )
                rows.append(replace(row, parent=parent, commit=commit))
                parent = commit
        return rows

    def claim(self, pairs: Sample) -> Comparison:
        left, each = self.search.seconds_left(closing=True), 2 * (self.state.verify_seconds + night.OVERHEAD)
        most = night.MOST_PAIRS if left is None else min(max(int(left / each), 2), night.MOST_PAIRS)
        return short_claim(pairs, self.runs.model.sigma, FREEDOM, most, self.runs.margin)

    def _measure(self, run: OptimizeRun, fewest: int) -> bool:
        """Make one run, if so many new changes wait and a run could teach anything. True if it did."""
        with self.search.lock:
            new = self._waiting()
            if len(new) < fewest or (changes := self.runs.next_run(new)) is None:
                return False
            self._in_flight.update(new := [change for change in new if change in changes])
        try:
            self._take(run, changes, new)
        finally:
            self._in_flight.difference_update(new)
        return True

    def _take(self, run: OptimizeRun, changes: frozenset[int], new: list[int]) -> None:
        with self.search.lock:
            if not (combiner := self.combiner).buildable(changes):  # a drop has come between
                return None
            commit, chosen = combiner.commit(changes), self.record.chosen
        run.hold(commit)
        self.search.memory.evidence.shared_run(commit, new)
        try:
            (reading,) = self.state.metric.on(run).readings([commit], against=self.state.best if new else "")
            value = reading.value
            if changes != chosen and self._has_diverged(reading):
                sign, test = self.state.metric.sign, self.state.test
                raise Diverged(sign * value, sign * test.level, test.sigma)
        except Crash as crash:
            return self._blame(run, changes, chosen, new, crash)
        with self.search.turn:
            with self.search.lock:
                if combiner is not self.combiner:  # it was measured on a base that is gone
                    return None
                self._cuts = 0
                self.runs.observe(changes, value, reading.outcome.host)
                for row in map(self.search.row, new):
                    self.search.note(replace(row, metrics=medians(run, self.state.metric, commit)))
            while (change := self.runs.next_move()) is not None:
                self._move(run, change)
            self._update(run, new)
        return self.vet(run)

    def _blame(
        self, run: OptimizeRun, changes: frozenset[int], chosen: frozenset[int], new: list[int], crash: Crash
    ) -> None:
        """Find what made a run crash: each new change is run alone, and if none is at fault, the toggles were."""
        if len(new) == 1 and changes == chosen | {*new}:
            self._cuts += (fell_behind := isinstance(crash, Cut | Diverged))
            if (fell_behind and self._cuts % night.CUTS) or self._best_works(run):
                with self.search.lock:
                    self.record.untested.remove(new[0])
                    self.search.record(crash.ending(self.search.row(new[0])))
            return
        for change in new:
            if self.combiner.buildable(alone := self.record.chosen | {change}):
                self._take(run, alone, [change])
                if not any(change in each.changes for each in self.record.readings):
                    return  # it was at fault, and the others can share a later run
        if self._best_works(run):
            with self.search.lock:
                self.record.settled |= (changes ^ chosen) - {*new}

    def _best_works(self, run: OptimizeRun) -> bool:
        """The chosen changes may never have run together. If they fail, the last move is taken back."""
        meter, record = self.state.metric.on(run), self.record
        with self.search.turn:
            (best,) = meter.readings([self.state.best])
            if isinstance(best.result, Crash):
                if not record.moves:
                    meter.require_working(self.state.best)
                    return True
            elif not self._has_diverged(best):
                return True
            elif not record.moves or self._has_diverged(meter.readings([self.state.origin.start])[0]):
                with self.search.lock:  # the machine has slowed down, and no change is at fault
                    self.runs.move_level(best.result, best.outcome.host)
                return False
            with self.search.lock:
                record.settled.add(change := record.moves.pop())
                self._choose(record.chosen ^ {change})
            self._update(run, [])
        return False

    def _has_diverged(self, reading: Reading) -> bool:
        value, device = reading.result, reading.outcome.host
        with self.search.lock:
            return not isinstance(value, Crash) and self.runs.has_diverged(value, device)

    def _move(self, run: OptimizeRun, change: int) -> None:
        """Adopt a change, or drop one, unless the result fails the guard or a limit."""
        changes, gain = self.record.chosen ^ {change}, self._effect(change)
        with self.search.lock:
            tip = [self.state.origin.start, *self.combiner.chain(changes)][-1]
        run.hold(tip)
        own = self.search.row(change)
        trial = replace(own, parent=self.state.best, commit=tip)
        failed = guarded(run, self.state, trial)
        with self.search.lock:
            if not failed:
                self.record.moves.append(change)
                self._choose(changes)
                return
            self.record.settled.add(change)
            if change in changes:
                row = numbered(self.runs, self.state.metric.sign, own, self.state.test.level + gain, gain)
                self.search.revise(
                    replace(row, status=failed.status, reason=failed.reason, detail=failed.detail)
                )

    def _choose(self, changes: frozenset[int]) -> None:
        self.record.chosen, self.state.best = (
            changes,
            [self.state.origin.start, *self.combiner.chain(changes)][-1],
        )

    def _update(self, run: OptimizeRun, new: list[int]) -> None:
        """Bring the state and the rows in line with the choice."""
        with self.search.lock:
            test, chosen, proven = self.state.test, self.record.chosen, self.runs.proven()
            test.sigma, test.level = self.runs.model.sigma, test.baseline + sum(map(self._effect, chosen))
            self.state.verify_seconds = run.store.measurements.mean_seconds(run.id, self.state.metric.command)
            kept, undecided = (
                {row.iteration for row in run.store.attempts.find(run_id=run.id, **which)}
                for which in ({"status": Status.KEEP}, {"verdict": Verdict.UNDECIDED})
            )
            for change in sorted((kept ^ chosen).union(new, undecided - self.record.settled)):
                row, gain = self.search.row(change), self._effect(change)
                level = test.level if change in chosen else test.level + gain
                now = numbered(self.runs, self.state.metric.sign, row, level, gain, proven=change in proven)
                is_decided = change in undecided and now.verdict != Verdict.UNDECIDED
                if row.status == Status.RUNNING or change in kept ^ chosen or is_decided:
                    self.search.revise(now)
            self.search.save()
        point_branch(run, self.state.best)

    def _effect(self, change: int) -> float:
        """By the model, or as it last stood for a change that is older than the model's runs."""
        if change in self.record.settled and (delta := self.search.row(change).delta) is not None:
            return self.state.metric.sign * delta
        return self.runs.model.mean[change]

    def _waiting(self) -> list[int]:
        """The untested changes that no worker is measuring. One that no longer fits the chosen ones ends here."""
        with self.search.lock:
            waiting = [change for change in self.record.untested if change not in self._in_flight]
            for change in [
                each for each in waiting if not self.combiner.buildable(self.record.chosen | {each})
            ]:
                waiting.remove(change)
                self.record.untested.remove(change)
                reason = "It clashes with a change that was kept meanwhile."
                self.search.record(
                    replace(self.search.row(change), status=Status.DISCARD, reason=reason, fingerprint="")
                )
            return waiting

    def _has_time(self) -> bool:
        left = self.search.seconds_left()
        return left is None or left > self.state.verify_seconds + night.OVERHEAD

    def _add(self, row: Attempt) -> None:
        assert row.commit and row.parent
        self.combiner.add(row.iteration, Candidate(row.commit, row.parent), row.description)
