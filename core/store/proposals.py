"""Proposals: what waits for the operator, and what became of it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar

import msgspec
from msgspec import Struct

from jumar.core.store.aims import Aim, Finding, Impact, Measure
from jumar.core.store.attempts import Proof
from jumar.core.store.landings import Landing, Publication
from jumar.core.store.replays import Replay
from jumar.core.store.table import LISTED, RecordTable, json_text

A = TypeVar("A", bound=Aim)
Values = tuple[tuple[float, ...], tuple[float, ...]]  # of a metric: without a change, and with it


class ProposalStatus(StrEnum):
    PENDING = "pending"
    PUBLISHED = "published"  # approved onto a branch or into a pull request, and not merged yet
    APPLIED = "applied"
    REJECTED = "rejected"
    REFUSED = "refused"
    FAILED = "failed"
    SUPERSEDED = "superseded"
    UNDONE = "undone"
    SHADOW = "shadow"


OPEN = (ProposalStatus.PENDING, ProposalStatus.FAILED, ProposalStatus.SHADOW)
APPROVED = (ProposalStatus.PUBLISHED, ProposalStatus.APPLIED)
DECLINED = (ProposalStatus.REJECTED, ProposalStatus.UNDONE)


class EditRules(Struct, frozen=True, kw_only=True):
    """What a diff may touch. Paths are relative to the project."""

    scope: tuple[str, ...] = ("**",)
    protect: tuple[str, ...] = ()
    named: tuple[str, ...] = ()  # by verify, guard or holdout
    tests: bool = False  # tests and their config are read-only
    amends: str = ""  # the one file of jumar's own that this diff is for; it may touch no other
    by_key: bool = False  # that file is a JSON object, and changes to different keys never conflict
    audited: bool = False  # it lands in one commit with the proposal's file, as an audit log


class PatchCommit(Struct, frozen=True, kw_only=True):
    """One commit of a patch, with what was measured on it."""

    commit: str
    title: str
    attempt: str | None = None
    proof: Proof | None = None
    is_simplification: bool = False  # it gains nothing, and is no worse in less code
    evidence: dict[str, str] = {}  # the git trailers that it lands with
    measured_on: str = ""  # where the operator's branch was
    gain: float | None = None  # its own, positive if it is for the better
    compared: tuple[str, str] | None = None  # the commits, before and after, that the gain was measured on
    values: Values = (), ()  # of the runs that its evidence counts

    @property
    def label(self) -> str:
        return "simplification" if self.is_simplification else self.proof or ""

    def as_commit(self, commit: str) -> "PatchCommit":
        """The same change as another commit, on which nothing has been measured."""
        if commit == self.commit:
            return self
        return PatchCommit(commit=commit, title=self.title, attempt=self.attempt)


class Owed(StrEnum):
    """What a patch has yet to show before it lands."""

    NOTHING = ""
    MEASUREMENT = "measurement"  # that breaks no rule of its workflow
    GAIN = "gain"  # and one that proves a gain too


class Patch(Struct, frozen=True, kw_only=True, tag="patch"):
    """The commits from `base` to `tip`."""

    base: str
    tip: str
    branch: str = ""  # the target; empty for the one that is checked out when it is proposed
    check: str = ""  # a command that must pass on the result before it lands
    check_input: str = ""
    rules: EditRules = EditRules()
    commits: tuple[PatchCommit, ...] = ()  # oldest first
    total: str = ""  # what was measured between the base and the tip
    terms: dict[str, str] = {}  # the workflow's settings that it was measured under, by key
    owed: Owed = Owed.NOTHING
    fallback: str = ""  # of an edit that has yet to pass: the proposal that is offered again if it does not
    is_worse: bool = False  # than its base, clearly, by its last measurement
    spared: tuple[str, ...] = ()  # the commits that its rejection did not turn down
    replays: tuple[Replay, ...] = ()  # each names the tip that it was made of


class StartPermit(Struct, frozen=True, tag="start"):
    run_id: str
    terms: str = ""  # a digest of the config that it shows


class Issue(Struct, frozen=True, kw_only=True, tag="issue"):
    repo: str
    title: str
    body: str
    marker: str  # in the body of every issue about the same finding
    labels: tuple[str, ...] = ()


class Intent(Struct, frozen=True):
    """An effect that is under way, recorded first so that a crash neither loses nor repeats it."""

    status: ProposalStatus
    landing: Landing | None = None
    publication: Publication | None = None


class Proposal(Struct, frozen=True, kw_only=True):
    """Its diff never changes, so approving an id approves exactly what was shown under it. Its evidence may."""

    id: str = ""
    workflow: str = ""
    run_id: str | None = None
    key: str = ""  # a new proposal supersedes the open ones of its workflow with the same key
    reverts: str = ""  # the proposal that this one takes back
    status: ProposalStatus = ProposalStatus.PENDING
    title: str
    body: str = ""  # the evidence, in Markdown
    rationale: str = ""
    sealed: str = ""  # evidence for the operator alone, never written to a file of the project
    flags: tuple[str, ...] = ()
    effect: Patch | StartPermit | Issue | None = None
    measure: Measure | None = None
    created: float = 0
    decided: float | None = None
    reason: str = ""
    successor: str | None = None
    landing: Landing | None = None
    publication: Publication | None = None
    intent: Intent | None = None
    url: str = ""
    finding: Finding | None = None
    file: str = ""
    came_ticked: bool = False  # its diff arrived with the box ticked, which is no approval
    mirrored: bool = False  # its file says what this record says

    def aim(self, type: type[A]) -> A | None:
        """What it should move, if that is of this type."""
        measure = self.measure
        return msgspec.convert(measure.data, type) if measure and measure.kind == type.kind else None

    @property
    def patch(self) -> Patch:
        assert isinstance(self.effect, Patch)
        return self.effect

    @property
    def commits(self) -> tuple[PatchCommit, ...]:
        return self.effect.commits if isinstance(self.effect, Patch) else ()

    @property
    def replays(self) -> tuple[Replay, ...]:
        """Those of this very diff. After an edit there are none."""
        made = self.effect.replays if isinstance(self.effect, Patch) else ()
        return tuple(each for each in made if each.tip == self.patch.tip)

    @property
    def impact(self) -> Impact | None:
        """What follow-up found, or until then what a fresh test of this very diff has shown."""
        if finding := self.finding or (self.measure and self.measure.known):
            return finding.outcome
        is_proven = (self.measure and self.measure.is_proven) or any(each.is_gain for each in self.replays)
        return Impact.HELPED if is_proven else None

    @property
    def declined(self) -> str:
        """How and why the operator turned it down, or nothing if they have not."""
        if self.status == ProposalStatus.UNDONE:
            return "The operator applied it, and then undid it."
        if self.status == ProposalStatus.REJECTED and self.commits and self.patch.spared:
            titles = "; ".join(each.title for each in self.commits if each.commit not in self.patch.spared)
            return f"The operator rejected only this of it: {titles or 'nothing'}. {self.reason}".strip()
        return f"The operator rejected it. {self.reason}".strip() if self.status in DECLINED else ""


class Proposals(RecordTable[Proposal]):
    name, record = "proposals", Proposal

    def diff(self, id: str) -> str:
        return str(self.db.value("SELECT text FROM diffs WHERE id = ?", (id,)) or "")

    def save_diff(self, id: str, text: str) -> None:
        self.db.execute("INSERT OR IGNORE INTO diffs VALUES (?, ?)", (id, text))

    def latest(self, id: str) -> Proposal:
        """A proposal, or the one that has taken its place."""
        proposal = self[id]
        while proposal.successor:
            proposal = self[proposal.successor]
        return proposal

    def files_among(self, names: Iterable[str]) -> set[str]:
        """Those of these files that are a proposal's."""
        sql = f"SELECT file FROM proposals WHERE file IN {LISTED}"
        return {file for (file,) in self.db.query(sql, (json_text(list(names)),))}

    def left_out(self, workflow: str) -> set[str]:
        """The attempts that were offered, and are now neither on the branch nor in a proposal that waits."""
        offered, standing = set[str](), set[str]()
        for each in self.find(workflow=workflow):
            stands = each.status in (ProposalStatus.PENDING, *APPROVED) or (
                each.status == ProposalStatus.SUPERSEDED and not each.successor  # merged by hand
            )
            (standing if stands else offered).update(filter(None, (one.attempt for one in each.commits)))
            if each.successor or each.declined:  # an earlier offer of the same keeps may have been withdrawn
                standing -= {one.attempt or "" for one in each.commits}
            if not each.successor:  # cherry-picked before the rejection
                standing.update(one.attempt or "" for one in each.commits if one.commit in each.patch.spared)
        return offered - standing

    def sent_back(self, workflow: str, limit: int) -> list[tuple[str, str]]:
        """The operator's latest notes on a workflow's proposals, oldest first, each after what it was about."""
        asked = self.db.query(
            "SELECT proposals.id, json_extract(event, '$.commit'), json_extract(event, '$.note') AS note_text"
            " FROM runs JOIN proposals ON proposals.id = json_extract(event, '$.proposal')"
            " WHERE runs.workflow = 'revision' AND proposals.workflow = ? AND note_text IS NOT NULL"
            " GROUP BY 1, 2, 3 ORDER BY max(runs.created) DESC LIMIT ?",
            (workflow, limit),
        )
        notes = []
        for id, commit, note in reversed(asked):
            proposal = self[id]
            about = next((each for each in proposal.commits if each.commit == commit), proposal)
            notes.append((about.title, note))
        return notes

    def under_way(self) -> list[str]:
        return [each.id for each in self.select("intent IS NOT NULL")]

    def owing(self) -> list[Proposal]:
        """The pending patches that have yet to be measured."""
        return self.select("json_extract(effect, '$.owed') != ''", status=ProposalStatus.PENDING)

    def start_permits(self) -> list[Proposal]:
        return self.select("json_extract(effect, '$.type') = 'start'", status=ProposalStatus.PENDING)

    def unjudged(self) -> list[Proposal]:
        return self.select("status = 'applied' AND measure IS NOT NULL AND finding IS NULL")
