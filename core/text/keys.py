"""Changing a file that holds one JSON object, key by key."""

from collections.abc import Mapping
from typing import Any

from jumar.core.text import decode, normalized, rewritten


def json_object(text: str, name: str) -> dict[str, Any]:
    """The object in the file with this name. A blank file holds an empty one."""
    return decode(text, dict[str, Any], name) if normalized(text).strip() else {}


def with_keys(text: str, name: str, changes: Mapping[str, object]) -> str:
    """The file with these keys set, or removed for None. Every other value, and the layout, are kept."""
    merged = json_object(text, name) | dict(changes)
    return rewritten({k: v for k, v in merged.items() if v is not None or k not in changes}, text)
