"""The lines and words of a prompt."""

import re


def added(before: str, after: str) -> list[str]:
    old = set(before.split("\n"))
    return [line for line in dict.fromkeys(after.split("\n")) if line.strip() and line not in old]


def without(text: str, dropped: str) -> str:
    return "\n".join(line for line in text.split("\n") if line != dropped)


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
