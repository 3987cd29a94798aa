"""Finding out whether load can move a metric. If it cannot, workers measure side by side."""

import re
from concurrent.futures import ThreadPoolExecutor

from jumar.core.evidence.estimates import same
from jumar.core.evidence.noise import Noise
from jumar.core.search.meter import Crash, Meter, Metric, Reading

_TIME_UNIT = re.compile(
    r"[nuµμm]?s|m?secs?|(nano|micro|milli)?seconds?|min|minutes?|h|hours?|[km]?hz|[frqt]ps|.*/.*", re.I
)
_TIME_WORDS = re.compile(
    r"time|latency|duration|elapsed|throughput|speed|seconds|(_|\b)(ms|ns|us|secs?|per|fps|qps)(_|\b)", re.I
)


def is_timing(metric: Metric) -> bool:
    """Whether its unit or its name says that it is a time or a rate. A coarse one may repeat, and yet be moved."""
    reported = metric.shape and metric.shape.is_time
    return bool(reported or _TIME_UNIT.fullmatch(metric.unit) or _TIME_WORDS.search(metric.key))


def must_run_alone(meter: Meter, commit: str, first: Reading, noise: Noise, workers: int) -> bool:
    """It must, unless the evidence says otherwise. The name of a loss is none: its training may stop by the clock."""
    if is_timing(meter.metric):
        return True
    if workers == 1 or noise.deterministic or meter.run.spec.resources.get("GPU"):  # they need no answer
        return True

    def repeats(_: int) -> bool:
        """Whether the first run's seed gives the same number under the load that the search will make."""
        (again,) = meter.readings([commit], alone=False, seed=first.seed)
        return not isinstance(again.result, Crash) and same(again.result, first.value)

    with ThreadPoolExecutor(workers) as pool:
        return not all(pool.map(repeats, range(workers)))
