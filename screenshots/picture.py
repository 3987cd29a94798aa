"""A terminal's screen as a PNG. Each character is put in its own cell, as a terminal does."""

from html import escape

import resvg_py
from rich.cells import cell_len
from rich.color import blend_rgb
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from rich.text import Text

WIDE, HIGH, MARGIN = 10, 20, 14  # of a cell and round the screen, in pixels


def palette(colours):
    """A background, a foreground, and a terminal's eight colours."""
    back, fore, *normal = (tuple(bytes.fromhex(each)) for each in colours.split())
    return TerminalTheme(back, fore, normal, [*normal[:7], (255, 255, 255)])


DARK = palette("16181d d5d9e0 21252b f07178 8fd07c e8c170 4f86d9 c792ea 62c6d4 d5d9e0")
LIGHT = palette("fbfbf8 24292f 24292f c4262e 1a7f37 946200 0b62c9 8250df 0f7b8a 6e7781")


def picture(screen, columns, theme):
    rows = Text.from_ansi(screen.removesuffix("\n")).split(allow_blank=True)
    console, grounds, letters = Console(), [], []
    for y, row in enumerate(rows):
        x = 0
        for text, style, _ in row.render(console):
            style = style or Style()
            ink = style.color.get_truecolor(theme) if style.color else theme.foreground_color
            paper = style.bgcolor.get_truecolor(theme, False) if style.bgcolor else theme.background_color
            ink = blend_rgb(ink, paper, 0.42) if style.dim else ink
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            box = f'x="{x * WIDE}" y="{y * HIGH}" width="{cell_len(text) * WIDE}" height="{HIGH}"'
            grounds.append(f'<rect {box} fill="{paper.hex}"/>')
            look = f'fill="{ink.hex}" font-weight="{700 if style.bold else 500}"'
            for letter in text:
                if letter != " ":
                    letters.append(f'<text x="{x * WIDE}" y="{y * HIGH + 15}" {look}>{escape(letter)}</text>')
                x += cell_len(letter)
    size = f'width="{columns * WIDE + 2 * MARGIN}" height="{len(rows) * HIGH + 2 * MARGIN}"'
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Fira Code" font-size="16.25">
        <rect {size} rx="10" fill="{theme.background_color.hex}"/>
        <g transform="translate({MARGIN} {MARGIN})">{"".join(grounds + letters)}</g></svg>"""
    return bytes(resvg_py.svg_to_bytes(svg_string=svg))
