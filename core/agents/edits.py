"""Edits that a model writes in its reply, and that jumar applies: all of them, or none."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from jumar.core.agents.protocol import BadReply, PromptTooLarge
from jumar.core.errors import JumarError
from jumar.core.text.fences import fenced, split_fences
from jumar.core.text.units import some
from jumar.core.workspace.worktrees import Folder

LIMIT = 300_000  # characters of files in one prompt
SMALL = 2_000  # a file this short is simply written out again
FORMAT = """\
To change a file, write `FILE: path` on a line, and under it a code block with the whole new file.
For a long file, put only replacements in the code block, each with the exact old lines:

<<<<<<< SEARCH
old lines
=======
new lines
>>>>>>> REPLACE"""

_NAMED = re.compile(r"[\s#*`]*(?P<said>FILE:[\s*`]*)?(?P<path>.*?)[\s*`:]*", re.IGNORECASE)
_REPLACEMENT = re.compile(r"^<{5,} ?SEARCH *\n(.*?)^={7} *\n(.*?)^>{5,} ?REPLACE *$", re.M | re.S)
_MARKER = re.compile(r"^(<{5,} ?SEARCH|>{5,} ?REPLACE)", re.M)


class ReplyEditor:
    def __init__(self, folder: Folder, files: Sequence[str], room: int = LIMIT, turn: int = 0) -> None:
        """It shows as many files as fit in `room` characters. Where some do not, they take turns."""
        self.folder, self.size = folder, 0
        shown: dict[str, str] = {}
        self.left_out: list[str] = []
        first = turn % len(files) if files else 0
        for path in (*files[first:], *files[:first]):
            try:
                text = self._read(path)
            except JumarError:
                continue  # not text
            if self.size + len(text) <= room:
                shown[path] = text
                self.size += len(text)
            else:
                self.left_out.append(path)
        if self.left_out and not shown:
            raise PromptTooLarge(
                f"No editable file fits in a prompt of {room:,} characters; use a coding agent, or a larger model."
            )
        self.shown = {path: shown[path] for path in files if path in shown}
        # Tiny models manage one code block and nothing else.
        self.only = next(iter(shown)) if len(shown) == 1 and self.size < SMALL else None

    def prompt(self, task: str) -> str:
        blocks = [f"FILE: {path}\n{fenced(text)}" for path, text in self.shown.items()]
        if self.left_out:
            blocks.append(
                f"There is no room to show these files, so leave them as they are: {some(self.left_out)}"
            )
        return "\n\n".join([task, *blocks, self._ask])

    @property
    def _ask(self) -> str:
        edits = f"the whole new {self.only} in one code block" if self.only else "your edits"
        return f"Reply with one line that says what you change, then {edits}."

    def apply(self, reply: str) -> str:
        """Make the edits in `reply`, and return the rest of it."""
        parts = list(_parts(reply.replace("\r\n", "\n")))
        paths = [self._named(prose) for prose, _ in parts]
        if self.only and not any(paths) and len(parts) > 1:
            paths[0] = self.only
        new: dict[str, str] = {}
        rest, last = "", None
        for (prose, block), path in zip(parts, paths, strict=True):
            rest += prose.rstrip().rpartition("\n")[0] + "\n" if self._named(prose) else prose
            if block is None:
                if _MARKER.search(prose):
                    raise BadReply("Put the replacements in a code block, under a line `FILE: path`.")
            elif _MARKER.search(block):
                if not (last := path or last):
                    raise BadReply("Name the file above each code block, on a line `FILE: path`.")
                new[last] = _replaced(new[last] if last in new else self._read(last), block, last)
            elif path in self.left_out:
                raise BadReply(f"{path} was not shown to you, so do not write it anew.")
            elif path:
                new[last := path] = block
            elif last and last.endswith(".md"):
                raise BadReply(f"{last} holds code blocks, so fence it with four backticks.")
            else:
                rest += f"```\n{block}```\n"
        contents = {path: self._encoded(path, text) for path, text in new.items()}
        for path, data in contents.items():
            self.folder.write(path, data)
        # Tiny models echo the request, which describes nothing.
        return rest.replace(self._ask, "").strip() or f"Edit {', '.join(new)}"

    def _named(self, prose: str) -> str | None:
        """The file that the last line of `prose` names."""
        line = _NAMED.fullmatch(prose.rstrip().rpartition("\n")[2][:500])
        return (
            line["path"].removeprefix("./") if line and (line["said"] or line["path"] in self.shown) else None
        )

    def _bytes(self, path: str) -> bytes:
        parts = PurePosixPath(path).parts
        if not parts or {"/", "..", ".git"} & set(parts) or not path.isprintable() or len(path) > 250:
            raise BadReply(f"{path!r} is not a file of the project; give its path from the project's folder.")
        try:
            return self.folder.read(path)
        except FileNotFoundError:
            if (self.folder.path / path).is_dir():
                raise BadReply(f"{path} is a folder; name a file.") from None
            for parent in PurePosixPath(path).parents:
                if (self.folder.path / parent).is_file():
                    raise BadReply(f"{parent} is a file, so {path} cannot be made.") from None
            return b""
        except JumarError as error:
            raise BadReply(str(error)) from None

    def _read(self, path: str) -> str:
        try:
            return self._bytes(path).decode().replace("\r\n", "\n")
        except UnicodeDecodeError:
            raise BadReply(f"{path} is not UTF-8 text; leave it as it is.") from None

    def _encoded(self, path: str, text: str) -> bytes:
        data = text.encode(errors="replace")
        return data.replace(b"\n", b"\r\n") if b"\r\n" in self._bytes(path) else data


def _parts(reply: str) -> Iterator[tuple[str, str | None]]:
    """Each code block with the prose before it, and at last the prose after them."""
    prose = ""
    for block in split_fences(reply, nested=True):
        if block.missing:
            raise BadReply("A code block is never closed; end it with a line of backticks.")
        if block.label is None:
            prose += block.source + "\n"
        else:
            yield prose, block.code
            prose = ""
    yield prose, None


def _replaced(text: str, block: str, path: str) -> str:
    pairs = _REPLACEMENT.findall(block)
    if 2 * len(pairs) != len(_MARKER.findall(block)):
        raise BadReply(f"A replacement for {path} lacks its SEARCH, ======= or REPLACE line.")
    added = "\n" if text and not text.endswith("\n") else ""
    text = "\n" + text + added  # so that only whole lines match
    for old, new in pairs:
        if (count := len(re.findall(f"(?=\n{re.escape(old)})", text))) != 1:
            problem = "more than once; add the lines around them" if count else "nowhere; copy them exactly"
            raise BadReply(f"These SEARCH lines occur in {path} {problem}:\n{old[:500]}")
        text = text.replace(f"\n{old}", f"\n{new}")
    return text[1:].removesuffix(added)
