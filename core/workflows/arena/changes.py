"""A variant as a set of small changes to one text, so that the changes of different edits can be mixed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from jumar.core.workflows.arena.lines import continues, leads_in, numbered, unnumbered, words

Mix = frozenset[int]  # changes, by their numbers
REWORDED = 0.5  # a passage that shares so much of its words with a removed one takes that one's place
SPLIT = 0.8  # and with so much, it is a part of that one
SENTENCE = 12  # words


class Passage(NamedTuple):
    place: tuple[int, ...]  # passages stand in this order
    text: str


class Change(Struct, frozen=True):
    """It adds a passage, removes one, rewords some, or moves some."""

    removed: frozenset[Passage]
    added: frozenset[Passage]

    @property
    def words(self) -> set[str]:
        return words(_joined(self.added))

    @property
    def novelty(self) -> float:
        """How much it says anew: 0 for a move, and 1 for a new passage or as many new words."""
        old, new = (words(_joined(side)) for side in (self.removed, self.added))
        return min(len(old ^ new) / min(len(old | new) or 1, SENTENCE), 1)


class Changes:
    def __init__(self, base: str) -> None:
        self._base = frozenset(Passage((n,), text) for n, text in enumerate(unnumbered(base)))
        self._unended = not base.endswith("\n")
        self.all: list[Change] = []

    def text(self, mix: Mix) -> str:
        text = numbered(each.text for each in sorted(self._apply(mix)[1]))
        return text.removesuffix("\n") if self._unended else text

    def possible(self, mix: Iterable[int]) -> Mix:
        """Without each change to a passage that is not there."""
        return self._apply(mix)[0]

    def cuts(self, number: int) -> bool:
        """Return whether this change takes words out of the base."""
        change = self.all[number]
        return not words(_joined(change.removed & self._base)) <= words(_joined(change.added))

    def parse(self, parent: Mix, text: str) -> Mix:
        """Return the mix that gives the passages of this edit of the parent. Its new changes are added to `all`."""
        mix = parent
        old = sorted(self._apply(parent)[1])
        for change in _changes(old, _unmoved(old, unnumbered(text)), len(self.all) + 1):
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


def _unmoved(old: Sequence[Passage], new: Sequence[str]) -> Sequence[str]:
    """Put an edit back in the old order, unless it does nothing but reorder.

    Each change must fit where the others are left out, so a new passage follows the one that it was written under.
    """
    before, after = Counter(each.text for each in old), Counter(new)
    if before == after:
        return new
    places = {
        each.text: each.place
        for each in old
        if words(each.text) and before[each.text] == after[each.text] == 1
    }
    went, come = (
        [each for each in old if each.text not in after],
        [Passage((), text) for text in after if text not in before],
    )
    places |= {each.text: twin.place for each, twin in _rewordings(went, come) if not each.place}
    place: tuple[int, ...] = ()
    placed = [(place := places.get(text, place), n, text) for n, text in enumerate(new)]
    if placed == sorted(placed):
        return new
    gaps = (each.place for each in old if each.text == "\n")  # blank lines go back between the sections
    placed = [(next(gaps, place) if text == "\n" else place, n, text) for place, n, text in placed]
    return [text for *_, text in sorted(placed)]


def _changes(old: Sequence[Passage], new: Sequence[str], edit: int) -> list[Change]:
    """Split an edit into changes that make sense alone. All of its moves are one change."""
    hunks = list(_hunks(old, new, edit))
    removed = [each for went, _ in hunks for each in went]
    added = [each for _, come in hunks for each in come]
    groups = {each: frozenset([each]) for each in (*removed, *added)}
    neighbours = [pair for hunk in hunks for side in hunk for pair in _neighbours(side)]
    for one, other in (*neighbours, *_rewordings(removed, added)):
        both = groups[one] | groups[other]
        groups.update(dict.fromkeys(both, both))
    gone = frozenset(removed)
    frames = {
        each: frame
        for _, come in hunks
        for each, frame in _frames(come)
        if all(groups[part].isdisjoint(gone) for part in frame)  # or else the heading is not new
    }
    changes, moves = [], frozenset[Passage]()
    for group in dict.fromkeys(groups.values()):
        if Change(group & gone, group - gone).novelty:
            changes.append(
                Change(group & gone, group.union(*(frames.get(each, ()) for each in group)) - gone)
            )
        else:
            moves |= group
    return [*changes, Change(moves & gone, moves - gone)] if moves else changes


def _hunks(
    old: Sequence[Passage], new: Sequence[str], edit: int
) -> Iterator[tuple[Sequence[Passage], Sequence[Passage]]]:
    """Yield each run of passages that went, with the run that came in its place."""
    matcher = SequenceMatcher(None, [each.text for each in old], new, autojunk=False)
    for what, start, end, first, last in matcher.get_opcodes():
        if what != "equal":
            after, come = old[start - 1].place if start else (-1,), []
            twins = dict(_rewordings(old[start:end], [Passage((), text) for text in new[first:last]]))
            for n, text in enumerate(new[first:last]):
                twin = twins.get(Passage((), text))
                after = max(after, twin.place) if twin else after
                come.append(Passage((*after, -edit, n), text))  # this sorts directly behind `after`
            yield old[start:end], come


def _neighbours(run: Sequence[Passage]) -> Iterator[tuple[Passage, Passage]]:
    """Yield the neighbours that make no sense apart."""
    for before, each in pairwise(run):
        trailing = each == run[-1] and not words(each.text)
        if trailing or leads_in(before.text) or continues(before.text, each.text):
            yield before, each


def _frames(run: Sequence[Passage]) -> Iterator[tuple[Passage, set[Passage]]]:
    """Yield each passage under a heading, with what it needs: that heading, and the blank lines at the run's ends."""
    ends, heading = {each for each in (*run[:1], *run[-1:]) if not words(each.text)}, None
    for each in run:
        if leads_in(each.text) and words(each.text):
            heading = each
        if heading:
            yield each, {heading, *ends}


def _rewordings(removed: Sequence[Passage], added: Sequence[Passage]) -> list[tuple[Passage, Passage]]:
    """Pair each passage with what became of it. A new rule that only follows an old one's pattern stays apart."""
    pairs = []
    for side, others in ((removed, added), (added, removed)):
        for each in side:
            if (twin := _twin(each.text, others)) and (
                _twin(twin.text, side) in (each, None) or _twin(each.text, [twin], SPLIT)
            ):
                pairs.append((each, twin))
    return pairs


def _twin(text: str, others: Sequence[Passage], enough: float = REWORDED) -> Passage | None:
    """Return the passage that has most of this one's words, if it has enough of them."""
    own = words(text)
    best = max(
        others, key=lambda other: (len(own & words(other.text)), -len(words(other.text))), default=None
    )
    return best if best and own and len(own & words(best.text)) >= enough * len(own) else None


def _joined(held: Iterable[Passage]) -> str:
    return "".join(each.text for each in sorted(held))
