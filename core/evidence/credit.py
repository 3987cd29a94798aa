"""What each edit of a prompt is worth, from every answer that a search has paid for.

A score is the fixture's own level, plus the effects of the edits in the prompt, plus noise. An edit may move all
fixtures alike, mend the kinds of failure that it was made for, or mend only those very failures, which is worth
nothing. That is a hierarchical Bayesian linear regression: it learns how much the mutator's edits usually do, and
how much they differ (MacKay 1992). The constants were chosen on the tuning tasks of tests/bench/arena.py.
"""

import math
from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from jumar.core.evidence.attribution import Array, posterior

Probe = tuple[frozenset[int], int]  # the edits in a prompt, and the fixture that it answers


class Term(IntEnum):
    LEVEL = 0
    KIND = 1  # of fixture
    FIXTURE = 2
    GENERAL = 3  # an edit's effect on every fixture
    AIMED = 4  # on those like one of its targets
    MEMORIZED = 5  # on its targets alone
    GIVEN = 6  # of an edit that was measured before, or that no mutator made


# The priors of the terms, in units of the scores' spread: the mean, the variance that all terms of the same sort
# share, and the variance of each.
MEANS = np.array([0, 0, 0, 0, 1.1, 0.2, 0])
SHARED = np.array([0, 0, 0, 0.0005, 0.25, 0.2, 0])
USUAL = np.array([4, 0.25, 0.2, 0.003, 0.5, 0.001, 0.02])
NOISE, LEAST_NOISE = 0.55, 0.05
HABIT = 4  # the usual variances and shares count as so many observations
# Most edits do little to fixtures at large, but a few do much, and more often harm: shares, means and variances.
RARELY = np.array([0.95, 0.05]), np.array([0.015, -0.3]), np.array([0.003, 0.3])
DIGITS = 10  # results are rounded, so that ties are always broken alike and a resumed run retraces its steps


class Credit:
    def __init__(self, kinds: Array) -> None:
        """`kinds` has a row for each fixture, and rows are close for fixtures that are alike."""
        self._fixtures, self.edits = len(kinds), 0
        self._columns: Array = np.zeros((self._fixtures, 0))  # what each term adds to each fixture
        self._terms, self._owners = np.zeros(0, int), np.zeros(0, int)
        self._offsets, self._variances = np.zeros(0), np.zeros(0)  # of each term's own prior
        self._gram, self._moments = np.zeros((0, 0)), np.zeros(0)  # XᵀX and Xᵀy
        self._scores: list[float] = []
        self._usual, self._noise, self._shares = USUAL, NOISE, RARELY[0]
        self._extend(-1, Term.LEVEL, np.ones((self._fixtures, 1)))
        self._extend(-1, Term.KIND, kinds)
        self._extend(-1, Term.FIXTURE, np.eye(self._fixtures))
        self.fit()

    def add_aimed(self, reaches: dict[int, Array]) -> None:
        """Take in an edit, with the share of its fix of each target that every fixture should get. Then `fit`."""
        self._extend(self.edits, Term.GENERAL, np.ones((self._fixtures, 1)))
        self._extend(self.edits, Term.AIMED, np.array(list(reaches.values())).T)
        self._extend(
            self.edits, Term.MEMORIZED, np.eye(self._fixtures)[:, list(reaches)].sum(1, keepdims=True)
        )
        self.edits += 1

    def add_given(self, gain: float) -> None:
        """Take in an edit that is believed to gain about so much. Then `fit`."""
        self._extend(self.edits, Term.GIVEN, np.ones((self._fixtures, 1)))
        self._offsets[-1] = gain
        self.edits += 1

    def observe(self, probes: Sequence[Probe], scores: Sequence[float]) -> None:
        rows = self._rows(probes)
        self._gram += rows.T @ rows
        self._moments += rows.T @ scores
        self._scores += scores
        shared = rows @ self._covariance
        gain = np.linalg.solve(shared @ rows.T + self._error * np.eye(len(rows)), shared)
        self._mean: Array = self._mean + gain.T @ (scores - rows @ self._mean)
        self._covariance: Array = self._covariance - shared.T @ gain

    def fit(self) -> None:
        """Solve the regression anew, and move each variance towards what the answers show of it."""
        terms, scores = self._terms, np.array(self._scores)
        level = float(scores.mean()) if self._scores else 0.5
        # One imagined answer keeps the spread above 0 while all scores are equal.
        self.spread = spread = math.sqrt((((scores - level) ** 2).sum() + 0.2) / (len(scores) + 1))
        self._error = self._noise * spread**2
        own = spread**2 * np.where(terms == Term.GENERAL, self._variances, self._usual[terms])
        prior = np.diag(own) + spread**2 * SHARED[terms] * (terms == terms[:, None])
        centre = spread * MEANS[terms] + self._offsets + level * (terms == Term.LEVEL)
        precision = self._gram / self._error
        inverse = np.linalg.inv(np.eye(len(terms)) + prior @ precision)
        pull = inverse.T @ (self._moments / self._error - precision @ centre)
        self._mean, self._covariance = centre + prior @ pull, inverse @ prior
        known = np.einsum("ij,ji->i", precision, inverse)  # how much the answers tell of each term
        self._learn(own, pull, known)

    def expected(self, mix: frozenset[int]) -> Array:
        """Return the score that this prompt should get on each fixture."""
        scores: Array = (self._columns @ (self._mean * self._held(mix))).clip(0, 1).round(DIGITS)
        return scores

    def gains(self, steps: Array) -> tuple[Array, Array]:
        """Return the mean and deviation of each step's gain. Its row has 1 to add an edit, and -1 to drop one."""
        worths = self._worths(steps)
        variances = np.maximum((worths @ self._covariance * worths).sum(1), 1e-12)
        return (worths @ self._mean).round(DIGITS), np.sqrt(variances).round(DIGITS)

    def most_telling(
        self, probes: Sequence[Probe], steps: Array, stakes: Array, count: int
    ) -> dict[Probe, float]:
        """Return the probes that most cut the steps' variances, weighted by the stakes, each with its cut."""
        rows = self._rows(probes)
        shared = rows @ self._covariance
        among, tells = shared @ rows.T + self._error * np.eye(len(rows)), shared @ self._worths(steps).T
        cuts: dict[int, float] = {}
        for _ in range(min(count, len(probes))):
            values = (tells**2 @ stakes / np.maximum(among.diagonal(), 1e-9)).round(DIGITS)
            values[list(cuts)] = -1
            best = int(values.argmax())
            cuts[best] = values[best]
            share = among[best, :, None] / among[best, best]
            tells, among = tells - share * tells[best], among - share * among[best]
        return {probes[n]: cut for n, cut in cuts.items()}

    def _learn(self, own: Array, pull: Array, known: Array) -> None:
        terms, spread, mean = self._terms, self.spread, self._mean
        squares, freedom = (own * pull / spread) ** 2, own * known
        seen, count = (np.bincount(terms, each, len(Term)) for each in (squares, freedom))
        self._usual = (seen + HABIT * USUAL) / (count + HABIT)
        misfit = np.square(self._scores).sum() - 2 * mean @ self._moments + mean @ self._gram @ mean
        noise = (misfit / spread**2 + HABIT * NOISE) / (len(self._scores) - freedom.sum() + HABIT)
        self._noise = max(noise, LEAST_NOISE)
        told = (terms == Term.GENERAL) & (known > 1e-9)
        # What the answers say of a general effect, without its own prior, tells whether it is one of the rare ones.
        effects, doubts = self._offsets[told] + pull[told] / known[told], 1 / known[told] - own[told]
        chances = posterior(effects / spread, doubts.clip(1e-9) / spread**2, self._shares, *RARELY[1:])[0]
        self._shares = (chances.sum(0) + HABIT * RARELY[0]) / (len(chances) + HABIT)
        self._set_general(told, chances)

    def _set_general(self, which: NDArray[np.bool_ | np.int_], shares: Array) -> None:
        _, means, variances = RARELY
        self._offsets[which] = self.spread * (shares @ means)
        self._variances[which] = shares @ (variances + means**2) - (shares @ means) ** 2

    def _extend(self, owner: int, term: Term, columns: Array) -> None:
        more = columns.shape[1]
        self._columns = np.hstack([self._columns, columns])
        self._terms, self._owners = np.r_[self._terms, [term] * more], np.r_[self._owners, [owner] * more]
        self._offsets, self._variances, self._gram, self._moments = (
            np.pad(each, (0, more)) for each in (self._offsets, self._variances, self._gram, self._moments)
        )
        if term == Term.GENERAL:
            self._set_general(np.array([-1]), self._shares)

    def _held(self, mix: frozenset[int]) -> Array:
        """Return 1 for each term that counts under this prompt."""
        held = np.zeros(self.edits + 1)
        held[[*mix, -1]] = 1
        return held[self._owners]

    def _rows(self, probes: Sequence[Probe]) -> Array:
        held = {mix: self._held(mix) for mix in {mix for mix, _ in probes}}
        return np.array([self._columns[fixture] * held[mix] for mix, fixture in probes])

    def _worths(self, steps: Array) -> Array:
        counts = (self._owners >= 0) & (self._terms != Term.MEMORIZED)
        worths: Array = steps[:, self._owners] * (self._columns.mean(0) * counts)
        return worths
