"""Commands that show and steer the engine."""

import os
import time
from collections.abc import Iterator
from typing import Any

import click
import msgspec

from jumar.core.supervisor import statuses
from jumar.core.supervisor.check import unheard
from jumar.core.supervisor.records import run_json
from jumar.core.supervisor.status import Status
from jumar.core.supervisor.text import SMALL, count, dollars, read_text, span, stamp, when
from jumar.tui.cli.common import Job, command, emit, say, supervisor
from jumar.tui.grants import held_back


@command("serve", Job.RUN, "serve")
def serve() -> None:
    """Run the engine in the foreground, with its triggers on."""
    jumar = supervisor()
    if pid := jumar.engine.pid:
        say(f"Engine {pid} is running: its triggers are on now, and this process takes over if it ends.")
    jumar.serve(lambda: say(f"Serving {jumar.root} as process {os.getpid()}."))


@command("status", Job.LOOK, "status --all")
@click.option("--all", "everywhere", is_flag=True, help="Every project of this user.")
def status(everywhere: bool) -> None:
    """Show what is running, what waits for you, and what is wrong."""
    if everywhere:
        found = statuses()
        text = "\n\n".join("\n".join(_lines(each)) for each in found) or "There are no projects yet."
        return emit({"projects": [_json(each) for each in found]}, text)
    here = supervisor().status()
    return emit(_json(here), "\n".join(_lines(here)))


def _json(status: Status) -> dict[str, Any]:
    triggers = {name: stamp(time) for name, time in status.next_triggers.items()}
    return msgspec.structs.asdict(status) | {
        "runs": list(map(run_json, status.runs)),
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
    yield f"Waiting for you: {count(status.pending, 'proposal')}"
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
        for each in (each for each in status.activities if each.run_id == run.id):
            attempt = f"attempt {each.iteration}: " if each.iteration else ""
            yield f"    {attempt}{each.phase}, {span(time.time() - each.since)}"
    for name, slot in list(status.next_triggers.items())[:3]:
        yield f"Next: {name} at {when(slot)}"
    for problem in status.problems:
        yield f"Problem: {problem}"


@command("pause", Job.STEER, "pause speed")
@click.argument("name", default="")
def pause(name: str) -> None:
    """Hold a workflow, or everything, once the call under way has ended."""
    supervisor().control("pause", name)
    emit({"paused": name or None}, f"Paused {name or 'everything'}.")


@command("resume", Job.STEER, "resume speed")
@click.argument("name", default="")
def resume(name: str) -> None:
    """Let what was paused or stopped go on."""
    supervisor().control("resume", name)
    emit({"resumed": name or None}, f"Resumed {name or 'everything'}.")


@command("stop", Job.STEER, "stop speed")
@click.argument("name", default="")
def stop(name: str) -> None:
    """Stop a run, or a workflow and its triggers. With no name, stop all runs and the engine."""
    jumar = supervisor()
    jumar.control("stop", name)
    silenced = (
        f" Its triggers are off until `jumar resume {name}`." if name and name in jumar.status().holds else ""
    )
    emit({"stopped": name or None}, f"Stopped {name or 'all runs and the engine'}.{silenced}")


@command("directives", Job.STEER, "directives")
def directives() -> None:
    """Show the standing instructions that agents get."""
    _show_directives(supervisor().directives())


@command("set-directives", Job.STEER, "set-directives focus.json")
@click.argument("file")
def set_directives(file: str) -> None:
    """Replace directives.json with FILE. The next call of any agent gets them."""

    jumar = supervisor()
    _show_directives(jumar.set_directives(read_text(file, SMALL), file))
    for warning in unheard(jumar):
        say(warning)


def _show_directives(directives: dict[str, str]) -> None:
    text = "\n\n".join(f"[{audience}]\n{words}" for audience, words in directives.items())
    emit(directives, text or "There are no directives: `jumar set-directives FILE` sets them.")
