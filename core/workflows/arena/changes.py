"""A variant as a set of small changes to one text, so that the changes of different edits can be mixed."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from jumar.core.workflows.arena.lines import leads_in, passages, words

Mix = frozenset[int]  # changes, by their numbers
REWORDED = 0.5  # a passage that shares so much of its words with a removed one takes that one's place
SENTENCE = 12  # words


class Passage(NamedTuple):
    place: tuple[int, ...]  # passages stand in this order
    text: str


class Change(Struct, frozen=True):
    """It adds a passage, removes one, rewords some, or moves some."""

    removed: frozenset[Passage]
    added: frozenset[Passage]

    @property
    def novelty(self) -> float:
        """How much it says anew: 0 for a move, and 1 for a new passage or as many new words."""
        old, new = (words(_joined(side)) for side in (self.removed, self.added))
        return min(len(old ^ new) / min(len(old | new) or 1, SENTENCE), 1)


class Changes:
    def __init__(self, base: str) -> None:
        self._base = frozenset(Passage((n,), text) for n, text in enumerate(passages(base)))
        self._unended = not base.endswith("\n")
        self.all: list[Change] = []

    def text(self, mix: Mix) -> str:
        text = _joined(self._apply(mix)[1])
        return text.removesuffix("\n") if self._unended else text

    def possible(self, mix: Iterable[int]) -> Mix:
        """Without each change to a passage that is not there."""
        return self._apply(mix)[0]

    def cuts(self, number: int) -> bool:
        """Return whether this change takes words out of the base."""
        change = self.all[number]
        return not words(_joined(change.removed & self._base)) <= words(_joined(change.added))

    def parse(self, parent: Mix, text: str) -> Mix:
        """The mix that gives this edit of the parent. Its new changes are added to `all`."""
        mix = parent
        for change in _changes(sorted(self._apply(parent)[1]), passages(text), len(self.all) + 1):
            wanted = self._apply(mix)[1] - change.removed
            undone = (self.possible(mix - {n}) for n in mix if not change.added)
            # To remove what an earlier change added is to take that change back.
            earlier = next((each for each in undone if self._apply(each)[1] == wanted), None)
            mix = mix | {self._number(change, parent | mix)} if earlier is None else earlier
        return self.possible(mix)

    def _number(self, change: Change, taken: Mix) -> int:
        """A change that is made again keeps its number, and so its record."""
        for number, known in enumerate(self.all):
            same = known.removed == change.removed and _joined(known.added) == _joined(change.added)
            if same and number not in taken:
                return number
        self.all.append(change)
        return len(self.all) - 1

    def _apply(self, mix: Iterable[int]) -> tuple[Mix, set[Passage]]:
        held, applied = set(self._base), []
        for number in sorted(mix):
            change = self.all[number]
            if change.removed <= held:
                held -= change.removed
                held |= change.added
                applied.append(number)
        return frozenset(applied), held


def _changes(old: Sequence[Passage], new: Sequence[str], edit: int) -> list[Change]:
    """Split an edit into changes that make sense alone. All of its moves are one change."""
    removed: list[Passage] = []
    added: list[Passage] = []
    links: list[tuple[Passage, Passage]] = []
    matcher = SequenceMatcher(None, [each.text for each in old], new, autojunk=False)
    for what, start, end, first, last in matcher.get_opcodes():
        if what != "equal":
            after, come = old[start - 1].place if start else (-1,), []
            for n, text in enumerate(new[first:last]):
                twin = _twin(text, old[start:end])
                after = max(after, twin.place) if twin else after
                come.append(Passage((*after, -edit, n), text))  # this sorts directly behind `after`
            removed += old[start:end]
            added += come
            for side in (old[start:end], come):
                links += [pair for pair in pairwise(side) if leads_in(pair[0].text)]
                links += [(side[-2], side[-1])] if len(side) > 1 and not words(side[-1].text) else []
    for side, others in ((removed, added), (added, removed)):
        links += [(each, twin) for each in side if (twin := _twin(each.text, others))]
    groups = {each: frozenset([each]) for each in (*removed, *added)}
    for one, other in links:
        both = groups[one] | groups[other]
        groups.update(dict.fromkeys(both, both))
    gone = frozenset(removed)
    changes = [Change(group & gone, group - gone) for group in dict.fromkeys(groups.values())]
    moves = frozenset[Passage]().union(*(each.removed | each.added for each in changes if not each.novelty))
    return [each for each in changes if each.novelty] + (
        [Change(moves & gone, moves - gone)] if moves else []
    )


def _twin(text: str, others: Sequence[Passage]) -> Passage | None:
    """Return the passage that has most of this one's words, if it has enough of them."""
    own = words(text)
    best = max(others, key=lambda other: (len(own & words(other.text)), -len(other.text)), default=None)
    return best if best and own and len(own & words(best.text)) >= REWORDED * len(own) else None


def _joined(held: Iterable[Passage]) -> str:
    return "".join(each.text for each in sorted(held))
