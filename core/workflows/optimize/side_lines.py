"""Attempts that start from another commit than the best, and how their work is put before it."""

import math
import threading
from collections.abc import Callable

from msgspec.structs import replace

from jumar.core.evidence.verdict import Verdict
from jumar.core.run.edit import Edit
from jumar.core.search.combining import overriding
from jumar.core.search.frame import Candidate
from jumar.core.search.lines import LineTree, Start, Step, Why
from jumar.core.store.attempts import ENDED, Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.text import one_line
from jumar.core.text.units import number
from jumar.core.workflows.optimize.state import OptimizeRun, State
from jumar.core.workspace.git import Conflict, TreeEntry

FIRST_STEP = "first step:"  # how an agent's reply begins, to have its change built on
ADVICE = {
    Why.OPENING: "This long run opens with several directions, so the files are as they were at the start. "
    "Take a direction that no other attempt has taken.",
    Why.NEXT_STEP: "The files hold {attempt}, which was a first step. Make the step that lets it pay.",
    Why.NEAR_MISS: "The best line has stalled, so the files hold {attempt}, which was not kept. "
    "Mend what held it back, or take it further.",
    Why.NEW_DIRECTION: "The best line has stalled, so the files are back at {attempt}. Take a new direction "
    "from there, unlike the later keeps. It need not win at once: it gets several attempts.",
    Why.SIDE_LINE: "The files hold {attempt}, the best of a side line. Improve on it: "
    "the line is kept once it is ahead of the best.",
}


class SideLines:
    def __init__(self, run: OptimizeRun, state: State, left: Callable[[], float]) -> None:
        self.run, self.state, self._left = run, state, left
        self._lines = LineTree(Step(0, state.test.baseline, kept=True))
        self._starts: dict[int, Start] = {}  # of the attempts under way
        self._lock = threading.Lock()
        for row in run.store.attempts.find(run_id=run.id, status=ENDED):
            self.end(row)

    def begin(self, row: Attempt) -> Attempt:
        """The row with the attempt that it builds on, unless that is the best.

        Shared runs are too few to spend on side lines.
        """
        spec = self.run.spec
        stuck = self.state.streak >= max((spec.patience or math.inf) / 2, spec.rethink_after)
        with self._lock:
            start = self._lines.start(row.iteration, self._left(), wander=not self.state.shared, stuck=stuck)
            self._starts[row.iteration] = start
        side = row if start.why == Why.BEST else replace(row, based_on=f"{row.run_id}:{start.number}")
        return row if self._holds_dropped(self.commit_for(side)) else side

    def restart(self) -> None:
        """Know only the keeps that stand, since the other attempts may hold one that was dropped."""
        with self._lock:
            self._lines = LineTree(Step(0, self.state.test.baseline, kept=True))
            for row in self.run.store.attempts.find(run_id=self.run.id, status=Status.KEEP):
                self._lines.end(
                    Step(row.iteration, self.state.metric.sign * (row.metric or 0), True), math.inf
                )

    def end(self, row: Attempt) -> None:
        if row.status != Status.BASELINE:
            kept = row.status == Status.KEEP
            works = kept or (row.status == Status.DISCARD and row.verdict != Verdict.BETTER)  # and not vetoed
            level = self.state.metric.sign * row.metric if works and row.metric is not None else None
            step = Step(row.iteration, level, kept, row.description.lower().startswith(FIRST_STEP))
            with self._lock:
                self._starts.pop(row.iteration, None)
                self._lines.end(step, self._left())

    def start_of(self, row: Attempt) -> Attempt | None:
        """The attempt whose commit this one begins with, unless that is the best."""
        return self.run.store.attempts[row.based_on] if row.based_on else None

    def commit_for(self, row: Attempt) -> str:
        start = self.start_of(row)
        return start.commit if start and start.commit else self.state.best

    def paragraph(self, row: Attempt) -> str:
        if (
            not (start := self.start_of(row))
            or start.commit == self.state.best
            or row.iteration not in self._starts
        ):
            return ""
        attempt = f"attempt {start.iteration} ({one_line(start.description)}; {number(start.metric)})"
        return f"# Where you start\n{ADVICE[self._starts[row.iteration].why].format(attempt=attempt)}"

    def placed(self, run: OptimizeRun, row: Attempt, made: Edit) -> Edit:
        """A side line as one change of the best: merged with it, or where they clash, with the line's own files."""
        if not (start := self.start_of(row)) or not made.commit or made.parent == (best := self.state.best):
            return made
        fork = start.parent if start.parent and not self._is_in_best(start) else made.parent
        try:
            commit = run.git.replay(fork, made.commit, best, made.subject)
        except Conflict:
            # Whole files might bring back a dropped keep, or undo commits that the operator has made since.
            if not self._holds_dropped(fork) and run.git.contains(fork, self.state.origin.head):
                changes = run.git.diff(fork, made.commit).changes
                files = {each.path: TreeEntry(each.mode, each.blob) for each in changes}
                commit = run.git.write_entries(best, files, made.subject)
            elif not (commit := overriding(run.git, Candidate(made.commit, fork), best, made.subject) or ""):
                return replace(made, parent=fork)
        if run.git.tree(commit) == run.git.tree(best):
            return replace(made, parent=best, commit=None)
        run.hold(commit)
        return replace(made, parent=best, commit=commit)

    def _is_in_best(self, row: Attempt) -> bool:
        if row.status != Status.KEEP or row.run_id == self.run.id:
            return row.status == Status.KEEP
        proposals = self.run.store.proposals
        return bool(proposals.count(run_id=row.run_id)) and row.id not in proposals.left_out(row.workflow)

    def _holds_dropped(self, commit: str) -> bool:
        return any(self.run.git.contains(commit, each) for each in self.state.left_behind)


def attempts_left(run: OptimizeRun, state: State, seconds: float | None) -> float:
    """By `iterations`, or by the time that is left at the pace so far."""
    limit, spent = run.spec.attempt_limit, run.store.now() - (run.record.started or 0)
    by_time = math.inf if seconds is None else seconds * max(state.ended, 1) / max(spent, 1e-3)
    return min(limit + state.retests - state.begun if limit else math.inf, by_time)
