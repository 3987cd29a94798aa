"""Commands that show what happened."""

import codecs
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from jumar.core.errors import InputError
from jumar.core.store.runs import RunRecord
from jumar.core.supervisor import Supervisor
from jumar.core.text import one_line, visible
from jumar.core.text.units import dollars, number, span
from jumar.tui.cli.common import command, emit, print_json, supervisor, table, wants_json, when
from jumar.tui.cli.gate import proposal_text
from jumar.tui.cli.shapes import attempt_shape, event_shape, proposal_shape, run_shape
from jumar.tui.cli.trust import remind

follow_option = click.option("-f", "--follow", is_flag=True, help="Go on printing what is added.")


@command("runs")
@click.argument("name", default="")
@click.option("--limit", default=100, type=click.IntRange(0), help="How many to list; 0 lists all.")
def runs(name: str, limit: int) -> None:
    """List runs, newest first."""
    found = supervisor().runs(name, limit or -1)
    rows = (
        (
            r.id,
            r.workflow,
            r.status,
            when(r.created),
            _took(r),
            dollars(r.cost_usd),
            one_line(r.error or r.note, 70),
        )
        for r in found
    )
    columns = ("id", "workflow", "status", "created", "took", "cost", "note")
    emit(
        {"runs": list(map(run_shape, found))},
        lambda: table(columns, rows, "No runs yet: try `jumar run NAME`."),
    )


@command("show")
@click.argument("id")
@click.option("--outputs", metavar="DIR", type=Path, help="Copy the files that the run kept into DIR.")
def show(id: str, outputs: Path | None) -> None:
    """Show a run, a proposal, or an attempt (RUN:NUMBER)."""
    jumar = supervisor()
    remind(jumar)
    store = jumar.store
    if id.startswith("p") and not store.runs.last(workflow=id):
        proposal = store.proposals.by_prefix(id)
        return emit(proposal_shape(jumar, proposal), lambda: proposal_text(jumar, proposal))
    if ":" in id:
        attempt = store.attempts.by_prefix(id)
        diff = jumar.attempt_diff(attempt)
        head = f"{attempt.status} {number(attempt.metric)}: {attempt.description}"
        sealed = store.runs.sealed(attempt.run_id, attempt.iteration)
        detail = sealed.read_text(encoding="utf-8") if sealed.exists() else attempt.detail
        text = "\n\n".join(filter(None, (head, attempt.reason, detail, diff)))
        return emit(attempt_shape(attempt) | {"diff": diff, "detail": detail}, text)
    run = jumar.find_run(id)
    kept = store.runs.folder(run.id) / "outputs"
    files = sorted(str(path.relative_to(kept)) for path in kept.rglob("*") if path.is_file())
    if outputs and not files:
        raise InputError(f"Run {run.id} kept no files: list them under `outputs` in its workflow.")
    if outputs:
        shutil.copytree(kept, outputs, dirs_exist_ok=True)
    output, spend = store.runs.output(run.id), store.calls.totals(run.id)
    facts = {
        "Run": f"{run.id} of {run.workflow} ({run.kind}), started by: {run.trigger}",
        "Status": f"{run.status} {run.note}",
        "Time": f"{when(run.started)} {_took(run)}",
        "Cost": dollars(run.cost_usd),
        "Proposal": run.proposal,
        "Flags": "\n".join(run.flags),
        "Outputs": ", ".join(files),
        "Error": run.error,
    }
    text = "".join(f"{name}: {value.strip()}\n" for name, value in facts.items() if value and value.strip())
    return emit(run_shape(run) | {"output": output, "outputs": files, "spend": spend}, f"{text}\n{output}")


@command("logs")
@click.argument("id", metavar="RUN")
@follow_option
def logs(id: str, follow: bool) -> None:
    """Print the whole transcript of a run, or of one attempt (RUN:NUMBER)."""
    jumar = supervisor()
    run_id, _, iteration = id.partition(":")
    run = jumar.find_run(run_id)
    pieces = _transcript(jumar, run.id, iteration, follow)
    if wants_json():
        return print_json({"id": run.id, "transcript": "".join(pieces)})
    for piece in pieces:
        sys.stdout.write(visible(piece))
        sys.stdout.flush()
    return None


@command("events")
@follow_option
@click.option("--after", default=0, metavar="ID", help="Only the events after this one.")
def events(follow: bool, after: int) -> None:
    """Print events as JSON lines."""
    shapes = map(event_shape, supervisor().events(after, follow=follow))
    for shape in [{"events": list(shapes)}] if wants_json() and not follow else shapes:
        print_json(shape)


@command("history")
@click.argument("name")
def history(name: str) -> None:
    """List a search's attempts, oldest first."""
    attempts = supervisor().history(name)
    rows = (
        (
            a.id if a.run_id else a.iteration,
            (a.commit or "")[:7],
            number(a.metric),
            number(a.delta, sign=True),
            a.status,
            a.description,
            a.reason,
        )
        for a in attempts
    )
    columns = ("attempt", "commit", "metric", "delta", "status", "description", "reason")
    emit(
        {"attempts": list(map(attempt_shape, attempts))},
        lambda: table(columns, rows, f"{name} has no attempts yet."),
    )


def _took(run: RunRecord) -> str:
    return span(run.finished - run.started) if run.started and run.finished else ""


def _transcript(jumar: Supervisor, run_id: str, iteration: str, follow: bool) -> Iterator[str]:
    runs = jumar.store.runs
    offsets: dict[Path, int] = {}
    decode, last = codecs.getincrementaldecoder("utf-8")("replace").decode, None
    for _ in jumar.link.changes(every=0.25) if follow else [None]:
        active = runs[run_id].active
        for path in runs.transcripts(run_id):
            if iteration not in ("", path.stem) or path.stat().st_size == offsets.get(path, 0):
                continue
            if last != path and not iteration and (last or path.stem != "0"):
                yield f"\n══ {'the run' if path.stem == '0' else f'attempt {path.stem}'}\n"
            with path.open("rb") as file:
                file.seek(offsets.get(path, 0))
                yield from map(decode, iter(lambda: file.read(1 << 20), b""))
                offsets[path], last = file.tell(), path
        if not active:
            return
