"""Commands for the review loop."""

import click

from jumar.core.interchange.record import parse_record
from jumar.core.text import SMALL, read_text
from jumar.tui.cli.common import command, emit, supervisor, table

workflow_option = click.option(
    "--workflow", default="", metavar="NAME", help="Whose routing file, where there are several."
)


@command("route")
@workflow_option
@click.option("--track", default="", metavar="NAME", help="This track, in place of a draw.")
def route(workflow: str, track: str) -> None:
    """Draw a prompt, and the ticket to record its run under."""
    drawn = supervisor().review.route(workflow, track)
    emit(drawn, f"Ticket: {drawn.ticket}\nTrack: {drawn.track}\n{drawn.trailer}\n\n{drawn.prompt}")


@command("record")
@click.argument("file")
def record(file: str) -> None:
    """Record how a ticket's run went, from a JSON file."""
    said = parse_record(read_text(file, SMALL), "The record" if file == "-" else file)
    receipt = supervisor().review.record(said)
    text = f"Recorded {receipt.ticket}." if receipt.counted else f"{receipt.ticket} was recorded already."
    emit(receipt, text + " A review is due." * receipt.review_due)


@command("measure")
@workflow_option
def measure(workflow: str) -> None:
    """Show how each prompt does, what its experiment says, and where the friction is."""
    from msgspec.structs import asdict

    from jumar.core.workflows.review.wording import describe

    review = supervisor().review
    review.fleets(workflow, required=True)
    reports, backlog = review.reports(workflow), review.backlog()
    rows = [(item.id, item.measure, item.title) for item in backlog if item.state == "open"]
    parts = [*map(describe, reports), table(("backlog", "measure", "title"), rows)]
    first, *others = reports
    emit(asdict(first) | {"others": others, "backlog": backlog}, "\n\n".join(filter(None, parts)))
