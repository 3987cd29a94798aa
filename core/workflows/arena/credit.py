"""What each change of a prompt is worth, from every answer that the search has paid for.

A score is the fixture's own level, plus the effects of the changes in the prompt, plus noise. A change may affect
every fixture alike, or some kind of fixture, or the failures that it was made for and those like them. That is
a Gaussian process regression, whose variances are learned from the answers (MacKay 1992).
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from jumar.core.interchange.fixtures import Fixture
from jumar.core.workflows.arena.changes import Mix
from jumar.core.workflows.arena.lines import words

Array = np.ndarray[Any, np.dtype[Any]]
Trial = tuple[Mix, int]  # a prompt, and the number of a fixture

# Before any answer, as shares of the variance of all scores: the noise, a fixture's level, and the general,
# the local and the aimed effect of one change. These and the constants below were chosen on simulated tasks.
USUAL = np.array([0.45, 0.4, 0.002, 0.03, 0.6])
SKILL = 0.002  # the variance of the mutator's mean effect, by which a little-tested change is judged
HABIT = 3  # the usual variances count as so many observations
RELEARN = 1.4  # they are learned again when the answers have grown so many times
STANDS_FOR = 0.04  # a failure that a change was made for stands for this share of all inputs
ALIKE = 0.7  # the correlation of two fixtures with the same words
# Results are rounded, so that every processor breaks ties alike and a resumed run retraces its steps.
DIGITS = 11


class Points(NamedTuple):
    held: Array  # a row for each trial, with 1 for each change in its prompt
    fixtures: Array


class Credit:
    """`worth` is each change's expected effect on the mean score, and `doubt` is its standard deviation."""

    def __init__(self, fixtures: Sequence[Fixture]) -> None:
        self._alike = _likeness(fixtures)
        self._sizes, self._aims = np.zeros(0), np.zeros((0, len(fixtures)))
        self._near = np.zeros_like(self._aims)  # how much of a change's aimed effect reaches each fixture
        self._data, self._scores = Points(np.zeros((0, 0)), np.zeros(0, int)), np.zeros(0)
        self._variances, self._learned = USUAL, 8
        self._whitener: Array = np.zeros((0, 0))
        self._told: Array = np.zeros((0, 0))  # the covariance of each whitened score with each worth
        self._fit(anew=False)

    def __len__(self) -> int:
        return len(self._scores)

    def targets(self, change: int) -> list[int]:
        return [int(fixture) for fixture in np.flatnonzero(self._aims[change])]

    def aim(self, sizes: dict[int, float], targets: Collection[int]) -> None:
        """Take in changes that were made for these fixtures. A size scales the variance of a change's effects."""
        known = len(self._sizes)
        more = max([known - 1, *sizes]) + 1 - known
        self._sizes = np.pad(self._sizes, (0, more))
        self._aims, self._near = (np.pad(each, ((0, more), (0, 0))) for each in (self._aims, self._near))
        self._data = Points(np.pad(self._data.held, ((0, 0), (0, more))), self._data.fixtures)
        for change, size in sizes.items():
            self._sizes[change] = max(size, self._sizes[change])
            self._aims[change, list(targets)] = 1
            nearest = self._alike[self.targets(change)].max(0, initial=0)
            self._near[change] = math.sqrt(self._sizes[change]) * nearest**2
        self._fit(anew=any(change < known for change in sizes))

    def add(self, trials: Sequence[Trial], scores: Sequence[float]) -> None:
        new, old = self._points(trials), len(self)
        explained = self._whitener @ self._kernel(self._data, new)
        own = _whitener(self._covariance(new) - explained.T @ explained)
        rows = np.hstack([-own @ explained.T @ self._whitener, own])
        whitener = np.zeros((old + len(trials),) * 2)
        whitener[:old, :old], whitener[old:] = self._whitener, rows
        self._whitener = whitener
        self._data = Points(*map(np.concatenate, zip(self._data, new, strict=True)))
        self._scores = np.append(self._scores, scores)
        if len(self) > RELEARN * self._learned:
            self._learn()
        else:
            self._told = np.vstack([self._told, rows @ self._with_worth(self._data)])
            self._infer()

    def expected(self, mix: Mix) -> Array:
        """Return the score that this prompt should get on each fixture."""
        count = len(self._alike)
        points = Points(self._points([(mix, 0)]).held.repeat(count, 0), np.arange(count))
        scores: Array = self._mean + self._kernel(points, self._data) @ (self._residuals @ self._whitener)
        return scores.round(DIGITS)

    def most_telling(self, trials: Sequence[Trial], stakes: Array, count: int) -> tuple[list[Trial], float]:
        """Return the trials that cut the worths' variances most, weighted by the stakes, and their mean cut."""
        points = self._points(trials)
        explained = self._whitener @ self._kernel(self._data, points)
        among = self._covariance(points) - explained.T @ explained
        tells = self._with_worth(points) - explained.T @ self._told
        cuts: dict[int, float] = {}
        for _ in range(min(count, len(trials))):
            values = tells**2 @ stakes / np.maximum(among.diagonal(), 1e-9)
            values[list(cuts)] = -1
            best = int(values.round(DIGITS).argmax())
            cuts[best] = values[best] * self.spread**2
            shared = among[best, :, None] / among[best, best]
            tells, among = tells - shared * tells[best], among - shared * among[best]
        return [trials[n] for n in cuts], sum(cuts.values()) / len(cuts)

    def _learn(self) -> None:
        """Move each variance towards what the answers show of it."""
        self._learned = len(self)
        parts = [np.diag(np.full(len(self), self._variances[0]))]
        parts += [self._kernel(self._data, self._data, each) for each in np.diag(self._variances)[1:]]
        whitener = _whitener(self._covariance(self._data))
        precision = whitener.T @ whitener
        pull = precision @ (self._scores - self._scores.mean()) / self.spread
        seen = np.array([pull @ part @ pull for part in parts])
        expected = np.array([np.vdot(precision, part) for part in parts])
        self._variances = (self._variances * seen + HABIT * USUAL) / (expected + HABIT)
        self._fit(anew=True)

    def _fit(self, *, anew: bool) -> None:
        if anew:
            self._whitener = _whitener(self._covariance(self._data))
        _, _, general, local, aimed = self._variances
        weights = 1 / len(self._alike) + STANDS_FOR * self._aims  # of each fixture, in a change's worth
        spread_out = general * weights.sum(1, keepdims=True) + local * weights @ self._alike
        self._link = self._sizes[:, None] * spread_out + aimed * self._near * (
            weights * self._near @ self._alike
        )
        self._prior = (weights * self._link).sum(1) + SKILL * self._sizes**2
        self._told = self._whitener @ self._with_worth(self._data)
        self._infer()

    def _infer(self) -> None:
        # One imagined answer keeps the spread above 0 while all scores are equal.
        self._mean = float(self._scores.mean()) if len(self) else 0.5
        self.spread = math.sqrt((((self._scores - self._mean) ** 2).sum() + 0.2) / (len(self) + 1))
        self._residuals = self._whitener @ (self._scores - self._mean)
        self.worth: Array = (self._residuals @ self._told).round(DIGITS)
        variances = np.maximum(self._prior - (self._told**2).sum(0), 1e-12)
        self.doubt: Array = (self.spread * np.sqrt(variances)).round(DIGITS)

    def _points(self, trials: Sequence[Trial]) -> Points:
        held = np.zeros((len(trials), len(self._sizes)))
        for row, (mix, _) in zip(held, trials, strict=True):
            row[list(mix)] = 1
        return Points(held, np.array([fixture for _, fixture in trials], int))

    def _with_worth(self, points: Points) -> Array:
        """Return the prior covariance of each trial's score with each change's worth."""
        covariance: Array = points.held * self._link.T[points.fixtures]
        covariance += SKILL * np.outer(points.held @ self._sizes, self._sizes)
        return covariance

    def _covariance(self, points: Points) -> Array:
        covariance: Array = self._kernel(points, points) + self._variances[0] * np.eye(len(points.fixtures))
        return covariance

    def _kernel(self, ones: Points, others: Points, variances: Array | None = None) -> Array:
        """Return the prior covariance of scores, without their noise."""
        _, level, general, local, aimed = self._variances if variances is None else variances
        near = self._near.T
        shared = (ones.held * self._sizes) @ others.held.T
        by_kind = (aimed * ones.held * near[ones.fixtures]) @ (others.held * near[others.fixtures]).T
        by_kind += local * shared + level
        by_kind *= self._alike[:, others.fixtures][ones.fixtures]
        covariance: Array = by_kind + general * shared + level  # the level of all fixtures is unknown too
        if variances is None:
            covariance += np.outer(SKILL * ones.held @ self._sizes, others.held @ self._sizes)
        return covariance


def _likeness(fixtures: Sequence[Fixture]) -> Array:
    """Return the fixtures' correlations: the cosine of their words, of which the rare ones count most."""
    said = [words(each.input) | {f"={each.expected}"} for each in fixtures]
    counts = Counter(word for each in said for word in each)
    columns = {word: n for n, word in enumerate(sorted(word for word in counts if counts[word] > 1))}
    vectors = np.zeros((len(said), len(columns)))
    for vector, each in zip(vectors, said, strict=True):
        for word in each & columns.keys():
            vector[columns[word]] = math.log(len(said) / counts[word])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    alike: Array = ALIKE * vectors @ vectors.T
    np.fill_diagonal(alike, 1)
    return alike


def _whitener(covariance: Array) -> Array:
    """Return the inverse of the Cholesky factor. A new answer adds a row to it, and rounding errors do not grow."""
    return np.linalg.inv(np.linalg.cholesky(covariance))
