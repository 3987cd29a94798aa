"""Commands for chains."""

import click

from jumar.core.config.chain_file import parse_chain
from jumar.core.text import SMALL, read_text
from jumar.tui.cli.common import command, emit, supervisor, table
from jumar.tui.cli.progress import follow
from jumar.tui.cli.shapes import run_shape
from jumar.tui.cli.work import detach_option


@command("chain-create")
@click.argument("file")
def chain_create(file: str) -> None:
    """Start the chain that a JSON file describes, and print its id."""
    chain = parse_chain(read_text(file, SMALL), file)
    run = supervisor().start_chain(chain.steps, chain.pass_output)
    emit(run_shape(run), run.id)


@command("chains")
def chains() -> None:
    """List chains, newest first."""
    found = supervisor().chains()
    shapes = [run_shape(run) | {"current": c.current, "steps": c.steps, "runs": c.runs} for run, c in found]
    rows = (
        (
            run.id,
            run.status,
            " > ".join(f"[{s}]" if n == c.current else s for n, s in enumerate(c.steps)),
            run.error or run.note,
        )
        for run, c in found
    )
    emit({"chains": shapes}, lambda: table(("id", "status", "steps", "note"), rows, "No chains yet."))


@command("chain-resume")
@click.argument("id")
@detach_option
def chain_resume(id: str, detach: bool) -> int:
    """Go on with a chain from where it ended. Finished steps do not run again."""
    jumar = supervisor()
    return follow(jumar, lambda: jumar.rerun_chain(id), detach)


@command("chain-rerun")
@click.argument("id")
@click.option("--index", type=int, required=True, help="The step to start from, counted from 0.")
@detach_option
def chain_rerun(id: str, index: int, detach: bool) -> int:
    """Run a chain again from one of its steps."""
    jumar = supervisor()
    return follow(jumar, lambda: jumar.rerun_chain(id, index), detach)
