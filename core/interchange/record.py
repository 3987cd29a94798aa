"""A run record: what an agent reports on the work that a ticket stands for."""

import json
import re
from difflib import get_close_matches
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from jumar.core.errors import InputError
from jumar.core.text import decode, one_line


class Friction(Struct, frozen=True):
    """An instruction that was wrong, stale or costly."""

    file: str
    note: str = ""


class Record(Struct, frozen=True):
    ticket: Annotated[str, Meta(min_length=1)]
    outcome: Literal["success", "failure"]
    pr: int | str | None = None
    errors: list[str] = []
    integrity: list[str] = []
    friction: list[Friction] = []
    deviations: list[str] = []
    cost_usd: Annotated[float, Meta(ge=0, le=1e9)] | None = None
    read: list[str] = []


def parse_record(text: str, name: str = "The record") -> Record:
    """Agents write these, so a null field is absent, and one of their own is passed over, but not a typo."""
    fields = _without_nulls(decode(text, dict[str, Any], name))
    for key in sorted(fields.keys() - Record.__struct_fields__):
        for meant in get_close_matches(key.lower(), set(Record.__struct_fields__) - fields.keys(), 1, 0.8):
            raise InputError(f'{name} has the unknown field "{one_line(key, 80)}"; write "{meant}".')
    if isinstance(fields.get("ticket"), int | str):
        fields["ticket"] = str(fields["ticket"]).strip()
    if number := re.fullmatch(r"\s*#?([0-9]{1,9})\s*", str(fields.get("pr"))):
        fields["pr"] = int(number[1])
    fields["outcome"] = str(fields.get("outcome")).strip(". ").lower()
    if fields["outcome"] not in ("success", "failure"):
        raise InputError(f'{name} needs an "outcome" of "success" or "failure".')
    return decode(json.dumps(fields), Record, name, strict=False)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value if each is not None] if isinstance(value, list) else value
