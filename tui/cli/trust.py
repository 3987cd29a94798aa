"""`jumar trust`, and the reminder of it that the commands which only look give."""

import click

from jumar.core.supervisor import Grant, Supervisor
from jumar.tui.cli.common import again, command, emit, say, supervisor
from jumar.tui.grants import grant_lines, held_back


@command("trust")
@click.option("--show", "only_show", is_flag=True, help="Only show it, and trust nothing.")
def trust(only_show: bool) -> None:
    """Show what this project's config would run or open outside containment, and trust it."""
    jumar = supervisor()
    jumar.config()  # a config that cannot be read is refused, with its fault
    found = jumar.trust_status() if only_show else jumar.trust()
    trusted = found.trusted or not only_show
    lines = grant_lines(found.grants, new=found.withheld if found.given else ())
    opening = "The config asks for this:" if lines else "The config asks for nothing outside containment."
    closing = "The project is trusted." if trusted else f"It is not trusted: `{again()} trust` trusts it."
    shape = {"trusted": trusted, "grants": found.grants, "new": found.withheld}
    emit(shape, "\n".join([opening, *(f"  {line}" for line in lines), closing]))


def remind(jumar: Supervisor) -> list[Grant]:
    """Say what is held back, if anything is, and return it."""
    if withheld := jumar.trust_status().withheld:
        say(held_back(withheld))
    return withheld
