"""Commands for getting started."""

import click

from jumar.core.supervisor.check import check as check_workflows
from jumar.tui.cli.common import command, emit, supervisor, wants_json


@command("check")
@click.argument("name", default="")
def check(name: str) -> int:
    """Check the config, and dry-run each workflow's commands without calling an agent."""
    found = []
    for checked in check_workflows(supervisor(), name):
        found.append(checked)
        if not wants_json():
            lines = [*checked.notes, *(f"PROBLEM: {problem}" for problem in checked.problems)]
            head = f"{checked.workflow} ({checked.kind}): {'not ready' if checked.problems else 'ready'}"
            emit(None, "\n".join([head, *lines]).replace("\n", "\n  "))
    ready = not any(checked.problems for checked in found)
    emit({"ok": ready, "workflows": found}, "")
    return int(not ready)
