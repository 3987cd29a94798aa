"""A workflow's history as Markdown, for a pull request or the morning's mail."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from jumar.core.store.attempts import Attempt, AttemptStatus
from jumar.core.text import one_line
from jumar.core.text.fences import fenced
from jumar.core.text.units import count, dollars, number

if TYPE_CHECKING:
    from jumar.core.supervisor import Supervisor

WIDTH, HEIGHT, ROWS = 64, 12, 50
KEPT = (AttemptStatus.BASELINE, AttemptStatus.KEEP)
Mark = tuple[float | None, str]


def report(jumar: "Supervisor", name: str) -> str:
    name = jumar.known(name)
    parts = (*_search(jumar, name), *_scores(jumar, name), *_proposals(jumar, name), *_runs(jumar, name))
    return "\n\n".join((f"# {name}", *parts)) + "\n"


def _search(jumar: "Supervisor", name: str) -> Iterator[str]:
    attempts = jumar.history(name)
    kept = [row for row in attempts if row.status in KEPT and row.metric is not None]
    if not attempts:
        return
    tried = [row.status for row in attempts if row.status != AttemptStatus.BASELINE]
    course = (
        f"The search went from {number(kept[0].metric)} to {number(kept[-1].metric)}"
        if kept
        else "Nothing was measured"
    )
    yield f"{course} ({jumar.direction(name)} is better), in {count(len(tried), 'attempt')}: {_tally(tried)}."
    if kept:
        yield fenced(_chart(_marks(attempts)) + "\n● kept   ─ best so far   · not kept")
        rows = (
            (r.iteration, (r.commit or "")[:7], number(r.metric), number(r.delta, True), r.description)
            for r in kept[-ROWS:]
        )
        yield "## Kept\n\n" + _table(("#", "commit", "metric", "delta", "change"), rows)


def _marks(attempts: Sequence[Attempt]) -> list[list[Mark]]:
    columns, best = [], None
    for row in attempts:
        best = row.metric if row.status in KEPT and row.metric is not None else best
        columns.append([(best, "─"), (row.metric, "●" if row.status in KEPT else "·")])
    return columns


def _chart(columns: Sequence[Sequence[Mark]]) -> str:
    """Marks on a grid. Where two fall on one cell, the heavier one shows."""
    placed = [
        (n, value, mark) for n, marks in enumerate(columns) for value, mark in marks if value is not None
    ]
    low, high = (pick(value for _, value, _ in placed) for pick in (min, max))
    width = min(WIDTH, 3 * len(columns))
    grid = [[" "] * width for _ in range(HEIGHT)]
    for n, value, mark in placed:
        line, left = grid[round((high - value) / (high - low or 1) * (HEIGHT - 1))], n * width // len(columns)
        right = max((n + 1) * width // len(columns), left + 1) if mark == "─" else left + 1
        line[left:right] = [max(old, mark, key=" ·─●".index) for old in line[left:right]]
    labels = [number(high), *[""] * (HEIGHT - 2), number(low)]
    margin = max(map(len, labels))
    return "\n".join(
        f"{label:>{margin}} │{''.join(line)}".rstrip() for label, line in zip(labels, grid, strict=True)
    )


def _scores(jumar: "Supervisor", name: str) -> Iterator[str]:
    for criterion, points in jumar.scoring.trends(name, WIDTH).criteria.items():
        chart = _chart([[(point.value, "●")] for point in points])
        yield f"## {_plain(criterion)}\n\nFrom {points[0].value:.2f} to {points[-1].value:.2f}.\n\n{fenced(chart)}"


def _proposals(jumar: "Supervisor", name: str) -> Iterator[str]:
    found = [each for each in jumar.store.proposals.find(workflow=name) if not each.successor][-ROWS:]
    rows = [(p.id, p.status, p.title, p.finding.outcome if p.finding else p.reason) for p in found]
    if rows:
        yield "## Proposals\n\n" + _table(("id", "status", "title", "outcome"), rows)


def _runs(jumar: "Supervisor", name: str) -> Iterator[str]:
    if runs := jumar.runs(name, -1):
        cost = None if any(run.unpriced_calls for run in runs) else sum(run.cost for run in runs)
        yield f"## Runs\n\n{count(len(runs), 'run')}: {_tally(run.status for run in runs)}. Cost: {dollars(cost)}."


def _tally(words: Iterable[str]) -> str:
    return ", ".join(f"{times} {word}" for word, times in Counter(words).most_common()) or "none"


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [columns, ["---"] * len(columns), *([_plain(str(cell)) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _plain(text: str) -> str:
    """Text that Markdown shows as it is, and that can load no image."""
    return re.sub(r"[\\`*<\[\]|&~]|(?<!\w)_", r"\\\g<0>", one_line(text))
