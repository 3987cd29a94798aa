"""A pane for each attempt at work: its phase, its time, its measurements and the end of its output."""

import time
from collections.abc import Callable
from itertools import islice
from math import ceil
from pathlib import Path

from rich.text import Text

from jumar.core.supervisor.progress import RunProgress
from jumar.core.supervisor.records import Activity
from jumar.core.supervisor.text import number, sign, span
from jumar.tui.widgets.documents import Transcript
from jumar.tui.widgets.panel import Surface, frame
from jumar.tui.widgets.text import QUIET, joined, line, wrap

PERIOD = 0.4  # seconds between repaints, which bounds what a link carries; tests/bench/console.py measures it
NARROWEST, LOWEST = 44, 6  # columns and rows of the smallest pane that can be read; a judgement


class LivePanes(Surface):
    def __init__(self, transcript: Callable[[str, int], Path]) -> None:
        super().__init__("live")
        self.transcript = transcript
        self.activities: list[Activity] = []
        self.progress: list[tuple[str, RunProgress]] = []  # by workflow

    def on_mount(self) -> None:
        self.timer = self.set_interval(PERIOD, self._tick, pause=True)

    def show(self, activities: list[Activity]) -> None:
        """A run's own pane gives way to those of its attempts."""
        busy = {each.run_id for each in activities if each.iteration}
        shown = [each for each in activities if each.iteration or each.run_id not in busy]
        self.activities = sorted(shown, key=lambda each: (each.workflow, each.iteration))
        if activities:
            self.timer.resume()
        else:
            self.timer.pause()

    def _tick(self) -> None:
        if self.screen.is_active:
            self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        several = len(self.progress) > 1
        told = [
            line((f"{name}  " if several else "", "bold"), ", ".join(each.parts))
            for name, each in self.progress
        ]
        above = [line(" ", row) for text in told for row in wrap(text, width - 2)][: max(height - LOWEST, 0)]
        return [*above, *self._panes(width, height - len(above))]

    def _panes(self, width: int, height: int) -> list[Text]:
        across = max(min(width // NARROWEST, ceil(len(self.activities) ** 0.5)), 1)
        shown = self.activities[: across * max(height // LOWEST, 1)]
        bands = [shown[n : n + across] for n in range(0, len(shown), across)]
        rows: list[Text] = []
        for band, high in zip(bands, _shares(height, len(bands)), strict=True):
            panes = [
                self._pane(each, wide, high, len(self.activities) - len(shown) if each is shown[-1] else 0)
                for each, wide in zip(band, _shares(width, len(band)), strict=True)
            ]
            rows += [line(*parts) for parts in zip(*panes, strict=True)]
        return rows

    def _pane(self, activity: Activity, width: int, height: int, hidden: int) -> list[Text]:
        name = activity.workflow + (f" #{activity.iteration}" if activity.iteration else "")
        elapsed = span(max(int(time.time() - activity.since), 0))
        heading = line(
            sign("running"), (f" {name}  ", "bold"), (activity.phase, "cyan"), (f"  {elapsed}", QUIET)
        )
        values = " ".join(map(number, activity.measurements[-max(width // 16, 1) :]))
        notes = [line((f"+{hidden} more", QUIET))] if hidden else []
        if values:
            notes.append(line(("measured ", QUIET), values))
        transcript = Transcript(self.transcript(activity.run_id, activity.iteration))
        tail = islice(transcript.up(transcript.size, max(width - 4, 2)), max(height - 2, 0))
        return frame([row for _, _, row in tail][::-1], width, height, heading, joined(" ", notes))


def _shares(total: int, parts: int) -> list[int]:
    return [(total + n) // parts for n in range(parts)]
