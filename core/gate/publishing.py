"""The effect of a patch that goes to a new branch or a pull request. The operator's branch does not move.

The proposal is then `published`. It is `applied`, and followed up, once its changes reach that branch.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from jumar.core.errors import InputError, JumarError
from jumar.core.gate import checkout, unmerged
from jumar.core.gate.checkout import Blocked
from jumar.core.gate.effects import Env, GateState
from jumar.core.gate.landing import PatchEffect
from jumar.core.gate.remote import Remote, upstream
from jumar.core.store.landings import Landing, Place, Publication
from jumar.core.store.proposals import Intent, Proposal
from jumar.core.store.proposals import ProposalStatus as Status
from jumar.core.workspace.git import Conflict, GitError

if TYPE_CHECKING:
    from jumar.core.gate.pulls import Pull, Pulls

GITHUB_HOST = re.compile(r"(\w+\.)?github\.com(-.*)?|[^.]+")  # a host with no dot is an alias of ssh's


class BranchEffect(PatchEffect):
    def __init__(self, gate: GateState, proposal: Proposal, env: Env, name: str = "") -> None:
        super().__init__(gate, proposal, env)
        self.name = name or f"jumar/{proposal.workflow or 'proposal'}-{proposal.id}"
        self.target = self.what.branch.removeprefix("refs/heads/")

    def apply(self) -> None:
        self._require_name()
        super().apply()

    def recover(self, intent: Intent) -> None:
        sent = intent.publication
        assert sent
        if checkout.has_moved(self.project, Landing(sent.ref, sent.before, sent.after)):
            self._published(sent)
        else:
            self.intend(None)

    def watch(self) -> None:
        """Find out what has become of it."""
        sent = self._sent()
        if self._arrived(sent) or self.git.resolve(sent.ref):
            return
        if not self.git("for-each-ref", f"--contains={sent.after}", "refs/heads", "refs/remotes"):
            self.gate.mark(self.proposal, Status.REJECTED, f"Its branch {sent.branch} was deleted unmerged.")

    def take_back(self, status: Status, why: str) -> None:
        sent = self._sent()
        if (tip := self.git.resolve(sent.ref)) and (tip != sent.after or sent.ref in self.git.checkouts()):
            raise JumarError(
                f"You have committed on {sent.branch}, or have it checked out: delete it yourself."
            )
        self.git("update-ref", "-d", sent.ref, *filter(None, [tip]))
        back = f"To bring it back: git branch {sent.branch} {sent.after[:12]}"
        self.gate.mark(self.proposal, status, why or back)

    def _require_name(self) -> None:
        try:
            if self.git("check-ref-format", "--branch", self.name) != self.name or self.name == "@":
                raise GitError("check-ref-format", b"")
        except GitError:
            raise Blocked(f"git allows no branch named {self.name!r}: choose another name.") from None
        own = [f"jumar/{name}/" for name in self.gate.services.config().workflows]
        if self.name == "jumar" or f"{self.name}/".startswith(tuple(own)):
            raise Blocked(f"jumar keeps a search's own branch at {self.name}: choose another name.")

    def _onto(self) -> tuple[str, str]:
        head = self._target(self.what.branch)[1]
        if self.git.resolve(ref := f"refs/heads/{self.name}") or ref in self.git.checkouts():
            raise Blocked(f"There is a branch {self.name} already: choose another name.")
        return ref, unmerged.with_dependencies(self.git, self.store, self.proposal, head)

    def _require_clear(self, landing: Landing) -> None:
        """No file of the checkout changes."""

    def _land(self, status: Status, landing: Landing, subject: str) -> None:
        sent = self._intend(landing, Publication(branch=self.name))
        self._move(Landing(sent.ref, "", sent.after))  # from nothing: it must be new
        self._published(sent)

    def _intend(self, landing: Landing, sent: Publication) -> Publication:
        sent = replace(sent, before=landing.before, after=checkout.sign(self.project, landing).after)
        owner = self.proposal.run_id or self.proposal.id  # a bundle takes a run's refs along
        self.git.point(f"refs/jumar/{owner}/published-{sent.after[:12]}", sent.after)
        self.intend(Intent(Status.PUBLISHED, publication=sent))
        return sent

    def _published(self, sent: Publication) -> None:
        why = f"It is on the branch {sent.branch}, and waits to be merged into {self.target}."
        self.gate.mark(self.proposal, Status.PUBLISHED, why, publication=sent)

    def _arrived(self, sent: Publication) -> bool:
        if landing := unmerged.arrival(self.git, sent, self.what.branch):
            self._applied(landing, sent)
        return bool(landing)

    def _sent(self) -> Publication:
        sent = self.store.proposals[self.proposal.id].publication
        assert sent
        return sent


class PullRequestEffect(BranchEffect):
    """Once the branch is pushed, the proposal is published, and opening its pull request is tried until it works."""

    def apply(self) -> None:
        if self.proposal.status != Status.PUBLISHED:
            self._require_name()
            head = self._target(self.what.branch)[1]
            with self._online():
                self.draft = self._survey(head)
            try:
                PatchEffect.apply(self)
            except Conflict as conflict:
                place = f"{self.draft.remote}/{self.draft.base}"
                raise Blocked(
                    f"It conflicts in {conflict.paths}: bring {self.target} and {place} in line."
                ) from None
        self._open()

    def recover(self, intent: Intent) -> None:
        assert intent.publication
        try:
            self._push(intent.publication)
            self._open()
        except Blocked as error:
            self.gate.explain(self.proposal, str(error))

    def watch(self) -> None:
        if self._arrived(sent := self._sent()) or sent.merged:
            return None
        if not sent.number:
            return self._open()
        with self._online():
            pull = self._pulls(sent, patient=False).find(self.proposal, sent)
        return self._take_in(pull) if pull else None

    def take_back(self, status: Status, why: str) -> None:
        sent = self._sent()
        with self._online():
            pulls = self._pulls(sent)
            if (pull := pulls.find(self.proposal, sent)) and pull.state == "open":
                pulls.close(pull)
        if pull and pull.merged_at and status == Status.UNDONE:
            self._take_in(pull)
            raise JumarError(f"{pull.html_url} has been merged: revert it there.")
        left = f"Its pull request is closed, and the branch {sent.branch} is still on {sent.remote}."
        self.gate.mark(self.proposal, status, why or left)

    def _survey(self, head: str) -> Publication:
        """Where it goes. Whatever would stop the pull request is found here, before anything is pushed."""
        if self.what.branch == "HEAD":
            raise InputError("It was made on no branch, so there is none to merge into: use --branch alone.")
        name, base, pushed_to = upstream(self.git, self.what.branch)
        remote, fork = Remote(self.git, name, self.env), Remote(self.git, pushed_to, self.env)
        if not self.env.get("GITHUB_API_URL") and not GITHUB_HOST.fullmatch(remote.host):
            raise InputError(
                f"{name} is not on github.com: set GITHUB_API_URL to its API, or use --branch alone."
            )
        for below, sent in unmerged.beneath(self.git, self.store, self.proposal, head):
            if sent.merged or not sent.repo or fork.repo != remote.repo:
                raise InputError(
                    f"It builds on {below.id}: bring that into {self.target} first. {below.reason}"
                )
            base, head = sent.branch, sent.after
        owner = fork.repo.partition("/")[0]
        draft = Publication(branch=self.name, remote=pushed_to, repo=remote.repo, base=base, owner=owner)
        self._pulls(draft).of_head(draft.head)
        if (there := fork.tip(self.name)) and there != (self.proposal.publication or draft).after:
            raise InputError(
                f"{pushed_to} has a branch {self.name} already: choose another name with --branch."
            )
        tip = remote.fetch(base)
        # Commits of the operator's that they have not pushed must not travel with the proposal.
        return replace(draft, before=head if self.git.contains(tip, head) else tip, after=there or "")

    def _onto(self) -> tuple[str, str]:
        return self.draft.ref, self.draft.before

    def _plan(self, earlier: Landing | None) -> Landing:
        """A push that seemed to fail may have got through, and then its commits stand."""
        if (sent := self.proposal.publication) and sent.after == self.draft.after:
            self.draft = replace(self.draft, before=sent.before)
            earlier = Landing(sent.ref, sent.before, sent.after)
        return super()._plan(earlier)

    def _land(self, status: Status, landing: Landing, subject: str) -> None:
        self._push(self.draft if landing.after == self.draft.after else self._intend(landing, self.draft))

    def _push(self, sent: Publication) -> None:
        try:
            with self._online():
                Remote(self.git, sent.remote, self.env).push(sent.after, sent.branch)
        except Blocked:
            self.store.proposals.change(self.proposal.id, intent=None, publication=sent)
            raise
        why = f"It is pushed to {sent.remote} as {sent.branch}, and its pull request is being opened."
        self.gate.mark(self.proposal, Status.PUBLISHED, why, publication=sent)

    def _open(self) -> None:
        sent = self._sent()
        try:
            with self._online():
                pull = self._pulls(sent).open(self.proposal, sent)
        except Blocked as error:
            raise Blocked(f"{sent.branch} is pushed, but has no pull request yet. {error}") from None
        self._take_in(pull)

    def _take_in(self, pull: "Pull") -> None:
        known, url = self._sent(), pull.html_url
        sent = replace(known, number=pull.number, merged=(pull.merged_at and pull.merge_commit_sha) or "")
        if pull.state == "closed" and not pull.merged_at:
            why = "Its pull request was closed unmerged."
            self.gate.mark(self.proposal, Status.REJECTED, why, publication=sent, url=url)
        elif sent != known:
            why = (
                f"is merged: pull it into {self.target}, and it is followed up" if sent.merged else "is open"
            )
            with self.store.write(durable=True):
                self.gate.explain(self.proposal, f"{url} {why}.", publication=sent, url=url)
                told = {"workflow": self.proposal.workflow, "title": self.proposal.title, "url": url}
                self.store.event(
                    f"pull-request.{'merged' if sent.merged else 'opened'}", proposal=self.proposal.id, **told
                )
            self._arrived(sent)

    def _pulls(self, sent: Publication, *, patient: bool = True) -> "Pulls":
        from jumar.core.gate.pulls import Pulls  # its HTTP client is slow to import

        return Pulls(sent.repo, self.env, patient=patient)

    @contextmanager
    def _online(self) -> Iterator[None]:
        """A slow step. If it fails, that says nothing against the proposal."""
        try:
            with self.gate.unlocked(self.proposal):
                yield
        except JumarError as error:
            raise Blocked(str(error)) from None


EFFECTS = {Place.BRANCH: BranchEffect, Place.PULL_REQUEST: PullRequestEffect}


def effect_of(gate: GateState, proposal: Proposal, env: Env) -> BranchEffect:
    """The effect that has published a proposal, or was doing so."""
    sent = proposal.intent.publication if proposal.intent else proposal.publication
    return (PullRequestEffect if sent and sent.repo else BranchEffect)(gate, proposal, env)
