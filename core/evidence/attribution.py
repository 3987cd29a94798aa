"""Crediting changes from the runs that they share.

A run's value is the machine's level, plus the effects of the changes in it, plus noise. The level is a random walk,
a few runs are outliers, and most changes do little or nothing. That is a Bayesian linear regression with a
spike-and-slab prior, which expectation propagation fits (Minka 2001). Sizes are in units of the noise, σ.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from jumar.core.evidence.night import SharedRun

Array = np.ndarray[Any, np.dtype[np.float64]]

# The prior is a mixture of normals: 40% of changes do nothing, and of the rest more hurt than help. Its sizes span
# all that the noise might be compared with. How common each size is, is learned from the runs.
_SIZES = 0.5 * 2.0 ** np.arange(11)
_SHARES = np.array([0.27, 0.27, 0.2, 0.13, 0.07, 0.03, 0.015, 0.007, 0.004, 0.002, 0.002])
_EFFECTS = (
    np.r_[0.4, 0.22 * _SHARES, 0.38 * _SHARES],
    np.r_[0, _SIZES, -_SIZES],
    np.r_[1e-3, (_SIZES / 2.5) ** 2, (_SIZES / 2.5) ** 2],
)
_ERRORS = (np.array([0.97, 0.03]), np.zeros(2), np.array([1, 36.0]))  # usual runs, and outliers of 6 σ
DRIFT = 0.003  # the variance that the level gains from one run to the next
UNTESTED = 25.0  # the variance of a change that no run has held yet
RIDGE = 16.0  # the variance of any change, where the mixture is not trusted
FREEDOM = 4  # in simulation, σ is estimated about as well as from so many repeats
REFINEMENTS = 12  # of the sites, in each sweep
FITTED = 0.02  # a misfit that is left alone
WIDEST = 0.9  # the share of its cavity's variance that a posterior may have
HABIT = 4  # the usual sizes count as so many changes, beside those that the runs have shown
FLAT = 1e4  # a variance that stands for no prior at all
# These were chosen on simulated nights. Too low an estimate of σ makes every change look real, and then no
# run is spent on finding that out; so in the early runs it is their whole spread, up to a ceiling of so many
# times that of the baseline's repeats, and later it is always pushed up a little.
EARLY, CEILING, CAUTION, DAMPING = 8, 6, 1.5, 0.6


class Attribution:
    """The effects of changes, given some readings. Each fit starts from the last one."""

    def __init__(self, sigma: float = 0) -> None:
        self.sigma = sigma
        self._shares = _EFFECTS[0]
        self.mean: dict[int, float] = {}
        self.deviation: dict[int, float] = {}
        self._sites: dict[int, tuple[float, float]] = {}  # the normal that stands in for each effect's prior
        self._errors: dict[SharedRun, float] = {}  # the variance of each reading, in σ²

    def fit(self, readings: Sequence[SharedRun], sweeps: int) -> None:
        """It needs two readings that differ."""
        self._changes = sorted(frozenset[int]().union(*(each.changes for each in readings)))
        self._held = np.array([[c in each.changes for c in self._changes] for each in readings], float)
        self._values = np.array([each.value - readings[0].value for each in readings])
        early = len(readings) <= EARLY
        if early or not self.sigma:
            repeats = self._values[~self._held.any(1)]
            ceiling = CEILING * float(np.std(repeats, ddof=1)) if len(repeats) > 1 else 0
            self.sigma = min(float(np.std(self._values, ddof=1)), ceiling or np.inf)
        sites = [self._sites.get(change, (0.0, UNTESTED * self.sigma**2)) for change in self._changes]
        self._centres, self._variances = np.array(sites).reshape(-1, 2).T.copy()
        self._noise = np.array([self._errors.get(each, 1.0) for each in readings])
        for _ in range(sweeps):
            self._fit_noise(learn_sigma=not early)
            mean, variance = self._fit_effects()
        self.mean = dict(zip(self._changes, mean.tolist(), strict=True))
        self.deviation = dict(zip(self._changes, np.sqrt(variance).tolist(), strict=True))
        self._sites = dict(zip(self._changes, zip(self._centres, self._variances, strict=True), strict=True))
        self._errors = dict(zip(readings, self._noise.tolist(), strict=True))

    def covariance(self, run: frozenset[int], changes: Sequence[int]) -> Array:
        """The posterior covariance of the next run's true value, first, and the effects of these changes."""
        columns = [self._changes.index(change) for change in changes]
        within = self._variances * np.array([change in run for change in self._changes])
        level = self.sigma**2 * (FLAT + UNTESTED * len(run.difference(self._changes)))
        prior = np.diag(np.r_[level + within.sum(), self._variances[columns]])
        prior[0, 1:] = prior[1:, 0] = within[columns]
        cross = np.c_[self._held @ within + self.sigma**2 * FLAT, (self._held * self._variances)[:, columns]]
        posterior: Array = prior - cross.T @ self._precision(self._variances) @ cross
        return posterior

    def lowest_z(self) -> dict[int, float]:
        """Each effect in standard errors, with the run that speaks most for it left out.

        It is a ridge regression, which does not assume that any other change does nothing.
        """
        squares = np.array([self.mean[change] for change in self._changes]) ** 2
        prior = RIDGE * self.sigma**2 + squares + 2 * squares.sum() / max(len(squares), 1)
        precision = self._precision(prior)
        weights, own = precision @ self._held * prior, np.diag(precision)[:, None]
        effects = weights.T @ self._values - weights * (precision @ self._values)[:, None] / own
        variances = prior * (1 - (self._held * weights).sum(0)) + weights**2 / own
        return dict(zip(self._changes, (effects / np.sqrt(variances)).min(0).tolist(), strict=True))

    def _precision(self, variances: Array) -> Array:
        """The inverse of the readings' covariance, where the effects have these variances."""
        age = np.arange(len(self._values), 0, -1.0)
        machine = FLAT + DRIFT * np.minimum.outer(age, age) + np.diag(self._noise)
        return np.linalg.inv((self._held * variances) @ self._held.T + self.sigma**2 * machine)

    def _fit_effects(self) -> tuple[Array, Array]:
        """Refine the sites that fit worst, one at a time, and return the effects' means and variances.

        Refining them all at once is quicker, but it diverges where changes have only ever run together.
        """
        sigma, variances, centres = self.sigma, self._variances, self._centres
        weights = self._precision(variances) @ self._held * variances
        mean = centres + weights.T @ (self._values - self._held @ centres)
        covariance = np.diag(variances) - (self._held * variances).T @ weights
        sizes = _SHARES
        for _ in range(REFINEMENTS if len(mean) else 0):
            own = np.clip(np.diag(covariance), 1e-9 * variances, (1 - 1e-9) * variances)
            # A cavity is what the readings say of one effect, without its own prior.
            spread = 1 / (1 / own - 1 / variances)
            seen = spread * (mean / own - centres / variances)
            chances, wanted, width = posterior(seen / sigma, spread / sigma**2, self._shares, *_EFFECTS[1:])
            wanted, width = wanted * sigma, np.minimum(width * sigma**2, WIDEST * spread)
            sizes = chances[:, 1:].sum(0).reshape(2, -1).sum(0) + HABIT * _SHARES
            misfit = (wanted - mean) ** 2 / np.maximum(own, width) + np.log(width / own) ** 2 / 2
            if misfit[n := int(np.argmax(misfit))] < FITTED:
                break
            variances[n] = 1 / (1 / width[n] - 1 / spread[n])
            centres[n] = variances[n] * (wanted[n] / width[n] - seen[n] / spread[n])
            column = covariance[:, n] / own[n]
            mean += column * (wanted[n] - mean[n])
            covariance += np.outer(column, column) * (width[n] - own[n])
        self._shares = np.r_[0.4, np.outer([0.22, 0.38], sizes / sizes.sum()).ravel()]
        return mean, np.maximum(np.diag(covariance), 1e-9 * sigma**2)

    def _fit_noise(self, *, learn_sigma: bool) -> None:
        """Weigh each reading by its chance of being an outlier, judged by how the others predict it."""
        precision = self._precision(self._variances)
        own, pull = np.diag(precision), precision @ (self._values - self._held @ self._centres)
        error, doubt = pull / own / self.sigma, np.maximum(1 / own / self.sigma**2 - self._noise, 1e-6)
        kinds = posterior(error, doubt, *_ERRORS)[0]
        self._noise = 1 / (DAMPING * kinds @ (1 / _ERRORS[2]) + (1 - DAMPING) / self._noise)
        if learn_sigma:  # MacKay's update, from the runs that are no outliers
            weight = kinds[:, 0] / (1 + doubt)
            self.sigma *= float((weight @ (error**2 / (1 + doubt)) + CAUTION) / (weight.sum() + 1e-3)) ** 0.35


def posterior(
    seen: Array, doubt: Array, shares: Array, centres: Array, variances: Array
) -> tuple[Array, Array, Array]:
    """For values seen with this variance under a mixture prior: each part's chance, the mean and the variance."""
    total, distance = doubt[:, None] + variances, seen[:, None] - centres
    logs = np.log(shares) - 0.5 * (np.log(total) + distance**2 / total)
    chances = np.exp(logs - logs.max(1, keepdims=True))
    chances /= chances.sum(1, keepdims=True)
    means = centres + variances / total * distance
    mean = (chances * means).sum(1)
    spreads = variances * doubt[:, None] / total + (means - mean[:, None]) ** 2
    return chances, mean, (chances * spreads).sum(1)
