"""Commands for getting started."""

import os
import shlex

import click

from jumar.core.errors import InputError
from jumar.core.supervisor import setup
from jumar.core.supervisor.check import check as check_workflows
from jumar.core.supervisor.check import warnings
from jumar.core.supervisor.demo import WORKFLOW, make_demo
from jumar.tui.cli.common import (
    Category,
    again,
    command,
    emit,
    has_terminal,
    open_app,
    remind,
    say,
    supervisor,
    wants_json,
)
from jumar.tui.cli.progress import follow
from jumar.tui.grants import grant_lines


@command("demo", Category.SET_UP, "demo --headless")
@click.argument("place", metavar="[DIR]", default="")
@click.option("--headless", is_flag=True, help="Print progress, and do not open the app.")
def demo(place: str, headless: bool) -> int:
    """Make a small real project and optimize it, with no key and no network."""
    root = make_demo(place)
    click.get_current_context().meta["folder"] = root
    say(f"The demo project is in {root}")
    jumar = supervisor()
    jumar.trust()
    if has_terminal() and not headless and not wants_json():
        open_app(str(root), start=WORKFLOW)
        return 0
    return follow(jumar, lambda: jumar.start(WORKFLOW))


@command("check", Category.SET_UP, "check speed")
@click.argument("name", default="")
def check(name: str) -> int:
    """Check the config, and dry-run each workflow's commands without calling an agent."""
    jumar, found = supervisor(), []
    for warning in warnings(jumar):
        say(warning)
    withheld = remind(jumar)
    for checked in check_workflows(jumar, name):
        found.append(checked)
        if not wants_json():
            lines = [*checked.notes, *(f"PROBLEM: {problem}" for problem in checked.problems)]
            head = f"{checked.workflow} ({checked.kind}): {'not ready' if checked.problems else 'ready'}"
            emit(None, "\n".join([head, *lines]).replace("\n", "\n  "))
    ready = not any(checked.problems for checked in found)
    emit({"ok": ready, "workflows": found, "withheld": withheld}, "")
    return int(not ready)


@command("init", Category.SET_UP, "init --metric coverage")
@click.argument("kind", default="")
@click.option(
    "--metric",
    default="",
    help="Add a ready metric, such as coverage, ruff, cargo-bench or go-bench; plain `init` lists those that fit.",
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

    KIND is optimize, task, chain, program, evaluate, drift, chats, arena, cost, review, bugs or enhance.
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
    if files := [os.path.relpath(jumar.root / name) for name in added.files]:
        lines.insert(0, f"Added {', '.join(added.workflows)} to {files[0]}.")
        lines += ["Commit it, then try it:", f"  git add {shlex.join(files)} && git commit", "  jumar check"]
    emit(added, "\n".join(lines))
    return 0


@command("trust", Category.SET_UP, "trust --show")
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
