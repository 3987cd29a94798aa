"""A short form that adds an optimize workflow to jumar.toml."""

import asyncio
from functools import partial
from typing import Any

from textual.containers import VerticalGroup
from textual.widgets import Label, Static

from jumar.core.errors import JumarError
from jumar.core.supervisor.setup import Ready, create_workflow, suggest, typed
from jumar.core.supervisor.text import one_line
from jumar.tui.screens.dialogs import Dialog, MenuItem, Picker, card
from jumar.tui.screens.shell import AppShell
from jumar.tui.widgets.keys import Field, key
from jumar.tui.widgets.text import BAD, QUIET, line

FIELDS = {
    "goal": "What should improve, such as: Make the parser faster",
    "scope": "The files that may change, such as: src/**",
    "verify": "A command that prints the number",
    "direction": "Which is better: lower or higher",
    "guard": "A command that must go on passing (optional)",
    "agent": "claude, codex, gemini, opencode or tune",
    "name": "A short name",
}


class WorkflowForm(Dialog):
    BINDINGS = [
        key("enter", "next"),
        key("ctrl+s", "submit"),
        key("tab,down", "app.focus_next"),
        key("shift+tab,up", "app.focus_previous"),
    ]

    def __init__(self, shell: AppShell, table: dict[str, Any]) -> None:
        self.shell, self.table = shell, table
        self.fields = {name: Field(_shown(table.get(name, "")), hint) for name, hint in FIELDS.items()}
        rows = [each for name, field in self.fields.items() for each in (Label(name.title()), field)]
        self.advice = Static(line(("It is added to jumar.toml. Nothing runs until you start it.", QUIET)))
        hints = [("Enter", "next"), ("Ctrl-S", "create"), ("Esc", "cancel")]
        super().__init__(card("New workflow", VerticalGroup(*rows, id="fields"), self.advice, hints=hints))

    async def action_next(self) -> None:
        if self.focused is self.fields["name"]:
            await self.action_submit()
        else:
            self.focus_next()

    async def action_submit(self) -> None:
        """A field that was left alone keeps its value whole, though a line could not show all of it."""
        values = {name: field.value.strip() for name, field in self.fields.items()}
        changed = {
            key: typed(key, text) for key, text in values.items() if text != _shown(self.table.get(key, ""))
        }
        table = {"kind": "optimize", **self.table, **changed}
        name = table.pop("name")
        try:
            create_workflow(self.shell.session.jumar, name, table)
        except JumarError as error:
            return self.advice.update(line((f"✗ {error}", BAD)))
        await self.action_close()
        await self.shell.go("overview", workflow=name)
        return self.shell.tell(f"Added {name} to jumar.toml. Press s to start it.")


def _shown(value: object) -> str:
    return one_line(", ".join(value) if isinstance(value, list) else str(value), 2000)


async def begin(shell: AppShell) -> None:
    """Offer the metrics that suit this project, if any do, and then the form."""
    # Keys wait for this, since they are meant for the form.
    found = await asyncio.to_thread(suggest, shell.session.reader.jumar)

    async def form(ready: Ready | None) -> None:
        table = {**ready.table, "name": ready.name} if ready else {"name": "improve"}
        await WorkflowForm(shell, {**table, "agent": next(iter(found.agents), "")}).open()

    choices = [MenuItem(ready.title, (ready.name, QUIET), partial(form, ready)) for ready in found.metrics]
    choices.append(MenuItem("Something else, with a command of my own", "", partial(form, None)))
    await (Picker("What should improve?", choices).open() if found.metrics else form(None))
