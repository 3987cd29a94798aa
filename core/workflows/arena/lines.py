"""The parts of a prompt: its words, its lines, and the passages that can be kept or dropped alone."""

import re

FENCE = re.compile(r"\s*(```|~~~)[^`]*")
WRAPPED = re.compile(r".{70,}[^.!?:\s]\s*")  # a long line that stops in the middle of a sentence


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def added(before: str, after: str) -> list[str]:
    old = set(before.split("\n"))
    return [line for line in dict.fromkeys(after.split("\n")) if line.strip() and line not in old]


def passages(text: str) -> list[str]:
    """Split a text into lines, each with its line end. A fenced block or a wrapped sentence stays whole."""
    found: list[str] = []
    fenced, last = False, ""
    for line in text.removesuffix("\n").split("\n") if text else ():
        if fenced or (WRAPPED.fullmatch(last) and line.lstrip()[:1].islower()):
            found[-1] += f"{line}\n"
        else:
            found.append(f"{line}\n")
        fenced, last = fenced != bool(FENCE.fullmatch(line)), line
    return found


def leads_in(passage: str) -> bool:
    """Return whether it only serves what follows it: a heading, a line that ends in a colon, or one without words."""
    return passage.startswith("#") or passage.rstrip().endswith(":") or not words(passage)
