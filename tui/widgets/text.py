"""Lines of rich text. `line` makes all that the app draws, so no text can act on the terminal.

Styles name only the terminal's own 16 colours, which suit its background, light or dark.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from rich.cells import chop_cells
from rich.console import Console, RenderableType
from rich.style import Style
from rich.text import Text

from jumar.core.supervisor.text import Inline, spans
from jumar.tui.render import fitted, styled

Part = str | tuple[str, Style | str] | Text  # plain text, or text and its style, or what `line` has made
BLANK = Text()
KEY, QUIET, GOOD, BAD, WAITS = "bold cyan", "dim", "green", "red", "yellow"
LAYOUT = Console(markup=False, emoji=False, highlight=False)  # it lays text out, and prints nothing
_INLINE = re.compile(r"(`[^`]+`|\*\*[^*]+\*\*)")
_LIST_MARK = re.compile(r" *(?:(?:[^\w\s]|\d+\.) )?")


def line(*parts: Part) -> Text:
    text = Text()
    for part in parts:
        if isinstance(part, Text):
            text.append_text(part)
            continue
        words, style = (part, "") if isinstance(part, str) else part
        if words.isascii() and words.isprintable():
            text.append(words, style)
        else:
            text.append_text(styled(words.replace("\t", "    ").replace("\n", " "), str(style)))
    return text


def inline(text: Inline) -> Text:
    """A line of a report."""
    return line(*spans(text))


def joined(separator: Part, parts: Iterable[Part]) -> Text:
    return line(separator).join(map(line, parts))


def fit(part: Part, width: int, right: bool = False) -> Text:
    """The part at exactly this width: padded, or cut with an ellipsis."""
    text = line(part)
    text.truncate(width, overflow="ellipsis")
    text.align("right" if right else "left", max(width, 0))
    return text


def spread(left: Text, right: Text, width: int) -> Text:
    """One text at each end of a row, or the left one alone if both do not fit."""
    room = width - right.cell_len
    return line(fit(left, room), right) if left.cell_len < room else left


def chop(text: Text, width: int) -> list[Text]:
    """Rows that hold every character of a line, its spaces too."""
    if text.cell_len <= width:
        return [text]
    return list(text.divide(accumulate(map(len, chop_cells(text.plain, max(width, 2))[:-1]))))


def wrap(text: Text, width: int) -> list[Text]:
    """Rows that break between words. An item of a list hangs under its own text."""
    if text.cell_len <= width:
        return [text]
    indent = min(len(_LIST_MARK.findall(text.plain)[0]), width // 4)
    first, *rest = text[indent:].wrap(LAYOUT, max(width - indent, 2))
    return [line(text[:indent], first), *(line(" " * indent, row) for row in rest)]


def rendered(renderable: RenderableType, width: int) -> list[Text]:
    """The rows of any rich renderable, made safe."""
    rows = LAYOUT.render_lines(renderable, LAYOUT.options.update_width(width), pad=False)
    safe = [line(*((each.text, each.style or "") for each in row)) for row in rows]
    return [piece for row in safe for piece in chop(row, width)]


def prose(text: str) -> Text:
    """A line of Markdown, less its marks. rich's Markdown would hide a comment, or a link's target."""
    if heading := re.match(r"#+ +(.*)", text):
        return line((heading[1], "bold"))
    pieces = _INLINE.split(re.sub(r"^( *)- ", r"\1• ", text))
    parts: list[Part] = [
        piece if n % 2 == 0 else (piece[1:-1], "cyan") if piece[0] == "`" else (piece[2:-2], "bold")
        for n, piece in enumerate(pieces)
    ]
    return line(*parts)


def columns(rows: Sequence[Sequence[Part]], align: str, width: int) -> list[Text]:
    """The rows of a list. They are laid out at each key, and rich's Table takes nine times as long.

    `align` has a sign for each column: < left, > right, or * for the one that takes the room that is left.
    """
    cells = [[line(cell) for cell in row] for row in rows]
    widths = [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]
    if cells:
        widths = fitted(widths, align.index("*"), width)
    return [
        Text("  ").join(fit(row[n], each, align[n] == ">") for n, each in enumerate(widths) if each)
        for row in cells
    ]


def keys(pairs: Iterable[tuple[str, str]]) -> Text:
    return joined("  ", (line((key, KEY), " ", meaning) for key, meaning in pairs))
