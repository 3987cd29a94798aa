"""Headings that nearly spell one that has a meaning, and so have none."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from jumar.core.text.front_matter import split_front_matter
from jumar.core.text.outline import CONSTRAINTS, CRITERIA, LOOP, OBJECTIVE, STRATEGIES, outline, title_key

MEANINGFUL = (OBJECTIVE, CONSTRAINTS, CRITERIA, STRATEGIES, LOOP)
LIKENESS = 0.85  # a judgement: "Constriants" and "Objetive" pass it; "Objections" and "Contracts" do not
_HEADING = re.compile(r"^ {0,3}#{1,6} (.{1,80})$|^(.{1,80})\n {0,3}[=-]+ *$", re.MULTILINE)


def misspelt(text: str) -> Iterator[tuple[int, str, str]]:
    """Yield the line, the title and the title that was meant, for each such heading of a program file."""
    front, body = split_front_matter(text)
    # The parser loads slowly, so a pattern looks first.
    if any(_meant(atx or underlined) for atx, underlined in _HEADING.findall(body)):
        for section in outline(body).sections:
            if meant := _meant(section.title):
                yield front.count("\n") + section.start + 1, section.title, meant.title()


def _meant(title: str) -> str:
    key = title_key(title)
    close = [] if key in MEANINGFUL else get_close_matches(key, MEANINGFUL, 1, LIKENESS)
    return close[0] if close and abs(len(close[0]) - len(key)) <= 2 else ""
