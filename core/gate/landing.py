"""The effect of a patch: its commits land on the operator's branch."""

from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.gate import branches, checkout, commits, unmerged
from jumar.core.gate.checkout import Blocked
from jumar.core.gate.effects import Effect, Env, GateState
from jumar.core.gate.patches import from_diff, merged_by_key
from jumar.core.gate.policy import Policy
from jumar.core.store.landings import Landing, Publication
from jumar.core.store.proposals import Intent, Patch, Proposal
from jumar.core.store.proposals import ProposalStatus as Status
from jumar.core.store.table import new_id
from jumar.core.workspace.git import ABSENT, Conflict, Diff, GitError

MERGED = "Its changes are on the branch already."


class Refused(JumarError):
    """The edit policy does not allow the change."""


class OtherBase(Exception):
    """The patch would go on this commit, and a rule of its workflow has yet to be tested there."""

    def __init__(self, commit: str) -> None:
        self.commit = commit


def conflict_advice(conflict: Conflict, proposal: Proposal) -> str:
    again = f"Run {proposal.workflow} again, edit" if proposal.workflow else "Edit"
    return f"{conflict} {again} the diff, or `jumar reject {proposal.id}`."


class PatchEffect(Effect[Patch]):
    def __init__(self, gate: GateState, proposal: Proposal, env: Env) -> None:
        super().__init__(gate, proposal, env)
        self.project = gate.project.using(env)
        self.git = self.project.git
        self.audit = self.project.prefix + proposal.file if proposal.file and self.what.rules.audited else ""

    def examine(self, diff: str) -> tuple[Proposal, str]:
        proposal, patch = self.proposal, self.what
        found = self.git.diff(patch.base, patch.tip)
        try:
            self.git.point(f"refs/jumar/proposals/{proposal.id}", patch.tip)
        except GitError:  # a git that was killed may have left that name locked
            self.git.point(f"refs/jumar/{proposal.run_id or proposal.id}/{new_id('p')}", patch.tip)
        if found.abridged:
            whole = f"git diff {patch.base[:12]} {patch.tip[:12]}"
            flag = f"The diff is too long to show whole, so its larger files are only named: see `{whole}`."
            proposal = replace(proposal, flags=(*proposal.flags, flag))
        if reason := self._refusal(patch.base, patch.tip, found):
            proposal = replace(proposal, status=Status.REFUSED, reason=reason)
        elif not found.changes:
            proposal = replace(proposal, status=Status.FAILED, reason="The diff changes nothing.")
        elif twin := self._published_twin():
            proposal = replace(proposal, status=Status.SUPERSEDED, successor=twin.id)
        patch = replace(
            patch, branch=patch.branch or self.git.branch(), commits=commits.listed(self.git, patch)
        )
        return replace(proposal, effect=patch), found.text

    def apply(self) -> None:
        """The branch or the config may change while the check runs, so all is looked at again after it."""
        services, patch, landing = self.gate.services, self.what, None
        while True:
            landing, measurer = self._plan(landing), self.gate.measurer
            needs_base = measurer and measurer.needs_base(self.proposal)
            if needs_base and not self._same_files(patch.base, landing.before):
                raise OtherBase(landing.before)
            # A commit that was made again has another id, but the same files pass the same check.
            checked = patch.tip if self._same_files(landing.after, patch.tip) else landing.after
            if services.has_passed(self.proposal, checked):
                return self._land(Status.APPLIED, landing, self.proposal.title)
            self._require_clear(landing)
            with self.gate.unlocked(self.proposal):
                services.require_check(self.proposal, checked, self.env)

    def recover(self, intent: Intent) -> None:
        if intent.landing and checkout.has_moved(self.project, intent.landing):
            self._finish(intent.status, intent.landing)
        else:
            self.intend(None)

    def undo(self) -> None:
        if not (landed := self.proposal.landing):
            return super().undo()
        if self.proposal.publication and self.proposal.url:
            raise JumarError(f"It came in through {self.proposal.url}: revert it there.")
        branch, before = self._target(landed.branch)
        subject = f'Revert "{self.proposal.title}"'
        try:
            after = self.git.replay(
                *self._aligned(*self._inverse(landed), before), before, self._message(subject)
            )
        except Conflict as conflict:
            commits = f"{landed.before[:7]}..{landed.after[:7]}"
            raise JumarError(f"{conflict} To undo it by hand: git revert {commits}") from None
        return self._land(Status.UNDONE, Landing(branch, before, after), subject)

    def edited(self, diff: str) -> Patch:
        trusted = self.gate.services.was_trusted()
        made = from_diff(self.project, diff, self.proposal.title, self.what.base, trusted=trusted)
        return replace(self.what, tip=made.tip, total="")

    def reverse(self, title: str) -> Patch | None:
        if not (landed := self.proposal.landing):
            return None
        base, undone = self._inverse(landed)
        tip = self.git.commit(self.git.tree(undone), base, title)
        patch = self.what
        return Patch(
            base=base,
            tip=tip,
            branch=landed.branch,
            check=patch.check,
            check_input=patch.check_input,
            rules=patch.rules,
        )

    def is_in(self, commit: str) -> bool:
        return unmerged.holds(self.git, commit, self.what.base, self.what.tip)

    def _published_twin(self) -> Proposal | None:
        """A proposal that has these very changes on their way to the branch, which a workflow cannot see."""
        patch = self.what
        found = unmerged.waiting(self.git, self.store, self.proposal.workflow, patch.base)
        return next((each for each, sent in found if self.is_in(sent.after)), None)

    def _onto(self) -> tuple[str, str]:
        """The branch to move, and the commit that the patch goes on."""
        branch, head = self._target(self.what.branch)
        for below, _ in unmerged.beneath(self.git, self.store, self.proposal, head):
            raise Blocked(
                f"It builds on {below.id}: merge that first, or use --branch or --pr. {below.reason}"
            )
        return branch, head

    def _require_clear(self, landing: Landing) -> None:
        checkout.require_clear(self.project, landing)

    def _plan(self, earlier: Landing | None) -> Landing:
        """The move of the branch that would apply the patch now. An earlier plan stands if the branch does."""
        patch, (branch, before) = self.what, self._onto()
        if self.is_in(before):
            self.gate.mark(self.proposal, Status.SUPERSEDED, MERGED)
            raise Blocked(f"The changes of {self.proposal.id} are on the branch already.")
        if why := branches.operators_work(self.git, self.store, self.proposal.workflow):
            raise Blocked(why)
        if patch.rules.amends and branch == self.git.branch():
            checkout.require_committed(self.project, patch.rules.amends)
        if earlier and earlier.before == before:
            after = earlier.after
        elif any(each.evidence for each in patch.commits):
            after = commits.with_evidence(self.git, patch, self.proposal.id, before)
        else:
            after = self.git.rebase(*self._aligned(patch.base, patch.tip, before), before)
        if reason := self._refusal(before, after, self.git.diff(before, after)):
            raise Refused(reason)
        return Landing(branch, before, after)

    def _land(self, status: Status, landing: Landing, subject: str) -> None:
        """The order is what makes a crash safe: the intent, the move of the branch, the checkout, the status."""
        if self.audit:
            decided = replace(self.proposal, status=status, reason="", decided=self.store.now())
            both = self.git.write(landing.after, {self.audit: self.gate.mirror.text(decided)}, subject)
            after = self.git.commit(self.git.tree(both), landing.before, self._message(subject))
            landing = replace(landing, after=after)
        checkout.require_clear(self.project, landing, self.audit)
        if (signed := checkout.sign(self.project, landing)) != landing:
            landing = signed
            checkout.require_clear(self.project, landing, self.audit)  # a passphrase may have taken minutes
        self.intend(Intent(status, landing))
        self._move(landing)
        self._finish(status, landing)

    def _move(self, landing: Landing) -> None:
        try:
            checkout.move(self.project, landing)
        except Blocked:
            self.intend(None)
            raise

    def _finish(self, status: Status, landing: Landing) -> None:
        checkout.catch_up(self.project, landing, self.audit)
        if status == Status.UNDONE:
            self.gate.mark(self.proposal, status, f"To bring it back: git revert {landing.after[:7]}")
        else:
            self._applied(landing)

    def _applied(self, landing: Landing, through: Publication | None = None) -> None:
        proposal, patch = self.proposal, self.what
        as_measured = all(map(self._same_files, (patch.base, patch.tip), (landing.before, landing.after)))
        known = proposal.measure.known if proposal.measure and as_measured else None
        with self.store.write(durable=True):
            self.gate.mark(proposal, Status.APPLIED, landing=landing, finding=known, publication=through)
            if reverted := self.store.proposals.get(proposal.reverts):
                self.gate.mark(reverted, Status.UNDONE, f"Reverted by {proposal.id}.")

    def _refusal(self, base: str, tip: str, diff: Diff) -> str | None:
        """The rules that the proposal was made under hold, and so does whatever has been protected since."""
        config, rules = self.gate.services.config(), self.what.rules
        if spec := config.workflows.get(self.proposal.workflow):
            rules = replace(rules, protect=(*rules.protect, *spec.protect))
        written = [each.path for each in diff.changes if each.mode != ABSENT]
        for path, name in self.git.filters(written).items():
            commands = (f"filter.{name}.clean", f"filter.{name}.process")
            if not any(key in commands for _, key, _ in self.git.config()):
                return f"{path} would land without its git filter {name}: set that up in this clone, or unlock it."
        return Policy(self.project, config, rules).refusal(base, tip, diff)

    def _target(self, branch: str) -> tuple[str, str]:
        branch = self.git.branch() if branch == "HEAD" else branch
        if tip := self.git.resolve(branch):
            return branch, tip
        name = branch.removeprefix("refs/heads/")
        raise JumarError(f"The branch {name} is gone: make it again, then retry.")

    def _aligned(self, base: str, tip: str, onto: str) -> tuple[str, str]:
        rules = self.what.rules
        return merged_by_key(self.project, rules.amends, base, tip, onto) if rules.by_key else (base, tip)

    def _inverse(self, landed: Landing) -> tuple[str, str]:
        """The two commits between which the applied patch is taken back, its own proposal file aside."""
        return (self.what.tip, self.what.base) if self.what.rules.amends else (landed.after, landed.before)

    def _same_files(self, one: str, other: str) -> bool:
        return self.git.tree(one) == self.git.tree(other)

    def _message(self, subject: str) -> str:
        return f"{subject}\n\nProposal: {self.proposal.id}"
