"""Rows with named columns: TSV, CSV, JSON lines or a JSON list, told apart by their content."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice, tee
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.text import LARGE, MAX_NESTING, decode, normalized, one_line, visible
from jumar.core.text.fences import unfenced

MAX_PREAMBLE = 50  # lines of titles and comments above the header
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]")
_GAP = re.compile(r"[\s_-]+")
# The delimiter, the empty cell, and what makes a cell need quotes. The csv module would quote each TSV cell
# that holds a quotation mark, which `cut` and `awk` would show.
_DIALECTS = {"tsv": ("\t", "-", re.compile(r'^\s*"|\n')), "csv": (",", "", re.compile(r'[",;\t\n]'))}

Cells = dict[str, Any]  # by `column_key`
Rows = Iterator[tuple[str, Cells]]  # each after where it stands: "line 3"
IsHeader = Callable[[list[str]], bool]


class Sheet(Struct, frozen=True):
    rows: Iterable[tuple[str, Cells]]
    torn: list[str]  # one sentence for each row that cannot be read; it is whole once the rows have been
    preamble: str = ""
    delimiter: str = ""  # empty for JSON


@lru_cache(1000)
def column_key(name: str) -> str:
    return _GAP.sub("_", name.strip().lower())


def is_json(text: str) -> bool:
    """Whether the first line that is no comment opens an object, or a list of them."""
    return bool(re.match(r"\ufeff?(?:\s*+(?:#|//|```).*+)*+\s*+(?:\{|\[\s*[\[\]{\"\d])", text))


def opening(lines: Iterable[str]) -> tuple[list[str], Iterator[str]]:
    """Return enough lines to tell a file's format by, and all of its lines again."""
    head, rest, telling = [], iter(lines), 0
    for line in rest:
        head.append(line)
        if (telling := telling + _is_content(line)) == MAX_PREAMBLE:
            break
    return head, chain(head, rest)


def read_table(text: str, name: str, is_header: IsHeader, needs: str) -> Sheet:
    """A whole table at once, with its rows in a list."""
    table = stream_table(normalized(text).split("\n"), name, is_header, needs)
    return replace(table, rows=list(table.rows))


def stream_table(lines: Iterable[str], name: str, is_header: IsHeader, needs: str) -> Sheet:
    """The rows under the first line whose keys pass `is_header`. `needs` tells the operator which do."""
    head, lines = opening(lines)
    if "".join(head).lstrip().startswith("```"):
        head, lines = opening(unfenced(_whole(lines, name)).split("\n"))
    if not "".join(head).strip():
        raise InputError(f"{name} is empty.")
    torn: list[str] = []
    if is_json("\n".join(head)):
        content = [line.strip() for line in head if _is_content(line)]
        starts = [line for line in content[:2] if line[0] == "{" and not line.endswith("[")]
        if len(content) > 1 and content[0] in starts and any(line.endswith("}") for line in starts):
            return Sheet(_json_lines(lines, name, torn), torn)
        return Sheet(_json_items(_whole(lines, name), name, is_header, torn), torn)
    for n, line in enumerate(head[:MAX_PREAMBLE]):
        splits = [(_cells(line.removeprefix("# "), (), mark)[0] or [], mark) for mark in "\t,;|"]
        cells, delimiter = max(splits, key=lambda split: len(split[0]))
        if is_header(keys := [column_key(cell) for cell in cells]):
            for key in (key for key, times in Counter(keys).items() if key and times > 1):
                raise InputError(
                    f'{name}, line {n + 1}: two columns are named "{one_line(key)}"; rename one.'
                )
            rows = _delimited(islice(lines, n + 1, None), n + 2, keys, delimiter, name, torn)
            return Sheet(rows, torn, "\n".join(head[:n]), delimiter)
    first = one_line(next((line for line in head if line.strip() and line[0] != "#"), head[0]), 100)
    raise InputError(f'{name} has no {needs}; it begins "{first}".')


def _is_content(line: str) -> bool:
    return bool(line := line.strip()) and not line.startswith(("#", "//"))


def _whole(lines: Iterable[str], name: str) -> str:
    kept, size = [], 0
    for line in lines:
        if (size := size + len(line)) > LARGE:
            raise InputError(f"{name} is larger than the limit of {LARGE / 1e6:g} MB; write one row a line.")
        kept.append(line)
    return "\n".join(kept)


def _delimited(
    lines: Iterator[str], n: int, keys: list[str], delimiter: str, name: str, torn: list[str]
) -> Rows:
    named = keys[: max(at + 1 for at, key in enumerate(keys) if key)]
    while (line := next(lines, None)) is not None:
        lines, ahead = tee(lines) if '"' in line else (lines, iter(()))
        cells, length = _cells(line, ahead, delimiter)
        del ahead  # it would hold on to every line that is read after it
        if cells is None:
            torn.append(f"{name}, line {n}: a quotation mark is out of place, or its cell too long.")
        elif any(cells) and not _repeats(named, cells):
            row: Cells = dict(zip(keys, cells, strict=False))
            row.pop("", None)
            if any(cells[len(keys) :]):
                row[""] = cells[len(keys) :]  # what stands beyond the last column
            yield f"line {n}", row
        for _ in range(length - 1):
            next(lines)
        n += length


def _repeats(header: list[str], cells: list[str]) -> bool:
    return column_key(cells[0]) == header[0] and list(map(column_key, cells[: len(header)])) == header


def _cells(line: str, ahead: Iterable[str], delimiter: str) -> tuple[list[str] | None, int]:
    """The record that starts with this line, and how many lines it takes."""
    if '"' in line:
        # Spaces at the end of a line may follow a closing quote.
        for blanks, rest in zip(("", " "), tee(ahead), strict=True):
            lines = (each.rstrip(blanks) + "\n" for each in chain([line], rest))
            reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
            with suppress(csv.Error):
                cells = next(reader)
                # Most TSV is written with no quoting, and two stray quotes must not swallow the rows between.
                if delimiter != "\t" or not any("\t" in cell.partition("\n")[2] for cell in cells):
                    return [cell.strip() for cell in cells], reader.line_num
        if delimiter != "\t":
            return None, 1
    return [cell.strip() for cell in line.split(delimiter)], 1


def _json_lines(lines: Iterable[str], name: str, torn: list[str]) -> Rows:
    for n, line in enumerate(lines, 1):
        try:
            if _is_content(line):
                yield f"line {n}", _keyed(_plain_object(line) or decode(line.strip(), Cells, name, n))
        except InputError as error:
            torn.append(str(error))


def _plain_object(line: str) -> Cells | None:
    """Read a line in a fifth of the time of `decode`, unless that may have something to say about it."""
    with suppress(ValueError, msgspec.DecodeError):
        if line.count("{") + line.count("[") < MAX_NESTING:
            row = msgspec.json.decode(line, type=Cells)
            if msgspec.json.encode(row).count(b":") == line.count(":"):  # else a key came twice
                return row
    return None


def _json_items(text: str, name: str, is_header: IsHeader, torn: list[str]) -> Rows:
    whole: Any = decode(text, object, name)
    if isinstance(whole, dict):  # one row, or a wrapper around the list of rows
        lists = [value for value in whole.values() if isinstance(value, list)]
        whole = lists[0] if len(lists) == 1 and not is_header(list(_keyed(whole))) else [whole]
    for n, row in enumerate(whole, 1):
        if isinstance(row, dict):
            yield f"item {n}", _keyed(row)
        else:
            torn.append(f"{name}, item {n}: this is not an object with named fields.")


def _keyed(row: Cells) -> Cells:
    return {name: value for key, value in row.items() if (name := column_key(key))}


def table_lines(columns: Sequence[str], rows: Iterable[Sequence[object]], kind: str) -> Iterator[str]:
    """Render rows as "tsv", "csv" or "jsonl". In the first two, no text can run as a formula in a spreadsheet."""
    if kind == "jsonl":
        return (json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in rows)
    return (table_line(row, kind) for row in chain([columns], rows))


def table_line(row: Iterable[object], kind: str) -> str:
    delimiter, empty, special = _DIALECTS[kind]
    return (
        delimiter.join([empty if value is None else _cell(value, delimiter, special) for value in row]) + "\n"
    )


def _cell(value: object, delimiter: str, special: re.Pattern[str]) -> str:
    if isinstance(value, int | float):
        return f"{value:.15g}" if isinstance(value, float) else str(value)
    text = visible(str(value).replace("\t", " ") if delimiter == "\t" else str(value))
    text = "'" + text if _FORMULA.match(text) else text
    return '"' + text.replace('"', '""') + '"' if special.search(text) else text


def as_typed(cell: str) -> str:
    """Remove the apostrophe that kept a cell from being a formula."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
