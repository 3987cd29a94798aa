"""The `Goal:`, `Scope:`, `Verify:` ... lines that `jumar optimize --from` reads."""

import re
from contextlib import suppress
from typing import Any

from jumar.core.config.parser import nearest
from jumar.core.errors import InputError

LISTS = ("scope", "hidden", "protect")
KEYS = (
    *LISTS,
    *("goal", "verify", "guard", "iterations", "noise", "min_delta", "direction", "metric", "target"),
    *("holdout", "agent", "setup", "build", "workers", "max_time"),
)
_LINE = re.compile(r"\s*(?:[-*+]\s+)?\**([A-Za-z][\w -]{0,20}?)\**\s*:(?:\*\*(?=\s))?\s*(.*)")


def parse_brief(text: str, name: str) -> dict[str, Any]:
    """The keys of an optimize workflow. An indented line continues the one above."""
    values: dict[str, str] = {}
    key = ""
    for place, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        if not line.strip() or line.lstrip().startswith(("#", "```", "/")):
            continue
        found = _LINE.fullmatch(line)
        word = re.sub(r"[ -]", "_", found[1].lower()) if found else ""
        if found and word in KEYS:
            if word in values:
                raise InputError(f"{name}, line {place}: {found[1]} is given twice; keep one.")
            key, values[word] = word, found[2].strip()
        elif key and (line[0].isspace() or values[key].endswith("\\")):
            start = values[key].removesuffix("\\").rstrip()
            values[key] = f"{start} {line.strip()}".strip()
        else:
            problem = f"unknown key {found[1]!r}{nearest(word, KEYS)}" if found else "expected `Key: value`"
            raise InputError(f"{name}, line {place}: {problem}.")
    return {key: typed(key, re.sub(r"^`([^`]*)`$", r"\1", value)) for key, value in values.items() if value}


def typed(key: str, value: str) -> Any:
    """A value typed as text, as jumar.toml would hold it."""
    if key in LISTS:
        parts = value.split(",") if "," in value else value.split()
        return [part.strip(" `") for part in parts if part.strip()]
    if key == "direction":
        word = value.lower().replace("_", " ").removesuffix(" is better")
        return {"minimize": "lower", "maximize": "higher"}.get(word, word)
    if key == "target":
        with suppress(ValueError):  # it may have a unit
            return float(value)
    if key not in ("iterations", "workers"):
        return value.lower() if key == "noise" else value
    try:
        return int(value)
    except ValueError:
        raise InputError(f"{key.capitalize()} must be a number, not {value!r}.") from None
