"""The summary of the last day: what improved, what broke, and what it cost."""

from collections.abc import Sequence

from rich.text import Text

from jumar.core.supervisor.reports import spent
from jumar.core.supervisor.text import count, one_line
from jumar.core.supervisor.views import Day, Workflow
from jumar.tui.widgets.text import BAD, BLANK, GOOD, QUIET, Part, fit, joined, line

LABEL = 12  # columns
NOTHING = line(("nothing", QUIET))


class DaySummary:
    """A gain counts once it has been measured afresh. Before that, it is only a search's own "so far"."""

    def __init__(self, day: Day, workflows: Sequence[Workflow], problems: Sequence[str]) -> None:
        gains = [_of(proposal.workflow, proposal.title) for proposal in day.helped]
        gains += [
            _of(row.name, row.progress.text, (" so far", QUIET))
            for row in workflows
            if row.progress and row.progress.kept and row.run and row.run.active
        ]
        latest = {run.workflow: run for run in reversed(day.failures)}
        broken = [
            *(line(one_line(problem, 2000)) for problem in problems),
            *(_of(proposal.workflow, f"it hurt to apply {proposal.title}") for proposal in day.hurt),
            *(_of(name, one_line(run.error, 2000)) for name, run in latest.items()),
        ]
        tally = day.tally
        failed = f", of which {tally.failed:,} failed" if tally.failed else ""
        cost = line(spent(tally.spend), (f" in {count(tally.runs, 'run')}{failed}", QUIET))
        self.topics = {
            ("▲ Improved", f"bold {GOOD}" if gains else QUIET): gains,
            ("✗ Broke", f"bold {BAD}" if broken else QUIET): broken,
            ("$ Cost", "bold"): [cost],
        }

    def in_short(self, width: int) -> list[Text]:
        return [
            line(fit(label, LABEL), _several(items, width - LABEL)) for label, items in self.topics.items()
        ]

    def in_full(self) -> list[Text]:
        return [
            row
            for label, items in self.topics.items()
            for row in (line(label), *(line("• ", item) for item in items or [NOTHING]), BLANK)
        ]


def _of(workflow: str, *told: Part) -> Text:
    return line((f"{workflow}: ", QUIET), *told)


def _several(items: list[Text], width: int) -> Text:
    """A line with as many items as fit, and the count of those that do not."""
    shown = items[:1] or [NOTHING]
    while len(shown) < len(items) and joined("  ·  ", items[: len(shown) + 1]).cell_len <= width - 10:
        shown = items[: len(shown) + 1]
    more = line((f"  +{len(items) - len(shown)} more" if len(shown) < len(items) else "", QUIET))
    return line(fit(joined(("  ·  ", QUIET), shown), width - more.cell_len), more)
