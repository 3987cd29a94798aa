"""Reports drawn with rich, for the commands and the app. No text is ever read as markup, or acts on the terminal."""

import re
from collections.abc import Iterable

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Column
from rich.table import Table as RichTable
from rich.text import Text

from jumar.core.supervisor.text import (
    CHART_SIZE,
    HIDDEN,
    Block,
    Chart,
    Columns,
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
            return Text(as_text([block]), no_wrap=True, overflow="ellipsis")
        case Table():
            return _table(block, clip)
        case Columns(titles, texts):
            columns = (Column(styled(title), ratio=1, overflow="fold") for title in titles)
            drawn = RichTable(*columns, box=box.MINIMAL, expand=True, show_edge=False, pad_edge=False)
            drawn.add_row(*map(styled, texts))
            return drawn
        case Chart(_, draw, legend):
            return Group(*map(styled, draw(*CHART_SIZE)), styled(legend))


def show(blocks: Iterable[Block]) -> None:
    """Print blocks on the terminal. Only tables are fitted to it, so that other text can be copied as it is.

    A table that is too wide is printed plainly, since cutting it would hide ids and figures.
    """
    console = Console()
    for n, block in enumerate(blocks):
        if n:
            console.line()
        fits = (
            isinstance(block, Table) and len(block.rows) <= MOST_ROWS and _least_width(block) <= console.width
        )
        if fits or isinstance(block, Columns):
            console.print(renderable(block))
        else:
            console.print(
                renderable(Prose(as_text([block])) if isinstance(block, Table) else block), soft_wrap=True
            )


def fitted(widths: list[int], elastic: int, total: int) -> list[int]:
    """Give one column all the room that is left. If that is little, drop the columns after it, last first."""
    wanted, widths = min(widths[elastic], LEAST), [*widths[:elastic], 0, *widths[elastic + 1 :]]
    while (room := total - sum(each + 2 for each in widths if each)) < wanted and widths[elastic + 1 :]:
        widths.pop()
    widths[elastic] = max(room, 1)
    return widths


def _least_width(table: Table) -> int:
    widths = zip(_widths(_rows(table)), table.align, strict=True)
    return sum(2 + (min(width, LEAST) if sign == "*" else width) for width, sign in widths) - 2


def _rows(table: Table) -> list[list[Text]]:
    """The head and the rows, with each cell on one line."""
    return [[Text(" ").join(styled(cell).split()) for cell in row] for row in [table.columns, *table.rows]]


def _widths(rows: list[list[Text]]) -> list[int]:
    return [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]


def _table(table: Table, clip: int) -> RichTable:
    head, *rows = _rows(table)
    widths = _widths([head, *rows])
    if clip and "*" in table.align:
        widths = list(map(min, widths, fitted(widths, table.align.index("*"), clip)))
    shown = [n for n, width in enumerate(widths) if width]
    columns = [
        Column(
            head[n],
            justify="right" if table.align[n] == ">" else "left",
            no_wrap=bool(clip) or table.align[n] != "*",
            overflow="ellipsis" if clip else "fold",
            max_width=widths[n],
        )
        for n in shown
    ]
    drawn = RichTable(*columns, box=None, pad_edge=False, header_style=Tone.QUIET)
    for row in rows:
        drawn.add_row(*(row[n] for n in shown))
    return drawn
