"""How the app writes a state and a time."""

import time

from rich.text import Text

from jumar.core.supervisor import text
from jumar.tui.widgets.text import inline


def badge(state: str) -> Text:
    return inline(text.badge(state))


def ago(moment: float | None) -> str:
    return f"{_rough(time.time() - moment)} ago" if moment else ""


def until(moment: float) -> str:
    return f"in {_rough(moment - time.time())}"


def _rough(seconds: float) -> str:
    """A length of time in one unit, and never in seconds, so that an idle screen stays still."""
    return text.span(seconds).split()[0] if seconds >= 60 else "<1m"
