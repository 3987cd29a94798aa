"""Text in and out of files, and text made safe to show."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec

from jumar.core.errors import InputError, JumarError
from jumar.core.text.fences import unfenced

T = TypeVar("T")

SMALL = 1_000_000  # bytes, for what people write by hand
LARGE = 50_000_000  # bytes, for what programs write: proposals, fixtures and ledgers
MAX_NESTING = 64

_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\(B)")
_EMOJI = "[\u2190-\u27bf\ufe0f\U0001f000-\U0001faff]"
HIDDEN = (
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u2028-\u202e\u2060-\u206f"
    "\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e01ef]"
    f"(?!(?<={_EMOJI}\u200d){_EMOJI})"  # the joiner inside an emoji hides nothing
)


@contextmanager
def opened(path: Path | str) -> Iterator[tuple[str, BinaryIO]]:
    """Open a user's file, or standard input for "-", and give its name. An OSError becomes an InputError."""
    name = "Standard input" if str(path) == "-" else str(path)
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as file:
            yield name, file
    except FileNotFoundError:
        raise InputError(f"{name} does not exist; check the path.") from None
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from None


def not_utf8(name: str, line: int) -> InputError:
    return InputError(f"{name}, line {line}: this is not UTF-8 text; save the file as UTF-8.", line=line)


def read_text(path: Path | str, limit: int = LARGE) -> str:
    """The text of a UTF-8 file of at most `limit` bytes, or of standard input for "-"."""
    with opened(path) as (name, file):
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{name} is larger than the limit of {limit / 1e6:g} MB; make it smaller.")
    try:
        return normalized(data.decode())
    except UnicodeDecodeError as error:
        raise not_utf8(name, data.count(b"\n", 0, error.start) + 1) from None


def read_optional(path: Path) -> str:
    """The text of a small file that need not exist."""
    return read_text(path, SMALL) if path.exists() else ""


def normalized(text: str) -> str:
    """Remove a byte-order mark, and end every line with a bare newline."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def uncoloured(text: str) -> str:
    """Remove a terminal's colour codes, cursor movements and titles."""
    return _ESCAPE.sub("", text)


def as_shown(output: str) -> str:
    """A program's output as a terminal leaves it: without escapes, and each progress line as last drawn."""
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in uncoloured(output).split("\n"))


def write_text(path: Path | str, text: str | Iterable[str]) -> None:
    """Replace a file in one step, so that no reader, and no crash, meets half of it."""
    path = Path(path)
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file:
                if path.exists():
                    draft.chmod(path.stat().st_mode & 0o777)
                file.writelines([text] if isinstance(text, str) else text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise JumarError(f"{path} cannot be written: {error.strerror}.") from None


def decode(text: str, type: type[T], name: str, line: int | None = None, *, strict: bool = True) -> T:
    """JSON as a msgspec type, with NaN and Infinity read as null.

    `line` is where the text stands in a file of JSON lines. Unless `strict`, a number may be in quotes.
    """
    text = unfenced(normalized(text))
    where = f"{name}, line {line}" if line else name
    try:
        # msgspec checks types, but knows no line numbers and lets the last of two equal keys win.
        data = json.loads(text, object_pairs_hook=_unique)
        _check_nesting(data)
        return msgspec.json.decode(msgspec.json.encode(data), type=type, strict=strict)
    except json.JSONDecodeError as error:
        cause = _json_cause(text, error.pos) or error.msg.removesuffix(" at").lower()
        line = line or error.lineno
        raise InputError(f"{name}, line {line}: this is not valid JSON ({cause}).", line=line) from None
    except RecursionError:
        raise InputError(f"{where}: the JSON is nested more than {MAX_NESTING} deep; flatten it.") from None
    except UnicodeEncodeError:
        raise InputError(f"{where}: a \\u escape is only half of a character; remove it.") from None
    except (ValueError, msgspec.DecodeError) as error:
        cause = one_line(str(error).replace(" - at `$.", " at `").replace(" - at `$", " at `"))
        raise InputError(f"{where}: {cause}.") from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f'the key "{key}" appears twice; keep one')
        found[key] = value
    return found


def _check_nesting(value: Any, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth == MAX_NESTING:
            raise RecursionError
        for item in value.values() if isinstance(value, dict) else value:
            _check_nesting(item, depth + 1)


def _json_cause(text: str, position: int) -> str:
    found = text[position : position + 1]
    if not text.strip():
        return "it is empty"
    if found in ("}", "]") and text[:position].rstrip().endswith(","):
        return f"remove the comma before {found}"
    if found in ("/", "#"):
        return "it cannot hold comments"
    return 'write straight double quotes, "' if found in ("'", "“", "”", "‘") else ""


def rewritten(data: object, like: str = "") -> str:
    """Render data as JSON, in the indentation and line ends of the text that it replaces."""
    indent = re.search(r"\n([ \t]+)\S", like)
    text = json.dumps(data, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
    return text.replace("\n", "\r\n") if "\r\n" in like else text


def visible(text: str) -> str:
    """Spell out control, bidirectional and zero-width characters. Newlines and tabs stay."""
    if text.isascii() and text.isprintable():
        return text
    return re.sub(HIDDEN, lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str, width: int = 200) -> str:
    """Make a text into one visible line of at most `width` characters."""
    line = visible(" ".join(text.split()))
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def without_lead_in(line: str) -> str:
    """Remove the clause, ending in a colon, with which an error's first line announces a program's output."""
    return re.sub(r"(?<=\.) [^.]*:$", "", line)


def digest(text: str) -> str:
    """A short, stable name for this exact text."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
