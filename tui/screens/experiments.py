"""What is being tried: prompts, models and versions, under the figure that they are for."""

from collections.abc import Iterator
from functools import partial

from textual.containers import Container
from textual.widget import Widget

from jumar.core.supervisor.views import Views
from jumar.tui.screens.page import Hints, Page
from jumar.tui.widgets import reports
from jumar.tui.widgets.documents import Document
from jumar.tui.widgets.keys import key
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.panel import Drawing, Picture
from jumar.tui.widgets.reports import ExperimentSection
from jumar.tui.widgets.text import QUIET


class ExperimentsPage(Page):
    BINDINGS = [key("enter", "open", "Go into the report")]
    preview: Pager

    def __init__(self) -> None:
        super().__init__()
        self.headline = Drawing("headline", "Savings")
        self.home = self.sections = Listing[ExperimentSection](
            "sections",
            "Experiments",
            lambda row: (row.title, (row.aside, QUIET)),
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
        self.fetch("sections", reports.sections, self.sections.show)
        self.fetch("headline", _headline, partial(self.headline.show, "Savings"))

    def _chosen(self) -> None:
        section = self.sections.current or ExperimentSection("", "", [])
        self.chart.display = section.picture is not None
        self.chart.show("Quality against cost", section.picture, reports.LEGEND)
        self.preview.empty = section.empty
        self.preview.show(section.title, section.title, Document(section.lines))


def _headline(views: Views) -> Picture:
    return partial(reports.headline, views.jumar.arena.efficiency())
