"""The first page: what improved, what it cost, what broke, what waits, and what is at work now."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from rich.text import Text
from textual.containers import Container
from textual.widget import Widget

from jumar.core.supervisor.attention import Item, Need
from jumar.core.supervisor.records import Event
from jumar.core.supervisor.text import one_line, sign
from jumar.core.supervisor.views import Day, Views, Workflow
from jumar.tui.screens.attention import dismiss, item_cells, open_item
from jumar.tui.screens.dialogs import InputDialog, TextDialog, confirm
from jumar.tui.screens.form import begin
from jumar.tui.screens.page import Hints, Page
from jumar.tui.screens.steering import steer
from jumar.tui.widgets.day_summary import DaySummary
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.live import LivePanes
from jumar.tui.widgets.marks import ago, badge, until
from jumar.tui.widgets.panel import Drawing
from jumar.tui.widgets.progress_chart import EMPTY, progress_chart
from jumar.tui.widgets.text import BAD, QUIET, WAITS, Part, columns, line

Glance = tuple[list[Workflow], list[Event]]
WELCOME = """**This project has no workflow yet.**

A workflow has an agent try one change at a time, measures each, and keeps only proven gains for you to approve.

Press `c` to create the first one.
`jumar demo` shows a whole loop, with no key."""


class OverviewPage(Page):
    BINDINGS = [
        key("s", "start", "Start the workflow"),
        key("S", "start_with", "Start it with an input"),
        key("p", "pause", "Pause or resume the workflow"),
        key("P", "pause(True)", "Pause or resume everything"),
        key("x", "stop", "Stop the workflow"),
        key("i", "steer('idea')", "Queue an idea for the next attempt"),
        key("I", "steer('queue')", "Your ideas and requests, and what became of them"),
        key("X", "steer('skip')", "Skip the attempt under way"),
        key("L", "steer('limits')", "Change the run's attempts, time, workers or budget"),
        key("=", "steer('compare')", "Compare your own edits with a revision"),
        key("a", "review", "Review what waits for you"),
        key("d", "dismiss_item", "Dismiss the selected item that waits for you"),
        key("enter", "open", "Open the selected row"),
        key("t", "transcript", "Read the latest transcript"),
        key("b", "brief", "Read in full what improved and what broke"),
        key("c", "create", "Create a workflow"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.summary = Drawing("brief", "Last 24 hours")
        self.home = self.workflows = Listing[Workflow](
            "workflows",
            "Workflows",
            self._cells,
            "<*>",
            identity=lambda row: row.name,
            chosen=self._chosen,
            empty=WELCOME,
        )
        self.waiting = Listing[Item](
            "waiting", "Waiting for you", item_cells, "*>", empty="Nothing waits for you."
        )
        self._items: list[Item] = []
        self.chart = Drawing("chart", "Chart", EMPTY)
        self.live = LivePanes(self.jumar.transcript)
        self.news = Drawing(
            "news", "Latest", "Nothing has run yet.\nPress `s` to start the selected workflow."
        )

    def panels(self) -> Iterator[Widget]:
        yield self.summary
        left, right = Container(self.workflows, self.waiting), Container(self.chart, self.live, self.news)
        yield Container(left, right, id="columns")

    def on_mount(self) -> None:
        self._show(_glance(self.views))  # at once, so that the first frame is of use

    def keep_up(self) -> None:
        super().keep_up()
        if (items := self.session.status.attention) != self._items:  # a file's fault changes no stamp
            self._items = items
            self.waiting.show(items)
            self.summary.redraw()
            self.footer.redraw()

    def hints(self) -> Hints:
        if self.focused is self.waiting and self.waiting.current:
            return [("Enter", "open"), ("d", "dismiss"), ("E", "edit"), ("+", "zoom"), ("Esc", "back")]
        if not (row := self.workflows.current):
            return [("c", "create a workflow"), ("o", "projects")]
        running = bool(row.run and row.run.active)
        hints = [("a", "review")] if self._proposal() else []
        if any(item.need != Need.PROPOSAL for item in self._items):
            hints.append(("!", "needs you"))
        hints += [("x", "stop") if running else ("s", "start"), ("p", "resume" if row.hold else "pause")]
        if row.run and running and row.run.kind == "optimize":
            hints += [("i", "idea"), ("X", "skip"), ("L", "limits")]
        return [
            *hints,
            ("Enter", "open"),
            ("t", "transcript"),
            ("b", "brief"),
            (":", "commands"),
            ("o", "projects"),
        ]

    def reload(self) -> None:
        self.fetch("glance", _glance, self._show)
        self.fetch("day", Views.day, self._show_day)

    def reveal(self, **wanted: Any) -> None:
        if "attention" in wanted:
            self.enter(self.waiting)
        elif wanted:
            self.workflows.show(self.views.workflows(), wanted["workflow"])

    def _show(self, glance: Glance) -> None:
        workflows, news = glance
        self.workflows.show(workflows)
        status = self.session.status
        self._items = status.attention
        self.waiting.show(self._items)
        self.news.show("Latest", partial(_news, news))
        if status.activities or not any(run.status == "running" for run in status.runs):
            self.live.show(status.activities)  # between two attempts, the last one stays
        self.live.progress = [
            (run.workflow, status.progress[run.id])
            for run in status.runs
            if run.id in status.progress and run.kind != "chain"  # its steps do the work
        ]
        self.live.display, self.news.display = bool(self.live.activities), not self.live.activities
        self.set_class(not (workflows or status.attention), "-new")
        self.summary.redraw()

    def _chosen(self) -> None:
        if row := self.workflows.current:
            self.fetch("chart", partial(progress_chart, row.name), lambda chart: self.chart.show(*chart))
        self.footer.redraw()

    def _cells(self, row: Workflow) -> list[Part]:
        run, slot = row.run, self.session.status.next_triggers.get(row.name)
        state = row.hold or (run.state if run else "")
        doing: Part = (row.gist or state, BAD if state == "failed" else QUIET)
        if row.hold or not run:
            doing = (state or "not run yet", sign(state)[1])
        elif run.active and run.note:
            doing = (f"waits {run.note}", WAITS)
        elif row.progress and row.progress.kept and state != "failed":
            doing = row.progress.text
        when = until(slot) if slot else ago(run.finished) if run else ""
        return [line(sign(state), " ", one_line(row.name, 18)), doing, (when, QUIET)]

    def _show_day(self, day: Day) -> None:
        self.summary.show("Last 24 hours", lambda width, _: self._summary(day).in_short(width))

    def _summary(self, day: Day) -> DaySummary:
        return DaySummary(day, self.workflows.rows[:], self.session.status.problems)

    # Keys

    async def action_start(self) -> None:
        if (row := self.workflows.current) and self.writable():
            await self.shell.start(row.name)

    async def action_start_with(self) -> None:
        if (row := self.workflows.current) and self.writable():
            await InputDialog(f"Start {row.name} with this input", partial(self.shell.start, row.name)).open()

    async def action_steer(self, how: str) -> None:
        if row := self.workflows.current:
            await steer(self, how, row.name)

    def action_pause(self, everything: bool = False) -> None:
        row, holds = self.workflows.current, self.jumar.status().holds
        name = row.name if row and not everything and "" not in holds else ""
        self.shell.control("resume" if name in holds else "pause", name)

    async def action_stop(self) -> None:
        if (row := self.workflows.current) and self.writable():
            lines = ["Its runs end now, and what they kept is offered to you."]
            if row.spec and row.spec.triggers:
                lines.append("Its triggers stay off until you resume it.")
            await confirm(
                f"Stop {row.name}?", lines, "Stop it", partial(self.shell.control, "stop", row.name)
            )

    async def action_review(self) -> None:
        await self.shell.go("approvals", **({"proposal": row.id} if (row := self._proposal()) else {}))

    def _proposal(self) -> Item | None:
        items = filter(None, (self.waiting.current, *self._items))
        return next((item for item in items if item.need == Need.PROPOSAL), None)

    def action_dismiss_item(self) -> None:
        if self.focused is self.waiting and self.waiting.current:
            dismiss(self, self.waiting.current)
        else:
            self.shell.complain("Press ! first, and select what to dismiss.")

    async def action_open(self) -> None:
        if self.focused is self.waiting:
            if self.waiting.current:
                await open_item(self, self.waiting.current)
        elif row := self.workflows.current:
            failed = bool(row.run and row.run.error)  # then the run says more than its attempts do
            await self.shell.go("history", workflow=row.name, by_run=failed)
        else:
            await self.action_create()

    async def action_transcript(self) -> None:
        if row := self.workflows.current:
            await self.shell.go("history", workflow=row.name, transcript=True)

    async def action_brief(self) -> None:
        await TextDialog("Last 24 hours", self._summary(self.views.day()).in_full()).open()

    async def action_create(self) -> None:
        if self.writable():
            await begin(self.shell)


def _glance(views: Views) -> Glance:
    return views.workflows(), views.news(60)


def _news(events: list[Event], width: int, height: int) -> list[Text]:
    rows: list[list[Part]] = []
    narrow = width < 70
    for event in events[:height]:
        data, (noun, _, state) = event.data, event.type.partition(".")
        if noun == "attempt":
            state, text = data["status"], f"#{data['iteration']} {data['description']}"
        else:
            text = data.get("title") or data.get("text") or ""
        moment, told = f"{datetime.fromtimestamp(event.time):%H:%M}", one_line(text, 300)
        cells = [line(badge(state), "  ", told)] if narrow else [badge(state), line(told)]
        rows.append([(moment, QUIET), one_line(data.get("workflow", ""), 16), *cells])
    return columns(rows, "<<*" if narrow else "<<<*", width)
