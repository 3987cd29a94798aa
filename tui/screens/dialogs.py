"""Small windows over a page. Each calls back with the answer, and Esc closes it with none."""

from collections.abc import Callable, Sequence
from inspect import isawaitable

from msgspec import Struct
from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static

from jumar.tui.widgets.documents import Document
from jumar.tui.widgets.keys import Field, key
from jumar.tui.widgets.pager import Pager
from jumar.tui.widgets.text import BLANK, KEY, QUIET, Part, fit, keys, line

ROW = 69  # columns of a menu's row: the window of dialogs.tcss, less its frame and scroll bar
Then = Callable[[], object]  # what it returns is awaited, if it can be
Answers = dict[str, tuple[str, Then]]  # by key: what it means, and what it does


class Dialog(ModalScreen[None], inherit_bindings=False):
    BINDINGS = [key("escape", "close")]

    def __init__(self, *parts: Widget) -> None:
        super().__init__()
        self.parts = parts

    def compose(self) -> ComposeResult:
        yield VerticalGroup(*self.parts, id="window")

    async def open(self) -> None:
        """This returns once the dialog has the keyboard, so that keys which are on their way go to it."""
        await self.app.push_screen(self)

    async def action_close(self) -> None:
        await self.app.pop_screen()

    async def close_and(self, then: Then) -> None:
        await self.action_close()
        if isawaitable(result := then()):
            await result


def card(title: str, *parts: Widget | Text, hints: Sequence[tuple[str, str]] = ()) -> Widget:
    """Widgets and lines of text in a frame, which is as tall as they need."""
    framed = VerticalGroup(
        *(Static(each) if isinstance(each, Text) else each for each in parts), classes="card"
    )
    framed.border_title, framed.border_subtitle = line((title, "bold")), keys(hints)
    return framed


class InputDialog(Dialog):
    BINDINGS = [key("enter", "submit")]

    def __init__(
        self, title: str, then: Callable[[str], object], value: str = "", lines: Sequence[Part] = ()
    ) -> None:
        self.field, self.then = Field(value), then
        hints = [("Enter", title.split()[0].lower()), ("Esc", "cancel")]
        super().__init__(card(title, *map(line, lines), self.field, hints=hints))

    async def action_submit(self) -> None:
        await self.close_and(lambda: self.then(self.field.value.strip()))


class QuestionDialog(Dialog):
    """One key answers it. Enter gives the first answer."""

    BINDINGS = [key(letter, f"answer('{letter}')") for letter in ("enter", *"ynsaedhr")]

    def __init__(self, title: str, lines: Sequence[Part], answers: Answers) -> None:
        choices = [line((f"{letter:>3}", KEY), f"  {meaning}") for letter, (meaning, _) in answers.items()]
        text = Group(*map(line, lines), BLANK, *choices, line(("Esc", KEY), "  Go back"))
        super().__init__(card(title, Static(text)))
        self.answers = answers

    async def action_answer(self, letter: str) -> None:
        letter = next(iter(self.answers)) if letter == "enter" else letter
        if letter in self.answers:
            await self.close_and(self.answers[letter][1])
        elif letter == "n":
            await self.action_close()


async def confirm(title: str, lines: Sequence[Part], verb: str, then: Then) -> None:
    await QuestionDialog(title, lines, {"y": (verb, then)}).open()


class MenuItem(Struct, frozen=True):
    label: str
    aside: Part
    then: Then

    @property
    def row(self) -> Text:
        aside = line(self.aside)
        return line(fit(self.label, ROW - aside.cell_len - 2), "  ", aside)


class Picker(Dialog):
    """A list that narrows as its words are typed.

    Textual's CommandPalette searches in the background, so an Enter in the same burst of keys would miss.
    """

    BINDINGS = [
        key("enter", "pick"),
        key("down,ctrl+n,tab", "move(1)"),
        key("up,ctrl+p,shift+tab", "move(-1)"),
    ]

    def __init__(self, title: str, items: list[MenuItem]) -> None:
        self.items = self.fitting = items
        self.field = Field(placeholder="Type to narrow the list")
        self.options = OptionList(*(each.row for each in items))
        self.options.can_focus, self.options.styles.height = False, min(len(items), 14) + 1
        super().__init__(card(title, self.field, self.options))

    def on_input_changed(self) -> None:
        words = self.field.value.lower().split()
        fitting = [each for each in self.items if all(word in each.label.lower() for word in words)]
        if fitting != self.fitting:
            self.fitting = fitting
            self.options.set_options([each.row for each in fitting] or [line(("Nothing matches.", QUIET))])
            self.options.highlighted = 0 if fitting else None

    def action_move(self, rows: int) -> None:
        self.on_input_changed()  # the field's message may still be on its way
        if self.fitting:
            self.options.highlighted = ((self.options.highlighted or 0) + rows) % len(self.fitting)

    async def action_pick(self) -> None:
        self.on_input_changed()
        if self.fitting:
            await self.close_and(self.fitting[self.options.highlighted or 0].then)

    def on_option_list_option_selected(self) -> None:
        self.app.call_later(self.action_pick)


class TextDialog(Dialog):
    BINDINGS = [key("q,?,enter", "close")]

    def __init__(self, title: str, lines: Sequence[Part]) -> None:
        super().__init__(Pager("reader", title, document=Document([line(each) for each in lines])))
