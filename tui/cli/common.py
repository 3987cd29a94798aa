"""What all commands share: the project, --json, errors, and printing text as text."""

import io
import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from jumar.core.errors import Contained, InputError, JumarError, StoreError
from jumar.core.text import one_line, visible

if TYPE_CHECKING:
    from jumar.core.supervisor import Supervisor

HELD = 3  # the exit code of a run that waits at a gate


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value:
        context.meta[str(parameter.name)] = value


folder_option = click.option(
    "-C", "folder", metavar="DIR", expose_value=False, callback=_remember, help="The project's folder."
)
json_option = click.option("--json", is_flag=True, expose_value=False, callback=_remember, help="Print JSON.")


def command(name: str) -> Callable[[Callable[..., Any]], click.Command]:
    """A command with -C and --json. It may return an exit code."""

    def make(function: Callable[..., Any]) -> click.Command:
        @wraps(function)
        def run(**arguments: Any) -> None:
            with guarded():
                code = function(**arguments)
            sys.exit(code or 0)

        return folder_option(json_option(click.command(name)(run)))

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


def supervisor() -> "Supervisor":
    from jumar.core.supervisor import Supervisor

    return Supervisor(folder())


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def again() -> str:
    """How a hint begins, so that the command in it reaches the same project."""
    return "jumar" if folder() == "." else f"jumar -C {shlex.quote(folder())}"


def open_app(place: str, *, read_only: bool = False, start: str = "") -> None:
    if not has_terminal():
        raise InputError("The app needs a terminal: `jumar --help` lists the headless commands.")
    from jumar.tui.app import open_console

    open_console(place, read_only=read_only, start=start)


def emit(data: object, text: str | Callable[[], str]) -> None:
    """Print a result: `data` with --json, and otherwise `text`."""
    if wants_json():
        print_json(data)
    elif shown := text if isinstance(text, str) else text():
        print(visible(shown).rstrip("\n"), flush=True)


def print_json(data: object) -> None:
    import msgspec

    sys.stdout.buffer.write(msgspec.json.encode(data, enc_hook=str) + b"\n")
    sys.stdout.buffer.flush()


def say(text: str) -> None:
    """Progress and errors go to standard error."""
    print(visible(text), file=sys.stderr, flush=True)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]], empty: str = "") -> str:
    cells = [["-" if cell is None or cell == "" else one_line(str(cell)) for cell in row] for row in rows]
    if not cells:
        return empty
    cells.insert(0, [column.upper() for column in columns])
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def when(time: float | None) -> str:
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M:%S}" if time else ""


def stamp(time: float | None) -> str | None:
    """A time in JSON."""
    return datetime.fromtimestamp(time).astimezone().isoformat(timespec="milliseconds") if time else None
