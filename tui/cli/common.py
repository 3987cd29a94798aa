"""What all commands share: the project, --json, errors, and printing text as text."""

import gc
import io
import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from enum import StrEnum
from functools import wraps
from typing import Any

import click
import msgspec

from jumar.core.errors import Contained, InputError, JumarError, StoreError
from jumar.core.supervisor import Grant, Supervisor
from jumar.core.supervisor.text import Inline, Report, Table, as_text, visible
from jumar.tui.cli.completion import complete_arguments
from jumar.tui.cli.live import live
from jumar.tui.grants import held_back

DIRECTIONS = click.Choice(["lower", "higher"], case_sensitive=False)


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value:
        context.meta[str(parameter.name)] = value


folder_option = click.option(
    "-C", "folder", metavar="DIR", expose_value=False, callback=_remember, help="The project's folder."
)
json_option = click.option("--json", is_flag=True, expose_value=False, callback=_remember, help="Print JSON.")


class Category(StrEnum):
    """The headings of `jumar --help`."""

    SET_UP = "Set up"
    RUN = "Run"
    LOOK = "See what happens"
    REVIEW = "Review proposals"
    STEER = "Steer"
    EXPERIMENT = "Scores, prompts and models"
    KEEP = "Share and tidy"


class Subcommand(click.Command):
    category: Category
    example: str  # what follows `jumar`

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            formatter.write(f"  jumar {self.example}\n")  # on one line, so that it can be pasted


def command(name: str, category: Category, example: str) -> Callable[[Callable[..., Any]], click.Command]:
    """A command with -C and --json. It may return an exit code. `--help` lists its docstring's first sentence."""

    def make(function: Callable[..., Any]) -> click.Command:
        @wraps(function)
        def run(**arguments: Any) -> None:
            with guarded(), closing(click.get_current_context()), live.during(f"jumar {name}"):
                code = function(**arguments)
            sys.exit(code or 0)

        made = click.command(name, cls=Subcommand)(run)
        made.category, made.example = category, example
        complete_arguments(made)
        return folder_option(json_option(made))

    return make


@contextmanager
def guarded() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield
    except BrokenPipeError:  # as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
    except (JumarError, OSError) as error:
        shut_out = isinstance(error, OSError | StoreError) and os.environ.get("JUMAR_SANDBOX")
        told = Contained() if shut_out else error
        say(f"jumar: {told}")
        emit({"error": str(told)}, "")
        sys.exit(getattr(told, "exit_code", 1))


def folder() -> str:
    return str(click.get_current_context().meta.get("folder", "."))


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def supervisor() -> Supervisor:
    """The project, which is closed when the command ends."""
    jumar = click.get_current_context().with_resource(Supervisor(folder()))
    live.step = jumar.progress
    return jumar


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def again() -> str:
    """How a hint begins, so that the command in it reaches the same project."""
    return "jumar" if folder() == "." else f"jumar -C {shlex.quote(folder())}"


def open_app(place: str, *, read_only: bool = False, start: str = "") -> None:
    if not has_terminal():
        raise InputError("The app needs a terminal: `jumar --help` lists the headless commands.")
    live.end()
    gc.disable()  # until the first frame, to which collections would add 7%
    from jumar.tui.app import open_console  # Textual takes longer to load than a command to run

    open_console(place, read_only=read_only, start=start)


def emit(data: object, text: str) -> None:
    """Print a result: `data` with --json, and otherwise `text`."""
    if wants_json():
        print_json(data)
    elif text:
        with live.hidden():
            print(visible(text).rstrip("\n"), flush=True)


def emit_report(report: Report) -> None:
    """Print a report: with rich on a terminal, and as plain text into a pipe."""
    if wants_json() or not report.blocks:
        emit(report.data, report.empty)
    elif sys.stdout.isatty():
        from jumar.tui.render import show  # rich would add a sixth to the time of a piped command

        with live.hidden():
            show(report.blocks)
    else:
        emit(None, as_text(report.blocks))


def emit_table(
    data: dict[str, Any], columns: Sequence[str], rows: Iterable[Sequence[Inline]], align: str, empty: str
) -> None:
    listed = [] if wants_json() else list(rows)
    emit_report(Report("", [Table(columns, listed, align)] if listed else [], empty, data=data))


def print_json(data: object) -> None:
    with live.hidden():
        sys.stdout.buffer.write(msgspec.json.encode(data, enc_hook=str) + b"\n")
        sys.stdout.buffer.flush()


def say(text: str) -> None:
    """Progress and errors go to standard error."""
    with live.hidden():
        print(visible(text), file=sys.stderr, flush=True)


def remind(jumar: Supervisor) -> list[Grant]:
    """Say what is held back until the project is trusted, if anything is, and return it."""
    if withheld := jumar.trust_status().withheld:
        say(held_back(withheld))
    return withheld
