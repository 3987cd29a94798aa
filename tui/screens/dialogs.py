"""Small windows over a page. Each calls back with the answer, and Esc closes it with none."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from inspect import isawaitable
from typing import Any

from msgspec import Struct
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from jumar.tui.widgets.documents import Document
from jumar.tui.widgets.keys import Field, key
from jumar.tui.widgets.listing import Listing
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.panel import Surface, frame
from jumar.tui.widgets.text import BLANK, KEY, QUIET, Part, keys, line, wrap

Then = Callable[[], Awaitable[object] | object]


class Dialog(ModalScreen[None], inherit_bindings=False):
    BINDINGS = [key("escape", "close")]

    def compose(self) -> ComposeResult:
        yield VerticalGroup(*self.parts(), id="window")

    def parts(self) -> Iterator[Widget]:
        raise NotImplementedError

    async def open(self) -> None:
        """Returns once it has the keyboard, so that keys which are already on their way go to it."""
        await self.app.push_screen(self)

    async def action_close(self) -> None:
        await self.app.pop_screen()

    async def close_and(self, then: Then) -> None:
        await self.action_close()
        if isawaitable(result := then()):
            await result


class Card(Surface):
    """Text in a frame, as tall as it needs to be. `gap` rows are left free under it, for a field to lie on."""

    def __init__(self, title: str, lines: Sequence[Strip], note: Part = "", gap: int = 0) -> None:
        super().__init__()
        self.heading, self.lines, self.note, self.gap = title, lines, note, gap

    def get_content_height(self, container: Any, viewport: Any, width: int) -> int:
        return len(self._wrapped(width)) + self.gap + 2

    def draw(self, width: int, height: int) -> list[Strip]:
        return frame(self._wrapped(width), width, height, self.heading, self.note, focused=True)

    def _wrapped(self, width: int) -> list[Strip]:
        return [row for each in self.lines for row in wrap(each, width - 4)]


class Prompt(Dialog):
    BINDINGS = [key("enter", "submit")]

    def __init__(
        self, title: str, then: Callable[[str], object], value: str = "", lines: Sequence[Strip] = ()
    ) -> None:
        super().__init__()
        self.card = Card(title, lines, keys([("Enter", title.split()[0].lower()), ("Esc", "cancel")]), gap=1)
        self.field, self.then = Field(value), then

    def parts(self) -> Iterator[Widget]:
        yield self.card
        yield self.field

    async def action_submit(self) -> None:
        await self.close_and(lambda: self.then(self.field.value.strip()))


class Question(Dialog):
    """Answered by one key. Enter gives the first answer."""

    BINDINGS = [key(letter, f"answer('{letter}')") for letter in ("enter", "y", "n", "s")]

    def __init__(self, title: str, lines: Sequence[Strip], answers: dict[str, tuple[str, Then]]) -> None:
        super().__init__()
        choices = [line((f"{letter:>3}", KEY), f"  {meaning}") for letter, (meaning, _) in answers.items()]
        self.card = Card(title, [*lines, BLANK, *choices, line(("Esc", KEY), "  Go back")])
        self.answers = answers

    def parts(self) -> Iterator[Widget]:
        yield self.card

    async def action_answer(self, letter: str) -> None:
        letter = next(iter(self.answers)) if letter == "enter" else letter
        if letter in self.answers:
            await self.close_and(self.answers[letter][1])
        elif letter == "n":
            await self.action_close()


class Choice(Struct, frozen=True):
    label: str
    aside: Part
    then: Then


class Choices(Listing[Choice], can_focus=False):
    """A list with room above it for the field that narrows it."""

    first_row = 3

    def __init__(self, title: str) -> None:
        super().__init__("choices", title, lambda each: (each.label, each.aside), "*>", identity=id)

    def draw(self, width: int, height: int) -> list[Strip]:
        rows = self.body(width - 4, height - 4) or [line(("  Nothing matches.", QUIET))]
        rule = line(("─" * (width - 4), QUIET))
        return frame(
            [line((":", KEY)), rule, *rows], width, height, self.heading, self.note, True, self.extent
        )


class Picker(Dialog):
    """A list that narrows as its words are typed."""

    BINDINGS = [
        key("enter", "pick"),
        key("down,ctrl+n,tab", "move(1)"),
        key("up,ctrl+p,shift+tab", "move(-1)"),
    ]

    def __init__(self, title: str, choices: list[Choice]) -> None:
        super().__init__()
        self.choices, self.field = choices, Field(placeholder="Type to narrow the list")
        self.listing = Choices(title)
        self.listing.styles.height = min(len(choices), 14) + 4

    def parts(self) -> Iterator[Widget]:
        yield self.listing
        yield self.field

    def on_mount(self) -> None:
        self._narrow()

    def on_input_changed(self, _: Input.Changed) -> None:
        self._narrow()

    def _narrow(self) -> None:
        words = self.field.value.lower().split()
        fitting = [each for each in self.choices if all(word in each.label.lower() for word in words)]
        if fitting != self.listing.rows:
            self.listing.clear()
            self.listing.show(fitting)

    def action_move(self, rows: int) -> None:
        self._narrow()
        self.listing.action_move(rows)

    async def action_pick(self) -> None:
        self._narrow()
        if choice := self.listing.current:
            await self.close_and(choice.then)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.listing:
            self.app.call_later(self.action_pick)


class Reader(Dialog):
    BINDINGS = [key("q,?,enter", "close")]

    def __init__(self, title: str, lines: Sequence[Strip | str]) -> None:
        super().__init__()
        self.pager = Pager("reader", title)
        self.pager.document = Document(lines)

    def parts(self) -> Iterator[Widget]:
        yield self.pager
