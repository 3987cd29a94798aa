"""The parts of a prompt: its words, its lines, and the passages that can be kept or dropped alone."""

import re
from collections.abc import Iterable, Iterator

FENCE = re.compile(r"\s*(```|~~~)[^`]*")
WRAPPED = re.compile(r".{70,}[^.!?:\s]\s*")  # a long line that stops in the middle of a sentence
ITEM = re.compile(r"( *)(?:([1-9]\d{0,3}|\uffff)[.)] )?")
NEXT = "\uffff"  # stands for a list item's number, where that is simply the next
FIELD = re.compile(r"\**(\w+(?: \w+)?)\**:\** ")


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


def unnumbered(text: str) -> list[str]:
    """Return its passages without the numbers of its lists, so that a new item is no change to those below it."""
    return [
        passage.replace(count, NEXT, 1) if number == count else passage
        for passage, number, count in _counted(passages(text))
    ]


def numbered(held: Iterable[str]) -> str:
    return "".join(
        passage.replace(NEXT, count, 1) if number == NEXT else passage
        for passage, number, count in _counted(held)
    )


def _counted(held: Iterable[str]) -> Iterator[tuple[str, str | None, str]]:
    """Yield each passage, its number if it is a list item, and the number that comes next at its indent."""
    last: dict[int, int] = {}
    for passage in held:
        item = ITEM.match(passage)
        assert item
        indent, number = len(item[1]), item[2]
        count = last.get(indent, 0) + 1
        yield passage, number, str(count)
        if passage.strip():
            last = {outer: n for outer, n in last.items() if outer < indent}
        if number:
            last[indent] = count if number == NEXT else int(number)


def continues(before: str, passage: str) -> bool:
    """Return whether it belongs to the passage before it, as an example's `Output: ` does to its `Input: `."""
    one, other = FIELD.match(before), FIELD.match(passage)
    return bool(one and other and one[1] != other[1]) or (passage[0] in " \t" and before[0] not in " \t")


def leads_in(passage: str) -> bool:
    """Return whether it only serves what follows it: a heading, a line that ends in a colon, or one without words."""
    return passage.startswith("#") or passage.rstrip().endswith(":") or not words(passage)
