"""JUMAR_EVIDENCE: a search's past as plain files, which its agent may read and search."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from jumar.core.agents.protocol import Handout
from jumar.core.config.parser import Config
from jumar.core.run.run import Run
from jumar.core.store.runs import ACTIVE
from jumar.core.store.store import Store
from jumar.core.text import one_line
from jumar.core.text.excerpts import excerpt
from jumar.core.workspace.paths import remove, text_or_empty, walk
from jumar.core.workspace.project import Project

ENTRIES = 300  # attempts; an older one makes way
FILE_LIMIT = 64_000  # characters
INDEX = "index.tsv"


class EvidenceFolder:
    """An index, a folder under attempts/ for each of its rows, and any other files. All text is masked."""

    def __init__(self, run: Run[Any], columns: Sequence[str], guide: str) -> None:
        self.path, self._mask = _root(run.project) / run.name, run.mask
        self._header, self._lock = table([("attempt", *columns)]), threading.RLock()
        (self.path / "attempts").mkdir(parents=True, exist_ok=True)
        header, *lines = text_or_empty(str(self.path / INDEX)).splitlines(keepends=True) or [""]
        known = {line.partition("\t")[0]: line for line in lines if header == self._header}
        present = {each.name for each in (self.path / "attempts").iterdir()}
        self._rows = {name: line for name, line in known.items() if name in present}
        for name in present - known.keys():  # a kill cut these attempts off
            remove(f"{self.path}/attempts/{name}")
        self.write({"README.md": guide})
        self._write_index()

    def __contains__(self, name: str) -> bool:
        return name in self._rows

    @property
    def handout(self) -> Handout:
        return Handout({"JUMAR_EVIDENCE": str(self.path)}, readable=(str(self.path),))

    def add(self, name: str, cells: Iterable[object], files: Mapping[str, str]) -> None:
        """Enter an attempt, or revise it. Its other files stay."""
        with self._lock:
            self.write(files, name)
            self._rows[name] = table([(name, *(self._mask(_text(cell)) for cell in cells))])
            while len(self._rows) > ENTRIES:
                self._drop(next(iter(self._rows)))
            self._write_index()

    def clear(self) -> None:
        with self._lock:
            for name in list(self._rows):
                self._drop(name)
            self._write_index()

    def write(self, files: Mapping[str, str], attempt: str = "") -> None:
        """An empty text removes its file."""
        folder = self.path / "attempts" / attempt if attempt else self.path
        with self._lock:
            folder.mkdir(parents=True, exist_ok=True)
            for name, text in files.items():
                _replace(folder / name, excerpt(self._mask(text), FILE_LIMIT))

    def read(self, name: str, attempt: str = "") -> str:
        with self._lock:
            return text_or_empty(
                str(self.path / "attempts" / attempt / name if attempt else self.path / name)
            )

    def _drop(self, name: str) -> None:
        del self._rows[name]
        remove(f"{self.path}/attempts/{name}")

    def _write_index(self) -> None:
        _replace(self.path / INDEX, self._header + "".join(self._rows.values()))


def table(rows: Iterable[Iterable[object]]) -> str:
    """Tab-separated, with one line for each row whatever its cells hold."""
    return "".join("\t".join(one_line(_text(cell), 300) for cell in row) + "\n" for row in rows)


def expire_evidence(project: Project, store: Store, config: Config) -> int:
    """Delete the folder of each workflow whose last run is past its retention. Returns the bytes freed."""
    freed = 0
    for folder in _root(project).glob("*"):
        last, settings = (
            store.runs.last(workflow=folder.name),
            config.workflows.get(folder.name, config.settings),
        )
        is_old = not last or (last.finished or 0) <= store.now() - settings.retention
        if is_old and not store.runs.count(workflow=folder.name, status=ACTIVE):
            freed += sum(entry.stat(follow_symlinks=False).st_size for _, entry in walk(str(folder)))
            remove(str(folder))
    return freed


def _root(project: Project) -> Path:
    return project.data / "evidence"


def _text(cell: object) -> str:
    return "" if cell is None else str(cell)


def _replace(path: Path, text: str) -> None:
    """In one step, as other workers' agents are reading. The store has the facts, so it is not synced."""
    if not text:
        path.unlink(missing_ok=True)
        return
    remove(str(draft := path.with_name(".draft")))
    draft.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")
    draft.chmod(0o444)
    draft.replace(path)
