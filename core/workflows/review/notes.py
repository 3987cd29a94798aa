"""Grouping what runs say in their own words, so that a fault with many wordings outranks a rare one."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from jumar.core.text import one_line
from jumar.core.text.units import count

# These numbers are judgements.
STEM = 4  # letters of a word that are compared; shorter words mostly say nothing
ALIKE = 0.3  # the cosine similarity of two notes' words, from which they are one group
GROUPS, WORDINGS = 12, 3  # the most that are kept


class Group(Struct, frozen=True):
    times: int
    wordings: list[str]  # a few, the most typical first

    def __str__(self) -> str:
        return f"{count(self.times, 'time')}: {' | '.join(self.wordings)}"


def grouped(notes: Iterable[str]) -> list[Group]:
    """Return the commonest groups first. Each forms around the note whose words the most others use."""
    times = Counter(one_line(note, 300) for note in notes)
    words = {note: _stems(note) for note in times}
    uses = Counter[str]()
    for note, own in words.items():
        uses.update(dict.fromkeys(own, times[note]))
    left = sorted(times, key=lambda note: -sum(uses[word] for word in words[note]) / len(words[note]))
    groups: list[Group] = []
    while left and len(groups) < 4 * GROUPS:
        seed = words[left[0]]
        alike = {
            n: times[n] for n in left if len(seed & words[n]) >= ALIKE * math.sqrt(len(seed) * len(words[n]))
        }
        # The wordings are spread over the group, so that a different fault that was drawn in still shows.
        groups.append(Group(sum(alike.values()), list(alike)[:: math.ceil(len(alike) / WORDINGS)]))
        left = [note for note in left if note not in alike]
    return sorted(groups, key=lambda group: -group.times)[:GROUPS]


def _stems(note: str) -> set[str]:
    return {word[:STEM] for word in re.findall(rf"\w{{{STEM},}}", note.lower())} or {note}
