"""The tabs and the status line above every page, and the keys or a message under it.

Textual's Header and Footer have no room for a status or a message.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct
from rich.text import Text

from jumar.core.supervisor.attention import Need
from jumar.core.supervisor.status import Status
from jumar.core.supervisor.text import count, dollars, sign
from jumar.tui.session import Session
from jumar.tui.widgets.marks import until
from jumar.tui.widgets.panel import Surface
from jumar.tui.widgets.text import BAD, GOOD, KEY, QUIET, WAITS, Part, joined, keys, line, spread, wrap

PAGES = ("overview", "approvals", "history", "experiments", "chains", "directives")
TONES = {"busy": ("▶", "cyan"), "done": ("✓", GOOD), "wrong": ("✗", BAD)}
TALLEST = 8  # rows of a message


class Notice(Struct, frozen=True):
    text: str
    tone: Literal["busy", "done", "wrong"]


class StatusBar(Surface):
    def __init__(self, session: Session, page: str) -> None:
        super().__init__()
        self.session, self.page = session, page
        self.auto_links = False

    def draw(self, width: int, height: int) -> list[Text]:
        status = self.session.status
        project = line((Path(status.project).name, "bold"), " ")
        name = line(("jumar ", QUIET), project)
        mode = line(("read-only ", f"bold {WAITS}")) if self.session.read_only else line()
        told = [(step, "cyan")] if (step := self.session.jumar.progress()) else []
        parts = [*told, *_facts(status, width >= 110)]
        while (facts := line(" ", mode, joined((" · ", QUIET), parts))).cell_len > width and parts[1:]:
            parts.pop()  # a figure that is cut short would read as another
        tabs = line(*(self._tab(n, page) for n, page in enumerate(PAGES, 1)))
        if tabs.cell_len + name.cell_len < width:
            return [spread(tabs, name, width), facts]
        return [tabs, spread(facts, project, width)]

    def _tab(self, n: int, page: str) -> Text:
        label = line(" ", (str(n), KEY), f" {page.title()} ")
        label = line((label.plain, "bold reverse")) if page == self.page else label
        return label.on(click=f"app.page('{page}')")


def _facts(status: Status, roomy: bool) -> list[Part]:
    running = sum(run.status == "running" and run.kind != "chain" for run in status.runs)
    state = status.holds.get("") or ("running" if running and status.engine else "idle")
    mark, style = sign(state)
    facts: list[Part] = [(f"{mark} {running} running" if state == "running" else f"{mark} {state}", style)]
    if state == "idle":
        facts = [("idle" if status.engine else "engine off", QUIET)]
    needs = Counter(item.need for item in status.attention)
    if waiting := needs[Need.PROPOSAL] + needs[Need.PULL]:
        facts.append((f"◆ {waiting} {'waiting for you' if roomy else 'waiting'}", f"bold {WAITS}"))
    if status.withheld:
        facts.append(line(("! not trusted: ", f"bold {WAITS}"), ("T", KEY)))
    if problems := needs.total() - waiting - needs[Need.TRUST]:
        facts.append((f"! {count(problems, 'problem')}", f"bold {BAD}"))
    today, budget = status.today, status.daily_budget_usd
    unknown = " + unknown" if today.unpriced_calls else ""
    tone = BAD if today.cost >= budget else WAITS if today.cost >= 0.8 * budget else ""
    limit = f" of {dollars(budget).removesuffix('.00')} today"
    facts.append(line((dollars(today.cost) + unknown, tone), (limit, QUIET)))
    for name, time in list(status.next_triggers.items())[:1]:
        facts.append(line(("next ", QUIET), f"{name} {until(time)}"))
    return facts


class KeyBar(Surface):
    def __init__(self, hints: Callable[[], Sequence[tuple[str, str]]]) -> None:
        super().__init__()
        self.hints = hints
        self.message: Notice | None = None

    def show(self, message: Notice | None) -> None:
        """A long message takes the rows that it needs, until the next key."""
        self.message = message
        self.styles.height = len(self.draw(self.app.size.width, TALLEST))
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        if self.message:
            mark, style = TONES[self.message.tone]
            rows = [
                row for text in self.message.text.strip().split("\n") for row in wrap(line(text), width - 4)
            ]
            rows = rows if len(rows) <= TALLEST else [*rows[:2], line("…"), *rows[3 - TALLEST :]]
            return [line(("   " if y else f" {mark} ", f"bold {style}"), row) for y, row in enumerate(rows)]
        always = line(keys([("?", "help"), ("q", "quit")]), " ")
        hints = list(self.hints())
        while hints and keys(hints).cell_len + always.cell_len + 3 > width:
            hints.pop()
        return [spread(line(" ", keys(hints)), always, width)]
