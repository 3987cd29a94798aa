"""What the shell offers for a workflow or an id. It only reads the config and the store, so it runs nothing."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

import click
from click.shell_completion import CompletionItem

from jumar.core.errors import JumarError
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.text import one_line, visible

Source = Callable[[Supervisor, str], Iterable[tuple[str, str]]]  # words with their help, for what is typed
MOST = 30  # of each sort, newest first
WORD = re.compile(r"\w[\w:+-]*")  # shells take what is offered unquoted, and an imported name can be anything


def workflows(jumar: Supervisor, _: str) -> Iterable[tuple[str, str]]:
    return ((name, "") for name in jumar.workflow_names())


def runs(jumar: Supervisor, typed: str) -> Iterable[tuple[str, str]]:
    """Runs, and after a colon their attempts."""
    if ":" in typed:
        return ((each.id, each.description) for each in jumar.store.attempts.beginning(typed, 10 * MOST))
    return ((run.id, f"{run.workflow}, {run.state}") for run in jumar.store.runs.beginning(typed, MOST))


def chains(jumar: Supervisor, _: str) -> Iterable[tuple[str, str]]:
    return ((word, run.state) for run, _ in jumar.chains(MOST) for word in (run.workflow, run.id))


def proposals(*statuses: str) -> Source:
    def source(jumar: Supervisor, typed: str) -> Iterable[tuple[str, str]]:
        only = {"status": statuses} if statuses else {}
        return ((each.id, each.title) for each in jumar.store.proposals.beginning(typed, MOST, **only))

    return source


def items(jumar: Supervisor, _: str) -> Iterable[tuple[str, str]]:
    return ((item.id, item.text) for item in jumar.status().attention)


# By an argument's metavar, or by its command where that takes something else.
SOURCES: dict[str, list[Source]] = {
    "NAME": [workflows],
    "RUN": [workflows, runs],
    "RUN:N": [runs],
    "ID": [proposals("pending", "failed", "shadow")],
    "ITEM": [items],
    "show ID": [workflows, proposals(), runs],
    "undo ID": [proposals("applied")],
    "chain-resume ID": [chains],
    "chain-rerun ID": [chains],
    "--workflow": [workflows],
}


class Completed(click.types.StringParamType):
    def __init__(self, sources: list[Source]) -> None:
        self.sources = sources

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        found: dict[str, str] = {}
        with suppress(JumarError, OSError), Supervisor(ctx.meta.get("folder", "."), read_only=True) as jumar:
            for source in self.sources:
                found.update(source(jumar, incomplete))
        return [
            CompletionItem(word, help=visible(one_line(told, 60)))
            for word, told in found.items()
            if word.startswith(incomplete) and WORD.fullmatch(word)
        ]


def complete_arguments(command: click.Command) -> None:
    for each in command.params:
        is_argument = isinstance(each, click.Argument)
        word = each.human_readable_name.strip("[].") if is_argument else each.opts[-1]
        if each.type is click.STRING and (
            sources := SOURCES.get(f"{command.name} {word}", SOURCES.get(word))
        ):
            each.type = Completed(sources)
