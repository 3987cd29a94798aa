"""Small real problems, each a list of points in the unit square, and one scripted mutator for them all.

jumar was tuned on these, with seeds below 1000.
"""

import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

DATA = np.random.default_rng(7)
TIMES = np.linspace(0, 1, 80)
SIGNAL = np.sin(2 * np.pi * (4.3 * TIMES + 0.2)) + np.sin(2 * np.pi * (7.6 * TIMES + 0.7))
TOWNS = np.concatenate(
    [
        DATA.normal(middle, 0.03, (size, 2))
        for middle, size in zip(DATA.random((7, 2)), range(6, 34, 4), strict=True)
    ]
)
HILLS = DATA.random((12, 4)), DATA.uniform(0.3, 1, 12)


def distances(points, others):
    return np.linalg.norm(points[:, None] - others[None], axis=2)


def circles(points):
    """The sum of the radii, where each circle in turn takes the room that the others leave."""
    apart = distances(points, points) + 9 * np.eye(len(points))
    walls = np.minimum(points, 1 - points).min(axis=1)
    radii = np.minimum(walls, apart.min(axis=1) / 2)
    for n in range(len(points)):
        radii[n] = min(walls[n], (apart[n] - radii).min())
    return radii.sum()


def coverage(points):
    """Facilities for clustered towns: minus the mean distance to the nearest."""
    return -distances(TOWNS, points).min(axis=1).mean()


def charges(points):
    """Minus the logarithmic energy of charges that repel each other."""
    return np.log(distances(points, points)[np.triu_indices(len(points), 1)] + 1e-3).mean()


def tones(points):
    """Minus the error of a fit of sines, each with a frequency and a phase. A wrong frequency is a trap."""
    fit = sum(np.sin(2 * np.pi * ((2 + 7 * frequency) * TIMES + phase)) for frequency, phase in points)
    return -np.mean((fit - SIGNAL) ** 2)


def triangles(points):
    """Heilbronn's problem: the smallest area among all triangles."""
    a, b, c = (
        points[list(corner)] for corner in zip(*itertools.combinations(range(len(points)), 3), strict=True)
    )
    return np.abs((b - a)[:, 0] * (c - a)[:, 1] - (b - a)[:, 1] * (c - a)[:, 0]).min() / 2


def hills(points):
    """The highest of twelve narrow hills of different heights, in four dimensions."""
    middles, heights = HILLS
    return (heights * np.exp(-((middles - points.ravel()) ** 2).sum(axis=1) / 0.15)).max()


@dataclass(frozen=True)
class Task:
    name: str
    kind: str
    function: Callable
    size: int
    noise: float = 0

    def first(self, seed):
        return np.random.default_rng(seed).random((self.size, 2)).round(6).tolist()

    def score(self, points):
        return float(self.function(np.array(points)))


TASKS = [
    Task("sine fit", "deceptive", tones, 2),
    Task("hills", "deceptive", hills, 2),
    Task("Heilbronn triangles", "deceptive", triangles, 6),
    Task("facilities", "deceptive", coverage, 5),
    Task("noisy circles", "noisy", circles, 26, noise=0.02),
    Task("noisy facilities", "noisy", coverage, 7, noise=0.005),
    Task("26 circles", "smooth", circles, 26),
    Task("charges", "smooth", charges, 12),
]


def mutate(points, draw: random.Random):
    """Move one point: mostly a little, and one time in five to anywhere."""
    points, n, reach = list(points), draw.randrange(len(points)), 10 ** draw.uniform(-1.7, -0.7)
    anywhere = draw.random() < 0.2
    points[n] = [
        round(draw.random() if anywhere else min(max(draw.gauss(x, reach), 0), 1), 6) for x in points[n]
    ]
    return points
