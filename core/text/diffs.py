"""Unified diffs, as git writes them and as people do."""

import codecs
import re

from msgspec import Struct

from jumar.core.errors import InputError, JumarError
from jumar.core.text import one_line
from jumar.core.text.units import count

_COUNTS = re.compile(r"@@+ *-(\d{1,9})(?:,(\d{1,9}))? +\+\d+(?:,(\d{1,9}))?")
_QUOTED = r'"(?:[^"\\]|\\[0-3][0-7]{2}|\\[abtnvfr"\\])*"'
_FACT = re.compile(
    r"(old mode|new mode|new file mode|deleted file mode|index|(?:rename|copy) (?:from|to)) (.+)"
)
_NULL = "/dev/null"


class Hunk(Struct, frozen=True):
    start: int | None  # the line of the old file that the header names
    lines: list[str]  # each begins with " ", "-", "+" or "\"


class FileDiff(Struct, frozen=True):
    """What a diff does to one file. A new or deleted file has the same `path` and `old_path`."""

    path: str
    old_path: str
    hunks: list[Hunk]
    added: list[str]
    removed: list[str]
    new: bool = False
    deleted: bool = False
    renamed: bool = False
    binary: bool = False
    mode: str = ""  # git's, such as 100755, where the diff gives it
    old_mode: str = ""

    @property
    def symlink(self) -> bool:
        return "120000" in (self.mode, self.old_mode)

    @property
    def submodule(self) -> bool:
        return "160000" in (self.mode, self.old_mode)

    @property
    def mode_changed(self) -> bool:
        return bool(self.mode and self.old_mode) and self.mode != self.old_mode


def parse_diff(text: str) -> list[FileDiff]:
    """The files of a diff. Paths are as written: whoever applies it checks where they lead."""
    lines = text.removeprefix("\ufeff").removesuffix("\n").split("\n")
    # No line of a hunk begins like this, so these bound the hunks whatever their counts say.
    marks = [n for n, line in enumerate(lines) if line.startswith(("@@", "diff --git "))]
    files: list[tuple[list[str], list[Hunk]]] = []
    header = lines[: marks[0]] if marks else []
    for start, end in zip(marks, [*marks[1:], len(lines)], strict=False):
        body = lines[start + 1 : end]
        if lines[start].startswith("diff"):
            files.append((lines[start:end], []))
            header = []
            continue
        if _names_a_file(header):
            files.append((header[-2:], []))
        if not files:
            raise InputError(
                f"Line {start + 1} of the diff is a hunk of no file; put `--- PATH` and `+++ PATH` first."
            )
        counts = _COUNTS.match(lines[start])
        header = []
        if not _adds_up(body, counts):
            if _names_a_file(body):
                body, header = body[:-2], body[-2:]
            while body and (not body[-1].strip("\r") or body[-1].startswith(("diff -", "Index: ", "====="))):
                body.pop()
        body = [line if line.startswith((" ", "+", "-", "\\ ")) else " " + line for line in body]
        files[-1][1].append(Hunk(int(counts[1]) if counts else None, body))
    if not files and text.strip():
        raise InputError("This is not a unified diff; it needs `--- PATH`, `+++ PATH` and `@@` lines.")
    return [_file(header, hunks) for header, hunks in files]


def _names_a_file(lines: list[str]) -> bool:
    return len(lines) > 1 and lines[-2].startswith("--- ") and lines[-1].startswith("+++ ")


def _adds_up(body: list[str], counts: re.Match[str] | None) -> bool:
    signs = "".join([line[:1] for line in body])
    size = len(body) - signs.count("\\")
    found = (size - signs.count("+"), size - signs.count("-"))
    return counts is not None and found == (int(counts[2] or 1), int(counts[3] or 1))


def _file(header: list[str], hunks: list[Hunk]) -> FileDiff:
    header = [line.removesuffix("\r") for line in header]
    facts = {match[1]: match[2] for line in header if (match := _FACT.fullmatch(line))}
    if _names_a_file(header):
        old, new = (
            _unquoted(line[4:].split("\t")[0] if "\t" in line else line[4:].strip()) for line in header[-2:]
        )
    else:
        old, new = _git_paths(header[0].removeprefix("diff --git "))
    if (old.startswith("a/") or old == _NULL) and (new.startswith("b/") or new == _NULL):
        old, new = old.removeprefix("a/"), new.removeprefix("b/")
    old = _unquoted(facts.get("rename from") or facts.get("copy from") or "") or old
    new = _unquoted(facts.get("rename to") or facts.get("copy to") or "") or new
    if not old or not new or old == new == _NULL:
        raise InputError(f'The diff names no file in "{one_line(header[0], 80)}"; give its path.')
    mode = facts.get("index", "").partition(" ")[2]
    return FileDiff(
        path=(old if new == _NULL else new).removeprefix("./"),
        old_path=(new if old == _NULL else old).removeprefix("./"),
        hunks=hunks,
        added=[line[1:] for hunk in hunks for line in hunk.lines if line[0] == "+"],
        removed=[line[1:] for hunk in hunks for line in hunk.lines if line[0] == "-"],
        new=old == _NULL or "new file mode" in facts,
        deleted=new == _NULL or "deleted file mode" in facts,
        renamed="rename to" in facts,
        binary=any(line.startswith(("GIT binary patch", "Binary files ")) for line in header),
        mode=facts.get("new mode") or facts.get("new file mode") or mode,
        old_mode=facts.get("old mode") or facts.get("deleted file mode") or mode,
    )


def _git_paths(both: str) -> tuple[str, str]:
    """Unless the file was renamed, which other lines spell out, the two names are equally long."""
    half = len(both) // 2
    return _unquoted(both[:half]), _unquoted(both[half + 1 :])


def _unquoted(path: str) -> str:
    if not re.fullmatch(_QUOTED, path):
        return path
    raw = codecs.decode(path[1:-1].encode(errors="surrogateescape"), "unicode_escape")
    return raw.encode("latin-1").decode(errors="surrogateescape")


def apply_hunks(text: str, file_diff: FileDiff) -> str:
    """The text after the diff. Hunks are placed by their context, and new lines end as the text's do."""
    if file_diff.binary:
        raise JumarError(f"{file_diff.path} is changed by a binary diff, which only git can apply.")
    if file_diff.new and text:
        raise JumarError(f"The diff creates {file_diff.path}, which already exists; write it as an edit.")
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    lines = re.findall(r"[^\n]*\n|[^\n]+", text.removeprefix(mark))
    newline = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    keys = [_key(line) for line in lines]
    places = sorted((_place(keys, file_diff, n), n) for n in range(len(file_diff.hunks)))
    result: list[str] = []
    at = 0
    for start, n in places:
        if start < at:
            raise JumarError(f"Hunk {n + 1} of {file_diff.path} overlaps another; join the two.")
        result += lines[at:start]
        at = start
        body = file_diff.hunks[n].lines
        for line, following in zip(body, [*body[1:], ""], strict=False):
            if line[0] == "+":
                new = line[1:].removesuffix("\r") if text else line[1:]
                result.append(new if following.startswith("\\") else new + newline)
            elif line[0] == " ":
                result.append(lines[at])
            at += line[0] in " -"
    result += lines[at:]
    if file_diff.deleted and result:
        raise JumarError(f"The diff deletes {file_diff.path}, which has other lines by now; write it again.")
    ended = [line if line.endswith("\n") else line + newline for line in result[:-1]]
    return mark + "".join(ended + result[-1:]).removeprefix(mark) if result else ""


def _key(line: str) -> str:
    return line.removeprefix("\ufeff").rstrip()


def _place(keys: list[str], file_diff: FileDiff, n: int) -> int:
    """Where a hunk begins. Its line number only settles a tie."""
    hunk, name = file_diff.hunks[n], f"Hunk {n + 1} of {file_diff.path}"
    old = [_key(line[1:]) for line in hunk.lines if line[0] in " -"]
    if not old:
        if keys:
            raise JumarError(f"{name} has no context to place it by; add a few unchanged lines around it.")
        return 0
    if hunk.start and keys[hunk.start - 1 : hunk.start - 1 + len(old)] == old:
        return hunk.start - 1
    whole, wanted = "\n".join(["", *keys, ""]), "\n".join(["", *old, ""])
    found = whole.find(wanted)
    if found < 0:
        present = set(keys)
        missing = next((line for line in old if line not in present), None)
        cause = (
            f'there is no line "{one_line(missing, 80)}"' if missing else "its lines are not in that order"
        )
        raise JumarError(f"{name} does not apply: {cause}; write it against the file as it is now.")
    if whole.find(wanted, found + 1) >= 0:
        raise JumarError(f"{name} fits in more than one place; add unchanged lines around it.")
    return whole.count("\n", 0, found)


def diffstat(diff: str) -> str:
    """Sum up a diff, as in "2 files, +10 -3"."""
    files = parse_diff(diff)
    added, removed = sum(len(file.added) for file in files), sum(len(file.removed) for file in files)
    return f"{count(len(files), 'file')}, +{added} -{removed}"
