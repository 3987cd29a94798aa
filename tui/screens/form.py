"""Short forms, and the one that adds an optimize workflow to jumar.toml."""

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


class Form(Dialog):
    BINDINGS = [
        key("enter", "next"),
        key("ctrl+s", "submit"),
        key("tab,down", "app.focus_next"),
        key("shift+tab,up", "app.focus_previous"),
    ]

    def __init__(self, title: str, fields: dict[str, tuple[str, str, str]], advice: str, verb: str) -> None:
        """Each field has a label, a value and a hint."""
        self.fields = {name: Field(value, hint) for name, (_, value, hint) in fields.items()}
        rows = [each for name, field in self.fields.items() for each in (Label(fields[name][0]), field)]
        self.advice = Static(line((advice, QUIET)))
        hints = [("Enter", "next"), ("Ctrl-S", verb), ("Esc", "cancel")]
        super().__init__(card(title, VerticalGroup(*rows, id="fields"), self.advice, hints=hints))

    async def submit(self, values: dict[str, str]) -> None:
        """Close the form and act, or raise a JumarError, which the form then shows."""
        raise NotImplementedError

    async def action_next(self) -> None:
        if self.focused is list(self.fields.values())[-1]:
            await self.action_submit()
        else:
            self.focus_next()

    async def action_submit(self) -> None:
        try:
            await self.submit({name: field.value.strip() for name, field in self.fields.items()})
        except JumarError as error:
            self.advice.update(line((f"✗ {error}", BAD)))


class WorkflowForm(Form):
    def __init__(self, shell: AppShell, table: dict[str, Any]) -> None:
        self.shell, self.table = shell, table
        fields = {name: (name.title(), _shown(table.get(name, "")), hint) for name, hint in FIELDS.items()}
        advice = "It is added to jumar.toml. Nothing runs until you start it."
        super().__init__("New workflow", fields, advice, "create")

    async def submit(self, values: dict[str, str]) -> None:
        """A field that was left alone keeps its value whole, though a line could not show all of it."""
        changed = {
            key: typed(key, text) for key, text in values.items() if text != _shown(self.table.get(key, ""))
        }
        table = {"kind": "optimize", **self.table, **changed}
        name = table.pop("name")
        create_workflow(self.shell.session.jumar, name, table)
        await self.action_close()
        await self.shell.go("overview", workflow=name)
        self.shell.tell(f"Added {name} to jumar.toml. Press s to start it.")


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
