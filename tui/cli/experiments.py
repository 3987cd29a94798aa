"""Commands for scores, arenas, the cost loop and the review loop."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from statistics import fmean

import click
import msgspec

from jumar.core.supervisor.records import parse_record
from jumar.core.supervisor.scores import Score
from jumar.core.supervisor.text import SMALL, read_text, stamp, when
from jumar.tui.cli.common import Job, command, emit, emit_report, emit_table, say, supervisor

DAYS = click.FloatRange(0, 36500, min_open=True)


@command("scores", Job.EXPERIMENT, "scores scout --days 7")
@click.argument("name")
@click.option("--limit", default=1000, type=click.IntRange(0), help="How many runs to list; 0 lists all.")
@click.option("--days", type=DAYS, help="Only the last so many days.")
def scores(name: str, limit: int, days: float | None) -> None:
    """List the scores of a workflow's latest runs, oldest first."""
    scoring = supervisor().scoring
    found = scoring.scores(name, limit or -1, days or math.inf)
    partial = limit > 0 and scoring.exceeds(name, limit, days or math.inf)
    stamped = cache(stamp)
    shapes = [
        {"run_id": s.run_id, "timestamp": stamped(s.time), "criterion": s.criterion, "value": s.value}
        for s in found
    ]
    criteria = list(dict.fromkeys(score.criterion for score in found))
    why = "in those days." if days else "yet: an evaluate workflow, or `jumar import`, adds them."
    emit_table(
        {"workflow": scoring.subject(name), "scores": shapes, "truncated": partial},
        ("time", "run", *criteria),
        _score_rows(found, criteria),
        "<<" + ">" * len(criteria),
        f"{name} has no scores {why}",
    )
    if partial:
        say(f"These are the last {limit:,} scored runs: `--limit 0` lists all.")


@command("signal", Job.EXPERIMENT, "signal scout")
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


@command("leaderboard", Job.EXPERIMENT, "leaderboard triage")
@click.argument("name")
@click.option("--all", "everything", is_flag=True, help="List every retired and refused variant.")
def leaderboard(name: str, everything: bool) -> None:
    """An arena's variants: quality, cost, lineage and the frontier."""
    emit_report(supervisor().reports.leaderboard(name, everything))


@command("model-matrix", Job.EXPERIMENT, "model-matrix")
def model_matrix() -> None:
    """For each task, the agents that were probed, and the best of them."""
    emit_report(supervisor().reports.model_matrix())


@command("efficiency", Job.EXPERIMENT, "efficiency")
def efficiency() -> None:
    """Spend by workflow and per kept change, and what cheaper models save."""
    emit_report(supervisor().reports.spend())


workflow_option = click.option(
    "--workflow", default="", metavar="NAME", help="Whose routing file, where there are several."
)


@command("route", Job.EXPERIMENT, "route --json")
@workflow_option
@click.option("--track", default="", metavar="NAME", help="This track, in place of a draw.")
def route(workflow: str, track: str) -> None:
    """Draw a prompt, and the ticket to record its run under."""
    drawn = supervisor().review.route(workflow, track)
    emit(drawn, f"Ticket: {drawn.ticket}\nTrack: {drawn.track}\n{drawn.trailer}\n\n{drawn.prompt}")


@command("record", Job.EXPERIMENT, "record result.json")
@click.argument("file")
def record(file: str) -> None:
    """Record how a ticket's run went, from a JSON file."""
    said = parse_record(read_text(file, SMALL), "The record" if file == "-" else file)
    receipt = supervisor().review.record(said)
    text = f"Recorded {receipt.ticket}." if receipt.counted else f"{receipt.ticket} was recorded already."
    emit(receipt, f"{text} A review is due." if receipt.review_due else text)


@command("measure", Job.EXPERIMENT, "measure")
@workflow_option
def measure(workflow: str) -> None:
    """Show how each prompt does, what its experiment says, and where the friction is."""
    emit_report(supervisor().reports.review(workflow))


def _score_rows(scores: list[Score], criteria: list[str]) -> Iterator[list[str]]:
    """A row for each run, and a last one of means."""
    runs: dict[tuple[float, str], dict[str, float]] = defaultdict(dict)
    for score in scores:
        runs[score.time, score.run_id][score.criterion] = score.value
    for (time, run_id), row in runs.items():
        yield [when(time), run_id, *(f"{row[name]:.2f}" if name in row else "" for name in criteria)]
    if runs:
        means = (fmean(row[name] for row in runs.values() if name in row) for name in criteria)
        yield ["mean", "", *(f"{mean:.2f}" for mean in means)]
