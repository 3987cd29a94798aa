"""The life of a proposal. Only a call from the operator makes an effect happen, and it happens once."""

import os
import threading
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from msgspec.structs import replace

from jumar.core.config.parser import Config
from jumar.core.errors import JumarError
from jumar.core.gate import branches, checkout
from jumar.core.gate.checkout import Blocked
from jumar.core.gate.mirror import Mirror
from jumar.core.gate.patches import edited_files, inverse, is_as_measured, is_in
from jumar.core.gate.policy import Policy, program_files
from jumar.core.gate.profiles import aligned
from jumar.core.store.proposals import (
    OPEN,
    Finding,
    Impact,
    Intent,
    Issue,
    Landing,
    Measure,
    Patch,
    Proposal,
    ScoresAim,
    StartPermit,
)
from jumar.core.store.proposals import ProposalStatus as Status
from jumar.core.store.runs import RunRecord
from jumar.core.store.store import Store
from jumar.core.store.table import new_id
from jumar.core.text import one_line
from jumar.core.workspace.git import Conflict, GitError
from jumar.core.workspace.project import Project

Env = Mapping[str, str]
REVERT = "revert:"  # begins the key of a proposal that takes another back


class Refused(JumarError):
    """The edit policy does not allow the change."""


class Checks(Protocol):
    """The command that must pass on a patch before it lands."""

    def has_passed(self, proposal: Proposal, commit: str) -> bool: ...

    def require_check(self, proposal: Proposal, commit: str, env: Env) -> None: ...


class Gate:
    def __init__(self, project: Project, store: Store, config: Callable[[], Config], checks: Checks) -> None:
        self.project, self.git, self.store = project, project.git, store
        self.config, self.checks = config, checks
        self.mirror = Mirror(project, store)
        self.lock = threading.RLock()

    def submit(self, proposal: Proposal, diff: str = "", *, replaces: Proposal | None = None) -> Proposal:
        """Queue a proposal, or refuse it. `diff` is shown where there is no patch to take one from."""
        with self.lock:
            if known := self.store.proposals.get(proposal.id):
                return known
            proposal = replace(
                proposal,
                id=proposal.id or new_id("p"),
                title=one_line(proposal.title),
                created=self.store.now(),
            )
            if isinstance(patch := proposal.effect, Patch):
                proposal, diff = self._examine(proposal, patch)
            elif isinstance(issue := proposal.effect, Issue):
                diff = f"{issue.title}\n\n{issue.body}"
            older = [replaces] if replaces else []
            if proposal.key and proposal.status in (Status.PENDING, Status.SHADOW):
                older += self.store.proposals.find(workflow=proposal.workflow, key=proposal.key, status=OPEN)
            with self.store.write():
                self.store.proposals.add(proposal)
                self.store.proposals.save_diff(proposal.id, diff)
                self._tell(proposal, proposal.status)
                for each in {each.id: each for each in older if not each.intent}.values():
                    file = "" if each.file == proposal.file else each.file
                    self.mark(each, Status.SUPERSEDED, successor=proposal.id, file=file)
            self.mirror.flush()
            return self.store.proposals[proposal.id]

    def approve(self, id: str, env: Env) -> None:
        with self.lock:
            proposal = self._expect(id, "approved", Status.PENDING, Status.FAILED)
            if not proposal.effect:
                raise JumarError(f"{proposal.id} cannot be applied. {proposal.reason}")
            try:
                self._apply(proposal, env)
            except Blocked as error:
                self.store.proposals.change(proposal.id, reason=str(error), mirrored=False)
                raise
            except JumarError as error:
                if not self.store.proposals[proposal.id].intent:
                    self.mark(
                        proposal, Status.REFUSED if isinstance(error, Refused) else Status.FAILED, str(error)
                    )
                raise
            finally:
                self.mirror.flush()

    def reject(self, id: str, why: str) -> None:
        with self.lock:
            self.mark(self._expect(id, "rejected", *OPEN), Status.REJECTED, why)
            self.mirror.flush()

    def undo(self, id: str, env: Env = os.environ) -> None:
        with self.lock:
            proposal = self._expect(id, "undone", Status.APPLIED)
            if not proposal.landing:
                raise JumarError(f"{proposal.id} changed no file, so there is nothing to undo.")
            branch, before = self._target(proposal.landing.branch)
            message = f'Revert "{proposal.title}"\n\nProposal: {proposal.id}'
            assert isinstance(proposal.effect, Patch)
            project = self.project.using(env)
            change = aligned(project, proposal.effect, *inverse(proposal), before)
            try:
                after = project.git.replay(*change, before, message)
            except Conflict as conflict:
                commits = f"{proposal.landing.before[:7]}..{proposal.landing.after[:7]}"
                raise JumarError(f"{conflict} To undo it by hand: git revert {commits}") from None
            self._land(project, proposal, Status.UNDONE, Landing(branch, before, after), message)
            self.mirror.flush()

    def edit(self, id: str, diff: str, file: str = "") -> Proposal:
        """Put the operator's version of a patch in its place. That waits for an approval of its own."""
        with self.lock:
            old = self._expect(id, "edited", Status.PENDING, Status.FAILED, Status.REFUSED)
            if not isinstance(patch := old.effect, Patch):
                raise JumarError(f"{old.id} has no diff to edit.")
            files = edited_files(self.project, diff, patch.base)
            texts = {self.project.prefix + path: text for path, text in files.items()}
            edited = Proposal(
                workflow=old.workflow,
                run_id=old.run_id,
                key=old.key,
                title=old.title,
                body=old.body,
                rationale=old.rationale,
                flags=("Edited by the operator: the evidence is for the diff as it was before.",),
                effect=replace(patch, tip=self.git.write(patch.base, texts, old.title)),
                measure=old.measure and replace(old.measure, known=None),
                file=file,
                mirrored=False,
            )
            return self.submit(edited, replaces=old)

    def drop_if_merged(self, proposal: Proposal, commit: str) -> bool:
        """Stop offering a patch that has reached the branch some other way. True if it has."""
        with self.lock:
            patch = proposal.effect
            if not isinstance(patch, Patch) or commit == patch.base or not is_in(self.git, patch, commit):
                return False
            self.mark(proposal, Status.SUPERSEDED, "Its changes are on the branch already.")
            self.mirror.flush()
            return True

    def withdraw(self, id: str, why: str, status: Status = Status.SUPERSEDED) -> None:
        """Stop offering a proposal, unless the operator has decided on it meanwhile."""
        with self.lock:
            if (proposal := self.store.proposals[id]).status in OPEN and not proposal.intent:
                self.mark(proposal, status, why)
                self.mirror.flush()

    def follow_up(self, id: str, finding: Finding, run: RunRecord) -> None:
        """Record what an applied change did. If it hurt, its revert is proposed."""
        with self.lock:
            proposal = self.store.proposals[id]
            if finding.outcome == Impact.HURT and proposal.status == Status.APPLIED and proposal.landing:
                revert = self._propose_revert(proposal, f"Follow-up found that {id} hurt. {finding.text}")
                self.store.runs.change(run.id, proposal=revert.id)
            with self.store.write():
                self.store.proposals.change(id, finding=finding)
                told = {"proposal": id, "outcome": finding.outcome, "text": finding.text}
                self.store.event("proposal.followed-up", run=run.id, workflow=run.workflow, **told)

    def _propose_revert(self, proposal: Proposal, why: str) -> Proposal:
        assert isinstance(proposal.effect, Patch) and proposal.landing
        base, undone = inverse(proposal)
        title = f"Revert: {proposal.title}"
        tip = self.git.commit(f"{undone}^{{tree}}", base, title)
        patch = replace(proposal.effect, base=base, tip=tip, branch=proposal.landing.branch)
        revert = Proposal(
            workflow=proposal.workflow, run_id=proposal.run_id, key=REVERT + proposal.id, title=title
        )
        return self.submit(replace(revert, body=why, effect=patch))

    def recover(self, env: Env) -> None:
        """Finish, or drop, each effect that was cut off."""
        with self.lock:
            for proposal in self.store.proposals.under_way():
                assert proposal.intent
                landing = proposal.intent.landing
                if landing and checkout.has_moved(self.project, landing):
                    self._finish(self.project, proposal, proposal.intent.status, landing)
                elif landing:
                    self.store.proposals.change(proposal.id, intent=None)
                else:
                    self._file(proposal, env)
            self.mirror.flush()

    def mark(self, proposal: Proposal, status: Status, reason: str = "", **fields: Any) -> None:
        with self.store.write(durable=status in (Status.APPLIED, Status.UNDONE)):
            changes = {"status": status, "reason": reason, "decided": self.store.now(), **fields}
            self.store.proposals.change(proposal.id, intent=None, mirrored=False, **changes)
            self._tell(proposal, status, reason)

    def _tell(self, proposal: Proposal, status: Status, reason: str = "") -> None:
        details = {
            "workflow": proposal.workflow,
            "title": proposal.title,
            "reason": reason or proposal.reason,
        }
        self.store.event(f"proposal.{status}", proposal=proposal.id, run=proposal.run_id, **details)

    def _examine(self, proposal: Proposal, patch: Patch) -> tuple[Proposal, str]:
        diff = self.git.diff(patch.base, patch.tip)
        try:
            self.git.point(f"refs/jumar/proposals/{proposal.id}", patch.tip)
        except GitError:  # a git that was killed may have left that name locked
            self.git.point(f"refs/jumar/{proposal.run_id or proposal.id}/{new_id('p')}", patch.tip)
        if diff.abridged:
            whole = f"git diff {patch.base[:12]} {patch.tip[:12]}"
            flag = f"The diff is too long to show whole, so its larger files are only named: see `{whole}`."
            proposal = replace(proposal, flags=(*proposal.flags, flag))
        proposal = replace(proposal, effect=replace(patch, branch=patch.branch or self.git.branch()))
        if self._amends_program(proposal) and not proposal.measure and not proposal.key.startswith(REVERT):
            proposal = replace(proposal, measure=Measure.of(ScoresAim(patch.rules.amends)))
        if reason := self._policy(proposal, patch).refusal(patch.base, patch.tip, diff):
            proposal = replace(proposal, status=Status.REFUSED, reason=reason)
        elif not diff.changes:
            proposal = replace(proposal, status=Status.FAILED, reason="The diff changes nothing.")
        return proposal, diff.text

    def _policy(self, proposal: Proposal, patch: Patch) -> Policy:
        """The rules that the proposal was made under, and whatever has been protected since."""
        config = self.config()
        since = config.workflows[proposal.workflow].protect if proposal.workflow in config.workflows else ()
        return Policy(self.project, config, replace(patch.rules, protect=(*patch.rules.protect, *since)))

    def _expect(self, id: str, verb: str, *statuses: Status) -> Proposal:
        proposal = self.store.proposals[id]
        if proposal.status not in statuses:
            detail = (
                f"See {proposal.successor}, which took its place." if proposal.successor else proposal.reason
            )
            raise JumarError(f"{proposal.id} is {proposal.status}, so it cannot be {verb}. {detail}".strip())
        if proposal.intent and proposal.intent.landing:
            raise JumarError(f"{proposal.id} is half applied: `jumar status` says what is in the way.")
        return proposal

    def _apply(self, proposal: Proposal, env: Env) -> None:
        match proposal.effect:
            case StartPermit():
                self.mark(proposal, Status.APPLIED)
            case Issue():
                self._file(proposal, env)
            case Patch() as patch:
                self._apply_patch(proposal, patch, env)

    def _apply_patch(self, proposal: Proposal, patch: Patch, env: Env) -> None:
        project = self.project.using(env)
        git, (branch, before) = project.git, self._target(patch.branch)
        if self.drop_if_merged(proposal, before):
            raise Blocked(f"The changes of {proposal.id} are on the branch already.")
        if why := branches.operators_work(git, self.store, proposal.workflow):
            raise Blocked(why)
        if patch.rules.amends and branch == git.branch():
            checkout.require_committed(project, patch.rules.amends)
        after = git.rebase(*aligned(project, patch, patch.base, patch.tip, before), before)
        landing = Landing(branch, before, after)
        if reason := self._policy(proposal, patch).refusal(before, after, git.diff(before, after)):
            raise Refused(reason)
        # Signing gives a commit another id, but the same files pass the same check.
        if not self.checks.has_passed(
            proposal, patch.tip if git.tree(after) == git.tree(patch.tip) else after
        ):
            checkout.require_clear(project, landing)
            self.checks.require_check(proposal, after, env)
        self._land(project, proposal, Status.APPLIED, landing, f"{proposal.title}\n\nProposal: {proposal.id}")

    def _target(self, branch: str) -> tuple[str, str]:
        branch = self.git.branch() if branch == "HEAD" else branch
        if tip := self.git.resolve(branch):
            return branch, tip
        raise JumarError(
            f"The branch {branch.removeprefix('refs/heads/')} is gone: make it again, then retry."
        )

    def _land(
        self, project: Project, proposal: Proposal, status: Status, landing: Landing, message: str
    ) -> None:
        if audit := self._audit_file(proposal):
            # One commit of the program and its proposal, which makes `git log program.md` the audit log.
            text = self.mirror.text(replace(proposal, status=status, reason="", decided=self.store.now()))
            both = project.git.write(landing.after, {audit: text}, message)
            landing = replace(landing, after=project.git.commit(f"{both}^{{tree}}", landing.before, message))
        checkout.require_clear(project, landing, audit)
        if (signed := checkout.sign(project, landing)) != landing:
            landing = signed
            checkout.require_clear(project, landing, audit)  # a passphrase may have taken minutes
        with self.store.write(durable=True):
            self.store.proposals.change(proposal.id, intent=Intent(status, landing))
        try:
            checkout.move(project, landing)
        except Blocked:
            self.store.proposals.change(proposal.id, intent=None)
            raise
        self._finish(project, proposal, status, landing)

    def _finish(self, project: Project, proposal: Proposal, status: Status, landing: Landing) -> None:
        checkout.catch_up(project, landing, self._audit_file(proposal))
        if status == Status.UNDONE:
            return self.mark(proposal, status, f"To bring it back: git revert {landing.after[:7]}")
        assert isinstance(proposal.effect, Patch)
        known = proposal.measure.known if proposal.measure else None
        known = known if known and is_as_measured(self.git, proposal.effect, landing) else None
        with self.store.write(durable=True):
            self.mark(proposal, status, landing=landing, finding=known)
            if reverted := self.store.proposals.get(proposal.key.partition(REVERT)[2]):
                self.mark(reverted, Status.UNDONE, f"Reverted by {proposal.id}.")
        return None

    def _file(self, proposal: Proposal, env: Env) -> None:
        from jumar.core.gate.github import file_issue

        assert isinstance(proposal.effect, Issue)
        with self.store.write(durable=True):
            self.store.proposals.change(proposal.id, intent=Intent(Status.APPLIED))
        try:
            filed = file_issue(proposal.effect, env)
        except JumarError as error:
            self.mark(proposal, Status.FAILED, str(error))
            raise
        self.mark(proposal, Status.APPLIED, filed.note, url=filed.url)

    def _amends_program(self, proposal: Proposal) -> bool:
        amends = isinstance(proposal.effect, Patch) and proposal.effect.rules.amends
        return amends in program_files(self.project.root, self.config())

    def _audit_file(self, proposal: Proposal) -> str:
        return self.project.prefix + proposal.file if proposal.file and self._amends_program(proposal) else ""
