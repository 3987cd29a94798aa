"""Rows with named columns: TSV, CSV, JSON lines or a JSON list, told apart by their content."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.text import decode, normalized, one_line, visible
from jumar.core.text.fences import unfenced

MAX_PREAMBLE = 50  # lines of titles and comments above the header
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]")


class Sheet(Struct, frozen=True):
    rows: list[tuple[str, dict[str, Any]]]  # where each stands ("line 3"), and its cells by `column_key`
    torn: list[str]  # one sentence for each row that cannot be read
    preamble: str = ""
    delimiter: str = ""  # empty for JSON


def column_key(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def is_json(text: str) -> bool:
    """Whether the first line that is no comment opens an object, or a list of them."""
    return bool(re.match(r"\ufeff?(?:\s*+(?:#|//|```).*+)*+\s*+(?:\{|\[\s*[\[\]{\"\d])", text))


def read_table(text: str, name: str, is_header: Callable[[list[str]], bool], needs: str) -> Sheet:
    """The rows under the first line whose keys pass `is_header`. `needs` tells the operator which do."""
    text = unfenced(normalized(text))
    if not text.strip():
        raise InputError(f"{name} is empty.")
    if is_json(text):
        return _json_table(text, name, is_header)
    lines = text.split("\n")
    for n, line in enumerate(lines[:MAX_PREAMBLE]):
        splits = [(_cells([line.removeprefix("# ")], 0, mark)[0] or [], mark) for mark in "\t,;|"]
        cells, delimiter = max(splits, key=lambda split: len(split[0]))
        if is_header(keys := [column_key(cell) for cell in cells]):
            return _delimited(lines, n, keys, delimiter, name)
    first = one_line(next((line for line in lines if line.strip() and line[0] != "#"), lines[0]), 100)
    raise InputError(f'{name} has no {needs}; it begins "{first}".')


def _delimited(lines: list[str], header: int, keys: list[str], delimiter: str, name: str) -> Sheet:
    for key, times in Counter(filter(None, keys)).items():
        if times > 1:
            raise InputError(
                f'{name}, line {header + 1}: two columns are named "{one_line(key)}"; rename one.'
            )
    width = max(n + 1 for n, key in enumerate(keys) if key)
    table = Sheet([], [], "\n".join(lines[:header]), delimiter)
    n = header + 1
    while n < len(lines):
        line, (cells, length) = n + 1, _cells(lines, n, delimiter)
        n += length
        if cells is None:
            table.torn.append(f"{name}, line {line}: a quotation mark is out of place, or its cell too long.")
        elif any(cells) and [column_key(cell) for cell in cells[:width]] != keys[:width]:
            row: dict[str, Any] = {key: cell for key, cell in zip(keys, cells, strict=False) if key}
            if any(cells[len(keys) :]):
                row[""] = cells[len(keys) :]  # what stands beyond the last column
            table.rows.append((f"line {line}", row))
    return table


def _cells(lines: list[str], n: int, delimiter: str) -> tuple[list[str] | None, int]:
    """The record that starts on line `n`, and how many lines it takes."""
    if '"' in lines[n]:
        for blanks in ("", " "):  # spaces at the end of a line may follow a closing quote
            rest = (lines[m].rstrip(blanks) + "\n" for m in range(n, len(lines)))
            reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
            with suppress(csv.Error):
                cells = next(reader)
                # Most TSV is written with no quoting, and two stray quotes must not swallow the rows between.
                if delimiter != "\t" or not any("\t" in cell.partition("\n")[2] for cell in cells):
                    return [cell.strip() for cell in cells], reader.line_num
        if delimiter != "\t":
            return None, 1
    return [cell.strip() for cell in lines[n].split(delimiter)], 1


def _json_table(text: str, name: str, is_header: Callable[[list[str]], bool]) -> Sheet:
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1)]
    lines = [(n, line) for n, line in lines if line and not line.startswith(("#", "//"))]
    table = Sheet([], [])
    starts = [line for _, line in lines[:2] if line[0] == "{" and not line.endswith("[")]
    if len(lines) > 1 and lines[0][1] in starts and any(line.endswith("}") for line in starts):
        for n, line in lines:
            try:
                table.rows.append((f"line {n}", _keyed(decode(line, dict[str, Any], name, n))))
            except InputError as error:
                table.torn.append(str(error))
        return table
    whole: Any = decode(text, object, name)
    if isinstance(whole, dict):  # one row, or a wrapper around the list of rows
        lists = [value for value in whole.values() if isinstance(value, list)]
        whole = lists[0] if len(lists) == 1 and not is_header(list(_keyed(whole))) else [whole]
    for n, row in enumerate(whole, 1):
        if isinstance(row, dict):
            table.rows.append((f"item {n}", _keyed(row)))
        else:
            table.torn.append(f"{name}, item {n}: this is not an object with named fields.")
    return table


def _keyed(row: dict[str, Any]) -> dict[str, Any]:
    return {column_key(key): value for key, value in row.items() if column_key(key)}


def write_table(columns: Sequence[str], rows: Iterable[Sequence[object]], kind: str) -> str:
    """Render rows as "tsv", "csv" or "jsonl". In the first two, no text can run as a formula in a spreadsheet."""
    if kind == "jsonl":
        return "".join(json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in rows)
    return "".join(table_line(row, kind) for row in (columns, *rows))


def table_line(row: Iterable[object], kind: str) -> str:
    # The csv module would quote each TSV cell that holds a quotation mark, which `cut` and `awk` would show.
    delimiter, empty, special = ("\t", "-", r'^\s*"|\n') if kind == "tsv" else (",", "", r'[",;\t\n]')
    cells = (empty if value is None else _cell(value, delimiter) for value in row)
    quoted = ('"' + cell.replace('"', '""') + '"' if re.search(special, cell) else cell for cell in cells)
    return delimiter.join(quoted) + "\n"


def _cell(value: object, delimiter: str) -> str:
    if isinstance(value, int | float):
        return f"{value:.15g}" if isinstance(value, float) else str(value)
    text = visible(str(value).replace("\t", " ") if delimiter == "\t" else str(value))
    return "'" + text if _FORMULA.match(text) else text


def as_typed(cell: str) -> str:
    """Remove the apostrophe that kept a cell from being a formula."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
