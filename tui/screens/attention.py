"""Acting on what needs the operator, and opening their files in their editor."""

from functools import partial
from pathlib import Path

from jumar.core.errors import InputError
from jumar.core.supervisor.attention import Item, Need
from jumar.core.supervisor.editing import editable
from jumar.core.supervisor.text import one_line, sign
from jumar.tui.external_editor import open_editor
from jumar.tui.screens.dialogs import Answers, MenuItem, Picker, QuestionDialog
from jumar.tui.screens.page import Page
from jumar.tui.widgets.marks import ago
from jumar.tui.widgets.text import BAD, QUIET, Part, line


def item_cells(item: Item) -> list[Part]:
    about = f"{item.workflow} {item.state}: " if item.need == Need.RUN else ""
    return [line(sign(item.state), " ", about, one_line(item.text, 300)), (ago(item.time), QUIET)]


async def open_item(page: Page, item: Item) -> None:
    shell = page.shell
    if item.need == Need.TRUST:
        return await shell.ask_trust()
    if item.need in (Need.PROPOSAL, Need.PULL, Need.HARM):
        return await shell.go("approvals", proposal=item.id)
    actions: Answers = {}
    if item.need == Need.RUN:
        actions["h"] = "Show the run", partial(shell.go, "history", workflow=item.workflow, by_run=True)
        if page.jumar.find_run(item.id).kind == "chain":
            actions["h"] = "Show the chains", partial(shell.go, "chains")
        elif item.workflow in (row.name for row in page.views.workflows()):
            actions["s"] = "Start it again", partial(shell.start, item.workflow)
        actions["e"] = "Edit a file", partial(open_files, page)
    elif (path := page.jumar.root / item.source).is_file():
        where = f" at line {item.line}" if item.line else ""
        actions["e"] = f"Edit {item.source}{where}", partial(edit_file, page, path, item.line)
    actions["d"] = "Dismiss it", partial(dismiss, page, item)
    title = f"{item.workflow}: {item.state}" if item.workflow else item.state.capitalize()
    return await QuestionDialog(title, [one_line(item.text, 700)], actions).open()


def dismiss(page: Page, item: Item) -> None:
    told = "Dismissed. It still waits in Approvals." if item.need == Need.PROPOSAL else "Dismissed."
    if page.writable():
        page.shell.act("Dismissing", partial(page.jumar.dismiss, item.id), told)


async def open_files(page: Page) -> None:
    choices = []
    for each in editable(page.jumar):
        fault = f"! line {each.line}" if each.line else "! has a fault"
        aside = (fault, BAD) if each.fault else (each.subject, QUIET)
        choices.append(MenuItem(each.name, aside, partial(edit_file, page, each.path, each.line)))
    await Picker("Edit in your editor", choices).open()


def edit_file(page: Page, path: Path, at: int = 0) -> None:
    if not page.writable():
        return
    with page.shell.suspended():
        open_editor(path, at)
        if faults := [each.fault for each in editable(page.jumar) if each.path == path and each.fault]:
            raise InputError(faults[0])
