"""Commands for arenas, the cost loop and the review loop."""

import click

from jumar.core.supervisor.records import parse_record
from jumar.core.supervisor.text import SMALL, read_text
from jumar.tui.cli.common import Category, command, emit, emit_report, supervisor


@command("leaderboard", Category.EXPERIMENT, "leaderboard triage")
@click.argument("name")
@click.option("--all", "everything", is_flag=True, help="List every retired and refused variant.")
def leaderboard(name: str, everything: bool) -> None:
    """An arena's variants: quality, cost, lineage and the frontier."""
    emit_report(supervisor().reports.leaderboard(name, everything))


@command("model-matrix", Category.EXPERIMENT, "model-matrix")
def model_matrix() -> None:
    """For each task, the agents that were probed, and the best of them."""
    emit_report(supervisor().reports.model_matrix())


@command("efficiency", Category.EXPERIMENT, "efficiency")
def efficiency() -> None:
    """Spend by workflow and per kept change, and what cheaper models save."""
    emit_report(supervisor().reports.spend())


workflow_option = click.option(
    "--workflow", default="", metavar="NAME", help="Whose routing file, where there are several."
)


@command("route", Category.EXPERIMENT, "route --json")
@workflow_option
@click.option("--track", default="", metavar="NAME", help="This track, in place of a draw.")
def route(workflow: str, track: str) -> None:
    """Draw a prompt, and the ticket to record its run under."""
    drawn = supervisor().review.route(workflow, track)
    emit(drawn, f"Ticket: {drawn.ticket}\nTrack: {drawn.track}\n{drawn.trailer}\n\n{drawn.prompt}")


@command("record", Category.EXPERIMENT, "record result.json")
@click.argument("file")
def record(file: str) -> None:
    """Record how a ticket's run went, from a JSON file."""
    said = parse_record(read_text(file, SMALL), "The record" if file == "-" else file)
    receipt = supervisor().review.record(said)
    text = f"Recorded {receipt.ticket}." if receipt.counted else f"{receipt.ticket} was recorded already."
    emit(receipt, f"{text} A review is due." if receipt.review_due else text)


@command("measure", Category.EXPERIMENT, "measure")
@workflow_option
def measure(workflow: str) -> None:
    """Show how each prompt does, what its experiment says, and where the friction is."""
    emit_report(supervisor().reports.review(workflow))
