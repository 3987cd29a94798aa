"""A search with no config."""

import re
import sys
from typing import Any

import click

from jumar.core.config.goal_file import parse_brief, typed
from jumar.core.errors import InputError
from jumar.core.supervisor import Supervisor
from jumar.core.text import SMALL, digest, read_text
from jumar.core.workflows.optimize.spec import reads_as_decrease
from jumar.tui.cli.common import command, supervisor
from jumar.tui.cli.progress import follow
from jumar.tui.cli.work import DIRECTIONS, detach_option, iterations_option, time_option, workers_option

QUESTIONS = {
    "goal": "Goal (what should improve)",
    "scope": "Scope (the files that may change, as globs)",
    "verify": "Verify (a command that prints the metric)",
    "agent": "Agent (claude, codex, gemini, opencode, tune, or a command)",
    "direction": "Direction (is lower or higher better)",
}


@command("optimize")
@click.option("--goal", help="What should improve.")
@click.option("--scope", multiple=True, help="A glob of files that may change. Repeat it, or use commas.")
@click.option("--verify", help="A command that prints the metric.")
@click.option("--direction", type=DIRECTIONS, help="Which is better.")
@click.option("--guard", help="A command that must go on passing.")
@click.option(
    "--agent", help="An agent's name, or a command. By default, the one that is set up or installed."
)
@iterations_option
@time_option
@workers_option
@click.option("--noise", help="auto, low, medium or high.")
@click.option("--min-delta", help="The least gain worth keeping, such as 0.5 or 2%.")
@click.option("--metric", help="Which metric, if verify prints several.")
@click.option("--target", type=float, help="Stop at this value.")
@click.option("--holdout", help="A command that must confirm the gain.")
@click.option("--hidden", multiple=True, help="An untracked path that only the holdout may read.")
@click.option("--protect", multiple=True, help="A glob of files that never change.")
@click.option("--setup", help="A command to run once in each worktree.")
@click.option("--build", help="A command to run once for each commit, untimed.")
@click.option("--name", help="The workflow's name. By default it comes from the goal.")
@click.option("--from", "file", metavar="FILE", help="A file of Goal:, Scope:, Verify: ... lines.")
@detach_option
def optimize(file: str | None, name: str | None, detach: bool, **flags: Any) -> int:
    """Improve code against a metric, with no config."""
    jumar = supervisor()
    options = parse_brief(read_text(file, SMALL), file) if file else {}
    for key, value in flags.items():
        if value not in (None, ()):
            options[key] = typed(key, ",".join(value) + ",") if isinstance(value, tuple) else value
    _complete(jumar, options)
    name = (
        name
        or "-".join(re.findall(r"[a-z0-9]+", options["goal"].lower())[:5])[:48]
        or digest(options["goal"])[:8]
    )
    return follow(jumar, lambda: jumar.start(name, kind="optimize", **options), detach)


def _complete(jumar: Supervisor, options: dict[str, Any]) -> None:
    """Ask for all that is missing on a terminal, and list it all otherwise."""
    if not options.get("agent"):
        from jumar.core.supervisor.setup import agents_at_hand

        options["agent"] = next(iter(agents_at_hand(jumar)), "")

    def missing() -> list[str]:
        unclear = reads_as_decrease(options.get("goal", ""))
        return [key for key in QUESTIONS if not options.get(key) and (key != "direction" or unclear)]

    if missing() and not sys.stdin.isatty():
        lines = "".join(f"\n  --{key}: {QUESTIONS[key]}" for key in missing())
        raise InputError(f"These are missing:{lines}")
    while keys := missing():
        choice = DIRECTIONS if keys[0] == "direction" else None
        options[keys[0]] = typed(keys[0], click.prompt(QUESTIONS[keys[0]], type=choice, err=True))
