"""Fixtures: inputs to try a prompt or a model on, each with the answer that is expected."""

import json

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.interchange.tables import column_key, read_table
from jumar.core.text import digest, one_line

_REMARKS = {"id", "name", "note", "notes", "tags", "source"}


class Fixture(Struct, frozen=True):
    input: str
    expected: str = ""  # empty where a judge or a command needs none

    @property
    def id(self) -> str:
        return digest(json.dumps([self.input, self.expected]))


def parse_fixtures(text: str, name: str, input: str = "input", expected: str = "expected") -> list[Fixture]:
    """The fixtures of a JSONL, JSON, CSV or TSV file, in order and without repeats. No row is skipped."""
    asks, answers = column_key(input), column_key(expected)
    table = read_table(text, name, lambda keys: asks in keys, f'column "{input}" (set `input` to its name)')
    if table.torn or not table.rows:
        raise InputError(table.torn[0] if table.torn else f"{name} holds no fixtures; add some rows.")
    columns = list(dict.fromkeys(key for _, cells in table.rows for key in cells if key))
    # A file of inputs alone is fine, but one whose answers go by another name is not.
    unanswered = not answers or (answers == "expected" and set(columns) <= {asks, *_REMARKS})
    for setting, key in {"input": asks, "expected": asks if unanswered else answers}.items():
        if key not in columns:
            found = one_line(", ".join(columns))
            raise InputError(f'{name} has no column "{key}", only {found}; set `{setting}` to the right one.')
    fixtures = []
    for where, cells in table.rows:
        fixture = Fixture(_text(cells.get(asks)), _text(cells.get(answers)))
        if "" in cells:
            raise InputError(f"{name}, {where}: the row has more cells than the header; quote its text.")
        if not fixture.input.strip():
            raise InputError(f'{name}, {where}: the row has no "{input}"; fill it in or remove the row.')
        if not unanswered and answers not in cells:
            raise InputError(f'{name}, {where}: the row has no "{expected}"; give one, even if empty.')
        fixtures.append(fixture)
    return list(dict.fromkeys(fixtures))


def _text(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
