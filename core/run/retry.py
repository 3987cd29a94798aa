"""Ask, check, and retry with the reason: for guard repairs, reviews and malformed replies."""

from collections.abc import Callable
from typing import TypeVar

from jumar.core.agents.protocol import BadReply, PromptTooLarge

T = TypeVar("T")


class Objection(BadReply):
    """An answer is not accepted. The message goes back to the agent."""


def retry_with_feedback(step: Callable[[str], T], tries: int = 3) -> T:
    """Call `step` until it raises no objection. It gets the text to add to its prompt: nothing, at first."""
    objection = ""
    for _ in range(tries - 1):
        try:
            return step(objection)
        except PromptTooLarge:
            raise
        except BadReply as error:
            objection = f"\n\n# Your last answer was not accepted\n{error}\n"
    return step(objection)
