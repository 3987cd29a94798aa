"""Lines of styled text. All that the app draws is made by `line`, so no text can act on the terminal.

Styles name only the terminal's own 16 colours, which suit its background, light or dark.
"""

import re
from collections.abc import Iterable, Sequence

from rich.cells import chop_cells
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from jumar.core.text import HIDDEN, visible

Part = str | tuple[str, str] | Strip  # plain text, or text and its style
BLANK = Strip([], 0)
KEY, QUIET, GOOD, BAD, WAITS = "bold cyan", "dim", "green", "red", "yellow"
SPELLED_OUT = Style.parse("bold reverse magenta")  # tells a real escape from the letters \x1b
_INLINE = re.compile(r"(`[^`]+`|\*\*[^*]+\*\*)")


def line(*parts: Part) -> Strip:
    segments: list[Segment] = []
    for part in parts:
        if isinstance(part, Strip):
            segments += part
            continue
        text, name = (part, "") if isinstance(part, str) else part
        style = Style.parse(name or "none")
        if text.isascii() and text.isprintable():
            segments.append(Segment(text, style))
            continue
        for n, piece in enumerate(re.split(f"({HIDDEN})", text.replace("\t", "    ").replace("\n", " "))):
            segments.append(Segment(visible(piece), SPELLED_OUT) if n % 2 else Segment(piece, style))
    return Strip([segment for segment in segments if segment.text])


def joined(separator: Part, parts: Iterable[Part]) -> Strip:
    return line(*[each for part in parts for each in (separator, part)][1:])


def fit(part: Part, width: int, right: bool = False) -> Strip:
    """Exactly so wide: padded, or cut with an ellipsis."""
    strip = part if isinstance(part, Strip) else line(part)
    spare = width - strip.cell_length
    if spare == 0:
        return strip
    if spare < 0:
        return line(strip.crop(0, width - 1), ("…", QUIET)) if width > 0 else BLANK
    return line(" " * spare, strip) if right else line(strip, " " * spare)


def shorten(strip: Strip, width: int) -> Strip:
    return strip if strip.cell_length <= width else fit(strip, width)


def spread(left: Strip, right: Strip, width: int) -> Strip:
    """One at each end, and the left alone if both do not fit."""
    room = width - right.cell_length
    return line(fit(left, room), right) if left.cell_length < room else fit(left, width)


def split(strip: Strip, ends: Iterable[int]) -> list[Strip]:
    """Cut after so many characters. Cutting by cells would lose a wide one that lies across a cut."""
    cuts, at = iter(ends), 0
    pieces: list[list[Segment]] = [[]]
    end = next(cuts, None)
    for text, style, _ in strip:
        start = 0
        while end is not None and end - at <= len(text):
            pieces[-1].append(Segment(text[start : end - at], style))
            pieces.append([])
            start, end = end - at, next(cuts, None)
        pieces[-1].append(Segment(text[start:], style))
        at += len(text)
    return [Strip(piece) for piece in pieces]


def wrap(strip: Strip, width: int, words: bool = True) -> list[Strip]:
    """Rows that hold every character. Wrapped by words, an item of a list hangs under its own text."""
    if strip.cell_length <= width:
        return [strip]
    text, at = strip.text, 0
    lead = re.match(r" *(?:(?:[^\w\s]|\d+\.) )?", text) if words else None
    indent = min(lead.end(), width // 2) if lead else 0
    ends: list[int] = []
    while at < len(text):
        room = max(width - (indent if ends else 0), 2)
        end = at + len(chop_cells(text[at : at + room], room)[0])
        if words and end < len(text) and (space := text.rfind(" ", at + indent + 1, end)) > 0:
            end = space + 1
        at = max(end, at + 1)
        ends.append(at)
    first, *rest = split(strip, ends[:-1])
    return [first, *(line(" " * indent, row) for row in rest)]


def marked(strip: Strip, needle: str) -> Strip:
    """With every match of a search picked out."""
    ends = [end for found in re.finditer(re.escape(needle), strip.text, re.I) for end in found.span()]
    pieces = split(strip, ends)
    return line(*((each.text, "bold reverse yellow") if n % 2 else each for n, each in enumerate(pieces)))


def prose(text: str) -> Strip:
    """A line of Markdown. Only its marks are dropped, so a comment or a link can hide nothing."""
    if heading := re.match(r"#+ +(.*)", text):
        return line((heading[1], "bold"))
    pieces = _INLINE.split(re.sub(r"^( *)- ", r"\1• ", text))
    styled: list[Part] = [
        piece if n % 2 == 0 else (piece[1:-1], "cyan") if piece[0] == "`" else (piece[2:-2], "bold")
        for n, piece in enumerate(pieces)
    ]
    return line(*styled)


def columns(rows: Sequence[Sequence[Part]], align: str, width: int = 1000, fill: bool = False) -> list[Strip]:
    """Rows as a table. `align` has a sign for each column: < left, > right, or * for the one that gives way.

    If that one would be left with little, the columns after it are dropped, last first. With `fill` it
    takes all the room that there is.
    """
    cells = [[line(cell) for cell in row] for row in rows]
    widths = [max(cell.cell_length for cell in column) for column in zip(*cells, strict=True)]
    if cells and (elastic := align.find("*")) >= 0:
        wanted, widths[elastic] = widths[elastic], 0

        def room() -> int:
            return width - sum(each + 2 for each in widths if each)

        while room() < min(wanted, 18) and len(widths) > elastic + 1:
            widths.pop()
        widths[elastic] = max(room() if fill else min(room(), wanted), 1)
    return [
        joined("  ", (fit(row[n], each, align[n] == ">") for n, each in enumerate(widths) if each))
        for row in cells
    ]


def keys(pairs: Iterable[tuple[str, str]]) -> Strip:
    return joined("  ", (line((key, KEY), " ", meaning) for key, meaning in pairs))


def notice(text: str, width: int, height: int) -> list[Strip]:
    """An empty state: a few lines in the middle, which say what to do next."""
    rows = [row for each in text.split("\n") for row in wrap(prose(each), min(width, 64))]
    centred = [line(" " * ((width - row.cell_length) // 2), row) for row in rows]
    return [BLANK] * max((height - len(rows)) // 2, 0) + centred
