"""The YAML between two `---` lines at the top of a Markdown file. Every scalar is read as text."""

import json
import re

from jumar.core.errors import InputError
from jumar.core.text import one_line, visible

_BLOCK = re.compile(r"\s*^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S | re.M)
_PLAIN = r"\w(?:[\w./+-]|[: ](?=\w))*"
_MAX_YAML = 20_000  # characters; PyYAML is slow


def split_front_matter(text: str) -> tuple[str, str]:
    """The front matter with its fences ("" if there is none), and the rest."""
    block = _BLOCK.match(text)
    return (block[0], text[block.end() :]) if block else ("", text)


def read_front_matter(front: str, name: str) -> dict[str, object]:
    """The fields, under lower-case keys."""
    block = _BLOCK.match(front)
    if not block:
        return {}
    import yaml  # it is slow to import, and most commands read no front matter

    keys = [key.lower() for key in re.findall(r"^(\w+) *:", block[1], re.M)]
    if len(set(keys)) < len(keys):
        twice = next(a for a, b in zip(sorted(keys), sorted(keys)[1:], strict=False) if a == b)
        raise InputError(f"{name}: the front matter sets `{twice}` twice; keep one.")
    source, line = block[1], front.count("\n", 0, block.start(1)) + 1
    if len(source) > _MAX_YAML:
        raise InputError(f"{name}: the front matter is longer than {_MAX_YAML:,} characters; shorten it.")
    try:
        fields = yaml.load(source, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        line += getattr(getattr(error, "problem_mark", None), "line", 0)
        cause = one_line(getattr(error, "problem", None) or str(error), 100)
        raise InputError(f"{name}, line {line}: the front matter is not valid YAML ({cause}).") from None
    if not isinstance(fields, dict):
        raise InputError(f"{name}, line {line}: the front matter must be lines of `key: value`.")
    return {key.lower(): _joined(value) if isinstance(value, str) else value for key, value in fields.items()}


def _joined(value: str) -> str:
    """Join the surrogate pairs that JSON's escapes spell an emoji with, as PyYAML does not."""
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def field_line(key: str, value: str) -> str:
    """One field on one line, whatever its value holds."""
    plain = re.fullmatch(_PLAIN, value) and visible(value) == value
    return f"{key}: {value if plain else json.dumps(value, ensure_ascii=visible(value) != value)}\n"


def set_fields(front: str, fields: dict[str, str]) -> str:
    """The front matter with these fields set, or removed where empty, and every other line kept."""
    *lines, closing = (front or "---\n---").rstrip().split("\n")
    head = "\n".join(lines) + "\n"
    for key, value in fields.items():
        line = field_line(key, value) if value else ""
        old = re.search(rf"^{key} *:.*\n(?:\n*[ \t].*\n)*", head, re.M | re.I)
        head = head[: old.start()] + line + head[old.end() :] if old else head + line
    return f"{head}{closing}\n"
