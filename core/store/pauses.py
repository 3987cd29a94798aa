"""Pauses and stops that last across restarts."""

from jumar.core.store.facts import Key
from jumar.core.store.store import Store

PAUSED, STOPPED = "paused", "stopped"
PAUSE = Key("hold", str)
EVERYTHING = ""


def pauses(store: Store) -> dict[str, str]:
    """By workflow. A paused one does nothing; a stopped one runs only when it is asked to."""
    return store.facts(PAUSE)


def pause_of(store: Store, workflow: str) -> str | None:
    held = pauses(store)
    return held.get(EVERYTHING) or held.get(workflow)


def set_pause(store: Store, workflow: str, pause: str | None) -> None:
    store.set_fact(PAUSE.of(workflow), pause)
