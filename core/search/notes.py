"""JUMAR_NOTES: what a workflow's agents have learned. Each call writes to a copy, which is merged back."""

import os
import re
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jumar.core.agents.protocol import Handout
from jumar.core.run.run import Run
from jumar.core.text import normalized, write_text
from jumar.core.text.merge import merged
from jumar.core.workspace.paths import empty, remove, text_or_empty, write_new
from jumar.core.workspace.project import Project

CAP = 6000  # characters
FULL = 4500  # from here on, the agent is asked to consolidate them
ARCHIVE = 200_000  # characters of what has passed the cap
_ADDED = re.compile(r"^NOTE: *(.+)\n?", re.MULTILINE)
_REWRITTEN = re.compile(r"<notes>(.*?)</notes>\n?", re.DOTALL)


def notes_file(project: Project, workflow: str) -> Path:
    return project.data / "notes" / f"{workflow}.md"


class Notes:
    def __init__(self, run: Run[Any]) -> None:
        self.path, self._mask = notes_file(run.project, run.name), run.mask
        self._lock = threading.Lock()

    def text(self) -> str:
        """As they stand now, since the operator may edit them at any time."""
        return self._tidy(os.fsencode(text_or_empty(str(self.path))))

    def whereabouts(self) -> str:
        return f"The agent's notes, which you may edit, are in {self.path}." if self.text() else ""

    @contextmanager
    def lent(self, slot: str, base: str) -> Iterator[Handout]:
        """A copy for one call. It has a folder to itself, as editing tools replace a file by renaming."""
        empty(folder := f"{slot}/notes")
        write_new(copy := f"{folder}/notes.md", base)
        try:
            yield Handout({"JUMAR_NOTES": copy}, writable=(folder,))
        finally:  # an agent that ran out of time has still learned something
            if (written := _own_file(copy)) is not None:
                self.merge(base, self._tidy(written))
            remove(copy)

    def take_from(self, reply: str, base: str) -> str:
        """Keep the notes in the reply of an agent that can write no file, and return the rest of it."""
        rewritten = "".join(_REWRITTEN.findall(reply)[-1:]).strip() if len(base) >= FULL else ""
        reply = _REWRITTEN.sub("", reply)
        added = "".join(f"- {note}\n" for note in _ADDED.findall(reply))
        new = (f"{rewritten}\n" if rewritten else base) + added
        self.merge(base, self._tidy(new.encode(errors="replace")))
        return _ADDED.sub("", reply).strip()

    def merge(self, base: str, new: str) -> None:
        """Apply one writer's edit of `base` to what the others have made of it meanwhile."""
        if new == base:
            return
        with self._lock:
            now = self.text()
            both = merged(base.encode(), now.encode(), new.encode())
            text = _by_lines(base, now, new) if both is None else both.decode()
            if len(text) > CAP:  # the first lines are the oldest
                cut = text.find("\n", len(text) - CAP - 1, -1) + 1 or len(text) - CAP
                archive = self.path.with_suffix(".older.md")
                write_text(archive, (text_or_empty(str(archive)) + text[:cut])[-ARCHIVE:])
                text = text[cut:]
            write_text(self.path, text)

    def _tidy(self, data: bytes) -> str:
        text = self._mask(normalized(data.decode(errors="replace")).replace("\0", "")).rstrip()
        return text and f"{text}\n"


def _by_lines(base: str, now: str, new: str) -> str:
    """For edits that touch, as when both add at the end: every added line stays, and every removed one goes."""
    old, ours, theirs = (text.splitlines(keepends=True) for text in (base, now, new))
    removed, known = set(old) - set(theirs) - {"\n"}, {*old, *ours}
    return "".join([*(line for line in ours if line not in removed), *(x for x in theirs if x not in known)])


def _own_file(path: str) -> bytes | None:
    """The start of a plain file. A link of either kind could lead to what the agent may not read."""
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except OSError:
        return None
    try:
        status = os.fstat(descriptor)
        return os.read(descriptor, ARCHIVE) if stat.S_ISREG(status.st_mode) and status.st_nlink == 1 else None
    finally:
        os.close(descriptor)
