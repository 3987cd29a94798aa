"""What is being tried: prompts, models and versions, under the figure that they are for."""

from collections.abc import Iterator
from functools import partial

from textual.containers import Container
from textual.widget import Widget

from jumar.core.supervisor.text import Chart, Inline, Report
from jumar.tui.screens.page import Hints, Page
from jumar.tui.widgets.documents import Document, report_lines
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.panel import Drawing
from jumar.tui.widgets.progress_chart import chart_rows
from jumar.tui.widgets.text import QUIET, inline


class ExperimentsPage(Page):
    BINDINGS = [key("enter", "open", "Go into the report")]
    preview: Pager

    def __init__(self) -> None:
        super().__init__()
        self.headline = Drawing("headline", "Savings")
        self.home = self.sections = Listing[Report](
            "sections",
            "Experiments",
            lambda row: (row.title, (str(row.count or ""), QUIET)),
            "*>",
            identity=lambda row: row.title,
            chosen=self._chosen,
        )
        self.chart = Drawing("frontier")
        self.chart.display = False
        self.preview = Pager("report")

    def panels(self) -> Iterator[Widget]:
        yield self.headline
        yield Container(self.sections, Container(self.chart, self.preview), id="below")

    def hints(self) -> Hints:
        return [("j k", "section"), ("J K", "scroll"), ("Enter", "open"), (":", "commands")]

    def reload(self) -> None:
        self.fetch("sections", lambda views: views.jumar.reports.experiments(), self.sections.show)
        self.fetch("headline", lambda views: views.jumar.reports.net_saving(), self._show_saving)

    def _show_saving(self, saving: Inline) -> None:
        self.headline.show("Savings", lambda *_: [inline(saving)])

    def _chosen(self) -> None:
        report = self.sections.current or Report("", [])
        charts = [block for block in report.blocks if isinstance(block, Chart)]
        self.chart.display = bool(charts)
        for chart in charts:
            self.chart.show(chart.title, partial(chart_rows, chart), inline(chart.legend))
        self.preview.empty = report.empty
        self.preview.show(report.title, report.title, Document(report_lines(report)))
