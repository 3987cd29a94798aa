"""A variant as a set of whole edits to one text, so that any of them can be left out or put back.

An edit is never split, since lines that are written together often help only together.
"""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

Mix = frozenset[int]  # edits, by their numbers


class PlacedLine(NamedTuple):
    place: tuple[int, ...]  # lines stand in this order
    text: str


class LineEdit(Struct, frozen=True):
    removed: frozenset[PlacedLine]
    added: frozenset[PlacedLine]
    needed: frozenset[PlacedLine]  # what it removes, and what it was written into the middle of
    new: frozenset[str]  # the texts that its parent lacked
    ending: str  # of its text: a line break, or none

    @property
    def rewrites(self) -> bool:
        return bool(self.removed and self.new)

    def fits(self, held: set[PlacedLine]) -> bool:
        is_there = self.new and not self.removed and self.new <= {each.text for each in held}
        return self.needed <= held and not is_there


class Edits:
    def __init__(self, base: str) -> None:
        lines, self._ending = _split(base)
        self._base = frozenset(PlacedLine((n,), text) for n, text in enumerate(lines))
        self.all: list[LineEdit] = []

    def add(self, parent: Mix, text: str) -> int:
        """Take in the edit that turns the parent into this text, and return its number."""
        number, old, (new, ending) = len(self.all), sorted(self._apply(parent)[1]), _split(text)
        texts = [each.text for each in old]
        removed, added, needed = set[PlacedLine](), set[PlacedLine](), set[PlacedLine]()
        for what, start, end, first, last in SequenceMatcher(None, texts, new, autojunk=False).get_opcodes():
            if what != "equal":
                after = old[start - 1].place if start else (-1,)
                removed.update(old[start:end])
                # These places sort directly behind `after`, and ahead of what earlier edits put there.
                added.update(PlacedLine((*after, -number, n), each) for n, each in enumerate(new[first:last]))
                for one, other in pairwise(old[max(start - 1, 0) : end + 1]):
                    if len(one.place) > 1 and one.place[:-1] == other.place[:-1]:
                        needed |= {one, other}
        fresh = frozenset(new).difference(texts)
        self.all.append(
            LineEdit(frozenset(removed), frozenset(added), frozenset(removed | needed), fresh, ending)
        )
        return number

    def text(self, mix: Mix) -> str:
        applied, lines = self._apply(mix)
        ending = self.all[max(applied)].ending if applied else self._ending
        return "\n".join(each.text for each in sorted(lines)) + ending

    def possible(self, mix: Iterable[int]) -> Mix:
        """Return the mix without each edit that lacks the lines which it changes, or that says nothing new."""
        return self._apply(mix)[0]

    def _apply(self, mix: Iterable[int]) -> tuple[Mix, set[PlacedLine]]:
        held, applied = set(self._base), []
        for number in sorted(mix):
            if (edit := self.all[number]).fits(held):
                held -= edit.removed
                held |= edit.added
                applied.append(number)
        return frozenset(applied), held


def _split(text: str) -> tuple[list[str], str]:
    """A final line break starts no line, so that a mix never has it in its middle."""
    body = text.removesuffix("\n")
    return body.split("\n"), text[len(body) :]
