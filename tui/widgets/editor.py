"""A text editor in which a control character is a sign, never an instruction to the terminal."""

import re

from rich.text import Text
from textual.widgets import TextArea

from jumar.core.supervisor.text import HIDDEN
from jumar.tui.widgets.keys import in_order


class SafeTextArea(TextArea):
    BINDINGS = in_order(TextArea.BINDINGS)

    def __init__(self) -> None:
        super().__init__(id="editor", highlight_cursor_line=False)
        self.cursor_blink = False

    def get_line(self, line_index: int) -> Text:
        """One sign for each such character, so that the cursor keeps its place."""
        return Text(re.sub(HIDDEN, "\ufffd", self.document.get_line(line_index)), end="", no_wrap=True)
