"""Taking a keep out of a search. The later keeps are made again without it, and those that need it go too."""

import threading
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import JumarError, Stopped
from jumar.core.evidence.verdict import Verdict
from jumar.core.gate.commits import listed
from jumar.core.search.combining import Combiner
from jumar.core.search.frame import Candidate
from jumar.core.search.meter import Crash
from jumar.core.store.attempts import Attempt, Proof
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.store.proposals import Patch, ProposalStatus
from jumar.core.store.steering import RequestStatus, SearchRequest, Verb
from jumar.core.text import one_line
from jumar.core.text.units import quantity
from jumar.core.workflows.optimize.checks.admission import screened
from jumar.core.workflows.optimize.search import Search
from jumar.core.workflows.optimize.state import OptimizeRun, point_branch

RUNS = 2  # of a noisy verify, on each commit that is made again
ForceOut = Callable[[set[int], float], None]
"""Tells shared runs which changes are gone, and by how much the baseline has moved."""


class Keep(Struct, frozen=True):
    """A commit between the operator's and the best."""

    made: Candidate
    title: str
    row: Attempt | None  # None for an edit of the operator's
    carried: bool = False  # from an earlier run

    @property
    def name(self) -> str:
        return f"{self.row.id if self.row else self.made.commit[:7]} ({one_line(self.title, 60)})"


class Remade(Struct, frozen=True):
    """What stands after a drop. Keeps go by their places."""

    commits: dict[int, str]  # of those that stay
    start: str  # the last of those that were carried
    levels: dict[str, float]  # measured afresh, by commit


class Dropping:
    def __init__(self, search: Search) -> None:
        self.search, self.state = search, search.state
        self.force_out: ForceOut | None = None
        self._lock = threading.Lock()
        self._finish()

    def take(self) -> None:
        """Carry out the drops that wait. It returns once none does, so that no attempt starts from a dropped keep."""
        search = self.search
        with self._lock:
            for request in search.requests.waiting(Verb.DROP):
                with search.turn, search.run.for_attempt(0, search.stop) as run:
                    self._drop(run, request)

    def _drop(self, run: OptimizeRun, request: SearchRequest) -> None:
        keeps = [*self._carried(run), *self._own(run)]
        ids = [keep.row and keep.row.id for keep in keeps]
        if request.target not in ids:
            why = f"{request.target} is no longer among the keeps that this run builds on."
            return self.search.requests.close(request, RequestStatus.REFUSED, why)
        place = ids.index(request.target)
        try:
            remade = self._remade(run, keeps, place, checked=True)
        except (Stopped, JumarError) as error:  # a run that is ending must not offer it either
            if run.is_suspended_by(error):
                raise
            remade = self._remade(run, keeps, place, checked=False)
        return self._adopt(run, request, keeps, place, remade)

    def _carried(self, run: OptimizeRun) -> list[Keep]:
        """Their rows are known only while the proposal that holds them is as this run found it."""
        origin, known = self.state.origin, []
        offer = run.store.proposals.get(origin.carried or "")
        if offer and (offer.status == ProposalStatus.PENDING or origin.reduced):
            rows = (run.store.attempts.get(each.attempt or "") for each in offer.commits)
            known = [row for row in rows if row and row.status == Status.KEEP]
        keeps, parent = [], origin.head
        for each in listed(run.git, Patch(base=origin.head, tip=origin.start)):
            row = next((row for row in known if one_line(row.description) == each.title), None)
            known = known[known.index(row) + 1 :] if row else known
            keeps.append(Keep(Candidate(each.commit, parent), each.title, row, carried=True))
            parent = each.commit
        return keeps

    def _own(self, run: OptimizeRun) -> list[Keep]:
        if shared := self.state.shared:
            rows = [self.search.row(change) for change in sorted(shared.chosen)]
        else:
            kept = {row.commit: row for row in run.store.attempts.find(run_id=run.id, status=Status.KEEP)}
            commits = run.git.commits(self.state.origin.start, self.state.best)
            rows = [kept[commit] for commit in commits]
        return [Keep(Candidate(row.commit or "", row.parent or ""), row.description, row) for row in rows]

    def _remade(self, run: OptimizeRun, keeps: list[Keep], place: int, *, checked: bool) -> Remade:
        """A later keep needs the dropped one if it edits its lines, or fails the guard or verify without it."""
        head, meter = self.state.origin.head, self.state.metric.on(run)
        combiner = Combiner(run.git, head)
        for n, keep in enumerate(keeps):
            combiner.add(n, keep.made, keep.title)

        def tip(places: frozenset[int]) -> str:
            run.hold(commit := [head, *combiner.chain(places)][-1])
            return commit

        def works(places: frozenset[int]) -> bool:
            trial = replace(self.search.row(0), commit=(commit := tip(places)))
            return not (
                screened(run, self.state, trial) or isinstance(meter.readings([commit])[0].result, Crash)
            )

        def value(commit: str) -> float:
            (reading,) = meter.readings([commit])
            return self.state.test.devices.corrected(reading.outcome.host, reading.value)

        def rest(holds: Callable[[frozenset[int]], bool]) -> frozenset[int]:
            places = frozenset(range(place))
            for n in range(place + 1, len(keeps)):
                if combiner.buildable(more := places | {n}) and holds(more):
                    places = more
            return places

        stay = rest(lambda _: True)
        if checked and len(stay) > place and not works(stay):
            meter.require_working(self.state.best)
            stay = rest(works)
        start, best = tip(frozenset(n for n in stay if keeps[n].carried)), tip(stay)
        commits = dict(zip(sorted(stay), combiner.chain(stay), strict=True))
        wanted = [start] if keeps[place].carried else []
        if not self.state.shared:  # whose model knows the rest
            first = start if keeps[place].carried else commits.get(place - 1, head)
            wanted = [first, *(commits[n] for n in commits if n > place and not keeps[n].carried), best]
        runs = range(1 if self.state.test.deterministic else RUNS)
        levels = {}
        for commit in dict.fromkeys(wanted if checked else ()):
            with suppress(Crash):  # a commit on the way may need the next one
                levels[commit] = fmean(value(commit) for _ in runs)
        return Remade(commits, start, levels)

    def _adopt(
        self, run: OptimizeRun, request: SearchRequest, keeps: list[Keep], place: int, remade: Remade
    ) -> None:
        search, state = self.search, self.state
        gone = [keep for n, keep in enumerate(keeps) if n not in remade.commits]
        dropped, old_baseline = keeps[place], state.test.baseline
        in_line = run.git.commits(state.origin.head, state.best)[place]
        with search.lock, run.store.write():
            state.test = deepcopy(state.test)  # trials under way go on with the level of their own incumbent
            if dropped.carried:
                lost = sum(self._gain(keep.row) for keep in gone if keep.carried)
                state.test.baseline = remade.levels.get(remade.start, old_baseline - lost)
                state.origin = replace(state.origin, start=remade.start, reduced=True)
            for keep in gone:
                why = (
                    "The operator dropped it."
                    if keep is dropped
                    else f"It needs {request.target}, which was dropped."
                )
                if keep.row:
                    search.revise(
                        replace(keep.row, status=Status.DISCARD, verdict="", proof=None, reason=why)
                    )
            if self.force_out:
                own = {keep.row.iteration for keep in gone if keep.row and not keep.carried}
                self.force_out(own, state.test.baseline - old_baseline)
            else:
                self._renumber(keeps, place, remade)
            state.left_behind += filter(None, {in_line, dropped.row.commit if dropped.row else None})
            state.streak = 0
            search.lines.restart()
            search.requests.table.close(request.id, RequestStatus.TAKEN, self._outcome(dropped, gone, remade))
            search.save()
        search.memory.dropped.append(search.run.store.attempts[request.target or ""])
        self._finish()

    def _renumber(self, keeps: list[Keep], place: int, remade: Remade) -> None:
        """Give the later keeps their new commits and numbers. Only an exact gain is still a proven one."""
        state, sign = self.state, self.state.metric.sign
        parent, level = state.origin.start, state.test.baseline
        for n, commit in remade.commits.items():
            if (row := keeps[n].row) and not keeps[n].carried:
                before = level
                level = remade.levels.get(
                    commit, sign * (row.metric or 0) if n < place else level + self._gain(row)
                )
                if n > place:
                    exact = commit in remade.levels and state.test.deterministic and level > before
                    verdict, proof = (
                        (Verdict.BETTER, Proof.PROVEN) if exact else (Verdict.PROMISING, Proof.LIKELY)
                    )
                    how = "Measured again" if commit in remade.levels else "Not measured again"
                    row = replace(row, parent=parent, commit=commit, verdict=verdict, proof=proof, metrics={})
                    row = replace(row, metric=sign * level + 0.0, delta=sign * (level - before) + 0.0)
                    self.search.revise(replace(row, reason=f"{how} after an earlier keep was dropped."))
                parent = commit
        state.best, state.test.level = parent, remade.levels.get(parent, level)
        state.test.weight = RUNS if parent in remade.levels else 1

    def _gain(self, row: Attempt | None) -> float:
        return self.state.metric.sign * (row.delta or 0) if row else 0

    def _outcome(self, dropped: Keep, gone: list[Keep], remade: Remade) -> str:
        others = ", ".join(keep.name for keep in gone if keep is not dropped)
        too = f" These need it, and went too: {others}." if others else ""
        test = self.state.test
        level = quantity(self.state.metric.sign * test.level, self.state.metric.unit)
        exact = test.deterministic and self.state.best in remade.levels
        return f"Dropped {dropped.name}.{too} The best is {'' if exact else 'about '}{level}."

    def _finish(self) -> None:
        """Bring what lies outside the store in line with it. After a kill, the resumed run does this."""
        search, run, origin = self.search, self.search.run, self.state.origin
        for request in search.requests.table.find(
            workflow=run.name, verb=Verb.DROP, status=RequestStatus.TAKEN
        ):
            search.ledger.rewrite()
            if origin.carried and origin.reduced:
                why = (
                    f"The operator dropped one of its keeps. Run {run.id} offers the others, if any are left."
                )
                run.withdraw(run.store.proposals[origin.carried], why)
            point_branch(run, self.state.best)
            search.requests.close(request, RequestStatus.DONE, request.outcome)
