"""The final test's verdict on any two commits."""

import itertools
from collections.abc import Sequence
from typing import Any

from jumar.core.errors import JumarError
from jumar.core.evidence.claim import claim, rounded
from jumar.core.evidence.verdict import VERDICTS, Comparison
from jumar.core.run.run import Result
from jumar.core.search.meter import Crash, Metric
from jumar.core.workflows.optimize.checks import others
from jumar.core.workflows.optimize.state import OptimizeRun


def metric_on(run: OptimizeRun, base: str) -> Metric:
    """The workflow's metric, read as it is printed on this commit."""
    try:
        return Metric(run.spec.verify, run.spec.metric, run.spec.sign).fixed_on(run, base)
    except Crash as crash:
        raise JumarError(f"Verify gives no number on {base[:7]}, which is compared with. {crash}") from None


def afresh(run: OptimizeRun, metric: Metric, base: str, commit: str) -> Comparison:
    """The claim, with a word to the operator after each pair."""
    sample, pairs = metric.on(run).between(base, commit), itertools.count(1)

    def told(sides: Sequence[Any]) -> list[float]:
        values = list(sample(sides))
        before, after = (values[sides.index(side)] for side in ("incumbent", "candidate"))
        run.say(f"Pair {next(pairs)}: {metric.course(before, after)}")
        return values

    run.say(f"Measuring {commit[:7]} against {base[:7]}.")
    return rounded(claim(told, None))


def compare(run: OptimizeRun, a: str, b: str) -> Result:
    metric = metric_on(run, a)
    try:
        found = afresh(run, metric, a, b)
    except Crash as crash:
        metric.on(run).require_working(a)
        raise JumarError(f"Verify gives no number on {b[:7]}. {crash}") from None
    shifts, sign = others.compare(run, metric, a, b, found.n), metric.sign
    lines = [f"{VERDICTS[found.verdict]}: {metric.describe(found)}.", *others.flags(shifts)]
    if run.git.tree(a) == run.git.tree(b):
        lines.append("Both have the same files, so any difference is noise.")
    low, high = sorted((sign * found.low + 0.0, sign * found.high + 0.0))
    summary = {
        "verdict": found.verdict,
        "before": sign * found.before + 0.0,
        "after": sign * found.after + 0.0,
        "low": low,
        "high": high,
        "pairs": found.n,
        "metrics": {
            each.name: {"before": each.before, "after": each.after, "unit": each.unit} for each in shifts
        },
    }
    return Result("\n".join([*lines, "", *others.table(shifts)]).rstrip() + "\n", summary)
