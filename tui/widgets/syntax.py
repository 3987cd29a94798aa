"""Colours for a line of code, and the words in which two lines differ. Neither ever alters the text."""

import re
from difflib import SequenceMatcher
from functools import cache
from itertools import accumulate, groupby
from pathlib import PurePosixPath

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_for_filename
from pygments.token import Token
from pygments.util import ClassNotFound
from textual.strip import Strip

from jumar.tui.widgets.text import line

LONGEST = 500  # characters: a longer line is data, and is left plain
# Red and green are left to the diff itself.
COLOURS = (
    (Token.Comment, "italic dim"),
    (Token.Keyword, "magenta"),
    (Token.Operator.Word, "magenta"),
    (Token.String, "yellow"),
    (Token.Number, "cyan"),
    (Token.Name.Builtin, "cyan"),
    (Token.Name.Function, "blue"),
    (Token.Name.Class, "blue"),
    (Token.Name.Tag, "blue"),
    (Token.Generic.Heading, "bold"),
    (Token.Generic.Subheading, "bold"),
)


def lexer_for(path: str) -> Lexer | None:
    file = PurePosixPath(path)
    return _lexer(f"file{file.suffix}" if file.suffix else file.name)


@cache
def _lexer(name: str) -> Lexer | None:
    try:
        return get_lexer_for_filename(name)
    except ClassNotFound:
        return None


def code(text: str, base: str, lexer: Lexer | None, other: str | None) -> Strip:
    """A line in the style `base`, with its syntax coloured, and the words that `other` lacks reversed."""
    if len(text) > LONGEST:
        return line((text, base))
    styles = [base] * len(text)
    for start, token, value in lexer.get_tokens_unprocessed(text + "\n") if lexer else ():
        if colour := next((style for kind, style in COLOURS if token[: len(kind)] == kind), ""):
            styles[start : start + len(value)] = [f"{base} {colour}"] * len(value)
    for start, end in _changed(text, other) if other is not None and len(other) <= LONGEST else ():
        styles[start:end] = [f"{base} bold reverse"] * (end - start)
    runs = groupby(zip(text, styles, strict=False), key=lambda pair: pair[1])
    return line(*(("".join(letter for letter, _ in run), style) for style, run in runs))


def _changed(text: str, other: str) -> list[tuple[int, int]]:
    """Nothing, if the two lines have little in common: a mark on every word would say nothing."""
    mine, theirs = (re.findall(r"\w+|\s+|.", each) for each in (text, other))
    matcher, ends = SequenceMatcher(None, mine, theirs, autojunk=False), [0, *accumulate(map(len, mine))]
    spans = [(ends[start], ends[end]) for tag, start, end, *_ in matcher.get_opcodes() if tag != "equal"]
    return spans if matcher.ratio() >= 0.5 else []
