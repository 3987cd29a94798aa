"""What is being tried: prompts, models and versions, under the figure that they are for."""

from collections.abc import Iterator
from functools import partial

from textual.containers import Container
from textual.widget import Widget

from jumar.core.supervisor.experiments import Row, Section, experiments
from jumar.core.supervisor.text import Chart, Inline, Report, one_line
from jumar.tui.screens.attention import edit_file
from jumar.tui.screens.dialogs import Answers, QuestionDialog, TextDialog
from jumar.tui.screens.page import Hints, Page
from jumar.tui.widgets.documents import Document, report_lines
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.panel import Drawing
from jumar.tui.widgets.progress_chart import chart_rows
from jumar.tui.widgets.text import QUIET, inline


class ExperimentsPage(Page):
    BINDINGS = [
        key("enter", "open", "Go into the report, or open the selected row"),
        key("v", "rows", "Select among the rows of the report"),
    ]
    preview: Pager

    def __init__(self) -> None:
        super().__init__()
        self.headline = Drawing("headline", "Savings")
        self.home = self.sections = Listing[Section](
            "sections",
            "Experiments",
            lambda row: (row.report.title, (str(row.report.count or ""), QUIET)),
            "*>",
            identity=lambda row: row.report.title,
            chosen=self._chosen,
        )
        self.rows = Listing[Row](
            "entries", "Rows", lambda row: [one_line(row.label, 200)], "*", empty="None."
        )
        self.chart = Drawing("frontier")
        self.chart.display = False
        self.preview = Pager("report")

    def panels(self) -> Iterator[Widget]:
        yield self.headline
        yield Container(
            Container(self.sections, self.rows, id="lists"), Container(self.chart, self.preview), id="below"
        )

    def hints(self) -> Hints:
        if self.focused is self.rows:
            return [("j k", "row"), ("Enter", "open"), ("/", "filter"), ("J K", "scroll"), ("Esc", "back")]
        return [("j k", "section"), ("v", "rows"), ("J K", "scroll"), ("Enter", "open"), (":", "commands")]

    def reload(self) -> None:
        self.fetch("sections", lambda views: experiments(views.jumar), self.sections.show)
        self.fetch("headline", lambda views: views.jumar.reports.net_saving(), self._show_saving)

    def _show_saving(self, saving: Inline) -> None:
        self.headline.show("Savings", lambda *_: [inline(saving)])

    def _chosen(self) -> None:
        section = self.sections.current or Section(Report("", []))
        report = section.report
        if report.title != self.preview.subject:
            self.rows.needle = ""
            self.rows.clear()
        self.rows.show(list(section.rows))
        charts = [block for block in report.blocks if isinstance(block, Chart)]
        self.chart.display = bool(charts)
        for chart in charts:
            self.chart.show(chart.title, partial(chart_rows, chart), inline(chart.legend))
        self.preview.empty = report.empty
        self.preview.show(report.title, report.title, Document(report_lines(report)))

    def action_rows(self) -> None:
        self.enter(self.rows)

    async def action_open(self) -> None:
        if self.focused is not self.rows:
            await super().action_open()
        elif row := self.rows.current:
            lines = [one_line(row.text.partition("\n")[0], 300)]
            await QuestionDialog(one_line(row.label, 60), lines, self._actions(row)).open()

    def _actions(self, row: Row) -> Answers:
        shell, root = self.shell, self.jumar.root
        actions: Answers = {}
        if row.text:
            lines = row.text.split("\n")
            actions["r"] = "Read it in full", lambda: TextDialog(one_line(row.label, 60), lines).open()
        if row.proposal:
            actions["a"] = "Review its proposal", partial(shell.go, "approvals", proposal=row.proposal)
        # A run reports friction with any path that it likes.
        if (root / row.file).is_file() and (path := (root / row.file).resolve()).is_relative_to(root):
            actions["e"] = f"Edit {one_line(row.file, 50)}", partial(edit_file, self, path)
        if row.workflow:
            history = partial(shell.go, "history", workflow=row.workflow)
            actions["h"] = f"Show the history of {row.workflow}", history
        if row.workflow in self.jumar.config_in_force().workflows:
            actions["s"] = f"Start {row.workflow}", partial(shell.start, row.workflow)
        return actions
