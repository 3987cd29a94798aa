"""Key bindings that act in the order in which the keys were pressed.

Over a slow link keys arrive in bursts. An ordinary binding waits for its key to bubble up while later keys
overtake it, so the letters of a reason could act as commands. A priority binding acts at once.
"""

from collections.abc import Iterable
from dataclasses import replace

from textual.binding import Binding, BindingType
from textual.widgets import Input


def key(keys: str, action: str, description: str = "") -> Binding:
    """With a description, it is listed in the help and the palette."""
    return Binding(keys, action, tooltip=description, priority=True, id="jumar")


def in_order(bindings: Iterable[BindingType]) -> list[BindingType]:
    return [replace(binding, priority=True) for binding in Binding.make_bindings(bindings)]


def moves(what: str) -> list[BindingType]:
    return [
        key("j,down", "move(1)", f"Down {what}"),
        key("k,up", "move(-1)", f"Up {what}"),
        key("pagedown,ctrl+d,space", "page(1)", "Down a page"),
        key("pageup,ctrl+u", "page(-1)", "Up a page"),
        key("g,home", "edge(-1)", "To the top"),
        key("G,end", "edge(1)", "To the end"),
    ]


class Field(Input):
    BINDINGS = in_order(Input.BINDINGS)

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, placeholder, compact=True)
        self.cursor_blink = False
