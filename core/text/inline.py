"""Text within a line of a report: its tones, and the signs and bars that stand beside it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias


class Tone(StrEnum):
    """How text stands out. The values name only a terminal's own colours, which suit its background."""

    PLAIN = ""
    STRONG = "bold"
    QUIET = "dim"
    GOOD = "green"
    BAD = "red"
    WARNING = "yellow"
    ACCENT = "cyan"
    SELECTED = "bold cyan reverse"


class Span(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN


class Ornament(Span):
    """A sign or a bar that repeats what the words beside it say. Only a terminal shows it."""


Inline: TypeAlias = "str | Span | Sequence[Inline]"


_SIGNS = {
    Span("▶", Tone.ACCENT): ("running",),
    Span("◆", Tone.WARNING): ("pending", "waiting", "open", "undecided"),
    Span("↑", Tone.ACCENT): ("published",),
    Span("‖", Tone.WARNING): ("paused",),
    Span("✓", Tone.GOOD): ("finished", "applied", "helped", "done", "promote"),
    Span("●", Tone.GOOD): ("keep",),
    Span("◇", Tone.ACCENT): ("baseline", "shadow"),
    Span("✗", Tone.BAD): ("failed", "crash", "guard-failed", "hurt", "retire"),
    Span("!", Tone.BAD): ("refused", "problem"),
    Span("!", Tone.WARNING): ("stuck", "out of budget", "cut off", "untrusted"),
    Span("■", Tone.QUIET): ("stopped", "rejected"),
    Span("←", Tone.QUIET): ("undone",),
    Span("○", Tone.QUIET): ("discard", "queued"),
}
STATES = {state: look for look, states in _SIGNS.items() for state in states}


def sign(state: str) -> Span:
    """Each state has a sign of its own, so colour is only an aid."""
    return STATES.get(state, Span("·", Tone.QUIET))


def signed(mark: Span, text: Inline) -> list[Inline]:
    return [Ornament(f"{mark.text} ", mark.tone), text]


def badge(state: str) -> list[Inline]:
    return signed(sign(state), Span(state, sign(state).tone))


def meter(share: float, width: int, tone: Tone = Tone.ACCENT) -> list[Span]:
    filled = round(min(max(share, 0), 1) * width)
    return [Ornament("━" * filled, tone), Ornament("─" * (width - filled), Tone.QUIET)]


def quiet(text: str) -> Span:
    return Span(text, Tone.QUIET)


def dotted(*parts: Inline) -> list[Inline]:
    """The parts that are not empty, with a dot between them."""
    return [each for part in parts if part for each in (quiet(" · "), part)][1:]


def spans(text: Inline) -> Iterator[Span]:
    if isinstance(text, str | Span):
        yield Span(text) if isinstance(text, str) else text
    else:
        for part in text:
            yield from spans(part)


def words(text: Inline) -> str:
    """The text without its tones and ornaments."""
    if isinstance(text, str):
        return text
    return "".join(span.text for span in spans(text) if not isinstance(span, Ornament))
