"""Commands for scores: listing them, correcting them, and the signal."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import fmean

import click
import msgspec

from jumar.core.errors import InputError
from jumar.core.supervisor.rescoring import Rescoring
from jumar.core.supervisor.scores import Score
from jumar.core.supervisor.text import Report, Table, stamp, when
from jumar.tui.cli.common import Category, command, emit, emit_report, say, supervisor, wants_json
from jumar.tui.cli.progress import trusting

DAYS = click.FloatRange(0, 36500, min_open=True)


@command("scores", Category.EXPERIMENT, "scores scout --days 7")
@click.argument("name")
@click.option("--limit", default=1000, type=click.IntRange(0), help="How many runs to list; 0 lists all.")
@click.option("--days", type=DAYS, help="Only the last so many days.")
def scores(name: str, limit: int, days: float | None) -> None:
    """List the scores of a workflow's latest runs, and how well its judge agrees with you."""
    jumar = supervisor()
    scoring, checked = jumar.scoring, jumar.reports.agreement(name)
    found = scoring.scores(name, limit or -1, days or math.inf)
    partial = limit > 0 and scoring.exceeds(name, limit, days or math.inf)
    stamped = cache(stamp)
    shapes = [
        {
            "run_id": s.run_id,
            "timestamp": stamped(s.time),
            "criterion": s.criterion,
            "value": s.value,
            "author": s.author,
        }
        for s in found
    ]
    data = {"workflow": scoring.subject(name), "scores": shapes, "truncated": partial, **checked.data}
    blocks = [_table(found), *checked.blocks] if found and not wants_json() else []
    why = "in those days." if days else "yet: an evaluate workflow, or `jumar import`, adds them."
    emit_report(Report(name, blocks, f"{name} has no scores {why}", data=data))
    if partial:
        say(f"These are the last {limit:,} scored runs: `--limit 0` lists all.")


@command("rescore", Category.EXPERIMENT, "rescore r4k2 --set Coverage=0.9")
@click.argument("id", metavar="RUN")
@click.option(
    "--set", "given", multiple=True, metavar="NAME=SCORE", help="Your own score; repeat it for more."
)
@click.option("--agree", is_flag=True, help="Confirm the scores that you do not set.")
@click.option("--note", default="", metavar="TEXT", help="Why; the judge and the analyst read it.")
@click.option("--judge", default="", metavar="NAME", help="Which evaluate workflow, where there are several.")
def rescore(id: str, given: Sequence[str], agree: bool, note: str, judge: str) -> None:
    """Record your own score of a run, or have its judge score it again."""
    jumar = supervisor()
    run = Rescoring(jumar, id)
    if not (given or agree or note):
        trusting(jumar, lambda: jumar.rescore(run.standing.run_id, judge=judge))
    elif judge:
        raise InputError("--judge asks a judge, so it cannot go with your own score: leave one out.")
    else:
        run.correct(map(_assignment, given), note, agree=agree)
    emit_report(jumar.reports.scores(run.standing.run_id))


@command("signal", Category.EXPERIMENT, "signal scout")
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


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not equals:
        raise InputError(f"{text!r} names no criterion and score: write it like Coverage=0.9.")
    return name, value


def _table(scores: Sequence[Score]) -> Table:
    criteria = list(dict.fromkeys(score.criterion for score in scores))
    align = "<<" + ">" * len(criteria) + "*"
    return Table(("time", "run", *criteria, "author"), list(_rows(scores, criteria)), align)


def _rows(scores: Sequence[Score], criteria: Sequence[str]) -> Iterator[list[str]]:
    """Yield a row for each run, and a last one of means."""
    runs: dict[tuple[float, str], dict[str, Score]] = defaultdict(dict)
    for score in scores:
        runs[score.time, score.run_id][score.criterion] = score
    for (time, run_id), row in runs.items():
        values = (f"{row[name].value:.2f}" if name in row else "" for name in criteria)
        yield [when(time), run_id, *values, _authors(list(row.values()))]
    means = (fmean(row[name].value for row in runs.values() if name in row) for name in criteria)
    yield ["mean", "", *(f"{mean:.2f}" for mean in means), ""]


def _authors(scores: Sequence[Score]) -> str:
    named = defaultdict(list)
    for score in scores:
        named[score.author].append(score.criterion)
    return "; ".join(f"{who} ({', '.join(what)})" if len(named) > 1 else who for who, what in named.items())
