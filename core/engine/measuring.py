"""Queueing revisions. Each is a run, so it is shown, can be stopped, holds up nothing, and outlives a crash."""

from collections.abc import Sequence

from jumar.core.engine import revisions
from jumar.core.engine.queue import Queue
from jumar.core.errors import JumarError
from jumar.core.gate.effects import Env
from jumar.core.gate.gate import REVISABLE
from jumar.core.search.picking import named, picked
from jumar.core.store.facts import Key
from jumar.core.store.proposals import Patch, Proposal, ProposalStatus
from jumar.core.store.runs import ACTIVE

MEASURED = Key("revision", str)  # by edited proposal: the run that was queued to measure it


class Measuring:
    def __init__(self, queue: Queue) -> None:
        self.queue, self.services, self.store = queue, queue.services, queue.store

    def covers(self, proposal: Proposal) -> bool:
        return bool(revisions.reviser_of(self.services, proposal))

    def defer(self, proposal: Proposal, env: Env) -> str:
        """Leave an approval to a run, if the proposal must be measured first. It returns that run's id."""
        if not revisions.why_stale(self.services, proposal):
            return ""
        return self._add(proposal, "operator", env, approve="yes")

    def pick(self, proposal: Proposal, names: Sequence[str], env: Env) -> str:
        """Queue the run that makes a proposal of some commits. What can be refused at once is."""
        if not self.covers(proposal):
            raise JumarError(f"{proposal.id} holds no keeps of a search to pick from: edit its diff instead.")
        git = self.services.project.git
        chosen = named(git, proposal.patch, names, self.store.attempts)
        picked(git, proposal.patch, chosen)
        return self._add(proposal, "operator", env, pick=" ".join(chosen))

    def tick(self, *, trusted: bool) -> None:
        """Measure each edited proposal once, and stop measuring those that no longer wait."""
        for proposal in self.store.proposals.find(status=ProposalStatus.PENDING) if trusted else ():
            patch, key = proposal.effect, MEASURED.of(proposal.id)
            if isinstance(patch, Patch) and patch.owed and not self.store.fact(key):
                with self.store.write():
                    self.store.set_fact(key, self._add(proposal, "edit"))
        for run in self.store.runs.find(status=ACTIVE, kind=revisions.KIND, stopped=""):
            proposal = self.store.proposals[run.event["proposal"]]
            if run.trigger == "edit" and proposal.status not in (*REVISABLE, ProposalStatus.APPLIED):
                self.queue.stop(run)

    def _add(self, proposal: Proposal, trigger: str, env: Env | None = None, **asked: str) -> str:
        event = {"proposal": proposal.id, **asked}
        with self.store.write():
            active = self.store.runs.find(status=ACTIVE, kind=revisions.KIND, stopped="")
            run = next((each for each in active if each.event == event), None)
            run = run or self.queue.add(revisions.KIND, trigger, kind=revisions.KIND, event=event)
            if env:
                self.queue.envs[run.id] = env
        return run.id
