"""Commands that direct a search: ideas, skips, drops and retests."""

from collections.abc import Callable
from functools import partial

import click
import msgspec

from jumar.core.errors import InputError, JumarError
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.steering import Request, RequestStatus, Verb
from jumar.core.supervisor.text import SMALL, read_text
from jumar.tui.cli.common import Category, again, command, emit, emit_table, say, supervisor
from jumar.tui.cli.progress import detach_option, show_event, trusting


@command("idea", Category.STEER, 'idea speed "Cache the parsed grammar"')
@click.argument("name")
@click.argument("text", required=False)
@click.option("--from", "start", metavar="RUN:N", default="", help="Start from this attempt's commit.")
@click.option("--withdraw", metavar="ID", help="Take a request out of the queue.")
def idea(name: str, text: str | None, start: str, withdraw: str | None) -> None:
    """Queue an idea for the next attempt, or list the queue.

    TEXT may be - for standard input. With --from and no TEXT, the agent goes on from that attempt as it sees fit.
    """
    jumar = supervisor()
    if withdraw and (text is not None or start):
        raise InputError("--withdraw takes no idea: give one or the other.")
    if withdraw:
        return _tell(jumar.withdraw(withdraw))
    if text is None and not start:
        found = jumar.requests(name)
        rows = ((each.id, each.status, each.title, each.outcome) for each in found)
        empty = f'Nothing has been asked of {name}: `jumar idea {name} "TEXT"` queues an idea.'
        return emit_table({"ideas": found}, ("id", "status", "request", "outcome"), rows, "<<**", empty)
    request = jumar.idea(name, read_text("-", SMALL) if text == "-" else text or "", start)
    live = any(run.workflow == name for run in jumar.status().runs)
    return _tell(request, "" if live else f"It waits for the next run: {again()} run {name}")


@command("skip", Category.STEER, "skip speed")
@click.argument("name")
def skip(name: str) -> None:
    """End the attempt under way, and let the run go on.

    Of several, it ends the oldest. NAME may be RUN:N, for another.
    """
    jumar = supervisor()
    _tell(jumar.answer(jumar.skip(name)))


@command("drop", Category.STEER, "drop r4k2:3")
@click.argument("attempt", metavar="RUN:N")
@detach_option
def drop(attempt: str, detach: bool) -> None:
    """Take a keep out of the search, with the keeps that need it."""
    jumar = supervisor()
    _follow(jumar, partial(jumar.drop, attempt), detach)


@command("retest", Category.STEER, "retest r4k2:5")
@click.argument("attempt", metavar="RUN:N")
@detach_option
def retest(attempt: str, detach: bool) -> None:
    """Measure an attempt again on the best, and keep it if it wins."""
    jumar = supervisor()
    _follow(jumar, partial(jumar.retest, attempt), detach)


def _follow(jumar: Supervisor, ask: Callable[[], Request], detach: bool) -> None:
    """Wait for the short run that a request needed. A search that is under way is not waited for."""
    request = trusting(jumar, ask)
    if detach or not (run := jumar.run_for(request)):
        return _tell(request if detach or request.verb == Verb.RETEST else jumar.answer(request))
    run = jumar.wait(run.id, show_event)
    if run.error:
        raise JumarError(run.error)
    say(jumar.output(run.id))
    offer = f"Proposal {run.proposal} waits: {again()} show {run.proposal}" if run.proposal else ""
    return _tell(jumar.request(request.id), offer, run=run.id, proposal=run.proposal)


def _tell(request: Request, more: str = "", **fields: str | None) -> None:
    if request.status == RequestStatus.REFUSED:
        raise JumarError(request.outcome)
    queued = f"Queued as {request.id}: `{again()} idea {request.workflow}` says what becomes of it."
    emit(msgspec.structs.asdict(request) | fields, f"{request.outcome or queued}\n{more}")
