"""Handling files that an agent may have left in any state. Paths are strings, as mounts and git name them."""

import os
import re
import shutil
import stat
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from pathspec import GitIgnoreSpec

from jumar.core.errors import InputError, JumarError


def within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies in it, going by the names alone."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def within_any(path: str, folders: Iterable[str]) -> bool:
    return f"{path}/".startswith(tuple([folder.rstrip("/") + "/" for folder in folders]))


def is_covered(path: str, closed: Collection[str], opened: Collection[str]) -> bool:
    """Whether the innermost of these folders around a path is closed, and not opened as well."""
    near = [each for each in (*closed, *opened) if path.startswith(each) and within(path, each)]
    innermost = max(near, key=len, default="")
    return innermost in closed and innermost not in opened


def around(paths: Iterable[str], holes: Collection[str]) -> Iterator[str]:
    """Cover `paths` but none of the holes in them, by putting a folder's other entries in its place."""
    for path in paths:
        if not (inner := [hole for hole in holes if hole != path and within(hole, path)]):
            yield path
            continue
        with suppress(OSError):  # it has gone, or is not ours to see
            entries = [
                each.path for each in os.scandir(path) if not (each.is_symlink() or each.path in inner)
            ]
            yield from around(entries, inner)


def is_real(path: str) -> bool:
    """Whether no symbolic link lies on the way to a path, or at its end."""
    return os.path.realpath(path) == path


def expand_home(path: str, home: str) -> str:
    """Replace a leading `~` or `$HOME`, as a shell would."""
    return re.sub(r'^(~|\$HOME|\$\{HOME\})"?(?=/)', lambda _: home, path)


@lru_cache(maxsize=256)
def _compiled(globs: tuple[str, ...]) -> Callable[[str], bool]:
    lines = []
    for glob in globs:
        sign, body = ("!", glob[1:]) if glob.startswith("!") else ("", glob)
        body = "**" if body in (".", "./") else body[1:] if body.startswith("./") else body
        try:
            GitIgnoreSpec.from_lines([sign + body])
        except (ValueError, re.error):
            raise InputError(f"{glob!r} is not a valid glob: write it as a line of .gitignore.") from None
        lines.append(sign + body)
    return GitIgnoreSpec.from_lines(lines).match_file


def matcher(globs: Sequence[str], prefix: str = "") -> Callable[[str], bool]:
    """A test of paths against gitignore-style globs that are relative to `prefix`."""
    if not globs:
        return lambda _: False
    match = _compiled(tuple(globs))
    return lambda path: path.startswith(prefix) and match(path[len(prefix) :])


def inside(root: str, relative: str) -> str:
    """The real path of `relative`, which neither `..` nor a link may lead out of `root`."""
    path = os.path.realpath(os.path.join(root, relative))
    if not within(path, root):
        raise JumarError(f"{relative} leads out of the working folder, so jumar will not touch it.")
    return path


def walk(root: str, enter: Callable[[str], object] = bool) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Yield every entry under `root` by its relative name, a folder's with a closing slash. No link is followed."""
    pending = [""]
    while pending:
        unlock(path := f"{root}/{(folder := pending.pop())}")
        for entry in list(os.scandir(path)):
            name = folder + entry.name + ("/" if entry.is_dir(follow_symlinks=False) else "")
            yield name, entry
            if name[-1] == "/" and enter(name):
                pending.append(name)


def listing(root: str, folder: str) -> tuple[list[str], list[str]]:
    """One step of a `walk`, for a caller that works on whole sets: a folder's other entries, and its folders."""
    unlock(path := f"{root}/{folder}")
    files, folders = [], []
    for entry in os.scandir(path):
        if entry.is_dir(follow_symlinks=False):
            folders.append(f"{folder}{entry.name}/")
        else:
            files.append(folder + entry.name)
    return files, folders


def unlock(folder: str) -> None:
    if ~os.stat(folder).st_mode & stat.S_IRWXU:
        os.chmod(folder, 0o755)


def remove(path: str) -> None:
    """Delete whatever is there, read-only folders included."""
    with suppress(FileNotFoundError, NotADirectoryError):
        if not stat.S_ISDIR(os.lstat(path).st_mode):
            os.unlink(path)
            return
        try:
            shutil.rmtree(path)
        except PermissionError:
            for _ in walk(path):  # walking unlocks each folder
                pass
            shutil.rmtree(path)


def empty(folder: str, spared: Collection[str] = ()) -> None:
    """Make this an empty folder, but for the way to some names in it. It stays the same folder, for its mounts."""
    if os.path.islink(folder) or not os.path.isdir(folder):
        remove(folder)
        os.makedirs(folder, 0o700)
    unlock(folder)
    for name in os.listdir(folder):
        path = f"{folder}/{name}"
        deeper = [each.removeprefix(f"{name}/") for each in spared if each.startswith(f"{name}/")]
        if os.path.islink(path) or not (deeper or name in spared):
            remove(path)
        elif os.path.isdir(path):
            empty(path, deeper)


def changed(path: str) -> int:
    """When a file or a folder's list of names last changed, or 0. It is the key for a cache of either."""
    try:
        return os.stat(path).st_ctime_ns
    except OSError:
        return 0


def text_or_empty(path: str) -> str:
    """A small regular file's text, or nothing."""
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return os.fsdecode(file.read())


def write_new(path: str, text: str) -> None:
    """Write a new file. Truncating an old one would follow a link, and makes ext4 flush to disk."""
    remove(path)
    with open(path, "xb") as file:
        file.write(text.encode(errors="surrogateescape"))


def ensure(path: str, *, folder: bool = False) -> str:
    """The real path of a file or folder, made if it is missing, since only what exists can get a rule."""
    real = os.path.realpath(path)
    if not os.path.lexists(real):
        name = os.path.basename(path)
        with suppress(OSError):  # then the command cannot make it either
            os.makedirs(os.path.dirname(real), exist_ok=True)
            if folder or path.endswith("/") or not (name == ".env" or os.path.splitext(name)[1]):
                os.mkdir(real, 0o700)
            else:
                write_new(real, "{}" if name.endswith((".json", ".jsonc")) else "")
                os.chmod(real, 0o600)
    return real
