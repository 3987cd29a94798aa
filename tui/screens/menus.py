"""What can be opened from every page: the help, the palette, the other projects, and the way out."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.binding import Binding

from jumar.core.supervisor.text import STATES, count
from jumar.tui.screens.attention import open_files
from jumar.tui.screens.dialogs import Answers, MenuItem, Picker, QuestionDialog, TextDialog
from jumar.tui.screens.page import Page
from jumar.tui.widgets.bars import PAGES
from jumar.tui.widgets.marks import badge
from jumar.tui.widgets.text import BLANK, KEY, QUIET, WAITS, fit, joined, line

NAMES = {"escape": "Esc", "pagedown": "PgDn", "pageup": "PgUp", "up": "↑", "down": "↓"}


def _bindings(node: object, *, own: bool = False) -> Iterator[Binding]:
    """The described keys of a page or a panel."""
    for kind in type(node).__mro__[: 1 if own else None]:
        for binding in vars(kind).get("BINDINGS", ()):
            if isinstance(binding, Binding) and binding.id == "jumar" and binding.tooltip:
                yield binding


def _name(key: str) -> str:
    return NAMES.get(key, key if len(key) == 1 else key.title().replace("+", "-"))


async def open_help(page: Page) -> None:
    own = list(_bindings(page, own=True))
    groups = {
        page.page_name.title(): own,
        "Moving": list(_bindings(page.home)),
        "Everywhere": [binding for binding in _bindings(page) if binding not in own],
    }
    lines: list[Text] = []
    for title, bindings in groups.items():
        lines.append(line((title, "bold")))
        for binding in bindings:
            names = " ".join(map(_name, binding.key.split(",")[:2]))
            lines.append(line("  ", fit((names, KEY), 14), binding.tooltip))
        lines.append(BLANK)
    lines.insert(-1, line("  ", fit((f"1 to {len(PAGES)}", KEY), 14), "Go to a page"))
    lines += [line(("Signs", "bold")), line("  ", joined("  ", map(badge, STATES)))]
    await TextDialog("Help", lines).open()


async def open_palette(page: Page) -> None:
    shell = page.shell

    def keyed(binding: Binding) -> MenuItem:
        action = partial(shell.run_action, binding.action, page)
        return MenuItem(binding.tooltip, (_name(binding.key.split(",")[0]), KEY), action)

    own = list(_bindings(page, own=True))
    choices = [
        *map(keyed, own),
        *(
            MenuItem(f"Start {name}", "", partial(shell.start, name))
            for name in page.jumar.config_in_force().workflows
        ),
        MenuItem("Pause everything", "", partial(shell.control, "pause")),
        MenuItem("Resume everything", "", partial(shell.control, "resume")),
        *(
            MenuItem(f"Go to {name.title()}", (str(n), KEY), partial(shell.go, name))
            for n, name in enumerate(PAGES, 1)
        ),
        *(keyed(each) for each in _bindings(page) if each not in own and "palette" not in each.action),
    ]
    await Picker("Commands", choices).open()


async def open_projects(page: Page) -> None:
    projects = await asyncio.to_thread(page.session.reader.projects)  # keys wait, for they are the list's
    choices = []
    for folder, pending, active in sorted(projects, key=lambda project: -project[1]):
        path, here = Path(folder), folder == page.session.status.project
        place = Path("~", path.relative_to(Path.home())) if path.is_relative_to(Path.home()) else path
        facts = [
            ("this one" if here else "", QUIET),
            (f"▶ {active} active" if active else "", "cyan"),
            (f"◆ {pending} waiting", WAITS) if pending else ("nothing waiting", QUIET),
        ]
        aside = joined("  ", (fact for fact in facts if fact[0]))
        then = (lambda: None) if here else partial(leave, page, folder)
        choices.append(MenuItem(f"{path.name}  in {place.parent}", aside, then))
    await Picker("Projects", choices).open()


async def leave(page: Page, folder: str | None = None, *, discard: bool = False) -> None:
    """Quit, or go to the project in `folder`. Nothing is dropped or left running without a word."""
    shell, session = page.shell, page.session
    if not discard and (unsaved := ", ".join(shell.unsaved)):
        warning = f"Your edit of the directive for {unsaved} is not saved."
        answers: Answers = {
            "s": ("Show it", partial(shell.go, "directives")),
            "y": ("Drop it", partial(leave, page, folder, discard=True)),
        }
        return await QuestionDialog("Unsaved text", [warning], answers).open()
    working, triggered = ([], []) if session.read_only else (page.views.working(), page.views.triggered())

    def go(keep_running: bool) -> str:
        session.keep_running = keep_running
        if keep_running and not folder:
            shell.farewell = "The work goes on: `jumar` shows it again, and `jumar stop` ends it."
        shell.exit(folder)
        return "Done."

    def stop() -> None:
        if working:
            shell.act("Stopping", lambda: page.jumar.control("stop"), lambda _: go(False))
        else:
            go(False)

    if folder or not (working or triggered):
        go(bool(working or triggered))
        return None
    lines = [line(badge(run.status), f"  {run.workflow}") for run in working[:6]]
    if len(working) > 6:
        lines.append(line(f"and {count(len(working) - 6, 'more run')}"))
    if triggered:
        lines.append(line(f"Triggers are on for {', '.join(triggered)}."))
    ending = "Turn them off, and quit"
    if working:
        ending = "Stop it, for every operator, and quit. Keeps so far are offered."
    choices: Answers = {"y": ("Leave it running, and quit", partial(go, True)), "n": (ending, stop)}
    return await QuestionDialog("Leave the work running?", lines, choices).open()


MENUS: dict[str, Callable[[Page], Awaitable[None]]] = {
    "attention": lambda page: page.shell.go("overview", attention=True),
    "files": open_files,
    "help": open_help,
    "palette": open_palette,
    "projects": open_projects,
    "trust": lambda page: page.shell.ask_trust(),
    "quit": leave,
}
