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

    @property
    def ticked(self) -> list[str]:
        return [row.id for row in self.all if row.id not in self.unticked]

    def take(self, proposal: str, rows: list[CommitRow]) -> None:
        """A new measurement may make the commits again under other ids, and their boxes stay as they were."""
        if proposal != self.proposal:
            self.clear()
            self.unticked, self.missing, self.needle = set(), "", ""
        names = {row.name for row in self.all if row.id in self.unticked}
        ids = self.unticked & {row.id for row in rows}
        self.unticked = ids if ids == self.unticked else {row.id for row in rows if row.name in names}
        self.proposal, self.all = proposal, rows

    def untick(self, ids: set[str]) -> None:
        self.unticked, self.missing = ids, ""
        self.redraw()

    def _cells(self, row: CommitRow) -> list[Part]:
        box = ("[ ] ", BAD) if row.id in self.unticked else "[x] "
        proof = ("✓", GOOD) if row.is_proven else ("~", WAITS) if row.commit.proof else " "
        return [line(box, row.name), proof, (row.share, QUIET)]
