"""The commits of one proposal, each with a box that the operator may untick."""

from collections.abc import Callable

from jumar.core.supervisor.commits import CommitRow
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.text import BAD, GOOD, QUIET, WAITS, Part, line


class CommitList(Listing[CommitRow]):
    def __init__(self, chosen: Callable[[], None]) -> None:
        super().__init__("commits", "Commits", self._cells, "*<>", chosen=chosen)
        self.display = False
        self.proposal = ""
        self.all: list[CommitRow] = []
        self.unticked: set[str] = set()
        self.missing = ""  # which ticked commits depend on an unticked one
        self._unwanted: set[str] = set()  # the unticked commits of every proposal that was in view

    @property
    def ticked(self) -> list[str]:
        return [row.id for row in self.all if row.id not in self.unticked]

    def take(self, proposal: str, rows: list[CommitRow], *, is_open: bool) -> None:
        """A box goes by the commit's attempt, so it stays as it was in a proposal that takes this one's place."""
        if proposal != self.proposal:
            self.clear()
            self.missing, self.needle = "", ""
        self.proposal, self.all = proposal, rows
        self.unticked = {row.id for row in rows if is_open and _key(row) in self._unwanted}
        self.missing = self.missing if self.unticked else ""

    def untick(self, ids: set[str]) -> None:
        self._unwanted -= {_key(row) for row in self.all}
        self._unwanted |= {_key(row) for row in self.all if row.id in ids}
        self.unticked, self.missing = ids, ""
        self.redraw()

    def _cells(self, row: CommitRow) -> list[Part]:
        box = ("[ ] ", BAD) if row.id in self.unticked else "[x] "
        proof = ("✓", GOOD) if row.is_proven else ("~", WAITS) if row.commit.proof else " "
        return [line(box, row.name), proof, (row.share, QUIET)]


def _key(row: CommitRow) -> str:
    return row.commit.attempt or row.id
