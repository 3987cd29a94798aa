"""Edits of a prompt that need no mutator: crossing two variants, and leaving lines out."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher


def crossed(base: str, ours: str, theirs: str) -> str | None:
    """`base` with the changes of both, or None where they rewrite the same line differently."""
    lines = base.splitlines()
    edits = sorted(dict.fromkeys([*_edits(lines, ours), *_edits(lines, theirs)]), key=lambda edit: edit[:2])
    merged: list[str] = []
    inserted: set[str] = set()
    done = 0
    for start, end, new in edits:
        if start < done:
            return None
        merged += lines[done:start]
        merged += [line for line in new if line not in inserted]
        inserted.update(line for line in new if re.search(r"\w", line))
        done = end
    return _joined(merged + lines[done:])


def added(before: str, after: str) -> list[str]:
    old = set(before.splitlines())
    return [line for line in dict.fromkeys(after.splitlines()) if line.strip() and line not in old]


def without(text: str, dropped: Collection[str]) -> str:
    return _joined([line for line in text.splitlines() if line not in dropped])


def _edits(lines: list[str], text: str) -> list[tuple[int, int, tuple[str, ...]]]:
    new = text.splitlines()
    steps = SequenceMatcher(None, lines, new, autojunk=False).get_opcodes()
    return [(start, end, tuple(new[i:j])) for what, start, end, i, j in steps if what != "equal"]


def _joined(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
