"""The headings of a Markdown text, as a CommonMark reader sees them."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

OBJECTIVE, CONSTRAINTS, CRITERIA = "objective", "constraints", "evaluation criteria"
STRATEGIES, LOOP = "strategies", "improvement loop"
_SPELLINGS = {"objectives": OBJECTIVE, "constraint": CONSTRAINTS, "strategy": STRATEGIES}


class OutlineSection(Struct, frozen=True):
    title: str
    level: int
    text: str  # what stands under the heading, subsections included
    start: int  # the heading's line, from 0
    body: int  # the first line after the heading
    end: int  # the line of the next heading of any level
    stop: int  # the line of the next heading that is not a subsection


class Outline(Struct, frozen=True):
    lines: list[str]
    sections: list[OutlineSection]
    code: set[int]  # the lines of fenced code
    quoted: list[str]  # titles of headings inside lists and quotations, which start no section
    links: dict[str, str]  # link definitions, by label
    complete: bool  # false if it ends inside a fence or comment


def title_key(title: str) -> str:
    """A title without its letter case, numbering, emphasis, emoji or a remark in brackets."""
    plain = re.sub(r"\([^()]*\)|\{#[^{}]*\}", " ", unicodedata.normalize("NFKC", title).casefold())
    key = " ".join(re.findall(r"[^\W_]+", plain)).lstrip("0123456789 ") or title.strip().casefold()
    return _SPELLINGS.get(key, key)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # it is slow to import, and most commands parse no program

    return MarkdownIt("commonmark").disable("inline")


def outline(text: str) -> Outline:
    """Outline a text that has bare newlines and no front matter."""
    lines = text.split("\n")
    found: dict[str, Any] = {}
    # A heading added at the end shows whether something that was left open would swallow it.
    tokens = _parser().parse(text + "\n\n# end", found)
    headings, quoted, code = [], [], set[int]()
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
        start, body = token.map or (0, 0)
        if token.type == "fence":
            code.update(range(start, body))
        elif token.type == "heading_open" and token.level:
            quoted.append(following.content)
        elif token.type == "heading_open":
            headings.append((" ".join(following.content.split()), int(token.tag[1]), start, body))
    complete = bool(headings) and headings[-1][2] > len(lines)
    sections: list[OutlineSection] = []
    stops = [len(lines)] * 7  # by level
    for title, level, start, body in reversed(headings[:-1] if complete else headings):
        under = "\n".join(lines[body : stops[level]]).strip("\n")
        sections.append(OutlineSection(title, level, under, start, body, stops[6], stops[level]))
        stops[level:] = [start] * (7 - level)
    links = {label: link["href"] for label, link in found.get("references", {}).items()}
    return Outline(lines, sections[::-1], code, quoted, links, complete)
