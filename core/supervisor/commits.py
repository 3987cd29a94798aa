"""A proposal commit by commit: each one's diff, share of the gain, label and measurements."""

from collections.abc import Collection

from msgspec import Struct

from jumar.core.errors import JumarError
from jumar.core.gate.commits import listed, sparing
from jumar.core.search.picking import picked
from jumar.core.store.attempts import Proof
from jumar.core.store.proposals import Patch, PatchCommit, Proposal
from jumar.core.supervisor.connection import Connection
from jumar.core.text.document import Lines, Report, Table
from jumar.core.text.dots import dot_plot
from jumar.core.text.inline import Inline, Span, Tone, dotted, quiet
from jumar.core.text.units import count
from jumar.core.workflows.optimize.state import MetricAim


class CommitRow(Struct, frozen=True):
    commit: PatchCommit
    number: str  # its attempt's, with the run if that is an earlier one
    share: str  # of the commits' gains together, if each has one

    @property
    def id(self) -> str:
        return self.commit.commit

    @property
    def is_proven(self) -> bool:
        return self.commit.proof == Proof.PROVEN

    @property
    def name(self) -> str:
        return f"{self.number or self.id[:7]} {self.commit.title}"


class Commits:
    def __init__(self, jumar: Connection, proposal: Proposal) -> None:
        self.git, self.proposal = jumar.project.git, proposal

    def rows(self) -> list[CommitRow]:
        if not isinstance(patch := self.proposal.effect, Patch):
            return []
        found = patch.commits or (listed(self.git, patch) if self.git.resolve(patch.tip) else ())
        gains = [each.gain for each in found if each.gain is not None]
        total = sum(gains) if len(gains) == len(found) else 0
        own = f"{self.proposal.run_id}:"
        return [
            CommitRow(
                each,
                (each.attempt or "").replace(own, "#"),
                f"{(each.gain or 0) / total:.0%}" if total > 0 else "",
            )
            for each in found
        ]

    def table(self) -> Table:
        rows = [
            (row.number, row.id[:7], row.share, row.commit.label, row.commit.title) for row in self.rows()
        ]
        return Table(("attempt", "commit", "share", "proof", "title"), rows, "<<><*")

    def diff(self, row: CommitRow) -> str:
        return self.git.diff(f"{row.id}^", row.id).text

    def report(self, row: CommitRow) -> Report:
        commit, evidence = row.commit, dict(row.commit.evidence)
        label = Span(commit.label, Tone.GOOD if row.is_proven else Tone.WARNING) if commit.label else ""
        plotted = [("before", commit.values[0], Tone.PLAIN), ("after", commit.values[1], Tone.ACCENT)]
        lines: list[Inline] = [
            Span(row.name, Tone.STRONG),
            dotted(label or "no gain shown", row.share and f"{row.share} of the gain", quiet(row.id[:7])),
            *filter(None, [evidence.pop("Metric", "")]),
            *(dot_plot(plotted) if all(commit.values) else ()),
            *([quiet(f"{key}: "), value] for key, value in evidence.items()),
        ]
        return Report(row.id, [Lines(lines)])

    def missing(self, chosen: Collection[str]) -> str:
        """Which of these commits depend on one that is left out, if any do."""
        try:
            picked(self.git, self.proposal.patch, list(chosen))
        except JumarError as error:
            return str(error)
        return ""

    def ban(self, among: Collection[str] = ()) -> list[str]:
        """What a rejection bans, in lines: of all the commits, or of some."""
        proposal = self.proposal
        if not isinstance(proposal.effect, Patch) or not proposal.aim(MetricAim):
            return ["Its workflow is told of the rejection and your reason."] if proposal.workflow else []
        spared, rows = sparing(self.git, proposal.patch, proposal.patch.spared).spared, self.rows()
        banned = [row for row in rows if row.id not in spared and (not among or row.id in among)]
        others = f", and spares the other {len(rows) - len(banned)}" if len(banned) < len(rows) else ""
        return [
            f"This bans {count(len(banned), 'change')} from later searches{others}:",
            *(f"  {row.name}" for row in banned),
        ]
