"""Four more small real problems, chosen without sight of the search. Never tune the search on them."""

import numpy as np

from tests.bench.landscapes import Task, distances

SENSORS = np.array([[0.15, 0.2], [0.3, 0.85], [0.8, 0.9], [0.9, 0.25], [0.55, 0.08]])
ANCHORS = np.array([[0.35, 0.45], [0.55, 0.6], [0.65, 0.4]])
NODES = np.concatenate([SENSORS, ANCHORS])
RANGES = distances(SENSORS, NODES)
HEARD = (RANGES > 0) & (RANGES < 0.55)
WAVES = 2 * np.pi / np.linspace(430, 680, 16)  # per nanometre, in a vacuum
WINDS = np.exp(1j * np.radians([0, 25, 50, 90, 160, 205, 300]))
WIND_SHARES = np.array([0.25, 0.25, 0.15, 0.1, 0.05, 0.12, 0.08])


def slide(points):
    """The brachistochrone: minus the time of a bead on a wire through the points, each a distance and a depth."""
    x, depth = np.concatenate([[[0, 0]], points[points[:, 0].argsort()], [[1, 0.5]]]).T
    speed = np.sqrt(2 * 9.81 * (depth + 0.01))
    return -(2 * np.hypot(np.diff(x), np.diff(depth)) / (speed[1:] + speed[:-1])).sum()


def sensors(points):
    """Sensors located by their ranges to near neighbours: minus the error. A folded network is a trap."""
    errors = distances(points, np.concatenate([points, ANCHORS])) - RANGES
    return -np.sqrt(np.mean(errors[HEARD] ** 2))


def coating(points):
    """Minus the light that glass reflects under layers, each an index and a thickness. A wrong fringe is a trap."""
    electric, magnetic = 1, 1.52
    for index, thickness in points * [1, 300] + [1.38, 20]:
        cos, sin = np.cos(WAVES * index * thickness), 1j * np.sin(WAVES * index * thickness)
        electric, magnetic = cos * electric + sin * magnetic / index, sin * index * electric + cos * magnetic
    return -np.mean(np.abs((electric - magnetic) / (electric + magnetic)) ** 2)


def turbines(points):
    """The share of its power that a wind farm keeps, where each turbine casts a Gaussian wake."""
    places = points @ [1, 1j]
    offsets = (places[:, None] - places) / WINDS[:, None, None]
    width = 0.035 + 0.06 * np.abs(offsets.real)
    wakes = (offsets.real > 0) * 0.6 * (0.035 / width) ** 2 * np.exp(-((offsets.imag / width) ** 2) / 2)
    speeds = np.maximum(1 - np.sqrt((wakes**2).sum(axis=2)), 0)
    return WIND_SHARES @ (speeds**3).mean(axis=1)


HELD_OUT = [
    Task("brachistochrone", "smooth", slide, 10),
    Task("sensor network", "deceptive", sensors, 5),
    Task("lens coating", "deceptive", coating, 3),
    Task("noisy wind farm", "noisy", turbines, 16, noise=0.01),
]
