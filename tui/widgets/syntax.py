"""Colours for a line of code, and the words in which two lines differ. Neither ever alters the text."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename
from pygments.token import Token
from rich.style import Style
from rich.syntax import ANSISyntaxTheme
from rich.text import Text

from jumar.tui.widgets.text import line

LONGEST = 500  # characters: a longer line is taken for data, and is left plain; a judgement
COLOURS = {  # red and green are left to the diff itself
    "italic dim": [Token.Comment],
    "magenta": [Token.Keyword, Token.Operator.Word],
    "yellow": [Token.String],
    "cyan": [Token.Number, Token.Name.Builtin],
    "blue": [Token.Name.Function, Token.Name.Class, Token.Name.Tag],
    "bold": [Token.Generic.Heading, Token.Generic.Subheading],
}
THEME = ANSISyntaxTheme({token: Style.parse(style) for style, tokens in COLOURS.items() for token in tokens})


@lru_cache
def lexer_for(path: str) -> Lexer | None:
    found = find_lexer_class_for_filename(path)
    return found() if found else None


def code(text: str, base: str, lexer: Lexer | None, other: str | None) -> Text:
    """A line in the style `base`, with its syntax coloured, and the words that `other` lacks reversed."""
    styled = line(text)
    if lexer and len(text) <= LONGEST:
        for start, token, value in lexer.get_tokens_unprocessed(styled.plain + "\n"):
            styled.stylize_before(THEME.get_style_for_token(token), start, start + len(value))
    if other and max(len(text), len(other)) <= LONGEST:
        for start, end in _changed(styled.plain, line(other).plain):
            styled.stylize(f"{base or 'default'} bold reverse not dim", start, end)
    styled.stylize_before(base)
    return styled


def _changed(text: str, other: str) -> list[tuple[int, int]]:
    """The spans that differ, or none if the lines have little in common: a mark on every word says nothing."""
    mine, theirs = (re.findall(r"\w+|\s+|.", each) for each in (text, other))
    matcher, ends = SequenceMatcher(None, mine, theirs, autojunk=False), [0, *accumulate(map(len, mine))]
    spans = [(ends[start], ends[end]) for tag, start, end, *_ in matcher.get_opcodes() if tag != "equal"]
    return spans if matcher.ratio() >= 0.5 else []
