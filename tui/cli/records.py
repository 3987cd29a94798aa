"""Commands that show what happened."""

import sys
from pathlib import Path

import click

from jumar.core.supervisor.records import attempts_json, event_json, run_json
from jumar.core.supervisor.reports import took
from jumar.core.supervisor.text import Prose, Report, badge, dollars, number, one_line, visible, when
from jumar.tui.cli.common import (
    Job,
    command,
    emit_report,
    emit_table,
    print_json,
    remind,
    supervisor,
    wants_json,
)

follow_option = click.option("-f", "--follow", is_flag=True, help="Go on printing what is added.")


@command("runs", Job.LOOK, "runs speed --limit 10")
@click.argument("name", default="")
@click.option("--limit", default=100, type=click.IntRange(0), help="How many to list; 0 lists all.")
def runs(name: str, limit: int) -> None:
    """List runs, newest first."""
    found = supervisor().runs(name, limit or -1)
    rows = (
        (
            r.id,
            r.workflow,
            badge(r.status),
            when(r.created),
            took(r),
            dollars(r.cost_usd),
            one_line(r.error or r.note, 70),
        )
        for r in found
    )
    columns = ("id", "workflow", "status", "created", "took", "cost", "note")
    empty = "No runs yet: try `jumar run NAME`."
    emit_table({"runs": list(map(run_json, found))}, columns, rows, "<<<<>>*", empty)


@command("show", Job.LOOK, "show r4k2:3")
@click.argument("id")
@click.option("--outputs", metavar="DIR", type=Path, help="Copy the files that the run kept into DIR.")
def show(id: str, outputs: Path | None) -> None:
    """Show a run, a proposal, or an attempt (RUN:NUMBER)."""
    jumar = supervisor()
    remind(jumar)
    if id.startswith("p") and id not in jumar.workflow_names():
        report, diff = jumar.reports.proposal(jumar.proposal(id)), jumar.diff(id)
    elif ":" in id:
        attempt = jumar.attempt(id)
        report, diff = jumar.reports.attempt(attempt), jumar.attempt_diff(attempt)
    else:
        run = jumar.find_run(id)
        jumar.output_files(run.id, copy_to=outputs)
        return emit_report(jumar.reports.run(run))
    return emit_report(Report(id, [*report.blocks, Prose(diff)], data=report.data | {"diff": diff}))


@command("logs", Job.LOOK, "logs speed --follow")
@click.argument("id", metavar="RUN")
@follow_option
def logs(id: str, follow: bool) -> None:
    """Print the whole transcript of a run, or of one attempt (RUN:NUMBER)."""
    jumar = supervisor()
    run_id, _, iteration = id.partition(":")
    run = jumar.find_run(run_id)
    pieces = jumar.read_transcript(run.id, iteration, follow)
    if wants_json():
        return print_json({"id": run.id, "transcript": "".join(pieces)})
    for piece in pieces:
        sys.stdout.write(visible(piece))
        sys.stdout.flush()
    return None


@command("events", Job.LOOK, "events --follow")
@follow_option
@click.option("--after", default=0, metavar="ID", help="Only the events after this one.")
def events(follow: bool, after: int) -> None:
    """Print events as JSON lines."""
    shapes = map(event_json, supervisor().events(after, follow=follow))
    for shape in [{"events": list(shapes)}] if wants_json() and not follow else shapes:
        print_json(shape)


@command("history", Job.LOOK, "history speed")
@click.argument("name")
def history(name: str) -> None:
    """List a search's attempts, oldest first."""
    attempts = supervisor().history(name)
    rows = (
        (
            a.id if a.run_id else str(a.iteration),
            (a.commit or "")[:7],
            number(a.metric),
            number(a.delta, sign=True),
            badge(a.status),
            a.description,
            a.reason,
        )
        for a in attempts
    )
    columns = ("attempt", "commit", "metric", "delta", "status", "description", "reason")
    data = {"attempts": attempts_json(attempts)}
    emit_table(data, columns, rows, "<<>><**", f"{name} has no attempts yet.")
