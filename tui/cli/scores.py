"""Commands that show how runs were scored, and what went wrong lately."""

import math
from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING

import click
import msgspec

from jumar.tui.cli.common import command, emit, say, stamp, supervisor, table, wants_json, when

if TYPE_CHECKING:
    from jumar.core.supervisor.scores import Score

DAYS = click.FloatRange(0, 36500, min_open=True)


@command("scores")
@click.argument("name")
@click.option("--limit", default=1000, type=click.IntRange(0), help="How many runs to list; 0 lists all.")
@click.option("--days", type=DAYS, help="Only the last so many days.")
def scores(name: str, limit: int, days: float | None) -> None:
    """List the scores of a workflow's latest runs, oldest first."""
    scoring = supervisor().scoring
    found = scoring.scores(name, limit or -1, days or math.inf)
    partial = limit > 0 and scoring.exceeds(name, limit, days or math.inf)
    if wants_json():
        stamped = cache(stamp)
        shapes = [
            {"run_id": s.run_id, "timestamp": stamped(s.time), "criterion": s.criterion, "value": s.value}
            for s in found
        ]
        emit({"workflow": scoring.subject(name), "scores": shapes, "truncated": partial}, "")
    else:
        why = "in those days." if days else "yet: an evaluate workflow, or `jumar import`, adds them."
        emit(None, _table(found) or f"{name} has no scores {why}")
    if partial:
        say(f"These are the last {limit:,} scored runs: `--limit 0` lists all.")


@command("signal")
@click.argument("name", default="")
@click.option("--days", default=7.0, type=DAYS, help="How far back to look.")
def signal(name: str, days: float) -> None:
    """Digest the runs that failed, went stale or scored low, and why."""
    found = supervisor().scoring.signal(days, name)
    shape = msgspec.to_builtins(found)
    for group in found.totals:
        for entry in shape[group]:
            entry["timestamp"] = stamp(entry.pop("time"))
    emit(shape, found.text(reasons=50))


def _table(scores: list["Score"]) -> str:
    runs: dict[tuple[float, str], dict[str, float]] = defaultdict(dict)
    columns: dict[str, list[float]] = defaultdict(list)
    for score in scores:
        runs[score.time, score.run_id][score.criterion] = score.value
        columns[score.criterion].append(score.value)
    rows = [
        [when(time), run_id, *(f"{row[name]:.2f}" if name in row else None for name in columns)]
        for (time, run_id), row in runs.items()
    ]
    means = ["mean", "", *(f"{sum(values) / len(values):.2f}" for values in columns.values())]
    return table(("time", "run", *columns), [*rows, means]) if rows else ""
