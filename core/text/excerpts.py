"""Cutting long texts to the room that a prompt has for them."""

from collections.abc import Mapping


def excerpt(text: str, room: int, missing: int = 0) -> str:
    """Keep the start and the end of a text, `room` characters in all, and say how much lay between.

    That includes the characters that are `missing` from its middle already.
    """
    if len(text) <= room:
        return text
    start, gap = room // 3, len(text) - room  # the end gets more, since a result stands there
    return f"{text[:start]}\n[{gap + missing:,} characters are left out here]\n{text[start + gap :]}"


def excerpts(texts: Mapping[str, str], room: int) -> dict[str, str]:
    """Share the room by max-min fairness: short texts stay whole, and the long ones get equal parts."""
    cut: dict[str, str] = {}
    for name in sorted(texts, key=lambda name: len(texts[name])):
        share = min(len(texts[name]), room // (len(texts) - len(cut)))
        cut[name], room = excerpt(texts[name], share), room - share
    return {name: cut[name] for name in texts}
