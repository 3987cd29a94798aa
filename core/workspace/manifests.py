"""Telling what has changed under a folder, and undoing it, by each file's size, time and mode, as rsync does."""

import os
import shutil
import stat
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

from jumar.core.workspace.paths import is_real, remove, unlock, walk, within

Stamp = tuple[int, int, int] | str | None
"""A file's size, time and mode; a link's target; or nothing, for a folder."""
Manifest = dict[str, Stamp]
"""By name from the root. A folder's name ends in a slash."""


def scan(
    root: str, names: Iterable[str] | None = None, skip: Callable[[str], object] | None = None
) -> Manifest:
    """Everything under `root`, or under these names in it. No link is followed."""
    found: Manifest = {}
    is_real_folder = cache(is_real)
    for top in ("",) if names is None else names:
        path = f"{root}/{top}"
        if top and not is_real_folder(os.path.dirname(path.rstrip("/"))):
            continue
        with suppress(FileNotFoundError, NotADirectoryError):
            if top and (top[-1] != "/" or os.path.islink(path[:-1])):
                found[top.rstrip("/")] = _stamp(root, path.rstrip("/"))
                continue
            for name, entry in walk(path.rstrip("/")):
                if not (skip and skip(top + name)):
                    found[top + name] = (
                        None if name[-1] == "/" else _stamp(root, entry.path.replace("//", "/"))
                    )
            if top:
                found[top] = None
    return found


def _stamp(root: str, path: str) -> Stamp:
    status = os.lstat(path)
    if not stat.S_ISLNK(status.st_mode):
        return status.st_size, status.st_mtime_ns, status.st_mode
    target = os.readlink(path)
    return os.path.relpath(target, os.path.dirname(path)) if within(target, root) else target


def trim(root: str, present: Manifest, wanted: Manifest) -> list[str]:
    """Delete what is present but not as wanted. Returns the wanted names that are missing now, folders first."""
    if present == wanted:
        return []
    right = {name for name, stamp in present.items() if name in wanted and wanted[name] == stamp}
    for name in sorted(present.keys() - right):
        remove(f"{root}/{name.rstrip('/')}")
    return sorted(wanted.keys() - right)


def copy(source: str, target: str, names: Iterable[str], manifest: Manifest) -> None:
    """Copy these entries of the source's manifest. A hard link would let a write reach the source."""
    for name in names:
        stamp, path = manifest[name], f"{target}/{name}"
        if stamp is None:
            os.makedirs(path, exist_ok=True)
        elif isinstance(stamp, str):
            os.symlink(stamp, path)
        elif stat.S_ISREG(stamp[2]) and stamp[2] & stat.S_IRUSR:
            shutil.copy2(f"{source}/{name}", path, follow_symlinks=False)


def overlay(source: str, target: str, largest: int) -> None:
    """Show a read-only folder's files in a writable one: as copies, or as links if they are larger than this.

    What the target has already stays, unless it is older or a link that leads nowhere.
    """
    os.makedirs(target, exist_ok=True)
    for _, entry in list(walk(target)):
        if entry.is_symlink() and not os.path.exists(entry):
            os.unlink(entry)
    for folder, folders, files in os.walk(source):
        there = target + folder.removeprefix(source)
        os.makedirs(there, exist_ok=True)
        unlock(there)
        for name in (*files, *(each for each in folders if os.path.islink(f"{folder}/{each}"))):
            path, new = f"{folder}/{name}", f"{there}/{name}"
            with suppress(OSError):  # its owner may be changing it
                status = os.lstat(path)
                if os.path.lexists(new) and os.lstat(new).st_mtime_ns >= status.st_mtime_ns:
                    continue
                remove(new)
                if stat.S_ISREG(status.st_mode) and status.st_size <= largest:
                    shutil.copy2(path, new)
                else:
                    os.symlink(path, new)
