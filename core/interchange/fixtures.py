"""Fixtures: inputs to try a prompt or a model on, each with the answer that is expected."""

import json
from typing import Any

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.interchange.tables import Sheet, column_key, read_table, table_lines
from jumar.core.text import digest, one_line

_REMARKS = {"id", "name", "note", "notes", "tags", "source"}


class Fixture(Struct, frozen=True):
    input: str
    expected: str = ""  # empty where a judge or a command needs none
    others: str = ""  # the row's other columns, as a JSON object, so that a fixture can be a key

    @property
    def id(self) -> str:
        """Equal for rows that differ only in their remarks."""
        return digest(json.dumps([self.input, self.expected, *sorted(self.context.items())]))

    @property
    def columns(self) -> dict[str, Any]:
        return dict(json.loads(self.others or "{}"))

    @property
    def context(self) -> dict[str, str]:
        """The other columns that say more than where the row came from."""
        return {key: _text(value) for key, value in self.columns.items() if key not in _REMARKS}

    @property
    def event(self) -> dict[str, str]:
        """The fields that fill `{{event.NAME}}`, from the columns `event.NAME`."""
        fields = self.context.items()
        return {key.removeprefix("event."): text for key, text in fields if key.startswith("event.")}

    @classmethod
    def of_run(cls, input: str, event: dict[str, str]) -> "Fixture":
        return cls(input, "", _packed({f"event.{name}": text for name, text in event.items()}))


def parse_fixtures(text: str, name: str, input: str = "input", expected: str = "expected") -> list[Fixture]:
    """The fixtures of a JSONL, JSON, CSV or TSV file, in order and without repeats. No row is skipped."""
    asks, answers = column_key(input), column_key(expected)
    table, columns = _table(text, name, input)
    # A file of inputs alone is fine, but one whose answers go by another name is not.
    plain = all(key in (asks, *_REMARKS) or key.startswith("event.") for key in columns)
    unanswered = not answers or (answers == "expected" and plain)
    for setting, key in {"input": asks, "expected": asks if unanswered else answers}.items():
        if key not in columns:
            found = one_line(", ".join(columns))
            none = ', or to "" if there is none' if setting == "expected" else ""
            raise InputError(
                f'{name} has no column "{key}", only {found}; set `{setting}` to the right one{none}.'
            )
    fixtures: dict[str, Fixture] = {}
    for where, cells in table.rows:
        others = {key: value for key, value in cells.items() if key not in (asks, answers)}
        fixture = Fixture(_text(cells.get(asks)), _text(cells.get(answers)), _packed(others))
        if "" in cells:
            raise InputError(f"{name}, {where}: the row has more cells than the header; quote its text.")
        if not fixture.input.strip():
            raise InputError(f'{name}, {where}: the row has no "{input}"; fill it in or remove the row.')
        if not unanswered and answers not in cells:
            raise InputError(f'{name}, {where}: the row has no "{expected}"; give one, even if empty.')
        fixtures.setdefault(fixture.id, fixture)
    return list(fixtures.values())


def without_answers(text: str, name: str, input: str, expected: str, *, others: bool) -> str:
    """Return the file with its answers left blank, and with `others` every column but the input and the id."""
    table, columns = _table(text, name, input)
    blank = set(columns) - {column_key(input), "id"} if others else {column_key(expected)}
    if blank.isdisjoint(columns):
        return text
    rows = [["" if key in blank else cells.get(key, "") for key in columns] for _, cells in table.rows]
    if table.delimiter:
        return "".join(table_lines(columns, rows, "tsv" if table.delimiter == "\t" else "csv"))
    lines = table_lines(columns, rows, "jsonl")
    return f"[{','.join(lines)}]\n" if text.lstrip().startswith("[") else "".join(lines)


def _table(text: str, name: str, input: str) -> tuple[Sheet, list[str]]:
    needs = f'column "{input}" (set `input` to its name)'
    table = read_table(text, name, lambda keys: column_key(input) in keys, needs)
    if table.torn or not table.rows:
        raise InputError(table.torn[0] if table.torn else f"{name} holds no fixtures; add some rows.")
    return table, list(dict.fromkeys(key for _, cells in table.rows for key in cells if key))


def _packed(columns: dict[str, Any]) -> str:
    return json.dumps(columns) if columns else ""


def _text(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
