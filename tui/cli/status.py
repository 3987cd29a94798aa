"""Commands that tell the operator what goes on and what needs them."""

import time
from collections.abc import Iterator
from typing import Any

import click
import msgspec

from jumar.core.errors import InputError
from jumar.core.supervisor import statuses
from jumar.core.supervisor.attention import item_json
from jumar.core.supervisor.records import run_json
from jumar.core.supervisor.status import Status
from jumar.core.supervisor.text import count, dollars, one_line, span, stamp, when
from jumar.tui.cli.common import Category, command, emit, supervisor
from jumar.tui.grants import held_back


@command("status", Category.LOOK, "status --all")
@click.option("--all", "everywhere", is_flag=True, help="Every project of this user.")
def status(everywhere: bool) -> None:
    """Show what is running, what waits for you, and what is wrong."""
    if everywhere:
        found = statuses()
        text = "\n\n".join("\n".join(_lines(each)) for each in found) or "There are no projects yet."
        return emit({"projects": [_json(each) for each in found]}, text)
    here = supervisor().status()
    return emit(_json(here), "\n".join(_lines(here)))


@command("dismiss", Category.LOOK, "dismiss r4k2")
@click.argument("ids", metavar="[ITEM]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every item on the list.")
def dismiss(ids: tuple[str, ...], everything: bool) -> None:
    """Take items off the list of what needs you. A proposal still waits in `approvals`."""
    if bool(ids) == everything:
        raise InputError("Give the ids that `jumar status` lists, or else --all.")
    jumar = supervisor()
    items = jumar.dismiss(*(ids or (item.id for item in jumar.status().attention)))
    emit({"dismissed": list(map(item_json, items))}, f"Dismissed {count(len(items), 'item')}.")


def _json(status: Status) -> dict[str, Any]:
    triggers = {name: stamp(time) for name, time in status.next_triggers.items()}
    return msgspec.structs.asdict(status) | {
        "runs": list(map(run_json, status.runs)),
        "attention": list(map(item_json, status.attention)),
        "next_triggers": triggers,
    }


def _lines(status: Status) -> Iterator[str]:
    engine, today = status.engine, status.today
    state = (
        f"running as process {engine.pid}, triggers {'on' if engine.triggers else 'off'}" if engine else "off"
    )
    unknown = f", and {count(today.unpriced_calls, 'call')} of unknown cost" if today.unpriced_calls else ""
    yield f"{status.project}\nEngine: {state}"
    yield f"Spent today: {dollars(today.cost)} of {dollars(status.daily_budget_usd)}{unknown}"
    if status.withheld:
        yield held_back(status.withheld)
    elif not status.trusted:
        yield "Nothing starts by itself until you run `jumar trust`, or start some work."
    for name, hold in status.holds.items():
        yield f"{name or 'The whole project'} is {hold}: `{f'jumar resume {name}'.strip()}` lifts that."
    for run in status.runs:
        cut_off = not engine and run.status != "waiting"
        note = "cut off; any `jumar run` resumes it" if cut_off else run.note
        yield f"{run.id}  {run.workflow}  {run.status}  {note}".rstrip()
        if progress := status.progress.get(run.id):
            yield f"    {', '.join(progress.parts)}"
        for each in (each for each in status.activities if each.run_id == run.id):
            attempt = f"attempt {each.iteration}" if each.iteration else "the run"
            yield f"    {attempt}, {span(time.time() - each.since)} so far: {each.phase}"
    for name, slot in list(status.next_triggers.items())[:3]:
        yield f"Next: {name} at {when(slot)}"
    yield f"Waiting for you: {count(len(status.attention), 'item') if status.attention else 'nothing'}"
    for item in status.attention:
        yield "  ".join(["", *filter(None, (item.id, item.workflow, item.state, one_line(item.text, 500)))])
    if status.attention:
        yield "`jumar show ID` opens an item, and `jumar dismiss ID` takes it off this list."
