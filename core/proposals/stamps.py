"""Telling, without reading them, whether the proposal files have changed."""

from contextlib import suppress
from pathlib import Path

from jumar.core.formats.text import visible
from jumar.core.store.store import Store

KEY = "proposal-files"


def on_disk(root: Path) -> dict[str, str]:
    stamps = {}
    for path in (root / "proposals").glob("[!.]*.md"):
        with suppress(OSError):
            stat = path.stat()
            stamps[f"proposals/{visible(path.name)}"] = f"{stat.st_mtime_ns}:{stat.st_size}"
    return stamps


def last_read(store: Store) -> dict[str, str]:
    return store.fact(KEY, dict[str, str]) or {}
