"""How much of a merge is still there two weeks later."""

import io
from collections import Counter
from collections.abc import Sequence

from jumar.core.errors import JumarError
from jumar.core.store.tickets import Merge
from jumar.core.text.units import DAY
from jumar.core.workspace.git import Git

LIFE = 14 * DAY


def survival(git: Git, merge: Merge, tips: Sequence[str]) -> float | None:
    """The share of the lines it added that last. A line that is moved, indented or renamed with its file does.

    None where it added no line, or where its commit is no longer on the branch.
    """
    try:
        later = _at(git, merge, tips)
        if not (later and merge.base):
            return None
        made, since = _changes(git, merge.base, merge.commit), _changes(git, merge.commit, later)
    except JumarError:  # history was rewritten, or this clone never had it
        return None
    added = _lines(git, [new for _, _, _, new in made]) - _lines(git, [old for _, old, _, _ in made])
    paths = {path for _, _, path, _ in made}
    touched = [(old, new) for path, old, _, new in since if path in paths]
    lost = _lines(git, [old for old, _ in touched]) - _lines(git, [new for _, new in touched])
    return 1 - (added & lost).total() / added.total() if added else None


def _at(git: Git, merge: Merge, tips: Sequence[str]) -> str | None:
    """The branch's last commit within the two weeks."""
    tips = [tip for tip in tips if git.contains(tip, merge.commit)]
    if not tips:
        return None
    last = git("rev-list", "-1", "--first-parent", f"--min-age={merge.time + LIFE:.0f}", *tips)
    return last if last and git.contains(last, merge.commit) else merge.commit


def _changes(git: Git, before: str, after: str) -> list[tuple[str, str, str, str]]:
    """The old path and blob, and the new path and blob, of each file that differs."""
    fields, changes = iter(git.names("diff-tree", "-r", "-z", "-M", "--raw", before, after)), []
    for header in fields:
        *_, old, new, status = header.split()
        path = next(fields)
        changes.append((path, old, next(fields) if status.startswith("R") else path, new))
    return changes


def _lines(git: Git, blobs: Sequence[str]) -> Counter[bytes]:
    """The lines of these text files, without blank ones and without spaces at their ends."""
    stream = io.BytesIO(git.raw("cat-file", "--batch", input="".join(f"{blob}\n" for blob in blobs).encode()))
    lines: Counter[bytes] = Counter()
    for header in stream:
        _, kind, *size = header.split()
        data = stream.read(int(size[0]) + 1) if size else b""
        if kind == b"blob" and b"\0" not in data:
            lines.update(filter(None, map(bytes.strip, data.splitlines())))
    return lines
