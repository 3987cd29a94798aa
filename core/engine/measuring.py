"""Queueing revisions. Each is a run, so it is shown, can be stopped, holds up nothing, and outlives a crash."""

from jumar.core.engine import requested_changes, revisions
from jumar.core.engine.queue import Queue
from jumar.core.errors import InputError, JumarError
from jumar.core.gate import commits
from jumar.core.gate.effects import Env
from jumar.core.gate.gate import REVISABLE
from jumar.core.search.picking import named, picked
from jumar.core.store.facts import Key
from jumar.core.store.landings import Destination
from jumar.core.store.messages import Decide
from jumar.core.store.proposals import APPROVED, Patch, Proposal
from jumar.core.store.runs import ACTIVE

MEASURED = Key("revision", str)  # by edited proposal: the run that was queued to measure it
ASKED = Key("asked", str)  # by request: its run, should the engine die before it answers
VERBS = {"pick": "picked from", "reject": "rejected in part", "revise": "revised"}


class Measuring:
    def __init__(self, queue: Queue) -> None:
        self.queue, self.services, self.store = queue, queue.services, queue.store

    def covers(self, proposal: Proposal) -> bool:
        return bool(revisions.reviser_of(self.services, proposal))

    def is_stale(self, proposal: Proposal) -> bool:
        return bool(revisions.why_stale(self.services, proposal))

    def needs_base(self, proposal: Proposal) -> bool:
        reviser = revisions.reviser_of(self.services, proposal)
        return bool(reviser and reviser.needs_base(self.services.spec_behind(proposal)))

    def defer(self, proposal: Proposal, env: Env, to: Destination) -> str:
        """Leave an approval to a run that measures the proposal first. It returns that run's id."""
        known = {"despite": "a loss"} if proposal.patch.is_worse else {}
        return self._add(proposal, "operator", env, approve=to.place, branch=to.branch, **known)

    def ask(self, action: Decide, request: str, env: Env) -> str:
        """Queue the run that picks, rejects or revises some commits. What can be refused at once is."""
        gate, git, key = self.services.gate, self.services.project.git, ASKED.of(request)
        if run := self.store.fact(key):
            return run
        with gate.lock:
            proposal = gate.expect(action.id, VERBS[action.verb], *REVISABLE)
        if not isinstance(patch := proposal.effect, Patch):
            raise JumarError(f"{proposal.id} has no commits, so it can only be approved or rejected whole.")
        chosen = named(git, patch, action.commits, self.store.attempts)
        if action.verb == "revise":
            if not action.text.strip():
                raise InputError("The note is empty: say what the agent should change.")
            agent = requested_changes.agent_for(self.services, proposal, action.agent)
            asked = {"note": action.text, "commit": "".join(chosen), "agent": agent}
        else:
            if not self.covers(proposal):
                raise JumarError(
                    f"{proposal.id} holds no keeps of a search to pick from: edit its diff instead."
                )
            asked = {"reject": action.text} if action.verb == "reject" else {}
            if asked:
                chosen = [each.commit for each in commits.listed(git, patch) if each.commit not in chosen]
            if not chosen:
                raise InputError(
                    f"That leaves no commit of {proposal.id}: reject it whole, with no --commit."
                )
            picked(git, patch, chosen)
            asked["pick"] = " ".join(chosen)
        with self.store.write():
            self.store.set_fact(key, run := self._add(proposal, "operator", env, **asked))
        return run

    def tick(self, *, trusted: bool) -> None:
        """Measure each edited proposal once, and stop measuring those that no longer wait."""
        for proposal in self.store.proposals.owing() if trusted else ():
            if not self.store.fact(key := MEASURED.of(proposal.id)):
                with self.store.write():
                    self.store.set_fact(key, self._add(proposal, "edit"))
        for run in self.store.runs.find(status=ACTIVE, kind=revisions.KIND, stopped=""):
            proposal = self.store.proposals[run.event["proposal"]]
            if run.trigger == "edit" and proposal.status not in (*REVISABLE, *APPROVED):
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
