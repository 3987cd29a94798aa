"""`jumar init`."""

import os
import shlex

import click

from jumar.core.errors import InputError
from jumar.core.supervisor import setup
from jumar.tui.cli.common import command, emit, supervisor
from jumar.tui.cli.progress import follow


@command("init")
@click.argument("kind", default="")
@click.option(
    "--metric",
    default="",
    help="Add a ready metric: coverage, ruff, mypy, jest, eslint, tsc, bundle or time.",
)
@click.option("--command", "timed", default="", help="Add the metric `time`, for this command.")
@click.option(
    "--describe", metavar="TEXT", help="Have an agent draft a workflow that does this, as a proposal."
)
@click.option(
    "--agent", default="", help="An agent's name, or a command. By default, one that is set up or installed."
)
def init(kind: str, metric: str, timed: str, describe: str | None, agent: str) -> int:
    """Write a commented jumar.toml that fits this project, or add an example of a KIND of workflow to it.

    KIND is optimize, task, chain, program, evaluate, drift, arena, cost, review, bugs or enhance.
    """
    metric = metric or ("time" if timed else "")
    if bool(kind) + bool(metric) + (describe is not None) > 1 or (timed and metric != "time"):
        raise InputError("Give only one of KIND, --metric, --command and --describe.")
    jumar = supervisor()
    if describe is not None:
        jumar.trust()
        return follow(jumar, lambda: setup.start_draft(jumar, describe, agent))
    if metric:
        added = setup.add_metric(jumar, metric, agent, timed)
    else:
        added = setup.add_template(jumar, kind, agent) if kind else setup.create_config(jumar, agent)
    jumar.trust()
    lines = [*added.notes]
    if files := [os.path.relpath(jumar.project.root / name) for name in added.files]:
        lines.insert(0, f"Added {', '.join(added.workflows)} to {files[0]}.")
        lines += ["Commit it, then try it:", f"  git add {shlex.join(files)} && git commit", "  jumar check"]
    emit(added, "\n".join(lines))
    return 0
