"""A diff as a document: in one column, or side by side where there is room."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice, zip_longest

from rich.text import Text

from jumar.core.supervisor.text import FileDiff, Hunk, count, parse_diff
from jumar.tui.widgets.documents import Document, Line
from jumar.tui.widgets.syntax import code, lexer_for
from jumar.tui.widgets.text import BAD, BLANK, GOOD, QUIET, WAITS, chop, fit, line, wrap

WIDE = 124  # columns, from which two sides fit
STYLES = {"+": GOOD, "-": BAD, " ": ""}
MODES = {"100644": "an ordinary file", "100755": "executable", "120000": "a symbolic link"}
Entry = tuple[str, int, int]  # a line with its sign, and its number before and after


class DiffDocument(Document):
    """Its lines are those of `head`, and then the entries. Only the entries in view are ever styled."""

    def __init__(self, text: str, head: Sequence[Line] = ()) -> None:
        super().__init__(head)
        self.files = parse_diff(text)
        self.entries: list[Entry | FileDiff | Text | None] = [None] * len(self.lines)
        self._stops: dict[str, list[int]] = {"file": [], "hunk": []}
        self._partners: dict[int, int] = {}  # the places of a removed line and of its replacement, both ways
        for file in self.files:
            self._add_file(file)
        self._digits = max(
            (len(str((h.start or 0) + len(h.lines))) for f in self.files for h in f.hunks), default=1
        )
        self._rows = lru_cache(maxsize=400)(self._styled)
        if self.files:
            lexer_for(self.files[0].path)  # its first use is slow, and this is not the drawing thread

    @property
    def size(self) -> int:
        return len(self.entries)

    @property
    def summary(self) -> Text:
        added = sum(len(file.added) for file in self.files)
        removed = sum(len(file.removed) for file in self.files)
        return line((f"{count(len(self.files), 'file')}  ", QUIET), _counts(added, removed))

    def rows(self, at: int, width: int) -> list[Text]:
        if self.entries[at] is None:
            return super().rows(at, width)
        return self._rows(at, width, self._is_split(width)) if self.anchor(at, width) == at else []

    def text(self, at: int) -> str:
        match self.entries[at]:
            case None:
                return super().text(at)
            case FileDiff(path=text) | Text(plain=text) | (text, _, _):
                return text

    def anchor(self, at: int, width: int) -> int:
        """Side by side, a new line stands beside the one that it replaces."""
        return min(at, self._partners.get(at, at)) if self._is_split(width) else at

    def stops(self, kind: str) -> Sequence[int]:
        return self._stops[kind]

    def whereabouts(self, at: int) -> str:
        n = self._file_at(at)
        return f"{self.files[n].path}  {n + 1}/{len(self.files)}" if len(self.files) > 1 else ""

    def changed_lines(self, start: int, most: int) -> Iterator[tuple[str, int, str]]:
        """The path, number and text of the added and removed lines from a place on, and then of those before it."""
        places = (at % self.size for at in range(start, start + self.size))
        changed = (
            at for at in places if isinstance(self.entries[at], tuple) and self._entry(at)[0][0] != " "
        )
        for at in islice(changed, most):
            text, before, after = self._entry(at)
            yield self.files[self._file_at(at)].path, before if text[0] == "-" else after, text

    def _is_split(self, width: int) -> bool:
        return self.side_by_side and width >= WIDE

    def _file_at(self, at: int) -> int:
        return max(bisect_right(self._stops["file"], at) - 1, 0)

    def _add_file(self, file: FileDiff) -> None:
        entries, shift = self.entries, 0
        entries += [BLANK] if entries else []
        self._stops["file"].append(len(entries))
        self._stops["hunk"].append(len(entries))
        entries += [file, *(line((f"! {fact}", f"bold {WAITS}")) for fact in _facts(file))]
        for n, hunk in enumerate(file.hunks):
            if n:
                self._stops["hunk"].append(len(entries))
                entries.append(line(("  ⋮", QUIET)))
            shift = self._add_hunk(hunk, shift)

    def _add_hunk(self, hunk: Hunk, shift: int) -> int:
        """`shift` is how many lines the file has grown by before this hunk. Returns the same, after it."""
        entries, old = self.entries, hunk.start or 1
        new, removed = old + shift, range(0)
        for sign, group in groupby(hunk.lines, key=lambda text: text[0]):
            texts, first = list(group), len(entries)
            if sign == "\\":
                entries.append(line(("  (no newline at the end of the file)", WAITS)))
                continue
            entries += [(text, old + n, new + n) for n, text in enumerate(texts)]
            for gone, come in zip(removed if sign == "+" else (), range(first, len(entries)), strict=False):
                self._partners[gone], self._partners[come] = come, gone
            old += 0 if sign == "+" else len(texts)
            new += 0 if sign == "-" else len(texts)
            removed = range(first, len(entries)) if sign == "-" else range(0)
        return new - old

    def _entry(self, at: int) -> Entry:
        entry = self.entries[at]
        assert isinstance(entry, tuple)
        return entry

    def _styled(self, at: int, width: int, split: bool) -> list[Text]:
        entry = self.entries[at]
        if isinstance(entry, Text):
            return wrap(entry, width)
        if isinstance(entry, FileDiff):
            title = line((entry.path, "bold"), "  ", _counts(len(entry.added), len(entry.removed)), " ")
            return chop(line(title, ("─" * (width - title.cell_len), QUIET)), width)
        text, partner = self._entry(at)[0], self._partners.get(at)
        if not split:
            return self._side(at, width, "-+")
        half = (width - 3) // 2
        left = [] if text[0] == "+" else self._side(at, half, "-")
        other = partner if text[0] == "-" else at
        right = [] if other is None else self._side(other, half, "+")
        return [line(fit(a, half), (" │ ", QUIET), b) for a, b in zip_longest(left, right, fillvalue=BLANK)]

    def _side(self, at: int, width: int, sides: str) -> list[Text]:
        """A line, after its number in the old file for "-" and in the new one for "+"."""
        (text, before, after), partner = self._entry(at), self._partners.get(at)
        sign, style = text[0], STYLES[text[0]]
        lexer = None if sign == "-" else lexer_for(self.files[self._file_at(at)].path)
        styled = code(text[1:], style, lexer, None if partner is None else self._entry(partner)[0][1:])
        numbers = {"-": before, "+": after}
        gutter = " ".join(f"{numbers[side] if sign in (side, ' ') else '':>{self._digits}}" for side in sides)
        rows = chop(styled, width - len(gutter) - 3)
        # The arrow keeps the end of a long comment from passing for a line of code.
        starts = [gutter, *[f"{'↳':>{len(gutter)}}"] * (len(rows) - 1)]
        return [
            line((start, style or QUIET), (f" {sign} ", f"bold {style}"), row)
            for start, row in zip(starts, rows, strict=True)
        ]


def _counts(added: int, removed: int) -> Text:
    return line((f"+{added}", GOOD), " ", (f"-{removed}", BAD))


def _facts(file: FileDiff) -> Iterator[str]:
    """What the lines of a diff do not show."""
    if file.renamed:
        yield f"Renamed from {file.old_path}"
    if file.new or file.deleted:
        yield "Deleted" if file.deleted else "New executable file" if file.mode == "100755" else "New file"
    if file.mode_changed:
        old, new = (f"{mode} ({MODES.get(mode, 'special')})" for mode in (file.old_mode, file.mode))
        yield f"Mode changed from {old} to {new}"
    if file.symlink:
        yield f"Symbolic link to {' '.join(file.added or file.removed) or 'the same place as before'}"
    if file.submodule:
        yield "Submodule: the commit that it points to is changed, and its files are not shown"
    if file.binary:
        yield "Binary file: its contents are not shown"
