"""The settings of chats."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from jumar.core.config.specs import Names, WorkflowSpec
from jumar.core.text.units import DAY, Duration

CRITERIA = """\
This is a person's chat with a coding agent. Score the agent's work, not the person's requests. A step that is marked
CORRECTION shows where the person stopped the agent or set it right. A follow-up may be a correction too, or only the
next request: read it to tell. Do not hold against the agent what is marked as cut, left out or secret. In your notes,
say what the agent would have had to know about this project beforehand.

- **Right first time (0.0–1.0):** Did the agent do what was wanted without being corrected? Give 1 if nothing had to be
  corrected or repeated, 0.6 for one small correction, and 0.2 or less if the same point came up twice.
- **Project knowledge (0.0–1.0):** Did it use this project's own commands, layout and conventions at once, without
  failed guesses, long searches or being told?
- **Verification (0.0–1.0):** Did it check its changes, such as by running the tests, and claim only what the chat
  shows? Give 1 if it changed and claimed nothing.
- **Scope (0.0–1.0):** Did it do all that was asked, and nothing that was not?
"""


class ChatsSpec(WorkflowSpec, frozen=True, kw_only=True):
    criteria: ClassVar[str] = CRITERIA  # for a program that has none

    logs_of: Annotated[tuple[Literal["claude", "codex"], ...], Meta(min_length=1)] = field(name="from")
    program: str | bool = "AGENTS.md"
    editable: Names = ("*",)
    window: Duration = Duration(30 * DAY)
    idle: Duration = Duration(30 * 60)
