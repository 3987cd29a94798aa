"""Pauses and stops that last across restarts."""

from jumar.core.store.store import Store

PAUSED, STOPPED = "paused", "stopped"
PREFIX = "hold:"
EVERYTHING = ""


def holds(store: Store) -> dict[str, str]:
    """By workflow. A paused one does nothing; a stopped one runs only when it is asked to."""
    return store.facts(PREFIX, str)


def hold_on(store: Store, workflow: str) -> str | None:
    held = holds(store)
    return held.get(EVERYTHING) or held.get(workflow)


def set_hold(store: Store, workflow: str, hold: str | None) -> None:
    store.set_fact(PREFIX + workflow, hold)
