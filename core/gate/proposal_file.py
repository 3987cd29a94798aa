"""proposals/DATE-slug.md: a proposal as a person reads, ticks or writes it."""

import re
from pathlib import PurePath

from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.text import HIDDEN, normalized, one_line, visible
from jumar.core.text.fences import Block, fenced, split_fences
from jumar.core.text.front_matter import field_line, read_front_matter, set_fields, split_front_matter

_FIELDS = ("id", "title", "status", "created", "applied", "reason")
_BOX = re.compile(r"\s*+(?:[-*+•–]|\d+[.)])?\s*+\[([^\]]{0,3})\]\W*+approve", re.I)
_HEADING = re.compile(
    r"(?: {0,3}#{1,6}[^a-z]*+|\*\*(?=.*\*\*:?\s*$))(?:(what changed|rationale)\W*|(proposed)\b(.*))",
    re.IGNORECASE,
)
# In an agent's prose: a tick box, a diff, HTML, or a fence that viewers may end elsewhere than we do.
_IMITATION = re.compile(
    r"\[[^\]\n]{0,3}\]\W{0,9}approve|[`~]{3}\s*(?:u?diff|patch|quoted)|[^`~\n][`~]{3}",
    re.I,
)
_NO_NEWLINE = "⟨no newline⟩"


class ProposalFile(Struct, frozen=True):
    id: str = ""  # empty in a file that a person dropped in
    status: str = "pending"
    created: str = ""
    applied: str = ""
    ticked: bool = False
    title: str = ""
    body: str = ""  # Markdown: what changed, and the evidence
    diff: str = ""
    rationale: str = ""
    reason: str = ""  # why it was rejected, refused or failed


def render_proposal(file: ProposalFile, diff_heading: str = "Proposed edit") -> str:
    """The file's text. The diff and fields are read back exactly, and the prose as `visible` shows it.

    `diff_heading` must begin with "Proposed".
    """
    front = "".join(field_line(key, value) for key in _FIELDS if (value := getattr(file, key)))
    parts = [f"---\n{front}---\n{_box(file.ticked)}"]
    if body := _contained(file.body.removeprefix("## What changed\n")):
        parts.append(f"## What changed\n{body}")
    if file.diff:
        parts.append(f"## {one_line(diff_heading).replace('<', '&lt;')}\n{_diff_block(file.diff)}")
    if rationale := _contained(file.rationale):
        parts.append(f"## Rationale\n{rationale}")
    return "\n\n".join(parts) + "\n"


def _box(ticked: bool) -> str:
    return f"- [{'x' if ticked else ' '}] Approve this proposal"


def _contained(prose: str) -> str:
    """Markdown as it is; but in a fence, if any of it could pass for another part of the file."""
    text = visible(normalized(prose)).strip()
    blocks = split_fences(text)
    lines = [block.source for block in blocks if block.label is None]
    imitates = any(
        _HEADING.fullmatch(line) or _BOX.match(line) or re.search("<[!?/a-zA-Z]", line) for line in lines
    )
    return fenced(text, "quoted") if imitates or blocks[-1].missing or _IMITATION.search(text) else text


def _diff_block(diff: str) -> str:
    """What an editor would hide or drop, such as a carriage return, is spelled out as ⟨U+000D⟩."""
    if diff.endswith("\n") and not re.search(HIDDEN, diff):
        return fenced(diff, "diff")
    escaped = re.sub(f"{HIDDEN}|⟨", lambda match: f"⟨U+{ord(match[0]):04X}⟩", diff)
    return fenced(escaped if diff.endswith("\n") else escaped + _NO_NEWLINE, "diff escaped")


def _diff_of(block: Block) -> str:
    if block.label != "diff escaped":
        return block.code
    escaped = block.code.removesuffix(_NO_NEWLINE + "\n")
    return re.sub(r"⟨U\+([0-9A-F]{4,5})⟩", lambda match: chr(int(match[1], 16)), escaped)


def _blocks(text: str, name: str, first_line: int = 1) -> list[Block]:
    if (last := (blocks := split_fences(text))[-1]).missing:
        raise InputError(f"{name}, line {first_line + last.line}: this code fence is never closed; close it.")
    return blocks


def _find_box(blocks: list[Block]) -> tuple[int, re.Match[str]] | None:
    """The first tick box outside code and comments."""
    commented = False
    for n, block in enumerate(blocks):
        if block.label is None:
            if not commented and (box := _BOX.match(block.source)):
                return n, box
            opened, closed = block.source.rfind("<!--"), block.source.rfind("-->")
            commented = commented if opened == closed else opened > closed
    return None


def _is_ticked(box: re.Match[str]) -> bool:
    return box[1].strip().lower().removesuffix("\ufe0f") in ("x", "✓", "✔", "✅")


def parse_proposal(text: str, name: str = "proposal") -> ProposalFile:
    front, rest = split_front_matter(normalized(text))
    fields = _fields(front, name)
    blocks = _blocks(rest, name, front.count("\n") + 1)
    box = _find_box(blocks)
    if box:
        del blocks[box[0]]
    parts: dict[str, list[Block]] = {"what changed": [], "proposed": [], "rationale": []}
    part, target = "what changed", ""
    for block in blocks:
        if heading := _HEADING.fullmatch(block.source):
            part, target = (heading[1] or heading[2]).lower(), heading[3] or target
        else:
            parts[part].append(block)
    diffs = _take_diffs(parts)
    diff = "".join(map(_diff_of, diffs))
    # A hand-written hunk may leave the name of its file to the heading.
    if diff.startswith("@@") and (path := re.fullmatch(r" `?([\w./-]+\.\w+)`? edit\W*", target, re.I)):
        diff = f"--- a/{path[1]}\n+++ b/{path[1]}\n{diff}"
    body = _prose(parts["what changed"] + parts["proposed"])
    return ProposalFile(
        id=fields["id"],
        status=fields["status"].lower() or "pending",
        created=fields["created"],
        applied=fields["applied"],
        ticked=box is not None and _is_ticked(box[1]),
        title=fields["title"] or _title(body, name),
        body=body,
        diff=diff,
        rationale=_prose(parts["rationale"]),
        reason=fields["reason"],
    )


def _fields(front: str, name: str) -> dict[str, str]:
    found = read_front_matter(front, name)
    fields = {}
    for key in _FIELDS:
        if not isinstance(value := found.get(key, ""), str):
            raise InputError(f"{name}: `{key}` in the front matter must be text; put it in quotes.")
        fields[key] = value
    return fields


def _take_diffs(parts: dict[str, list[Block]]) -> list[Block]:
    """Takes out the fences of the Proposed section, or failing that any that are labelled as a diff."""
    labels = ("diff", "diff escaped", "udiff", "patch")
    for names, wanted in ((["proposed"], labels), (["proposed"], ("", "text")), (list(parts), labels)):
        if diffs := [block for part in names for block in parts[part] if block.label in wanted]:
            for part in names:
                parts[part] = [block for block in parts[part] if block.label not in wanted]
            return diffs
    return []


def _prose(blocks: list[Block]) -> str:
    return "\n".join(block.code if block.label == "quoted" else block.source for block in blocks).strip()


def _title(body: str, name: str) -> str:
    heading = re.match(r"#+ +(.+)", body)
    slug = re.sub(r"^\d{4}-\d\d-\d\d-", "", PurePath(name).stem).replace("-", " ")
    return one_line(heading[1] if heading else slug)


def same_diff(a: str, b: str) -> bool:
    """Whether two diffs are equal but for what editors do on saving: line ends and trailing blanks."""

    def saved(diff: str) -> str:
        return "\n".join(line.rstrip(" \t\r") for line in diff.split("\n")).rstrip("\n")

    return saved(a) == saved(b)


def restamp(text: str, *, ticked: bool | None = None, **front_matter: str) -> str:
    """The file with its box and these fields set (an empty value removes one), and all else as it was."""
    front, rest = split_front_matter(normalized(text))
    if ticked is not None:
        blocks = _blocks(rest, "The proposal", front.count("\n") + 1)
        lines = [block.source for block in blocks]
        found = _find_box(blocks)
        if not found:
            lines.insert(0, _box(ticked) + "\n")
        elif _is_ticked(found[1]) != ticked:
            n, box = found
            lines[n] = lines[n][: box.start(1)] + ("x" if ticked else " ") + lines[n][box.end(1) :]
        rest = "\n".join(lines)
    result = (set_fields(front, front_matter) if front or front_matter else "") + rest
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    return mark + (result.replace("\n", "\r\n") if "\r\n" in text else result)
