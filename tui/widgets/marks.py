"""How states, times and amounts are written. Each state has a sign of its own, so colour is only an aid."""

import time
from datetime import datetime

from rich.text import Text

from jumar.core.store.spend import Spend
from jumar.core.text.units import count, dollars, number, span
from jumar.tui.widgets.text import BAD, GOOD, QUIET, WAITS, line

SIGNS = {
    ("▶", "cyan"): ("running",),
    ("◆", WAITS): ("pending", "waiting", "open", "undecided"),
    ("‖", WAITS): ("paused",),
    ("✓", GOOD): ("finished", "applied", "helped", "done", "promote"),
    ("●", GOOD): ("keep",),
    ("◇", "cyan"): ("baseline", "shadow"),
    ("✗", BAD): ("failed", "crash", "guard-failed", "hurt", "retire"),
    ("!", BAD): ("refused", "problem"),
    ("■", QUIET): ("stopped", "rejected"),
    ("←", QUIET): ("undone",),
    ("○", QUIET): ("discard", "queued"),
}
STATES = {state: look for look, states in SIGNS.items() for state in states}


def sign(state: str) -> tuple[str, str]:
    return STATES.get(state, ("·", QUIET))


def badge(state: str) -> Text:
    mark, style = sign(state)
    return line((f"{mark} {state}", style))


def rough(seconds: float) -> str:
    """In one unit, and never in seconds, so that an idle screen stays still."""
    return span(seconds).split()[0] if seconds >= 60 else "<1m"


def ago(moment: float | None) -> str:
    return f"{rough(time.time() - moment)} ago" if moment else ""


def dated(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment):%b %d %H:%M}"


def until(moment: float) -> str:
    return f"in {rough(moment - time.time())}"


def spent(spend: Spend) -> str:
    """A cost that is not known is never shown as nothing."""
    unknown = f"{count(spend.unpriced_calls, 'call')} of unknown cost"
    if spend.unpriced_calls:
        return f"{dollars(spend.cost)} and {unknown}" if spend.cost else unknown
    return dollars(spend.cost)


def noise(spread: float) -> str:
    return f"noise ±{number(float(f'{spread:.2g}'))}"


def change(before: float, after: float) -> str:
    share = f" ({(after - before) / abs(before):+.1%})" if before and before != after else ""
    return f"{number(before)} → {number(after)}{share}"
