"""History in and out: other tools' logs, tables, bundles for another clone, and clearing up."""

from collections.abc import Callable, Iterator
from pathlib import Path
from zipfile import is_zipfile

from jumar.core.engine.retention import expire
from jumar.core.errors import InputError
from jumar.core.interchange.evaluations import is_evaluations
from jumar.core.interchange.streams import read_lines
from jumar.core.interchange.tables import is_json, opening
from jumar.core.store.pauses import pause_of
from jumar.core.store.progress import counted
from jumar.core.store.runs import ACTIVE, RunRecord
from jumar.core.supervisor.archive.bundle import pack, unpack
from jumar.core.supervisor.archive.logs import (
    Imported,
    export,
    import_attempts,
    import_evaluations,
    import_tickets,
)
from jumar.core.supervisor.reader import Reader
from jumar.core.workspace.worktrees import Worktrees


class Archive:
    def __init__(self, jumar: Reader) -> None:
        self.jumar = jumar

    def import_file(
        self, file: Path | str, name: str = "", metric: str = "", direction: str = ""
    ) -> Imported:
        """Take in a log of attempts, evaluations, tickets or a bundle. Nothing is added twice."""
        self.jumar.engine.require_writable()
        self.jumar.trust_status()  # settled first, so that what is imported never counts as work done here
        if Path(file).is_file() and is_zipfile(file):
            return unpack(self.jumar, Path(file), name)
        head, lines = opening(counted(self.jumar.data, "Reading lines", read_lines(file)))
        text, label = "\n".join(head), Path(file).name
        if is_json(text) and '"ticket"' in text and '"trailer"' in text and not name:
            return import_tickets(self.jumar, lines, label)
        if not name:
            raise InputError(f"Say whose history {label} is, with --workflow NAME.")
        if is_evaluations(text, label):
            return import_evaluations(self.jumar, name, lines, label)
        return import_attempts(self.jumar, name, lines, label, metric, direction)

    def export(self, name: str, format: str = "", what: str = "") -> str:
        """A workflow's "attempts", "scores" or "runs" as "tsv", "csv" or "jsonl": by default the first it has."""
        return "".join(self.export_lines(name, format, what))

    def export_lines(self, name: str, format: str = "", what: str = "") -> Iterator[str]:
        """The lines of `export`, as they are read from the store."""
        return counted(self.jumar.data, "Writing rows", export(self.jumar, name, format, what))

    def wait_for_followers(self, on_wait: Callable[[RunRecord], None] = lambda _: None) -> None:
        """Wait for the runs that other runs have set off, such as their scoring, so that a bundle holds them."""
        jumar, store, told = self.jumar, self.jumar.store, set()
        for _ in jumar.engine.changes(every=0.5):
            following = [
                run
                for run in store.runs.find(status=ACTIVE, trigger=("after", "due"))
                if not (jumar.gate_holding(run) or pause_of(store, run.workflow))
                if run.started or jumar.trust_status().trusted
            ]
            if not (following and jumar.engine.pid):
                return
            if following[0].id not in told:
                told.add(following[0].id)
                on_wait(following[0])

    def bundle(self, file: Path | str, name: str = "") -> list[str]:
        """Write a workflow's history, commits and proposals, or every workflow's. Returns their names."""
        return pack(self.jumar, Path(file), name)

    def gc(self, *, outputs: bool = False) -> int:
        """Delete idle worktrees and what is past its retention, pack git's objects, and return the bytes freed."""
        jumar = self.jumar
        jumar.engine.require_writable()
        freed = (
            expire(jumar.project, jumar.store, jumar.config(), outputs=outputs)
            + Worktrees(jumar.project).prune()
        )
        jumar.project.git("pack-refs", "--all")
        jumar.project.git("repack", "-d", "-q", "--no-write-bitmap-index")
        return freed
