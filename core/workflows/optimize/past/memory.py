"""What the agent is reminded of. It is bounded, so attempt 10,000 costs what attempt 100 did."""

from collections import deque
from statistics import fmean

from msgspec.structs import replace

from jumar.core.agents.protocol import Tried
from jumar.core.search.notes import Notes
from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.store.proposals import DECLINED, Proposal
from jumar.core.store.steering import RequestStatus, Verb
from jumar.core.workflows.optimize.checks.changes import fingerprint
from jumar.core.workflows.optimize.past.choosing import Turn, choose
from jumar.core.workflows.optimize.past.evidence import SearchEvidence
from jumar.core.workflows.optimize.past.following import Following, follower
from jumar.core.workflows.optimize.state import KEEPS, MetricAim, OptimizeRun, State

RECENT, KEPT = 400, 20
RESTORED = 30  # attempts that the evidence folder gets back, if it has lost them
UNTRIED = (AttemptStatus.RUNNING, AttemptStatus.BASELINE)


class Memory:
    def __init__(self, run: OptimizeRun, state: State) -> None:
        self.sign = state.metric.sign
        self._following = Following(run, self.sign, follower(run, state))
        attempts, proposals = run.store.attempts, run.store.proposals
        self.recent: deque[Attempt] = deque(maxlen=RECENT)
        kept = attempts.find(workflow=run.name, status=AttemptStatus.KEEP, newest=True, limit=KEPT)
        # The keeps of a run that offered nothing are not in the code.
        offered = (row for row in kept if row.run_id in ("", run.id) or proposals.count(run_id=row.run_id))
        self.recent += (row for row in attempts.recent(run.name, RECENT) if row.status not in UNTRIED)
        self.running: dict[int, Attempt] = {}
        self.rejections = proposals.find(workflow=run.name, key=KEEPS, status=DECLINED)
        made = (RequestStatus.TAKEN, RequestStatus.DONE)
        drops = run.store.search_requests.find(workflow=run.name, verb=Verb.DROP, status=made)
        self.dropped = attempts.find(id=tuple(each.target for each in drops))
        self.evidence, self.notes = SearchEvidence(run, attempts.recent(run.name, RESTORED)), Notes(run)
        self.rejected = {each for proposal in self.rejections for each in _banned(run, proposal)}
        left_out = proposals.left_out(run.name)  # the rejected ones among them are named as that
        known = [row for row in offered if row.id not in left_out or row.fingerprint in self.rejected]
        self.kept = deque(known[::-1], KEPT)

    def note(self, row: Attempt) -> None:
        if row.status == AttemptStatus.RUNNING:
            self.running[row.iteration] = row
            return
        self.evidence.record(row)
        if row.status != AttemptStatus.BASELINE:
            self.running.pop(row.iteration, None)
            for rows in (self.recent, self.kept):
                for old in [each for each in rows if each.id == row.id]:  # its verdict is revised
                    rows.remove(old)
            self.recent.append(row)
            if row.status == AttemptStatus.KEEP:
                self.kept.append(row)
                self.dropped = [each for each in self.dropped if each.fingerprint != row.fingerprint]

    def next_agent(self, run: OptimizeRun, state: State) -> str:
        """An attempt that is under way counts as a miss, so that workers spread over the agents."""
        spec = run.spec
        agents = [name for name in spec.agent if name != self._following.agent]
        if len(agents) == 1:
            return agents[0]
        rows = [row for row in (*self.recent, *self.running.values()) if row.run_id == run.id]
        turns = [
            Turn(row.agent, max(self.sign * (row.delta or 0), 0) if row.status == AttemptStatus.KEEP else 0)
            for row in sorted(rows, key=lambda row: row.iteration)
            if row.agent in agents
        ]
        tries_left = spec.patience - state.streak if spec.patience else None
        return choose({name: _price(run, name) for name in agents}, turns, tries_left)

    def follow_up(self, row: Attempt) -> Attempt | None:
        """Return the row as an attempt of `tune`, if that has another agent's change to follow up."""
        is_due = self._following.agent and self._following.is_due(list(self.recent), self.others(row))
        return replace(row, agent=self._following.agent) if is_due else None

    def is_follow_up(self, row: Attempt) -> bool:
        return bool(row.agent) and row.agent == self._following.agent

    def others(self, own: Attempt) -> list[Attempt]:
        return [row for row in list(self.running.values()) if row.id != own.id]

    def tried(self, own: Attempt) -> list[Tried]:
        if self.is_follow_up(own):
            return self._following.memory(list(self.recent))
        rows = [*list(self.recent), *self.others(own)]
        return [Tried(row.description, row.status, row.delta and self.sign * row.delta) for row in rows]


def _banned(run: OptimizeRun, proposal: Proposal) -> set[str]:
    """The fingerprints of the changes that the operator turned down."""
    banned = set(aim.changes if (aim := proposal.aim(MetricAim)) else ())
    for each in proposal.commits:
        row = run.store.attempts.get(each.attempt or "")
        if each.commit in proposal.patch.spared and run.git.resolve(each.commit):
            banned -= {row and row.fingerprint, fingerprint(run.git.diff(f"{each.commit}^", each.commit))}
    return banned


def _price(run: OptimizeRun, agent: str) -> float | None:
    """The mean cost of its latest calls, or None if that is unknown."""
    if not run.agent(agent).costs_money:
        return 0
    calls = run.store.calls.find(workflow=run.name, agent=agent, running=False, newest=True, limit=10)
    costs = [call.cost for call in calls if call.cost is not None]
    return fmean(costs) if costs else None
