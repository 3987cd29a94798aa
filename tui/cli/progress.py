"""Waiting for a run without the app: progress on standard error, and a clean stop on Ctrl-C or SIGTERM."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from jumar.core.store.messages import Event
from jumar.core.store.runs import RunRecord, RunStatus
from jumar.core.supervisor import Supervisor
from jumar.core.text.units import dollars, number
from jumar.tui.cli.common import HELD, again, emit, say
from jumar.tui.cli.shapes import run_shape
from jumar.tui.grants import grant_lines


def follow(jumar: Supervisor, start: Callable[[], RunRecord], detach: bool = False) -> int:
    """Start a run, wait for it, print its result, and return the exit code."""
    after, asked = jumar.store.events.newest_id(), jumar.store.now()
    early: list[int] = []  # interrupts that come before there is a run to stop
    _on_interrupt(lambda number, _: early.append(number))
    withheld = jumar.trust_status().withheld
    run = start()
    if withheld:
        say("\n  ".join(["Starting work has trusted this:", *grant_lines(withheld)]))
    if detach:
        emit(run_shape(run) | {"output": ""}, run.id)
        return 0
    try:
        _on_interrupt(signal.default_int_handler)
        if early:
            raise KeyboardInterrupt
        if run.created < asked:
            say(f"Joining run {run.id} of {run.workflow}.")
        run = jumar.wait(run.id, _show, after)
    except KeyboardInterrupt:
        say("Stopping; what was kept will be offered. Press Ctrl-C again to leave without waiting.")
        jumar.control("stop", run.id)
        run = jumar.store.runs[run.id]
    return _report(jumar, run)


def _on_interrupt(handler: Callable[[int, Any], object]) -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, handler)


def _show(event: Event) -> None:
    data = event.data
    with suppress(OSError):  # the terminal is gone, and the run goes on
        if event.type == "attempt.finished":
            delta = "" if data["delta"] is None else f"({number(data['delta'], sign=True)})"
            why = f" — {data['reason']}" if data["reason"] else ""
            numbers = f"{number(data['metric']):>9} {delta:<12}"
            say(f"{data['iteration']:>3} {data['status']:<12} {numbers} {data['description']}{why}")
        elif event.type in ("run.note", "run.flagged"):
            say(data["text"])
        elif event.type == "run.waiting":
            say(f"{data['workflow']} is waiting: {data['text']}")
        elif event.type in ("run.started", "run.resumed") and sys.stderr.isatty():
            say(f"Run {data['run']} of {data['workflow']} has {event.type.removeprefix('run.')}.")


def _report(jumar: Supervisor, run: RunRecord) -> int:
    output, held = jumar.store.runs.output(run.id), jumar.gate_holding(run)
    proposal = held or jumar.store.proposals.get(run.proposal or "")
    emit(
        run_shape(run)
        | {"output": output, "proposal": proposal and proposal.id, "project": jumar.project.root},
        output,
    )
    if run.cost or run.unpriced_calls:
        say(f"Cost: {dollars(run.cost_usd)}.")
    if proposal and proposal.status == "pending":
        say(proposal.title)
        say(f"  Read it:  {again()} show {proposal.id}\n  Apply it: {again()} approve {proposal.id}")
    elif proposal:
        say(f"Proposal {proposal.id} is {proposal.status}. {proposal.reason}")
    if run.error:
        say(f"jumar: {run.error}")
    if held:
        return HELD
    stopped_short = run.status == RunStatus.STOPPED and "attempts" not in run.summary
    return int(run.status == RunStatus.FAILED or stopped_short)
