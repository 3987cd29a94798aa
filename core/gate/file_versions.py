"""Telling, without reading them, whether the proposal files have changed."""

import os
from collections.abc import Container, Mapping
from contextlib import suppress
from pathlib import Path

from jumar.core.store.facts import Key
from jumar.core.store.store import Store
from jumar.core.text import visible

FOLDER = "proposals"
KEY = Key("proposal-files", dict[str, str])


def on_disk(root: Path) -> dict[str, str]:
    """Links are left out, as a clone or a pull may have brought one that leads anywhere."""
    stamps: dict[str, str] = {}
    if not (root / FOLDER).resolve().is_relative_to(root):
        return stamps
    with suppress(OSError), os.scandir(root / FOLDER) as entries:
        for entry in entries:
            if entry.name.endswith(".md") and entry.name[0] != "." and not entry.is_symlink():
                with suppress(OSError):
                    stat = entry.stat()
                    stamps[f"{FOLDER}/{visible(entry.name)}"] = f"{stat.st_mtime_ns}:{stat.st_size}"
    return stamps


def changed(root: Path, store: Store) -> set[str]:
    """The files that have come, changed or gone since they were last read."""
    return {name for name, _ in (store.fact(KEY) or {}).items() ^ on_disk(root).items()}


def mark(store: Store, read: Mapping[str, str], unread: Container[str] = ()) -> None:
    """Record the versions of the files that were `read`. Of the others, forget those that are `unread`."""
    before = store.fact(KEY) or {}
    after = {name: stamp for name, stamp in before.items() if name not in unread} | dict(read)
    if after != before:
        store.set_fact(KEY, after)
