"""Commands that show what happened."""

import math
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from jumar.core.errors import InputError
from jumar.core.supervisor.attention import find_item, item_json
from jumar.core.supervisor.records import Event, RunStatus, attempts_json, event_json, run_json, took
from jumar.core.supervisor.text import (
    Duration,
    Prose,
    Report,
    badge,
    dollars,
    nearest,
    number,
    one_line,
    quantity,
    visible,
    when,
)
from jumar.tui.cli.common import (
    Category,
    command,
    emit_report,
    emit_table,
    print_json,
    remind,
    supervisor,
    wants_json,
)
from jumar.tui.cli.live import live

follow_option = click.option("-f", "--follow", is_flag=True, help="Go on printing what is added.")


def moment(text: str) -> float:
    with suppress(ValueError):
        return time.time() - Duration.parse(text)
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(text).timestamp()
    raise click.BadParameter(f'{text!r} is no time such as "2h" (ago), "2027-01-04" or "2027-01-04 09:30".')


since_option = click.option(
    "--since", type=moment, metavar="TIME", help="From this time on: 2h, 7d or 2027-01-04."
)
until_option = click.option("--until", type=moment, metavar="TIME", help="Before this time.")


@command("runs", Category.LOOK, "runs --status failed --since 2d")
@click.argument("name", default="")
@click.option("--limit", default=100, type=click.IntRange(0), help="How many to list; 0 lists all.")
@click.option(
    "--status",
    multiple=True,
    type=click.Choice([str(each) for each in RunStatus]),
    metavar="STATUS",
    help=f"Only these; repeat it for more: {', '.join(RunStatus)}.",
)
@click.option(
    "--type", "kind", multiple=True, metavar="KIND", help="Only this kind of workflow, such as task."
)
@since_option
@until_option
def runs(
    name: str,
    limit: int,
    status: Sequence[str],
    kind: Sequence[str],
    since: float | None,
    until: float | None,
) -> None:
    """List runs with their scores, newest first."""
    jumar = supervisor()
    kinds = jumar.config_in_force().specs if kind else {}
    for unknown in (each for each in kind if each not in kinds and not jumar.runs(limit=1, kind=[each])):
        raise InputError(f"There is no kind {unknown!r}{nearest(unknown, kinds)}.")
    found = jumar.runs(name, limit or -1, status=status, kind=kind, since=since or 0, until=until or math.inf)
    scored = [(run, jumar.score(run)) for run in found]
    rows = (
        (
            r.id,
            r.workflow,
            badge(r.state),
            when(r.created),
            took(r),
            dollars(r.cost_usd),
            "" if score is None else number(score),
            one_line(r.error or r.note, 70),
        )
        for r, score in scored
    )
    columns = ("id", "workflow", "status", "created", "took", "cost", "score", "note")
    empty = "No run matches." if status or kind or since or until else "No runs yet: try `jumar run NAME`."
    data = {"runs": [run_json(run) | {"score": score} for run, score in scored]}
    emit_table(data, columns, rows, "<<<<>>>*", empty)


@command("show", Category.LOOK, "show r4k2:3")
@click.argument("id")
@click.option("--outputs", metavar="DIR", type=Path, help="Copy the files that the run kept into DIR.")
def show(id: str, outputs: Path | None) -> None:
    """Show a run, a proposal, or an attempt (RUN:NUMBER)."""
    jumar = supervisor()
    remind(jumar)
    is_name = ":" in id or id in jumar.workflow_names()  # an attempt may be named by its workflow too
    is_item, is_proposal = id.startswith("n") and not is_name, id.startswith("p") and not is_name
    if outputs and (is_item or is_proposal or ":" in id):
        raise InputError("Only a run keeps files: give --outputs a run's id, or a workflow's name.")
    if is_item:
        item = find_item(jumar.status().attention, id)
        return emit_report(Report(id, [Prose(item.text)], data=item_json(item)))
    if is_proposal:
        report, diff = jumar.reports.proposal(jumar.proposal(id)), jumar.diff(id)
    elif ":" in id:
        attempt = jumar.attempt(id)
        report, diff = jumar.reports.attempt(attempt), jumar.attempt_diff(attempt)
    else:
        run = jumar.find_run(id)
        jumar.output_files(run.id, copy_to=outputs)
        return emit_report(jumar.reports.run(run))
    return emit_report(Report(id, [*report.blocks, Prose(diff)], data=report.data | {"diff": diff}))


@command("logs", Category.LOOK, "logs speed --follow")
@click.argument("id", metavar="RUN")
@follow_option
def logs(id: str, follow: bool) -> None:
    """Print the whole transcript of a run, or of one attempt (RUN:NUMBER)."""
    live.end()
    jumar = supervisor()
    run_id, _, iteration = id.partition(":")
    run = jumar.find_run(run_id)
    is_awaited = follow and run.active
    if iteration and not (
        iteration.isdecimal() and (is_awaited or jumar.transcript(run.id, int(iteration)).exists())
    ):
        raise InputError(
            f"There is no transcript of attempt {iteration}: `jumar logs {run.id}` prints the run's."
        )
    pieces = jumar.read_transcript(run.id, iteration, follow)
    if wants_json():
        return print_json({"id": run.id, "transcript": "".join(pieces)})
    for piece in pieces:
        sys.stdout.write(visible(piece))
        sys.stdout.flush()
    return None


@command("events", Category.LOOK, "events --follow --type run --status failed")
@follow_option
@click.option("--after", default=0, metavar="ID", help="Only the events after this one.")
@click.option("--type", "types", multiple=True, metavar="TYPE", help="Only these, such as run or run.failed.")
@click.option(
    "--status", multiple=True, metavar="STATUS", help="Only these, such as failed, pending or keep."
)
@since_option
@until_option
def events(
    follow: bool,
    after: int,
    types: Sequence[str],
    status: Sequence[str],
    since: float | None,
    until: float | None,
) -> None:
    """Print events as JSON lines."""
    live.end()
    if follow and until:
        raise InputError("--follow has no end: leave out --until.")

    def wanted(event: Event) -> bool:
        noun, _, outcome = event.type.partition(".")
        return (
            (since or 0) <= event.time < (until or math.inf)
            and (not types or event.type in types or noun in types)
            and (not status or event.data.get("status", outcome) in status)
        )

    shapes = map(event_json, filter(wanted, supervisor().events(after, follow=follow)))
    for shape in [{"events": list(shapes)}] if wants_json() and not follow else shapes:
        print_json(shape)


@command("history", Category.LOOK, "history speed")
@click.argument("name")
def history(name: str) -> None:
    """List a search's attempts, oldest first."""
    attempts = supervisor().history(name)
    rows = (
        (
            a.id if a.run_id else str(a.iteration),
            (a.commit or "")[:7],
            quantity(a.metric, a.unit),
            number(a.delta, sign=True),
            badge(a.status),
            a.description,
            a.reason,
        )
        for a in attempts
    )
    names = {a.metric_name for a in attempts} - {""}
    metric = names.pop() if len(names) == 1 else "metric"
    columns = ("attempt", "commit", metric, "delta", "status", "description", "reason")
    data = {"attempts": attempts_json(attempts)}
    emit_table(data, columns, rows, "<<>><**", f"{name} has no attempts yet.")
