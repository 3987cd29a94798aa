"""When `tune` follows up the other agents of a list: after one of them has changed nothing but numbers."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from jumar.core.agents.knobs import MARKED
from jumar.core.agents.line_search import next_variation
from jumar.core.agents.numbers import Shifts, Spot, shifts
from jumar.core.agents.protocol import Tried
from jumar.core.evidence.verdict import Verdict
from jumar.core.store.attempts import Attempt
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.workflows.optimize.state import OptimizeRun, State, policy_of
from jumar.core.workspace.git import GitError

MOST_FILES = 10  # of one change; a larger one is not a change of settings


def follower(run: OptimizeRun, state: State) -> str:
    """Return the name of `tune`, if it is in a list with other agents and no constant in scope is marked for it."""
    tuners = [name for name in run.spec.agent if run.config().agent(name).use == "tune"]
    if len(tuners) != 1 or len(run.spec.agent) == 1:
        return ""
    start, marked = state.origin.start, set[str]()
    with suppress(GitError):  # it found nothing
        marked = {each.partition(":")[2] for each in run.git.names("grep", "-lIzE", MARKED, start)}
    editable = policy_of(run, state.named).editable(start)
    return tuners[0] if marked.isdisjoint(run.project.prefix + path for path in editable) else ""


class Following:
    def __init__(self, run: OptimizeRun, sign: int, agent: str) -> None:
        self.run, self.sign, self.agent = run, sign, agent
        self._shifts = lru_cache(1024)(self._read)

    def is_due(self, ended: Iterable[Attempt], running: Iterable[Attempt]) -> bool:
        """Each of its attempts depends on the one before, so it makes one at a time."""
        return all(row.agent != self.agent for row in running) and bool(next_variation(self.memory(ended)))

    def memory(self, ended: Iterable[Attempt]) -> list[Tried]:
        rows = sorted((row for row in ended if row.run_id == self.run.id), key=lambda row: row.iteration)
        return [
            Tried(row.description, row.status, self._gain(row), self._shifts(row.parent, row.commit))
            for row in rows
        ]

    def _gain(self, row: Attempt) -> float | None:
        """None for a change that is not allowed, so that no search goes further its way."""
        is_vetoed = row.status == Status.DISCARD and row.verdict == Verdict.BETTER
        counts = row.status in (Status.KEEP, Status.DISCARD) and not is_vetoed
        return self.sign * row.delta if counts and row.delta is not None else None

    def _read(self, parent: str | None, commit: str | None) -> Shifts:
        git, found = self.run.git, dict[Spot, tuple[float, float]]()
        if not (parent and commit) or len(paths := git.diff(parent, commit).paths) > MOST_FILES:
            return {}
        for path in paths:
            before, after = (git.read(each, path) or "" for each in (parent, commit))
            if not (own := shifts(path.removeprefix(self.run.project.prefix), before, after)):
                return {}
            found |= own
        return found
