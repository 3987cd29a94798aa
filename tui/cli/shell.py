"""Commands that serve the operator's shell and editor."""

from typing import cast

import click
from click.shell_completion import get_completion_class

from jumar.core.errors import InputError
from jumar.core.supervisor.editing import Subject, editable
from jumar.tui.cli.common import Category, command, emit, has_terminal, say, supervisor, wants_json
from jumar.tui.cli.live import live
from jumar.tui.external_editor import open_editor


@command("help", Category.SET_UP, "help run")
@click.argument("name", metavar="[COMMAND]", default="")
def show_help(name: str) -> None:
    """Show a command's options, and an example."""
    context = click.get_current_context().find_root()
    if name:
        _, found, _ = cast(click.Group, context.command).resolve_command(context, [name])
        context = click.Context(cast(click.Command, found), context, name)
    emit({"help": context.get_help()}, context.get_help())


@command("completion", Category.SET_UP, "completion bash")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that has a shell complete commands, workflows and ids.

    \b
    For bash or zsh, put this in ~/.bashrc or ~/.zshrc:
      eval "$(jumar completion bash)"
    For fish:
      jumar completion fish > ~/.config/fish/completions/jumar.fish
    """
    completer = get_completion_class(shell)
    assert completer
    script = completer(
        click.get_current_context().find_root().command, {}, "jumar", "_JUMAR_COMPLETE"
    ).source()
    emit({"script": script}, script)


@command("edit", Category.STEER, "edit notes speed")
@click.argument("what", type=click.Choice([str(each) for each in Subject]), required=False)
@click.argument("name", default="")
def edit(what: str | None, name: str) -> int:
    """Open the config, a program, the directives or a search's notes in your editor.

    It opens at the faulty line, if there is one. With no argument, it opens the first file that has a fault, or
    else jumar.toml. Off a terminal, it prints the place.
    """
    jumar = supervisor()
    name = name and jumar.known(name)
    found = [
        each
        for each in editable(jumar)
        if what in (None, each.subject) and (not name or not each.workflows or name in each.workflows)
    ]
    if not found:
        raise InputError(f"{name or 'This project'} has no {what}.")
    place = found[0]
    if what and not place.fault and len(found) > 1:
        raise InputError(f"Name the workflow, as in `jumar edit {what} {place.workflows[0]}`.")
    if wants_json() or not has_terminal():
        emit(place, f"{place.path}:{place.line or 1}")
        return 0
    live.end()
    open_editor(place.path, place.line)
    faults = [each.fault for each in editable(jumar) if each.path == place.path and each.fault]
    for fault in faults:
        say(f"jumar: {fault}")
    return len(faults)
