"""Commands that show and steer the engine."""

import os

import click

from jumar.core.supervisor.check import warnings
from jumar.core.supervisor.text import SMALL, read_text
from jumar.tui.cli.common import Category, command, emit, say, supervisor
from jumar.tui.cli.live import live


@command("serve", Category.RUN, "serve")
def serve() -> None:
    """Run the engine in the foreground, with its triggers on."""
    live.end()
    jumar = supervisor()
    if pid := jumar.engine.pid:
        say(f"Engine {pid} is running: its triggers are on now, and this process takes over if it ends.")
    jumar.serve(lambda: say(f"Serving {jumar.root} as process {os.getpid()}."))


@command("pause", Category.STEER, "pause speed")
@click.argument("name", default="")
def pause(name: str) -> None:
    """Hold a workflow, or everything, once the call under way has ended."""
    supervisor().control("pause", name)
    emit({"paused": name or None}, f"Paused {name or 'everything'}.")


@command("resume", Category.STEER, "resume speed")
@click.argument("name", default="")
def resume(name: str) -> None:
    """Let what was paused or stopped go on."""
    supervisor().control("resume", name)
    emit({"resumed": name or None}, f"Resumed {name or 'everything'}.")


@command("stop", Category.STEER, "stop speed")
@click.argument("name", default="")
def stop(name: str) -> None:
    """Stop a run, or a workflow and its triggers. With no name, stop all runs and the engine."""
    jumar = supervisor()
    jumar.control("stop", name)
    silenced = (
        f" Its triggers are off until `jumar resume {name}`." if name and name in jumar.status().holds else ""
    )
    emit({"stopped": name or None}, f"Stopped {name or 'all runs and the engine'}.{silenced}")


@command("directives", Category.STEER, "directives")
def directives() -> None:
    """Show the standing instructions that agents get."""
    _show_directives(supervisor().directives())


@command("set-directives", Category.STEER, "set-directives focus.json")
@click.argument("file")
def set_directives(file: str) -> None:
    """Replace directives.json with FILE. The next call of any agent gets them."""
    jumar = supervisor()
    _show_directives(jumar.set_directives(read_text(file, SMALL), file))
    for warning in warnings(jumar):
        say(warning)


def _show_directives(directives: dict[str, str]) -> None:
    text = "\n\n".join(f"[{audience}]\n{words}" for audience, words in directives.items())
    emit(directives, text or "There are no directives: `jumar set-directives FILE` sets them.")
