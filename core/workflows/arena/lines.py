"""Edits of a prompt that need no mutator: crossing two variants, and leaving lines out."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher


def crossed(base: str, ours: str, theirs: str) -> str | None:
    """`base` with the changes of both, or None where they rewrite the same line differently."""
    lines = _lines(base)
    edits = sorted(dict.fromkeys([*_edits(lines, ours), *_edits(lines, theirs)]), key=lambda edit: edit[:2])
    merged: list[str] = []
    taken: set[str] = set()
    done = 0
    for start, end, new in edits:
        if start < done:
            return None
        merged += lines[done:start]
        merged += [line for line in new if line not in taken]
        taken.update(line for line in new if re.search(r"\w", line))
        done = end
    return _joined(merged + lines[done:])


def added(before: str, after: str) -> list[str]:
    old = set(_lines(before))
    return [line for line in dict.fromkeys(_lines(after)) if line.strip() and line not in old]


def inserted(before: str, after: str) -> list[str]:
    """The added lines that do not take the place of others."""
    pure = {line for start, end, new in _edits(_lines(before), after) if start == end for line in new}
    return [line for line in added(before, after) if line in pure]


def without(text: str, dropped: Collection[str]) -> str:
    return _joined([line for line in _lines(text) if line not in dropped])


def _edits(lines: list[str], text: str) -> list[tuple[int, int, tuple[str, ...]]]:
    new = _lines(text)
    steps = SequenceMatcher(None, lines, new, autojunk=False).get_opcodes()
    return [(start, end, tuple(new[i:j])) for what, start, end, i, j in steps if what != "equal"]


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _joined(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
