"""A variant is one text. One of several files has each under a line `==> PATH <==`, as `tail` prints them."""

import re
from collections.abc import Callable, Sequence

from jumar.core.text import normalized

HEADER = re.compile(r"^==> (.+) <==$\n?", re.MULTILINE)


def joined(paths: Sequence[str], read: Callable[[str], str | None]) -> str:
    texts = [normalized(read(path) or "") for path in paths]
    if len(paths) == 1:
        return texts[0]
    return "".join(f"==> {path} <==\n{ended(text)}" for path, text in zip(paths, texts, strict=True))


def parted(paths: Sequence[str], text: str) -> dict[str, str]:
    """Return the text of each file. A header that names none of them is a line like any other."""
    if len(paths) == 1:
        return {paths[0]: text}
    files, current = dict.fromkeys(paths, ""), paths[0]
    for line in re.findall(r".*\n|.+", text):
        if (header := HEADER.fullmatch(line)) and header[1] in files:
            current = header[1]
        else:
            files[current] += line
    return files


def ended(text: str) -> str:
    return text if not text or text.endswith("\n") else f"{text}\n"
