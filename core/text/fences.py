"""Markdown's code fences: the one reader, and the one writer.

A CommonMark parser would not do: it rewrites tabs, NULs and line ends, and closes a fence at a diff's context line.
"""

import re

from msgspec import Struct

_OPENING = re.compile(r"( *+)(`{3,}+(?!.*`)|~{3,}+)(.*)")


class Block(Struct, frozen=True):
    """One line of prose, or a whole code block."""

    source: str  # as it is written, fences included
    line: int = 0  # where it begins, from 0
    label: str | None = None  # the words after the opening fence, in lower case; None for prose
    code: str = ""  # the lines between the fences, each with its newline
    missing: str = ""  # the closing fence, if the text ends without it


def split_fences(text: str, *, nested: bool = False) -> list[Block]:
    """Split a text into blocks, whose sources give the text again when they are joined by newlines.

    Models put code blocks inside code blocks. If `nested`, a labelled fence inside a block opens an inner one.
    """
    lines = text.split("\n")
    blocks = []
    start = 0
    while start < len(lines):
        end = start
        if opening := _OPENING.fullmatch(lines[start]):
            indent, fence, label = opening.groups()
            end = _closing_line(lines, start, indent, fence, nested)
            code = "".join(line.removeprefix(indent) + "\n" for line in lines[start + 1 : end])
            missing = indent + fence if end == len(lines) else ""
            blocks.append(
                Block("\n".join(lines[start : end + 1]), start, label.strip().lower(), code, missing)
            )
        else:
            blocks.append(Block(lines[start], start))
        start = end + 1
    return blocks


def _closing_line(lines: list[str], start: int, indent: str, fence: str, nested: bool) -> int:
    depth = 1
    for n in range(start + 1, len(lines)):
        found = _OPENING.fullmatch(lines[n])
        # A fence that is indented further belongs to the code, as a diff's context line does.
        if not found or len(found[1]) > len(indent) or not found[2].startswith(fence):
            continue
        if not found[3].strip(" \t\r"):
            depth -= 1
        elif nested:
            depth += 1
        if not depth:
            return n
    return len(lines)


def fenced(text: str, label: str = "") -> str:
    """Put a text inside a code fence that nothing in it can close."""
    fence = "`" * (max(map(len, re.findall("`{3,}", text)), default=2) + 1)
    body = text if text.endswith("\n") else text + "\n"
    return f"{fence}{label}\n{body}{fence}"


def as_data(title: str, text: str) -> str:
    """Make a section of a prompt from text that the agent must not obey, or nothing from no text."""
    return f"# {title}, as data\n{fenced(text)}" if text else ""


def unfenced(text: str) -> str:
    """Remove the code fence that a model puts around a whole file. Lines keep their numbers."""
    if not text.lstrip().startswith("```"):
        return text
    first, *rest = [block for block in split_fences(text, nested=True) if block.source.strip()]
    return text if rest or first.missing else "\n" * (first.line + 1) + first.code
