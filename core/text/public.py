"""Markdown for GitHub, where some words act."""

import re

from jumar.core.text.fences import split_fences

_ACTIVE = re.compile(
    r"(?P<span>(?<!`)(`++).*?(?<!`)\2(?!`))|(?<!\w)@[\w/-]+"
    r"|(?i:\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:[\w.-]+/[\w.-]+)?#\d+)"
)


def inert(text: str) -> str:
    """Text that notifies nobody, closes no issue, loads no image and hides nothing."""
    lines = []
    for block in split_fences(text.replace("<!--", "&lt;!--").replace("![", "! [")):
        # GitHub may read an open, indented or nested fence otherwise, so only a plain one counts as code.
        is_code = (
            block.code and not block.missing and not re.search(r"\A\s|```|~~~", block.source[0] + block.code)
        )
        lines.append(block.source if is_code else _ACTIVE.sub(_quoted, block.source))
        lines += filter(None, [block.missing])
    return "\n".join(lines)


def _quoted(found: re.Match[str]) -> str:
    return found["span"] or f"`{found[0]}`"
