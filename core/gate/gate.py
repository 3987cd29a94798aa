"""The life of a proposal. Only a call from the operator makes an effect happen, and it happens once."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.gate import branches, commits, publishing
from jumar.core.gate.checkout import Blocked
from jumar.core.gate.effects import Effect, Env, GateState, IssueEffect
from jumar.core.gate.landing import MERGED, OtherBase, PatchEffect, Refused, conflict_advice
from jumar.core.store.aims import Finding, Impact
from jumar.core.store.landings import Destination, Place
from jumar.core.store.proposals import APPROVED, OPEN, Issue, Owed, Patch, Proposal
from jumar.core.store.proposals import ProposalStatus as Status
from jumar.core.store.runs import RunRecord
from jumar.core.store.table import new_id
from jumar.core.text import one_line
from jumar.core.workspace.git import Conflict

EFFECTS: dict[type, type[Effect[Any]]] = {Patch: PatchEffect, Issue: IssueEffect}
REVISABLE = (Status.PENDING, Status.FAILED)
EDITABLE = (*REVISABLE, Status.REFUSED)
EVIDENCE = ("title", "body", "sealed", "flags", "effect", "measure")  # the fields that a measurement fills
ORIGIN = ("workflow", "run_id", "key", "reverts")  # and those that a successor inherits
UNMEASURED = "Nothing has been measured on this diff yet. It is guarded and measured afresh before it lands."


class Gate(GateState):
    def submit(self, proposal: Proposal, diff: str = "", *, replaces: Proposal | None = None) -> Proposal:
        """Queue a proposal, or refuse it. `diff` is shown where the effect has none of its own."""
        proposals = self.store.proposals
        with self._changing():
            if known := proposals.get(proposal.id):
                return known
            id, title = proposal.id or new_id("p"), one_line(proposal.title)
            proposal = replace(proposal, id=id, title=title, created=self.store.now())
            proposal, diff = self._effect(proposal).examine(diff)
            older = {replaces.id: replaces} if replaces else {}
            if proposal.key and proposal.status in (Status.PENDING, Status.SHADOW):
                same = {"workflow": proposal.workflow, "key": proposal.key}
                older |= {each.id: each for each in proposals.find(status=OPEN, **same)}
                refused = proposals.find(status=Status.REFUSED, **same)  # edits of those, which go with them
                older |= {each.id: each for each in refused if each.commits and each.patch.fallback}
            with self.store.write():
                proposals.add(proposal)
                proposals.save_diff(id, diff)
                self.tell(proposal, proposal.status, proposal.reason)
                for each in filter(self._is_idle, older.values()):
                    file = "" if each.file == proposal.file else each.file
                    self.mark(each, Status.SUPERSEDED, successor=id, file=file)
        return proposals[id]

    def approve(self, id: str, env: Env, to: Destination | None = None, *, measured: bool = False) -> None:
        """Apply a proposal. If it must be measured first, a run does that, and comes back with `measured`."""
        with self._changing():
            proposal = self.settled(id)
            sent = proposal.publication if proposal.status == Status.PUBLISHED else None
            if sent and sent.repo and not sent.number:  # it is pushed, and lacks only its pull request
                return publishing.effect_of(self, proposal, env).apply()
            proposal = self.expect(id, "approved", Status.PENDING, Status.FAILED)
            if not proposal.effect:
                raise JumarError(f"{id} cannot be applied. {proposal.reason}")
            if to and to.place != Place.HERE and not isinstance(proposal.effect, Patch):
                raise JumarError(f"{id} has no commits to put on a branch: approve it plainly.")
            try:
                if run := self.measurer and self.measurer.replacing(proposal):
                    raise JumarError(
                        f"Run {run} is replacing {id}, as you asked: wait for the new proposal, "
                        f"or `jumar stop {run}` to approve this one whole."
                    )
                to = to or self.services.destination(proposal)
            except JumarError as error:
                self.explain(proposal, str(error))  # for one who ticked its box, and sees no error
                raise
            if not measured and self.measurer and self.measurer.is_stale(proposal):
                return self._defer(proposal, env, to)
            try:
                return self._apply(proposal, env, to)
            except OtherBase:
                if measured:
                    raise
                return self._defer(proposal, env, to)

    def _apply(self, proposal: Proposal, env: Env, to: Destination) -> None:
        """Apply an effect. If it fails, the proposal says why."""
        try:
            self._effect(proposal, env, to).apply()
        except Blocked as error:
            self.explain(proposal, str(error))
            raise
        except JumarError as error:
            if isinstance(error, Conflict):
                error.args = (conflict_advice(error, proposal),)
            if not (now := self.store.proposals[proposal.id]).intent and now.status in OPEN:
                self.mark(now, Status.REFUSED if isinstance(error, Refused) else Status.FAILED, str(error))
            raise

    def _defer(self, proposal: Proposal, env: Env, to: Destination) -> None:
        assert self.measurer
        run = self.measurer.defer(proposal, env, to)
        self.explain(proposal, f"Its approval was left to run {run}, which measures it afresh first.")

    def reject(self, id: str, why: str, env: Env = os.environ, *, spared: Sequence[str] = ()) -> None:
        """Turn a proposal down, but for the commits that are on the branch, or `spared` in its successor."""
        with self._changing():
            allowed = (Status.SUPERSEDED,) if spared else (*OPEN, Status.PUBLISHED)
            proposal = self.expect(id, "rejected", *allowed)
            if proposal.status == Status.PUBLISHED:
                return publishing.effect_of(self, proposal, env).take_back(Status.REJECTED, why)
            if isinstance(effect := proposal.effect, Patch):
                effect = commits.sparing(self.project.git, effect, spared)
            return self.mark(proposal, Status.REJECTED, why, effect=effect)

    def undo(self, id: str, env: Env = os.environ) -> None:
        with self._changing():
            if (proposal := self.expect(id, "undone", *APPROVED)).status == Status.APPLIED:
                return self._effect(proposal, env).undo()
            return publishing.effect_of(self, proposal, env).take_back(Status.UNDONE, "")

    def watch(self, env: Env) -> None:
        """Notice the published proposals that have been merged, closed or deleted."""
        problem = None
        with self._changing():
            for each in self.store.proposals.find(status=Status.PUBLISHED):
                try:
                    if (proposal := self.settled(each.id)).status == Status.PUBLISHED:
                        publishing.effect_of(self, proposal, env).watch()
                except JumarError as error:
                    problem = f"What became of {each.id} is not known. {error}"
        self.store.report("pull requests", problem)

    def edit(self, id: str, diff: str, file: str = "") -> Proposal:
        """Put the operator's version of a patch in its place. That waits for an approval of its own."""
        with self.lock:
            old = self.expect(id, "edited", *EDITABLE)
            title = f"{old.workflow}: the operator's edit of {id}"  # the old one may hold figures
            old = replace(old, title=title) if old.measure and re.search(r"\d", old.title) else old
            edited = Proposal(
                **_fields(old, *ORIGIN, "title", "body", "rationale"),
                flags=("Edited by the operator: the evidence is for the diff as it was before.",),
                effect=self._effect(old).edited(diff),
                measure=old.measure and old.measure.untested(),
                file=file,
            )
            if not (self.measurer and self.measurer.covers(old)):
                edited = self.submit(edited, replaces=old)
                if old.replays:
                    self.mirror.reword(old, edited)
                return edited
            patch = commits.absorbed(self.project.git, old.patch, edited.patch.tip)
            fallback = old.id if old.status == Status.PENDING and not old.patch.owed else patch.fallback
            patch = replace(patch, owed=Owed.MEASUREMENT, fallback=fallback, is_worse=False)
            edited = replace(edited, title=title, body=UNMEASURED, flags=(), effect=patch)
            edited = self.submit(edited, replaces=old)
            self.mirror.reword(old, edited)
            if edited.status == Status.PENDING:
                branches.move(self.project.git, self.store, old.workflow, patch.tip)
                return edited
            with self._changing():
                self._fall_back(edited, edited.reason)
            return self.store.proposals[edited.id]

    def restate(self, revised: Proposal, objection: str) -> Proposal:
        """Give a proposal the evidence of a new measurement. With an objection it fails, or is refused."""
        with self._changing():
            old = self.settled(revised.id)
            if old.status not in REVISABLE or old.intent:
                return old
            self.project.git.point(f"refs/jumar/proposals/{old.id}", revised.patch.tip)
            self.mirror.reword(old, replace(revised, file=old.file))
            with self.store.write():
                self.explain(old, old.reason if old.came_ticked else "", **_fields(revised, *EVIDENCE))
                self.store.event(
                    "proposal.measured", proposal=old.id, workflow=old.workflow, title=revised.title
                )
                if objection or old.status == Status.FAILED:
                    self.mark(revised, Status.FAILED if objection else Status.PENDING, objection)
                if objection:
                    self._fall_back(revised, objection)
        return self.store.proposals[old.id]

    def _fall_back(self, edit: Proposal, why: str) -> None:
        """Refuse an edit that does not pass, and offer again the proposal that it was made of."""
        proposals = self.store.proposals
        original = proposals.get(edit.patch.fallback)
        if not original or proposals.latest(original.id).id != edit.id:
            return
        with self.store.write():
            self.mark(edit, Status.REFUSED, why)
            reason = f"Your edit {edit.id} does not pass, so this stands again. {one_line(why, 300)}"
            self.mark(original, Status.PENDING, reason, successor=None, decided=None)
        branches.move(self.project.git, self.store, original.workflow, original.patch.tip)

    def succeed(self, id: str, revised: Proposal) -> Proposal:
        """Put a revision with another diff in a proposal's place. That waits for an approval of its own."""
        with self.lock:
            old = self.expect(id, "replaced", *REVISABLE)
            successor = Proposal(**_fields(revised, "id", "rationale", *ORIGIN, *EVIDENCE))
            return self.submit(successor, replaces=old)

    def withdraw(self, id: str, why: str, status: Status = Status.SUPERSEDED) -> None:
        """Stop offering a proposal, unless the operator has decided on it meanwhile."""
        with self._changing():
            if (proposal := self.store.proposals[id]).status in OPEN and self._is_idle(proposal):
                self.mark(proposal, status, why)

    def drop_if_merged(self, proposal: Proposal, commit: str) -> bool:
        """Stop offering a patch that has reached the branch some other way. True if it has."""
        if merged := self._effect(proposal).is_in(commit):
            self.withdraw(proposal.id, MERGED)
        return merged

    def follow_up(self, id: str, finding: Finding, run: RunRecord) -> None:
        """Record what an applied change did. If it hurt, its revert is proposed."""
        with self.lock:
            applied = self.store.proposals[id]
            title = f"Revert: {applied.title}"
            hurts = finding.outcome == Impact.HURT and applied.status == Status.APPLIED
            if hurts and (patch := self._effect(applied).reverse(title)):
                revert = Proposal(
                    workflow=applied.workflow,
                    run_id=applied.run_id,
                    key=id,
                    reverts=id,
                    title=title,
                    body=f"Follow-up found that {id} hurt. {finding.text}",
                    effect=patch,
                )
                self.store.runs.change(run.id, proposal=self.submit(revert).id)
            with self.store.write():
                self.store.proposals.change(id, finding=replace(finding, time=self.store.now()))
                told = {"proposal": id, "outcome": finding.outcome, "text": finding.text}
                self.store.event("proposal.followed-up", run=run.id, workflow=run.workflow, **told)

    def recover(self, env: Env) -> None:
        """Finish, or drop, each effect that was cut off."""
        with self._changing():
            for id in self.store.proposals.under_way():
                if (proposal := self.store.proposals[id]).intent and id not in self.busy:
                    self._effect(proposal, env).recover(proposal.intent)

    def settled(self, id: str) -> Proposal:
        """A proposal, once any approval of it that is under way has ended."""
        with self.lock:
            self.lock.wait_for(lambda: id not in self.busy)
            return self.store.proposals[id]

    def expect(self, id: str, verb: str, *statuses: Status) -> Proposal:
        proposal = self.settled(id)
        if proposal.status not in statuses:
            detail = (
                f"See {proposal.successor}, which took its place." if proposal.successor else proposal.reason
            )
            raise JumarError(f"{id} is {proposal.status}, so it cannot be {verb}. {detail}".strip())
        if proposal.intent and proposal.intent.landing:
            raise JumarError(f"{id} is half applied: `jumar status` says what is in the way.")
        return proposal

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the lock, and bring the proposals' files up to date at the end."""
        with self.lock:
            try:
                yield
            finally:
                self.mirror.flush()

    def _effect(
        self, proposal: Proposal, env: Env = os.environ, to: Destination | None = None
    ) -> Effect[Any]:
        if proposal.intent and proposal.intent.publication:
            return publishing.effect_of(self, proposal, env)
        if to and to.place != Place.HERE and isinstance(proposal.effect, Patch):
            return publishing.EFFECTS[to.place](self, proposal, env, to.branch)
        return EFFECTS.get(type(proposal.effect), Effect)(self, proposal, env)

    def _is_idle(self, proposal: Proposal) -> bool:
        return not proposal.intent and proposal.id not in self.busy


def _fields(proposal: Proposal, *names: str) -> dict[str, Any]:
    return {name: getattr(proposal, name) for name in names}
