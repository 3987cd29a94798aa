"""A three-way merge of texts. Unlike git's, it lets edits of neighbouring lines pass, as in a block of settings."""

from difflib import SequenceMatcher
from functools import lru_cache

Replacement = tuple[int, int, tuple[bytes, ...]]  # of the lines from start to end


def merged(base: bytes, ours: bytes, theirs: bytes, *, prefer_theirs: bool = False) -> bytes | None:
    """`base` with the edits of both, or None if they touch the same lines or insert at the same place.

    With `prefer_theirs`, an edit of ours gives way where one of theirs replaces all of the same lines.
    """
    own, other = _replacements(base, ours), _replacements(base, theirs)
    if prefer_theirs:
        own = tuple(each for each in own if not any(a <= each[0] < each[1] <= b for a, b, _ in other))
    lines, result, done, inserted = base.splitlines(keepends=True), list[bytes](), 0, -1
    for start, end, new in sorted({*own, *other}):
        if start < done or start == end == inserted:
            return None
        result += [*lines[done:start], *new]
        done, inserted = end, start if start == end else -1
    result += lines[done:]
    unended = any(not line.endswith((b"\n", b"\r")) for line in result[:-1])
    return None if unended else b"".join(result)


@lru_cache(maxsize=512)
def _replacements(old: bytes, new: bytes) -> tuple[Replacement, ...]:
    after = new.splitlines(keepends=True)
    steps = SequenceMatcher(None, old.splitlines(keepends=True), after).get_opcodes()
    return tuple((start, end, tuple(after[i:j])) for what, start, end, i, j in steps if what != "equal")
