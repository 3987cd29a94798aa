"""What every agent is asked, what it answers, and the ways in which it fails."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from jumar.core.errors import JumarError, Stopped

if TYPE_CHECKING:
    from jumar.core.workspace.processes import Stop
    from jumar.core.workspace.worktrees import Folder


class Tried(Struct, frozen=True):
    """An earlier attempt, or one that another worker is `running`."""

    description: str
    status: str
    gain: float | None = None  # against the best at the time; higher is better


class Request(Struct, frozen=True, kw_only=True):
    prompt: str
    system: str
    role: str
    folder: Folder
    env: dict[str, str]
    timeout: float
    edits: bool  # False: the agent may only read
    emit: Callable[[str], None]  # gets pieces of readable text, which bring their own line ends
    stop: Stop
    files: Sequence[str] = ()  # the editable files, for agents that cannot look around
    web: bool = False
    wants_json: bool = False
    budget_usd: float | None = None  # what is left
    memory: Sequence[Tried] = ()  # oldest first


class Usage(Struct, frozen=True):
    model: str
    input_tokens: int = 0  # cached ones included
    output_tokens: int = 0
    cached_tokens: int = 0
    cost_usd: float | None = None  # None: unknown

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


class Reply(Struct, frozen=True):
    text: str
    usage: Usage
    denied: tuple[str, ...] = ()  # tool calls that the agent was not allowed to make


class Agent(Protocol):
    contained: bool  # whether it needs a sandbox

    def ask(self, request: Request) -> Reply: ...

    def missing(self, env: Mapping[str, str]) -> str | None:
        """What the agent lacks to run here, with the next step."""


class Interrupted(Stopped):
    """The run was stopped during a call, which had spent at least `usage` by then."""

    def __init__(self, stopped: Stopped, usage: Usage | None) -> None:
        super().__init__(stopped.why, str(stopped))
        self.usage = usage


class AgentError(JumarError):
    """A call failed, and a later one may not. `usage` is what it spent, where that is known."""

    def __init__(self, message: str, usage: Usage | None = None) -> None:
        super().__init__(message)
        self.usage = usage


class AgentDead(AgentError):
    """No later call can work: a bad key, a missing program, an unknown model."""


class RateLimited(AgentError):
    """A rate or usage limit, which lifts after `retry_after` seconds if the agent said so."""

    def __init__(self, message: str, usage: Usage | None = None, retry_after: float | None = None) -> None:
        super().__init__(message, usage)
        self.retry_after = retry_after


class BadReply(AgentError):
    """The reply was cut off or malformed. The message tells the agent what to mend."""

    @classmethod
    def cut_off(cls) -> BadReply:
        return cls("The reply was cut off before its end; write a shorter one.")


class AgentTimeout(AgentError):
    """The call took longer than its timeout."""
