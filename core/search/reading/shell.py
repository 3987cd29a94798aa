"""Finding the simple commands of a shell text, so that those in pipes can be watched."""

import re

from msgspec import Struct

_ANYWHERE = r"\\.|`[^`]*+`|\$\(\((?:[^()]|\([^()]*+\))*+\)\)|\$\{[^{}]*+\}"
_QUOTED = re.compile(rf"""{_ANYWHERE}|(?P<open>\$\()|(?P<close>")""", re.S)
_CODE = re.compile(
    rf"""{_ANYWHERE}|'[^']*+'|<<<|[<>]&|>\||(?<!\S)\[\[\s.*?\]\]|\w++\s*+\(\)"""
    r"""|(?<![^\s(;])case\s(?:(?!\bcase\s).)*?\besac\b"""
    r"""|(?P<end><<-?\s*+['"\\]?(?P<word>\w++).*?\n\t*+(?P=word)$|&&|\|[|&]|[;&\n]|(?<!\S)#[^\n]*+)"""
    r"""|(?P<pipe>\|)|(?P<open>["(])|(?P<close>\))|(?P<unknown><<|\b(?:case\s\S++\s++in|esac)\b|['`])""",
    re.S | re.M,
)
_BEFORE = re.compile(r"(?:\s|\\\n|(?:then|do|else|\{|function\s++\w++)\s|\w++\s*+\(\))*+")
_COMPOUND = re.compile(r"(!|\}|if|elif|fi|for|while|until|done|case|function)(\s|$)|\[\[")


class Stage(Struct, frozen=True):
    """One simple command."""

    start: int
    text: str
    reader: str | None = None  # the text after the pipe that it writes to

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def stages(text: str) -> list[Stage]:
    """Those outside conditions, `case` and here-documents. None are given if the syntax is not understood."""
    found, at = [], 0
    nesting = [("", 0)]  # each bracket or quote that is open, and where its current command began
    while token := (_QUOTED if nesting[-1][0] == '"' else _CODE).search(text + "\n", at):
        (opener, start), kind, at = nesting[-1], token.lastgroup, token.end()
        if kind == "unknown" or (kind == "close" and not opener):
            return []
        if kind == "open":
            nesting.append((token[0], at))
        elif kind:
            start = _BEFORE.match(text, start, token.start()).end()  # type: ignore[union-attr]
            command = text[start : token.start()]
            if opener != '"' and command and not _COMPOUND.match(command):
                found.append(Stage(start, command, text[at:] if kind == "pipe" else None))
            nesting[-1:] = [] if kind == "close" else [(opener, at)]
    return found if len(nesting) == 1 else []
