"""Commands for getting started."""

import click

from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.check import check as check_workflows
from jumar.core.supervisor.check import unheard
from jumar.core.supervisor.demo import WORKFLOW, make_demo
from jumar.tui.cli.common import command, emit, has_terminal, open_app, say, supervisor, wants_json
from jumar.tui.cli.progress import follow
from jumar.tui.cli.trust import remind


@command("demo")
@click.argument("place", metavar="[DIR]", default="")
@click.option("--headless", is_flag=True, help="Print progress, and do not open the app.")
def demo(place: str, headless: bool) -> int:
    """Make a small real project and optimize it, with no key and no network."""
    root = make_demo(place)
    click.get_current_context().meta["folder"] = root
    say(f"The demo project is in {root}")
    jumar = Supervisor(root)
    jumar.trust()
    if has_terminal() and not headless and not wants_json():
        open_app(str(root), start=WORKFLOW)
        return 0
    return follow(jumar, lambda: jumar.start(WORKFLOW))


@command("check")
@click.argument("name", default="")
def check(name: str) -> int:
    """Check the config, and dry-run each workflow's commands without calling an agent."""
    jumar, found = supervisor(), []
    for warning in unheard(jumar):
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
