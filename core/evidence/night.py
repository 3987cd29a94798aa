"""How a search spends its runs: whether it shares them, how many ideas go into one, and what it holds back."""

from msgspec import Struct

from jumar.core.evidence.noise import Mode

OVERHEAD = 0.04  # seconds of git and containment around each run, as tests/bench/overhead.py measures them
SLOW = 30  # seconds of verify from which even a run with no time limit shares its runs
CHEAP = 10  # so many runs of verify for the time of one idea, and each change can have a proof of its own
BATCHED = 0.35  # the share of a run that an idea may cost for two to go into each run
SETTLING = 0.08  # the share of the time that goes to doubtful changes, after the last idea
SETTLED = 0.05  # σ of expected gain under which no more runs are spent on doubts
MOST_RUNS = 8  # for each change, where time is to spare
CALIBRATION = 2  # runs of the baseline, which tell a deterministic metric from a noisy one
CUTS = 3  # runs in a row that are cut short or diverge before the best itself is suspected, and run
MOST_PAIRS = 6  # of the claim


class SharedRun(Struct, frozen=True):
    """One run: the terms of the regression that it held, and its value. Higher is better.

    A positive term is a change. The regression credits devices and synergies too, under negative numbers.
    """

    changes: frozenset[int]
    value: float


class SharedRecord(Struct):
    """All that shared runs have shown, as plain data. Changes are numbered in the order in which they were made."""

    readings: list[SharedRun]
    chosen: frozenset[int] = frozenset()
    moves: list[int] = []  # each adoption or dropping, in order
    untested: list[int] = []
    doubt: float = 0  # what settling every doubt is worth, in runs at the pace of gain so far
    settled: set[int] = set()  # those that are never toggled again
    simpler: set[int] = set()  # those that make the code clearly smaller
    surprise: float = 0  # by how much the last run beat what its older changes were expected to give
    repeat: frozenset[int] | None = None  # changes that the next run must hold, and no others
    synergies: dict[int, frozenset[int]] = {}  # sets that gain more together than apart, by their term
    vetted: dict[int, float] = {}  # the gain of each change that the holdout has borne out
    devices: list[str] = []  # in the order in which they were met; the first is the calibration's

    @property
    def changes(self) -> list[int]:
        """All that have been run, or wait to be."""
        terms = {*self.untested}.union(*(each.changes for each in self.readings))
        return sorted(term for term in terms if term > 0)


def shares_runs(mode: Mode, verify_seconds: float, idea_seconds: float, *, timed: bool) -> bool:
    """Whether verify is what the time goes to. `timed` says that the search has a time limit.

    An idea counts as a second at least: an agent that is quicker runs out of ideas before it runs out of time.
    """
    return (
        mode == "auto" and verify_seconds * CHEAP > max(idea_seconds, 1) and (timed or verify_seconds >= SLOW)
    )


def ideas_a_run(verify_seconds: float, idea_seconds: float) -> int:
    return 2 if idea_seconds <= BATCHED * verify_seconds else 1


def settling(record: SharedRecord, runs: float) -> float:
    """The runs to keep for doubts, of a night that has so many in all. Settling them takes about half their worth."""
    return min(SETTLING * runs, record.doubt / 2)


def can_spare_a_run(record: SharedRecord, used: float, spent: float, left: float) -> bool:
    """Whether the ideas, of which this share is `used`, go faster than the time, of which so much is spent and left."""
    is_ahead = spent < (1 - SETTLING) * min(used, 1) * (spent + left)
    return is_ahead and len(record.readings) < MOST_RUNS * len(record.changes)


def final_pairs(gain: float, sigma: float) -> int:
    """The pairs that the claim may need, for a gain that the search believes to be this large."""
    return 2 if gain > 10 * sigma else 3 if gain > 5 * sigma else 4
