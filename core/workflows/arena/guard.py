"""What a variant may not be: empty, ever larger, without its placeholders, or a copy of the fixtures."""

import re
from collections.abc import Sequence

from jumar.core.interchange.fixtures import Fixture
from jumar.core.workflows.arena.lines import added
from jumar.core.workflows.arena.sections import HEADER, joined, parted

PLACEHOLDER = re.compile(r"\{\{\s*([\w.]+)\s*\}\}")
ROOM = 2000  # characters that a prompt may grow by default, or half its size if that is more
LONG = 24  # characters from which an input is not in a prompt by chance


def fixed(line: str) -> bool:
    """Return whether a search must leave this line where it is: it holds a placeholder, or begins a file."""
    return bool(PLACEHOLDER.search(line) or HEADER.match(line))


class VariantRules:
    def __init__(
        self, incumbent: str, fixtures: Sequence[Fixture], max_chars: int | None, paths: Sequence[str] = ("",)
    ) -> None:
        self.incumbent, self.paths = incumbent, paths
        self.max_chars = max_chars or len(incumbent) + max(ROOM, len(incumbent) // 2)
        known = _plain(incumbent)
        cases = ((_plain(fixture.input), _plain(fixture.expected)) for fixture in fixtures)
        self._cases = [(input, expected) for input, expected in cases if input.strip() and input not in known]

    def refusal(self, text: str) -> str:
        """The mutator reads this, so it quotes no fixture."""
        files = parted(self.paths, text)
        if not "".join(files.values()).strip():
            return "It is empty."
        if len(text) > self.max_chars:
            return f"It has {len(text):,} characters, and `max_chars` is {self.max_chars:,}."
        if len(files) > 1 and joined(self.paths, files.get) != text:
            return "It moves or repeats a line that begins a file."
        for path, was in parted(self.paths, self.incumbent).items():
            if lost := set(PLACEHOLDER.findall(was)) - set(PLACEHOLDER.findall(files[path])):
                return f"It drops the placeholder {{{{{min(lost)}}}}}."
        if self._pastes(text):
            return "It pastes in fixtures, where it should state a rule."
        return ""

    def _pastes(self, text: str) -> bool:
        """One long input, or two short ones that each have their answer on the same line or the next."""
        whole = _plain(text)
        quoted = [(input, expected) for input, expected in self._cases if input in whole]
        if any(len(input.strip()) >= LONG for input, _ in quoted):
            return True
        lines = added(self.incumbent, text)
        pairs = [_plain(" ".join(lines[n : n + 2])) for n in range(len(lines))]
        answered = {
            input for input, expected in quoted for pair in pairs if input in pair and expected in pair
        }
        return len(answered) >= 2


def _plain(text: str) -> str:
    """Its words, with a space round each, so that case, quotes and line breaks disguise nothing."""
    return " ".join(["", *re.findall(r"\w+", text.casefold()), ""])
