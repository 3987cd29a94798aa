"""Reports drawn with rich, for the commands and the app. No text is ever read as markup, or acts on the terminal."""

import re
from collections.abc import Iterable

from rich.console import Console, Group, RenderableType
from rich.table import Column
from rich.table import Table as RichTable
from rich.text import Text

from jumar.core.supervisor.text import (
    CHART_SIZE,
    HIDDEN,
    Block,
    Chart,
    Heading,
    Inline,
    Lines,
    Prose,
    Table,
    Tone,
    as_text,
    spans,
    visible,
)

SPELLED_OUT = "bold reverse magenta"  # tells a real escape from the letters \x1b
LEAST = 18  # cells for a column that gives way
MOST_ROWS = 200  # rich takes about a millisecond for a row, so a longer table is laid out as plain text


def styled(text: Inline, style: str = "") -> Text:
    result = Text(style=style)
    for span in spans(text):
        for n, piece in enumerate(re.split(f"({HIDDEN})", span.text)):
            result.append(visible(piece), SPELLED_OUT if n % 2 else span.tone)
    return result


def renderable(block: Block, clip: int = 0) -> RenderableType:
    """A block for rich to print. A table wraps its cells, or is cut to a width of `clip` with a line for a row."""
    match block:
        case Heading(text):
            return styled(text, Tone.STRONG)
        case Lines(lines):
            return Group(*map(styled, lines))
        case Prose(text):
            return styled(text.rstrip("\n"))
        case Table(_, rows) if len(rows) > MOST_ROWS:
            return Text(as_text([block]), no_wrap=bool(clip), overflow="ellipsis" if clip else "fold")
        case Table():
            return _table(block, clip)
        case Chart(_, draw, legend):
            return Group(*map(styled, draw(*CHART_SIZE)), styled(legend))


def show(blocks: Iterable[Block]) -> None:
    """Print blocks on the terminal. Only tables are fitted to it, so that other text can be copied as it is."""
    console = Console()
    for n, block in enumerate(blocks):
        if n:
            console.line()
        console.print(renderable(block), soft_wrap=not isinstance(block, Table))


def _table(table: Table, clip: int) -> RichTable:
    rows = [
        [styled([span._replace(text=span.text.replace("\n", " ")) for span in spans(cell)]) for cell in row]
        for row in [table.columns, *table.rows]
    ]
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    if clip and (elastic := table.align.find("*")) >= 0:
        # The columns after the one that gives way are dropped, last first, until it has some room.
        wanted, widths[elastic] = widths[elastic], 0
        while (room := clip - sum(widths) - 2 * (len(widths) - 1)) < min(wanted, LEAST) and len(
            widths
        ) > elastic + 1:
            widths.pop()
        widths[elastic] = max(min(room, wanted), 1)
    columns = [
        Column(
            name,
            justify="right" if sign == ">" else "left",
            no_wrap=bool(clip) or sign != "*",
            overflow="ellipsis" if clip else "fold",
            max_width=width,
        )
        for name, sign, width in zip(rows[0], table.align, widths, strict=False)
    ]
    drawn = RichTable(*columns, box=None, pad_edge=False, header_style=Tone.QUIET)
    for row in rows[1:]:
        drawn.add_row(*row[: len(columns)])
    return drawn
