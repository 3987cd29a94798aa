"""Every named value in a command's output. Which of them is the metric is decided in choice.py."""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.search.reading.amounts import COMPOUND, KNOWN_UNIT, NUMBER, SPREAD, UNIT, WRAPPED
from jumar.core.search.reading.tools import JSON_FORMS, TEXT_FORMS, Role, text_rows
from jumar.core.text import normalized, uncoloured

LONGEST_LINE = 2000  # of those that are searched for anything but JSON
UNNAMED = "value"  # the name that a number gets if it is printed alone
RECENT = 5000  # lines at the end, in which values are also sought in the middle of a line

_WORD = r"(?!(?-i:INFO|DEBUG|WARNING)\b)[^\W\d][\w./@-]{0,60}+"
_NAME = rf"(?<![\w./@-])(?P<name>{_WORD}(?==)|{_WORD}(?: {_WORD}){{0,2}}+)"
_LABEL = r"(?P<name>[^\W\d][\w .%/@()-]{0,60}?)\s*+(?!(?<=\d):\d)[:=]\s*+"
# A word after a number is its unit, unless it is the next name. Nothing that may be more of it can follow.
_UNIT = rf"(?:{UNIT}|\s++{KNOWN_UNIT}(?!\s*+[:=])|\s++{UNIT}(?=\s*+(?:$|[,;|(\[])))"
_END = r"(?=\.?$|[,;]\s|\s*+[|\])]|\s++(?:[^\W\d]|[-±]\s|[(\[][^()\[\]]*+[)\]](?!\s*+\w++\s*+$)))"
_VALUE = rf"(?P<text>(?>{COMPOUND}|(?:{WRAPPED}|{NUMBER})(?:{SPREAD})?{_UNIT}?)){_END}"

_ALONE = re.compile(rf"{NUMBER}\s*+(?P<unit>{UNIT})?", re.I)
_ALONE_LOOSELY = re.compile(rf"{COMPOUND}|{WRAPPED}", re.I)
_WHOLE_LINE = re.compile(rf"{_LABEL}(?P<text>{NUMBER}\s*+(?:{UNIT})?)", re.I)
_PAIR = re.compile(rf"(?P<name>[^\s=]++)=(?P<text>{NUMBER}(?:{UNIT})?),?", re.I)
_LINE_START = re.compile(rf"{_LABEL}(?:{_VALUE}|(?P<other>.*))", re.I)
_INLINE = re.compile(rf"{_NAME}(?:(?:\s*+(?P<sign>[:=])\s*+|\s++){_VALUE}|[\"']?\s*+[:=])", re.I)
_TWO_CELLS = re.compile(r"│ *+([^\s│]++) *+│ *+([^\s│]++) *+│")  # a row of a table that rich drew
_MARKED = re.compile(r"METRIC\s++(?P<name>[^=]++)=(?P<text>.*)")
_COUNTER = re.compile(r"\b(?:\w*_)?(?:step|epoch|iter(?:ation)?|batch|round|trial|fold)\W{1,4}\d", re.I)
_PYTHON = re.compile(rf"""'(?P<text>(?:[^'\\]|\\.)*+)'?|"(?:[^"\\]|\\.)*+"?|{WRAPPED}|(?P<word>\w++)|[()]""")
_JSON_FOR = {"True": "true", "False": "false", "None": "null", "nan": "NaN", "inf": "Infinity"}
_JSON_FOR |= {"(": "[", ")": "]"}
_IN_LIST = re.compile(r"(?:^\d++\.|\.\d++(?:\.|$))")
_RESULT = re.compile("|".join(form.path for form in JSON_FORMS.values()))


class Notation(StrEnum):
    ALONE = "a number alone"
    COUNT = "a count"  # 12 warnings
    MARKED = "a METRIC line"
    LABELLED = "a labelled line"
    INLINE = "a part of a line"
    JSON = "JSON"
    TOOL = "a tool's report"
    MEAN = "a mean of benchmarks"
    WORDS = "words"  # the name is there, but no number follows it


class Printed(Struct, frozen=True):
    name: str
    text: str
    form: Notation
    at: int  # the index of its line
    line: str
    plain: bool = False  # nothing else is on its line, or in its place in the last JSON object
    role: Role | None = None  # if it is a tool's main result
    place: str = ""  # identifies a benchmark whose name may vary, as a command with a seed in it does

    @property
    def in_step(self) -> bool:
        """Whether its line is one of a series, such as a training log's."""
        return bool(_COUNTER.search(self.line))


class Output:
    """What one stream holds."""

    def __init__(self, text: str, unnamed: str = UNNAMED) -> None:
        """`unnamed` becomes the name of a number that stands alone."""
        text = normalized(uncoloured(text)).replace("\N{NO-BREAK SPACE}", " ")
        lines = [line for raw in text.split("\n") if (line := raw.rstrip())]
        self.last, self.last_line = len(lines) - 1, lines[-1].strip() if lines else ""
        self.fields: dict[str, object] = {}  # of the last JSON document, by path
        short = [line if len(line) <= LONGEST_LINE else "" for line in lines]
        found, taken = _in_reports(short)
        for first, at, document, plain in _documents(lines):
            self.fields = dict(_flattened(document))
            found += _in_document(self.fields, at, lines[at][:LONGEST_LINE] if at == first else "", plain)
            taken.update(range(first, at + 1))
        for at, line in enumerate(short):
            values = _in_line(line.strip(), at, inline=at not in taken and at > self.last - RECENT)
            found += (each for each in values if each.plain or at not in taken)
        if not any(each.form == Notation.ALONE and each.at == self.last for each in found):
            found = [each for each in found if each.form != Notation.ALONE]
        found = [replace(each, name=unnamed) if each.form == Notation.ALONE else each for each in found]
        self.values = sorted(found, key=lambda each: each.at)
        self.named = _by_name(self.values)


def _by_name(values: list[Printed]) -> dict[str, list[Printed]]:
    """The values of each name, in order. METRIC lines hide the others, and a tool's report all but plain ones."""
    groups = defaultdict[str, list[Printed]](list)
    for each in values:
        groups[each.name].append(each)
    named = {}
    for name, group in groups.items():
        forms = {each.form for each in group}
        if Notation.MARKED in forms:
            named[name] = [each for each in group if each.form == Notation.MARKED]
        elif Notation.TOOL in forms and not any(each.plain for each in group):
            named[name] = [each for each in group if each.form == Notation.TOOL]
        elif forms != {Notation.WORDS}:
            named[name] = [each for each in group if each.form != Notation.TOOL]
    return named


def _in_line(line: str, at: int, *, inline: bool) -> list[Printed]:
    if marked := _MARKED.match(line):
        named = [each for each in _in_line(line[6:].strip(), at, inline=False) if each.plain]
        pairs = [(each.name, each.text) for each in named] or [(marked["name"].strip(), marked["text"])]
        return [Printed(name, text, Notation.MARKED, at, line, True) for name, text in pairs]
    if cells := _TWO_CELLS.fullmatch(line):
        line = f"{cells[1]}: {cells[2]}"
    if alone := _ALONE.fullmatch(line):
        if (unit := alone["unit"]) and not re.fullmatch(KNOWN_UNIT, unit, re.I):
            return [Printed(unit, line, Notation.COUNT, at, line, True)]
        return [Printed("", line, Notation.ALONE, at, line, True)]
    if _ALONE_LOOSELY.fullmatch(line):
        return [Printed("", line, Notation.ALONE, at, line)]
    found: dict[str, Printed] = {}
    if whole := _WHOLE_LINE.fullmatch(line):
        found[whole["name"]] = Printed(whole["name"], whole["text"], Notation.LABELLED, at, line, True)
        inline = inline and found[whole["name"]].in_step
    elif "=" in line and all(words := [_PAIR.fullmatch(word) for word in line.split()]):
        return [
            Printed(word["name"], word["text"], Notation.INLINE, at, line, True) for word in words if word
        ]
    elif start := _LINE_START.match(line):
        form = Notation.LABELLED if start["text"] else Notation.WORDS
        found[start["name"]] = Printed(start["name"], start["text"] or start["other"], form, at, line)
    # Prose is full of words before numbers, so those count only in a line that begins like a list of them.
    listed = inline and (bool(_COUNTER.search(line)) or bool(_INLINE.match(line)))
    for match in _INLINE.finditer(line if inline else ""):
        if not match["text"] or match["sign"] or listed:
            text, form = (
                match["text"] or line[match.end() :],
                Notation.INLINE if match["text"] else Notation.WORDS,
            )
            found.setdefault(match["name"], Printed(match["name"], text, form, at, line))
    return list(found.values())


def _in_reports(lines: list[str]) -> tuple[list[Printed], set[int]]:
    """The values that tools printed as text, and the lines that hold them."""
    text, starts = "\n".join(lines) + "\n", list(accumulate((len(line) + 1 for line in lines), initial=0))
    found, taken = [], set[int]()
    for form in TEXT_FORMS.values():
        for match, groups in text_rows(form, text):
            first, at = (bisect_right(starts, offset) - 1 for offset in (match.start(), match.end() - 1))
            taken.update(range(first, at + 1))
            line, case, place = (
                " ".join(lines[first : at + 1]),
                groups.pop("case", ""),
                groups.pop("place", ""),
            )
            for group, digits in groups.items():
                is_main = group == "value"
                unit = form.unit if digits[-1].isdigit() and not group.endswith("_kb") else ""
                name = case or form.role.value if is_main else f"{case}.{group}".removeprefix(".")
                shown = digits.replace(",", "") + unit
                value = Printed(name, shown, Notation.TOOL, at, line)
                found.append(replace(value, role=form.role, place=place) if is_main else value)
    return found, taken


def _documents(lines: list[str]) -> Iterator[tuple[int, int, object, bool]]:
    """JSON and Python literals that begin a line: the first and last line of each, and if it is the last JSON."""
    starts = [n for n, line in enumerate(lines) if line[0] == "{" or re.match(r"\[\s*(\{|$)", line)]
    final = next((n for n in reversed(starts) if lines[n][0] == "{"), None)
    for first, following in zip(starts, [*starts[1:], len(lines)], strict=False):
        text = "\n".join(lines[first:following])
        for is_json in (True, False):
            with suppress(ValueError, RecursionError):
                source = text if is_json else _PYTHON.sub(_as_json, text)
                document, end = json.JSONDecoder().raw_decode(source)
                yield first, first + source.count("\n", 0, end), document, is_json and first == final
                break


def _as_json(token: re.Match[str]) -> str:
    if token["text"] is not None:
        return json.dumps(token["text"])
    word = token[2] or token[0]
    return _JSON_FOR.get(word, word + "0" if word.endswith(".") else word)


def _flattened(document: object) -> Iterator[tuple[str, object]]:
    pending = [("", document)]
    while pending:
        path, value = pending.pop()
        if isinstance(value, dict | list):
            items = value.items() if isinstance(value, dict) else enumerate(value)
            pending += reversed([(f"{path}{key}.", each) for key, each in items])
        else:
            yield path[:-1], value


def _in_document(fields: dict[str, object], at: int, line: str, is_last: bool) -> Iterator[Printed]:
    for path, value in fields.items():
        if isinstance(value, str):
            form = Notation.JSON if _ALONE.fullmatch(value) else Notation.WORDS
            yield Printed(path, value, form, at, line)
        elif not isinstance(value, bool):  # JavaScript writes NaN as null
            plain = is_last and not _IN_LIST.search(path)
            text = "null" if value is None else repr(value)
            yield Printed(path, text, Notation.JSON, at, line or f"{path}: {text}", plain)
            if "." in path and _RESULT.fullmatch(path):
                yield from _as_result(fields, path, text, at)


def _as_result(fields: dict[str, object], path: str, text: str, at: int) -> Iterator[Printed]:
    for form in JSON_FORMS.values():
        if match := re.fullmatch(form.path, path):
            name = fields.get(match[1] + form.case) if form.case else form.role.value
            unit = fields.get(match[1] + "time_unit", form.unit)
            if name and fields.get(match[1] + "run_type") != "aggregate":
                value = Printed(str(name), f"{text} {unit}", Notation.TOOL, at, f"{path}: {text}")
                yield replace(value, role=form.role, place=match.groupdict().get("place", ""))
