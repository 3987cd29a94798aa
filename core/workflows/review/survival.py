"""How much of a merge is still there two weeks later."""

from collections import Counter
from collections.abc import Sequence

from jumar.core.errors import JumarError
from jumar.core.store.tickets import Merge
from jumar.core.text.units import DAY
from jumar.core.workspace.git.history import GitHistory

LIFE = 14 * DAY


def survival(history: GitHistory, merge: Merge, tips: Sequence[str]) -> float | None:
    """Return the share of a merge's added lines that last, though they be moved, indented or renamed.

    It is None where the merge added no line, or where its commit is no longer on the branch.
    """
    try:
        tips = [tip for tip in tips if history.git.contains(tip, merge.commit)]
        if not (tips and merge.base):
            return None
        last = history.as_of(tips, merge.time + LIFE)
        later = last if last and history.git.contains(last, merge.commit) else merge.commit
        made = list(history.changes(merge.base, merge.commit))
        paths = {each.path for each in made}
        since = [each for each in history.changes(merge.commit, later) if each.old_path in paths]
    except JumarError:  # history was rewritten, or this clone never had it
        return None
    added = _lines(history, [each.blob for each in made]) - _lines(history, [each.old_blob for each in made])
    lost = _lines(history, [each.old_blob for each in since]) - _lines(history, [each.blob for each in since])
    return 1 - (added & lost).total() / added.total() if added else None


def _lines(history: GitHistory, blobs: Sequence[str]) -> Counter[bytes]:
    """Count the lines of the text files, without blank ones and without spaces at their ends."""
    texts = (data for data in history.blobs(blobs) if b"\0" not in data)
    return Counter(filter(None, (line.strip() for data in texts for line in data.splitlines())))
