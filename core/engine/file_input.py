"""The files that a trigger watches, and the input that a run gets from them."""

import codecs
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import InputError
from jumar.core.gate.policy import WRITTEN
from jumar.core.text import LARGE, normalized
from jumar.core.workspace.paths import matcher

SKIPPED = {".git", "node_modules", ".venv", "__pycache__"}
SNIFFED = 8000  # bytes in which a NUL marks a file as binary, as it does for git


class FileInput(Struct, frozen=True):
    text: str
    event: dict[str, str]
    flags: tuple[str, ...]


def trigger_of(name: str) -> str:
    """The source of the problems of a workflow's file triggers. Starting it by hand clears them."""
    return f"trigger of {name}"


def folder_of(glob: str) -> str:
    """The folder that holds all that a glob can match: "" or a path that ends in a slash."""
    literal = re.sub(r"[*?\[].*", "", glob.removeprefix("./").lstrip("/"))
    return literal[: literal.rfind("/") + 1]


def matching(root: Path, glob: str) -> Iterator[tuple[str, os.stat_result]]:
    matches, own = matcher([glob]), matcher(WRITTEN)
    for folder, below, names in os.walk(root / folder_of(glob)):
        below[:] = set(below) - SKIPPED
        for file in (Path(folder, name) for name in names):
            path = str(file.relative_to(root))
            with suppress(OSError):
                if matches(path) and path.isprintable() and not own(path) and file.is_file():
                    yield path, file.stat()


def input_of(root: Path, paths: Sequence[str]) -> tuple[FileInput | None, list[str]]:
    """Return the input from the files that can be read, if any can, and why each other one is refused."""
    texts, flags, refusals = {}, [], []
    for path in paths:
        try:
            texts[path], flag = _text(root, path)
            flags.append(flag)
        except InputError as error:
            refusals.append(str(error))
    if not texts:
        return None, refusals
    first = next(iter(texts))
    joined = "\n".join(f"==> {path} <==\n{text}" for path, text in texts.items())
    event = {"path": first, "paths": "\n".join(texts)[:100_000]}
    told = tuple(filter(None, flags))[:10]
    return FileInput(texts[first] if len(texts) == 1 else joined, event, told), refusals


def newest_input(root: Path, name: str, spec: WorkflowSpec) -> FileInput | None:
    """A task or a chain that watches files, and is started by hand with no input, gets the newest of them."""
    globs = [trigger.changed for trigger in spec.triggers if trigger.changed]
    if not globs or spec.kind not in ("task", "chain"):
        return None
    files = [(stat.st_mtime_ns, path) for glob in globs for path, stat in matching(root, glob)]
    if not files:
        raise InputError(
            f"{name} takes its input from {globs[0]}, which matches no file: add one, or give --input."
        )
    path = max(files)[1]
    found, refusals = input_of(root, [path])
    if not found:
        raise InputError(refusals[0])
    return FileInput(
        found.text, found.event, (f"Its input is the newest watched file, {path}.", *found.flags)
    )


def _text(root: Path, path: str) -> tuple[str, str]:
    """Return a file's text, and what the operator should know of how it was read."""
    try:
        with (root / path).open("rb") as file:
            data = file.read(SNIFFED)
            wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            if b"\0" in data and not wide:
                return "", f"{path} is not text, so the run has only its path."
            data += file.read(LARGE)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > LARGE:
        raise InputError(f"{path} is larger than the limit of {LARGE / 1e6:g} MB for an input: split it.")
    try:
        return normalized(data.decode("utf-16" if wide else "utf-8")), ""
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
        return normalized(text), f"{path} is not UTF-8, so it was read as Latin-1."
