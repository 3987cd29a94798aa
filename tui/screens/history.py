"""Every attempt and run of a workflow, under its chart, beside its diff or its transcript."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import Any

from textual.containers import Container
from textual.widget import Widget

from jumar.core.errors import JumarError
from jumar.core.supervisor.records import Attempt, Paged, RunRecord, took
from jumar.core.supervisor.reports import based_on
from jumar.core.supervisor.text import dated, number, quantity, sign
from jumar.core.supervisor.views import CHARTED, Views
from jumar.tui.screens.page import JUMPS, Hints, Page
from jumar.tui.screens.scoring import rescore
from jumar.tui.screens.steering import steer
from jumar.tui.widgets.diff import DiffDocument
from jumar.tui.widgets.documents import LONGEST_OUTPUT, Document, Transcript, report_lines
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.panel import Drawing
from jumar.tui.widgets.progress_chart import EMPTY, progress_chart
from jumar.tui.widgets.text import BLANK, QUIET, Part, line

Row = Attempt | RunRecord
EVERY_WORKFLOW = ""


class HistoryPage(Page):
    AUTO_FOCUS = "#rows"
    BINDINGS = [
        key("l,right", "workflow(1)", "Next workflow"),
        key("h,left", "workflow(-1)", "Previous workflow"),
        key("t", "transcript", "The transcript, or the details again"),
        key("v", "runs", "A search's runs, or its attempts again"),
        key("m", "metric", "Chart the next metric that verify printed"),
        key("i", "steer('idea')", "Queue an idea that goes on from this attempt"),
        key("I", "steer('queue')", "Your ideas and requests, and what became of them"),
        key("X", "steer('skip')", "Skip the attempt under way"),
        key("D", "steer('drop')", "Drop this keep"),
        key("R", "steer('retest')", "Retest this attempt on the best"),
        key("=", "steer('compare')", "Compare this attempt with another"),
        key("e", "rescore(False)", "Give this run your own scores"),
        key("S", "rescore(True)", "Have the judge score this run again"),
        key("enter", "open", "Go into the preview"),
        *JUMPS,
    ]
    preview: Pager

    def __init__(self) -> None:
        super().__init__()
        self.names = Listing[str](
            "names", "Workflows", lambda name: [name or ("all runs", "italic")], "*", chosen=self._named
        )
        self.home = self.rows = Listing[Row](
            "rows",
            "Runs",
            self._cells,
            "<*>>",
            chosen=self._chosen,
            empty="No runs yet.\nPress `1`, then `s` to start one.",
        )
        self.chart = Drawing("chart", "Chart", EMPTY)
        self.preview = Pager("detail", "Details")
        self.transcript = self.by_run = self._is_search = False
        self.metric = 0  # which one is charted
        self._listed: tuple[str, bool] | None = None
        self._charted: Hashable = None
        self._marked = ""  # the attempt that the chart points out

    def panels(self) -> Iterator[Widget]:
        yield Container(self.names, self.chart, id="top")
        yield Container(self.rows, self.preview, id="bottom")

    def on_mount(self) -> None:
        self.set_interval(0.5, self._tail)

    def hints(self) -> Hints:
        toggle = "t", "details" if self.transcript else "transcript"
        if self.focused is self.preview:
            return [
                ("/", "search"),
                ("n N", "match"),
                toggle,
                ("G", "follow"),
                ("+", "zoom"),
                ("Esc", "back"),
            ]
        return [
            ("h l", "workflow"),
            toggle,
            ("Enter", "open"),
            *self._steering_hints(),
            ("/", "filter"),
            ("J K", "scroll"),
            *([("v", "attempts" if self.by_run else "runs"), ("m", "metric")] if self._is_search else []),
        ]

    def _steering_hints(self) -> Hints:
        if not (row := self.rows.current) or self.session.read_only:
            return []
        if isinstance(row, RunRecord):
            return [("e", "your scores"), ("S", "judge again")] if self.jumar.scoring.of_run(row.id) else []
        if row.status == "running":
            return [("X", "skip")]
        own = [("D", "drop") if row.status == "keep" else ("R", "retest")] if row.parent else []
        return [*own, ("i", "go on from it"), ("=", "compare")] if row.commit else []

    def reload(self) -> None:
        self.fetch("names", _names, self.names.show)

    def reveal(self, **wanted: Any) -> None:
        if not wanted:
            return
        self.transcript, self.by_run = wanted.get("transcript", False), wanted.get("by_run", False)
        self.names.needle, self._listed = "", None
        self.names.show(_names(self.views), wanted["workflow"])
        self.set_focus(self.rows)

    def _named(self) -> None:
        name, by_run = listed = self.names.current or EVERY_WORKFLOW, self.by_run
        if listed != self._listed:
            self._listed, self.rows.needle = listed, ""
            self.rows.clear()
        needle = self.rows.needle

        def read(views: Views) -> tuple[bool, Paged[Any]]:
            is_search = views.has_attempts(name)
            return is_search, views.attempts(name, needle) if is_search and not by_run else views.runs(
                name, needle
            )

        def show(found: tuple[bool, Paged[Any]]) -> None:
            if listed == self._listed:
                self._is_search, rows = found
                self.rows.heading = "Attempts" if self._is_search and not by_run else "Runs"
                self.rows.show(rows)

        self.fetch("rows", read, show)

    def _cells(self, row: Row) -> list[Part]:
        if isinstance(row, Attempt):
            delta = number(row.delta, sign=True) if row.delta else ""
            start = (f"↳{based_on(row)} " if row.based_on else "", QUIET)
            label = line(sign(row.status), f" {row.iteration:>3}")
            return [
                label,
                line(start, row.description or (row.status, QUIET)),
                "" if row.metric is None else quantity(row.metric, row.unit),
                (delta, QUIET),
            ]
        name = "" if self.names.current else f"{row.workflow} "
        told = self.views.gist(row) or (row.status, QUIET)
        score = self.jumar.score(row)  # in the first cell, since a narrow list drops its last ones
        label = line(
            sign(row.state), (f" {dated(row.created)}", QUIET), "" if score is None else f" {number(score)}"
        )
        return [label, line(name, told), (took(row), QUIET), ""]

    def _chosen(self) -> None:
        row, transcript = self.rows.current, self.transcript
        self._chart()
        self.footer.redraw()
        if not row:
            self.preview.empty = ""
            return self.preview.show(None, "Details", Document())
        heading = line(("Transcript" if transcript else "Details", "bold"), (f"  {row.id}", QUIET))
        self.preview.empty = "There is no transcript: nothing was said, or it is past its retention."
        if transcript:
            place = (row.run_id, row.iteration) if isinstance(row, Attempt) else (row.id, 0)
            document = Transcript(self.jumar.transcript(*place))
            return self.preview.show((row.id, True), heading, document, follow=row.status == "running")

        def show(document: Document) -> None:
            if self.rows.current and self.rows.current.id == row.id and not self.transcript:
                self.preview.show((row.id, False), heading, document)

        return self.fetch("detail", partial(_details, row), show)

    def _chart(self) -> None:
        """Moving among the newest attempts only moves the mark."""
        name = self.names.current or EVERY_WORKFLOW
        newest = self.rows.index < CHARTED and not self.rows.needle
        around = "" if newest else self._attempt()
        if self._marked != self._attempt():
            self._marked = self._attempt()
            self.chart.redraw()
        if (charted := (name, around, self.metric, self.shell.stamp)) != self._charted:
            self._charted = charted
            read = partial(progress_chart, name, around=around, selected=self._attempt, metric=self.metric)
            self.fetch("chart", read, lambda found: self.chart.show(*found))

    def _attempt(self) -> str:
        return self.rows.current.id if isinstance(self.rows.current, Attempt) else ""

    def _tail(self) -> None:
        if self.is_active and self.transcript and self.rows.current and self.rows.current.status == "running":
            self.preview.redraw()

    def action_workflow(self, way: int) -> None:
        self.names.select((self.names.index + way) % max(len(self.names.rows), 1))

    def action_transcript(self) -> None:
        self.transcript = not self.transcript
        self._chosen()

    def action_metric(self) -> None:
        self.metric += 1
        self._chart()

    async def action_steer(self, how: str) -> None:
        if isinstance(row := self.rows.current, Attempt):
            await steer(self, how, row.workflow, row)
        else:
            self.shell.complain("Select an attempt of a search first.")

    async def action_rescore(self, by_judge: bool) -> None:
        await rescore(self, self.rows.current, by_judge=by_judge)

    def action_runs(self) -> None:
        self.by_run = not self.by_run
        self._named()

    async def action_open(self) -> None:
        if self.focused is self.names:
            self.action_back()
        else:
            await super().action_open()


def _names(views: Views) -> list[str]:
    return [*views.jumar.workflow_names(), EVERY_WORKFLOW]


def _details(row: Row, views: Views) -> Document:
    if isinstance(row, RunRecord):
        return Document(report_lines(views.jumar.reports.run(row, LONGEST_OUTPUT)))
    head = report_lines(views.jumar.reports.attempt(row))
    try:
        return DiffDocument(views.jumar.attempt_diff(row), head)
    except JumarError:  # as for a history that was imported without its commits
        return Document([*head, BLANK, line(("Its commit is not in this repository.", QUIET))])
