"""Which fixtures are alike: the cosine of their words and expected answers, of which rare ones count most."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from jumar.core.evidence.attribution import Array
from jumar.core.interchange.fixtures import Fixture
from jumar.core.workflows.arena.lines import words

VOCABULARY = 5000  # the most common words
KINDS = 12  # principal components
CLUE = 0.5  # what the words of an edit count, beside those of the failure that it was made for
NEAR, NEIGHBOURS = 0.7, 0.07  # so much of a fix reaches about this share of the fixtures, the most alike
FAR = 0.1  # and so much reaches every fixture, since words are a poor guide to what a rule covers


class Likeness:
    def __init__(self, fixtures: Sequence[Fixture]) -> None:
        said = [words(each.input) | {f"={each.expected}"} for each in fixtures]
        counts = Counter(word for each in said for word in sorted(each))
        shared = [(word, times) for word, times in counts.most_common(VOCABULARY) if times > 1]
        self._columns = {word: n for n, (word, _) in enumerate(shared)}
        self._rarity = np.array([math.log(len(said) / times) for _, times in shared])
        vectors = np.array([self._vector(each) for each in said])
        self._vectors = _unit(vectors - vectors.mean(0))

    def kinds(self) -> Array:
        """Return a few numbers for each fixture, close for those that are alike, whose squares sum to about 1."""
        sizes, axes = np.linalg.eigh(self._vectors @ self._vectors.T)
        sizes = np.maximum(sizes[-KINDS:], 0)
        kinds: Array = axes[:, -KINDS:] * np.sqrt(sizes * len(axes) / (sizes.sum() + 1e-9))
        return kinds

    def ranked(self, text: str, fixture: int | None = None) -> list[int]:
        """Return the fixtures' numbers, those most like this text and this fixture first."""
        wanted = CLUE * self._vector(words(text)) + (0 if fixture is None else self._vectors[fixture])
        return [int(each) for each in np.argsort(-(self._vectors @ wanted).round(9), kind="stable")]

    def reach(self, text: str, fixture: int) -> Array:
        """Return the share of a fix that each fixture should get, if this text was written to mend that one."""
        ranks = np.argsort(self.ranked(text, fixture))
        reach: Array = NEAR / (1 + (ranks / (NEIGHBOURS * len(ranks))) ** 3)
        reach[fixture] = 1
        return FAR + reach

    def _vector(self, said: set[str]) -> Array:
        vector = np.zeros(len(self._columns))
        vector[[self._columns[word] for word in said if word in self._columns]] = 1
        return _unit(vector * self._rarity)


def _unit(vectors: Array) -> Array:
    unit: Array = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return unit
