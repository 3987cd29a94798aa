"""The arena: breed variants of a prompt, race them on fixtures, and propose a champion that a sealed test proves."""

from jumar.core.workflows.arena.loop import check, run

__all__ = ["check", "run"]
