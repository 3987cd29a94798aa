"""`jumar run`, which loads little before it starts the engine, and the options that it shares."""

from typing import Any

import click

from jumar.core.text import read_text
from jumar.tui.cli.common import command, supervisor

DIRECTIONS = click.Choice(["lower", "higher"], case_sensitive=False)

iterations_option = click.option("--iterations", type=int, help="How many attempts to make.")
time_option = click.option(
    "--for", "max_time", metavar="TIME", help="Go on until this time is up, such as 8h."
)
workers_option = click.option("--workers", type=int, help="How many attempts to make at once.")
detach_option = click.option("--detach", is_flag=True, help="Print the run's id, and do not wait.")


@command("run")
@click.argument("name")
@iterations_option
@time_option
@workers_option
@click.option("--input", "text", default="", help="The run's input; - reads standard input.")
@detach_option
def run(name: str, text: str, detach: bool, **options: Any) -> int:
    """Run a workflow and wait for it, or join the run of it that is under way."""
    text = read_text("-") if text == "-" else text
    jumar = supervisor()
    from jumar.tui.cli.progress import follow

    given = {key: value for key, value in options.items() if value is not None}
    return follow(jumar, lambda: jumar.start(name, text, **given), detach)
