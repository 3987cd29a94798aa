"""What an edit of a program may change. It is judged on the parsed result, never on the diff."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from jumar.core.errors import InputError
from jumar.core.program.criteria import RANGE
from jumar.core.program.parser import Program
from jumar.core.text import HIDDEN, SMALL, normalized, one_line, visible
from jumar.core.text.front_matter import split_front_matter
from jumar.core.text.outline import CONSTRAINTS, CRITERIA, LOOP, OBJECTIVE, STRATEGIES, title_key

ALL = "*"  # under `editable`: the whole file but its goals and criteria, in small steps
MOST_LINES, MOST_CHARACTERS = 20, 2000  # that one such step adds and removes; judgements
GOALS = ("goal", "goals")
_NUMBER = re.compile(rf"(?<![\w.])(?:{RANGE}|[0-9]+(?:[.,][0-9]+)*)")
# HTML that a viewer lets run on past the end of a section, to hide, strike out or imitate what follows.
_HTML = re.compile(
    r"<!--(?![^<\n]*-->)|^[ >*+-]*+<[a-z?][^>\n]*+$|<!\[CDATA\["
    r"|</?(?:h[1-6]|details|dialog|div|span|font|del|s|strike|pre|script|style|textarea"
    r"|template|title|noscript|iframe|object|select|svg|xmp|plaintext)(?![\w-])|<\w+\s[^<>]*\b(?:hidden|style)\b",
    re.I | re.M,
)


class SectionAccess(StrEnum):
    OPEN = "open"
    NUMBERS = "numbers"
    CLOSED = "closed"


def access(
    program: Program, editable: Iterable[str] = (), protect: Iterable[str] = ()
) -> list[tuple[str, SectionAccess]]:
    """What may change under each heading. A subsection follows its section, unless it is named itself."""
    locked = {OBJECTIVE, CONSTRAINTS, *map(title_key, protect)}
    opened = {STRATEGIES, LOOP, *map(title_key, editable)}
    found = []
    locked_until = numbers_until = open_until = 0
    if ALL in opened:
        locked |= {CRITERIA, *GOALS}
        open_until = len(program.outline.lines)
    for section in program.sections:
        key = title_key(section.title)
        locked_until = max(locked_until, section.stop if key in locked else 0)
        numbers_until = max(numbers_until, section.stop if key == CRITERIA else 0)
        open_until = max(open_until, section.stop if key in opened else 0)
        reach = (
            (locked_until, SectionAccess.CLOSED),
            (numbers_until, SectionAccess.NUMBERS),
            (open_until, SectionAccess.OPEN),
        )
        found.append(
            (section.title, next((kind for end, kind in reach if section.start < end), SectionAccess.CLOSED))
        )
    return found


def check_edit(
    before: str, after: str, editable: Iterable[str] = (), protect: Iterable[str] = ()
) -> str | None:
    """Why the edit of one program file is refused, or None if it keeps to the guardrails."""
    if len(after.encode(errors="replace")) > SMALL:
        return f"It makes the program larger than the limit of {SMALL / 1e6:g} MB."
    editable, protect = list(editable), list(protect)
    old, new = _Parts(before, editable, protect), _Parts(after, editable, protect)
    if old.front != new.front:
        return "It changes the front matter, which is closed."
    if old.program.outline.complete and not new.program.outline.complete:
        return "It opens a code fence or comment and does not close it, which hides what follows."
    for title in old.titles - new.titles:
        return f'It removes, renames or hides the heading "{one_line(title, 80)}".'
    for title in new.titles - old.titles:
        why = (
            "it would be a closed one"
            if ALL in editable
            else "only subsections of an open section may be added"
        )
        return f'It adds the heading "{one_line(title, 80)}"; {why}.'
    for was, now in zip(old.fixed, new.fixed, strict=True):
        if (was.title, was.heading, was.access) != (now.title, now.heading, now.access):
            return f'It moves or rewrites the heading "{one_line(was.title, 80)}".'
        if was != now and was.access is SectionAccess.NUMBERS:
            return f'It changes more than numbers in "{one_line(was.title, 80)}", or the range of a score.'
        if was != now:
            part = f'"{one_line(was.title, 80)}"' if was.heading else "the text before the first heading"
            return f"It changes {part}, which is closed."
    return _side_effect(old, new) or (_excess(old.program, new.program) if ALL in editable else None)


def _excess(old: Program, new: Program) -> str | None:
    """Why an edit is not a small one. Its undoing is just as large."""
    before, after = (Counter(filter(None, map(str.strip, each.outline.lines))) for each in (old, new))
    if (lines := (before - after).total() + (after - before).total()) > MOST_LINES:
        return f"It adds and removes {lines} lines, and the limit is {MOST_LINES}; make the change that matters most."
    before, after = (Counter(each.text.split()) for each in (old, new))
    size = sum(len(word) + 1 for word in ((before - after) + (after - before)).elements())
    if size > MOST_CHARACTERS:
        return f"It adds and removes {size:,} characters, and the limit is {MOST_CHARACTERS:,}; say it more briefly."
    return None


class _Fixed(NamedTuple):
    """A part that must stay in its place. The text before the first heading has no title."""

    title: str
    heading: str  # as it is written
    access: SectionAccess
    text: str


class _Parts:
    """A program taken apart into what must stay and what is free."""

    def __init__(self, text: str, editable: list[str], protect: list[str]) -> None:
        self.front, body = split_front_matter(normalized(text))
        self.program = Program(body, "The program")
        page = self.program.outline
        preamble = page.lines[: page.sections[0].start if page.sections else None]
        self.html: list[str] = []
        open_until = 0
        if ALL in editable:
            self.html += _HTML.findall(
                "\n".join(line for n, line in enumerate(preamble) if n not in page.code)
            )
            preamble, open_until = [], len(page.lines)
        self.fixed = [_Fixed("", "", SectionAccess.CLOSED, "\n".join(preamble).rstrip("\n"))]
        self.free_titles = Counter(map(title_key, page.quoted))
        for section, (_, kind) in zip(page.sections, access(self.program, editable, protect), strict=True):
            text = "\n".join(page.lines[section.body : section.end]).rstrip("\n")
            if kind is SectionAccess.OPEN:
                prose = (page.lines[n] for n in range(section.start, section.end) if n not in page.code)
                self.html += _HTML.findall("\n".join(prose))
                if section.start < open_until:
                    self.free_titles[title_key(section.title)] += 1
                    continue
                open_until, text = section.stop, ""
            elif kind is SectionAccess.NUMBERS:
                text = _NUMBER.sub(_masked, text)
            heading = "\n".join(page.lines[section.start : section.body])
            self.fixed.append(_Fixed(section.title, heading, kind, text))
        self.titles = Counter(part.title for part in self.fixed)

    def criteria(self) -> list[str] | str:
        try:
            return [criterion.name for criterion in self.program.criteria]
        except InputError as error:
            return str(error)


def _masked(number: re.Match[str]) -> str:
    """Numbers all read alike, but for the range from 0 to 1."""
    if not number[1]:
        return "9"
    ends = [float(end.replace(",", ".")) for end in number.groups()]
    return number[0] if ends == [0, 1] else re.sub(r"[0-9]+(?:[.,][0-9]+)?", "9", number[0])


def _side_effect(old: _Parts, new: _Parts) -> str | None:
    """Ways in which an edit of what is free changes how the rest reads."""
    if old.criteria() != new.criteria():
        return "It changes the name or the range of a criterion."
    closed = [(title, text) for title, _, kind, text in old.fixed if kind is not SectionAccess.OPEN]
    taken = {OBJECTIVE, CONSTRAINTS, CRITERIA} | {title_key(title) for title, _ in closed if title}
    for key in new.free_titles - old.free_titles:
        if key in taken or {OBJECTIVE, CONSTRAINTS} & set(map(title_key, key.split())):
            return f'It adds a heading, "{one_line(key, 80)}", that poses as a closed section.'
    if old.html != new.html:
        return "It adds or removes HTML, or a comment of several lines, which could hide a closed section."
    for character in set(re.findall(HIDDEN, new.program.text)) - set(old.program.text):
        return f"It adds the invisible character {visible(character)}."
    closed_text = " ".join(" ".join(text for _, text in closed).split()).upper()
    for label, _ in old.program.outline.links.items() ^ new.program.outline.links.items():
        if f"[{label}]" in closed_text:
            return f"It redefines the link [{one_line(label.lower(), 80)}], which a closed section uses."
    return None
