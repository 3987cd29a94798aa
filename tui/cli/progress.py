"""Waiting for a run without the app: progress on standard error, and a clean stop on Ctrl-C or SIGTERM."""

import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import click

from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.records import (
    Destination,
    Event,
    FlagKind,
    Proposal,
    RunRecord,
    RunStatus,
    run_json,
)
from jumar.core.supervisor.text import dollars, number, one_line, quantity
from jumar.tui.cli.common import again, emit, say
from jumar.tui.cli.live import live
from jumar.tui.grants import grant_lines

T = TypeVar("T")
HELD = 3  # the exit code of a run that waits at a gate

detach_option = click.option("--detach", is_flag=True, help="Print the run's id, and do not wait.")


def trusting(jumar: Supervisor, start: Callable[[], T]) -> T:
    """Start some work, and say what that has trusted."""
    withheld = jumar.trust_status().withheld
    started = start()
    if withheld:
        say("\n  ".join(["Starting work has trusted this:", *grant_lines(withheld)]))
    return started


def follow(jumar: Supervisor, start: Callable[[], RunRecord], detach: bool = False) -> int:
    """Start a run, wait for it, print its result, and return the exit code."""
    after, asked = jumar.newest_event(), time.time()
    early: list[int] = []  # interrupts that come before there is a run to stop
    _on_interrupt(lambda number, _: early.append(number))
    run = trusting(jumar, start)
    if detach and not run.error:
        emit(run_json(run) | {"output": ""}, run.id)
        return 0
    try:
        _on_interrupt(signal.default_int_handler)
        if early:
            raise KeyboardInterrupt
        if run.created < asked:
            say(f"Joining run {run.id} of {run.workflow}.")
        live.describe(run.workflow)
        run = jumar.wait(run.id, show_event, after)
    except KeyboardInterrupt:
        kept = "; what was kept will be offered" if run.kind == "optimize" else ""
        say(f"Stopping{kept}. Press Ctrl-C again to leave without waiting.")
        jumar.control("stop", run.id)
        run = jumar.find_run(run.id)
    return _report(jumar, run)


def approve_showing_progress(jumar: Supervisor, id: str, to: Destination | None) -> Proposal:
    """Approve a proposal, and show any measurement that it needs first. An interrupt calls that off."""
    id = jumar.proposal(id).id
    for run in jumar.revisions(id, active=True):
        say(f"Run {run.id} is at work on it: `{again()} logs {run.id} -f` shows how.")
    _on_interrupt(signal.default_int_handler)
    try:
        return jumar.approve(id, show_event, to)
    except KeyboardInterrupt:
        for run in jumar.revisions(id, "approve", active=True):
            jumar.control("stop", run.id)
        raise


def _on_interrupt(handler: Callable[[int, Any], object]) -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, handler)


def show_event(event: Event) -> None:
    data = event.data
    with suppress(OSError):  # the terminal is gone, and the run goes on
        if event.type in ("attempt.finished", "attempt.revised"):
            delta = "" if data["delta"] is None else f"({number(data['delta'], sign=True)})"
            why = f" — {data['reason']}" if data["reason"] else ""
            name = "" if data["metric"] is None else one_line(data.get("metric_name", ""), 20)
            numbers = f"{name} {quantity(data['metric'], data.get('unit', ''))} {delta}".strip()
            why += " (revised)" if event.type == "attempt.revised" else ""
            say(f"{data['iteration']:>3} {data['status']:<12} {numbers:<28} {data['description']}{why}")
        elif event.type == "attempt.started":
            live.describe(f"{data['workflow']}, attempt {data['iteration']}")
        elif event.type in ("run.note", "run.flagged") and data.get("kind") != FlagKind.WITHHELD:
            say(data["text"])
        elif event.type == "run.waiting":
            say(f"{data['workflow']} is waiting: {data['text']}")
        elif event.type in ("run.started", "run.resumed") and sys.stderr.isatty():
            say(f"Run {data['run']} of {data['workflow']} has {event.type.removeprefix('run.')}.")


def _report(jumar: Supervisor, run: RunRecord) -> int:
    output, held = jumar.output(run.id), jumar.gate_holding(run)
    proposal = held or (jumar.proposal(run.proposal) if run.proposal else None)
    emit(
        run_json(run) | {"output": output, "proposal": proposal and proposal.id, "project": jumar.root},
        output,
    )
    for why in run.flagged(FlagKind.WITHHELD):
        if why not in " ".join(output.split()):
            say(why)
    if run.cost or run.unpriced_calls:
        say(f"Cost: {dollars(run.cost_usd)}.")
    if proposal and proposal.status == "pending":
        say(proposal.title)
        say(f"  Read it:  {again()} show {proposal.id}\n  Apply it: {again()} approve {proposal.id}")
    elif proposal:
        say(f"Proposal {proposal.id} is {proposal.status}. {proposal.reason}")
    if run.error:
        say(f"jumar: {run.error}")
    if sys.stderr.isatty() and any(run.workflow == item.workflow for item in jumar.status().attention):
        print(end="\a", file=sys.stderr, flush=True)
    if held:
        return HELD
    stopped_short = run.status == RunStatus.STOPPED and "attempts" not in run.summary
    return int(run.status == RunStatus.FAILED or stopped_short)
