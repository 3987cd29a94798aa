"""How a search spends its runs: whether it shares them, how many ideas go into one, and what it holds back."""

from jumar.core.evidence.noise import Mode

SLOW = 30  # seconds of verify from which even a run with no time limit shares its runs
CHEAP = 10  # so many runs of verify for the time of one idea, and each change can have a proof of its own
BATCHED = 0.35  # the share of a run that an idea may cost for two to go into each run
SETTLING = 0.08  # the share of the time that goes to doubtful changes, after the last idea
SETTLED = 0.05  # σ of expected gain under which no more runs are spent on doubts
CALIBRATION = 2  # runs of the baseline, which tell a deterministic metric from a noisy one


def shares_runs(mode: Mode, verify_seconds: float, idea_seconds: float, *, timed: bool) -> bool:
    """Whether verify is what the time goes to. `timed` says that the search has a time limit."""
    return mode == "auto" and verify_seconds * CHEAP > idea_seconds and (timed or verify_seconds >= SLOW)


def ideas_a_run(verify_seconds: float, idea_seconds: float) -> int:
    return 2 if idea_seconds <= BATCHED * verify_seconds else 1


def final_pairs(gain: float, sigma: float) -> int:
    """The pairs that the claim may need, for a gain that the search believes to be this large."""
    return 2 if gain > 10 * sigma else 3 if gain > 5 * sigma else 4
