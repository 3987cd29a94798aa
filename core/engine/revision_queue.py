"""Queueing revisions. Each is a run, so it is shown, can be stopped, holds up nothing, and outlives a crash."""

import msgspec

from jumar.core.engine.builtin import requested_changes
from jumar.core.engine.builtin.revision import KIND
from jumar.core.engine.queue import Queue
from jumar.core.engine.remeasuring import reviser_of, why_stale
from jumar.core.errors import InputError, JumarError
from jumar.core.gate import commits
from jumar.core.gate.effects import Env
from jumar.core.gate.gate import REVISABLE
from jumar.core.search.picking import named, picked
from jumar.core.store.facts import Key
from jumar.core.store.landings import Destination
from jumar.core.store.messages import Decide
from jumar.core.store.proposals import APPROVED, Patch, Proposal
from jumar.core.store.revisions import RevisionTask
from jumar.core.store.runs import ACTIVE
from jumar.core.store.steering import Verb

MEASURED = Key("revision", str)  # by edited proposal: the run that was queued to measure it
ASKED = Key("asked", str)  # by request: its run, should the engine die before it answers
VERBS = {"pick": "picked from", "reject": "rejected in part", "revise": "revised"}


class RevisionQueue:
    """The gate's `Measurer`."""

    def __init__(self, queue: Queue) -> None:
        self.queue, self.services, self.store = queue, queue.services, queue.store

    def covers(self, proposal: Proposal) -> bool:
        return bool(reviser_of(self.services, proposal))

    def is_stale(self, proposal: Proposal) -> bool:
        return bool(why_stale(self.services, proposal, self.services.spec_behind(proposal)))

    def needs_base(self, proposal: Proposal) -> bool:
        reviser = reviser_of(self.services, proposal)
        return bool(reviser and reviser.needs_base(self.services.spec_behind(proposal)))

    def replacing(self, proposal: Proposal) -> str:
        """The run, if any, that is picking from a proposal, revising it, or dropping one of its commits."""
        dropped = {each.target for each in self.store.search_requests.waiting(proposal.workflow, Verb.DROP)}
        search = self.store.runs.last(workflow=proposal.workflow, status=ACTIVE, stopped="")
        if search and any(each.attempt in dropped for each in proposal.commits):
            return search.id
        for run in self.store.runs.find(status=ACTIVE, kind=KIND, stopped=""):
            task = msgspec.convert(run.event, RevisionTask)
            if task.proposal == proposal.id and (task.pick or task.note):
                return run.id
        return ""

    def defer(self, proposal: Proposal, env: Env, to: Destination) -> str:
        """Leave an approval to a run that measures the proposal first. It returns that run's id."""
        despite = "a loss" if proposal.patch.is_worse else ""
        task = RevisionTask(proposal.id, approve=to.place, branch=to.branch, despite=despite)
        return self._add(task, "operator", env)

    def ask(self, action: Decide, request: str, env: Env) -> str:
        """Queue the run that picks, rejects or revises some commits. What can be refused at once is."""
        if run := self.store.fact(key := ASKED.of(request)):
            return run
        with self.services.gate.lock:
            proposal = self.services.gate.expect(action.id, VERBS[action.verb], *REVISABLE)
        task = self._task(action, proposal)
        with self.store.write():
            self.store.set_fact(key, run := self._add(task, "operator", env))
        return run

    def tick(self, *, trusted: bool) -> None:
        """Measure each edited proposal once, and stop measuring those that no longer wait."""
        for proposal in self.store.proposals.owing() if trusted else ():
            if not self.store.fact(key := MEASURED.of(proposal.id)):
                with self.store.write():
                    self.store.set_fact(key, self._add(RevisionTask(proposal.id), "edit"))
        for run in self.store.runs.find(status=ACTIVE, kind=KIND, stopped=""):
            proposal = self.store.proposals[run.event["proposal"]]
            if run.trigger == "edit" and proposal.status not in (*REVISABLE, *APPROVED):
                self.queue.stop(run)

    def _task(self, action: Decide, proposal: Proposal) -> RevisionTask:
        git, id = self.services.project.git, proposal.id
        if not isinstance(patch := proposal.effect, Patch):
            raise JumarError(f"{id} has no commits, so it can only be approved or rejected whole.")
        chosen = named(git, patch, action.commits, self.store.attempts)
        if action.verb == "revise":
            if not action.text.strip():
                raise InputError("The note is empty: say what the agent should change.")
            agent = requested_changes.agent_for(self.services, proposal, action.agent)
            return RevisionTask(id, note=action.text, commit="".join(chosen), agent=agent)
        if not self.covers(proposal):
            raise JumarError(f"{id} holds no keeps of a search to pick from: edit its diff instead.")
        if rejects := action.verb == "reject":
            chosen = [each.commit for each in commits.listed(git, patch) if each.commit not in chosen]
        if not chosen:
            raise InputError(f"That leaves no commit of {id}: reject it whole, with no --commit.")
        picked(git, patch, chosen)  # it raises if they conflict
        return RevisionTask(id, pick=" ".join(chosen), reject=action.text if rejects else None)

    def _add(self, task: RevisionTask, trigger: str, env: Env | None = None) -> str:
        event = msgspec.to_builtins(task)
        with self.store.write():
            active = self.store.runs.find(status=ACTIVE, kind=KIND, stopped="")
            run = next((each for each in active if each.event == event), None)
            run = run or self.queue.add(KIND, trigger, kind=KIND, event=event)
            if env:
                self.queue.envs[run.id] = env
        return run.id
