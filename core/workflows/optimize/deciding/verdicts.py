"""What shared runs say of one change, as a row of the history."""

from msgspec.structs import replace

from jumar.core.evidence.shared_runs import SharedRuns
from jumar.core.evidence.verdict import Verdict
from jumar.core.search.meter import Crash
from jumar.core.store.attempts import Attempt, Proof
from jumar.core.store.attempts import AttemptStatus as Status
from jumar.core.workflows.optimize.checks.simplicity import SIMPLER


class Diverged(Crash):
    """A run gave a number, but one too bad for the regression to read. Its cause is traced like that of a crash."""

    def __init__(self, metric: float, best: float, noise: float) -> None:
        super().__init__("Far worse than the baseline.", "")
        self.metric, self.delta, self.noise = metric, metric - best, noise

    def ending(self, row: Attempt) -> Attempt:
        """It has no fingerprint, since the change may do well beside other keeps."""
        row = replace(row, metric=self.metric, delta=self.delta, noise=self.noise, runs=1, fingerprint="")
        return replace(row, status=Status.DISCARD, verdict=Verdict.WORSE, reason=self.reason)


def numbered(
    runs: SharedRuns, sign: int, row: Attempt, level: float, gain: float, *, proven: bool = False
) -> Attempt:
    """The row of a change, with its figures and its verdict as they stand."""
    model, record, change = runs.model, runs.record, row.iteration
    held = sum(change in each.changes for each in record.readings)
    row = replace(row, metric=sign * level + 0.0, delta=sign * gain + 0.0, noise=model.sigma, runs=held)
    if change in record.chosen:
        reason = "Better, by several shared runs." if proven else "Likely better, by shared runs."
        if gain <= 0:
            reason = "It gains nothing, but the other keeps need it."
        verdict, proof = (Verdict.BETTER, Proof.PROVEN) if proven else (Verdict.PROMISING, Proof.LIKELY)
        if change in record.simpler and not proven and gain < model.sigma:
            verdict, reason = Verdict.NO_GAIN, SIMPLER
        return replace(row, status=Status.KEEP, verdict=verdict, proof=proof, reason=reason)
    doubt = model.deviation.get(change, 0)
    if gain + 2 * doubt < 0:
        verdict, reason = Verdict.WORSE, "Worse."
    elif max(gain, doubt / 2) > model.sigma:
        # It leans the right way, or has only run beside another new change.
        verdict, reason = Verdict.UNDECIDED, "Not settled by the runs so far."
    else:
        verdict, reason = Verdict.NO_GAIN, "No gain seen in shared runs."
    return replace(row, status=Status.DISCARD, verdict=verdict, proof=None, reason=reason)
