"""The criteria of a program: `- **Coverage (0.0–1.0):** Are all competitors represented?`"""

import re

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.text import one_line
from jumar.core.text.outline import CRITERIA, Outline, title_key

_BOUND = r"([0-9]{1,9}(?:[.,][0-9]{1,9})?)"
RANGE = rf"{_BOUND}\s{{0,3}}(?:[-‐‑–—−~]{{1,2}}|\.{{2,3}}|…|to)\s{{0,3}}{_BOUND}"
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.S)
_MARKER = re.compile(r"(?:[-*+•–]|[0-9]+[.)])\s+(?:\[[ xX]\]\s+)?|[-•](?=\*\*)")
_RANGED = re.compile(rf"([^:]{{1,100}}?)[:*_\s]{{0,9}}[(\[]\s*{RANGE}[^()\[\]]{{0,40}}[)\]][*_]*(.*)")
_NAMED = re.compile(r"(?:\*\*|__)(.{1,100}?)(?:\*\*|__)(.*)|([^:.?]{1,40}?)(?::| [–—-])(\s.*|)")


class Criterion(Struct, frozen=True):
    name: str
    description: str


def find_criteria(page: Outline, name: str) -> list[tuple[Criterion, range]]:
    """Each criterion, with the lines that it covers."""
    lines = list(page.lines)
    found: dict[str, tuple[Criterion, range]] = {}
    done = 0
    for section in page.sections:
        if title_key(section.title) != CRITERIA or section.start < done:
            continue
        n, done = section.body, section.stop
        # A criterion that was commented out is not scored.
        lines[n:done] = _COMMENT.sub(_blanked, "\n".join(lines[n:done])).split("\n")[: done - n]
        while n < done:
            label = None if n in page.code else _label(lines[n], name)
            end = _end(lines, n, done) if label else n + 1
            if label:
                title, first = label
                if title.casefold() in found:
                    raise InputError(f'{name} has two criteria named "{one_line(title)}"; rename one.')
                description = " ".join(" ".join([first, *lines[n + 1 : end]]).split())
                found[title.casefold()] = Criterion(title, description), range(n, end)
            n = end
    return list(found.values())


def _blanked(comment: re.Match[str]) -> str:
    return "\n" * comment[0].count("\n")


def _label(line: str, name: str) -> tuple[str, str] | None:
    """The name that a line gives, and the rest of it. Outside a list, only a range makes it a criterion."""
    marker = _MARKER.match(line.strip())
    rest = line.strip()[marker.end() if marker else 0 :].lstrip("#| ")
    ranged = _RANGED.fullmatch(rest)
    named = _NAMED.fullmatch(rest) if marker else None
    in_description = ranged and named and named.start(2 if named[1] else 4) + 3 < ranged.end(1)
    labelled = marker or re.match(r"\s*(#|\||\*\*|__)", line)
    if ranged and not in_description and (labelled or ranged[4][:1] == ":"):
        title, description = ranged[1], ranged[4]
        if (float(ranged[2].replace(",", ".")), float(ranged[3].replace(",", "."))) != (0, 1):
            raise InputError(
                f'{name}: the criterion "{one_line(title.strip("*_ "))}" is scored from {ranged[2]} to '
                f"{ranged[3]}, but scores run from 0 to 1; write (0.0–1.0)."
            )
    elif named:
        title, description = (named[1], named[2]) if named[1] else (named[3], named[4])
    else:
        return None
    title = " ".join(title.strip("*_`: \t").split())
    return (title, re.sub(r"^\s*[:|–—-](?:\*\*|__)?(?!\d)", "", description).strip("| ")) if title else None


def _end(lines: list[str], start: int, stop: int) -> int:
    """Where the criterion that begins at `start` ends: it takes what is wrapped or indented under it."""
    heading = lines[start].lstrip().startswith("#")
    depth = _indent(lines[start]) + 1
    for n in range(start + 1, stop):
        line = lines[n].strip()
        if line.startswith(("#", "|")):
            return n
        if heading or not line or _indent(lines[n]) > depth:
            continue
        if _MARKER.match(line) or _RANGED.fullmatch(line) or not lines[n - 1].strip():
            return n
    return stop


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
