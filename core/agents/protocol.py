"""What every agent is asked, what it answers, and the ways in which it fails."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec import Struct

from jumar.core.agents.numbers import Shifts
from jumar.core.errors import JumarError, Stopped, TimedOut

if TYPE_CHECKING:
    from jumar.core.config.specs import AgentSpec
    from jumar.core.workspace.processes import Stop
    from jumar.core.workspace.worktrees import Folder


class Tried(Struct, frozen=True):
    """An earlier attempt, or one that another worker is `running`."""

    description: str
    status: str
    gain: float | None = None  # against the best at the time; higher is better
    shifts: Shifts = {}  # if it changed nothing but numbers, and `tune` follows such changes


class Usage(Struct, frozen=True):
    model: str
    input_tokens: int = 0  # cached ones included
    output_tokens: int = 0  # thinking included
    cached_tokens: int = 0
    cost_usd: float | None = None  # None: unknown
    cache_write_tokens: int = 0  # of the input tokens, those that were written to the provider's cache
    cache_write_1h_tokens: int = 0  # of those, the ones that it keeps for an hour, at a higher price

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


class Handout(Struct, frozen=True):
    """What one call gets beyond its folder: variables, and the paths outside that it may use."""

    env: dict[str, str] = {}
    readable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()  # folders

    def __or__(self, other: Handout) -> Handout:
        return Handout(self.env | other.env, self.readable + other.readable, self.writable + other.writable)

    @property
    def folders(self) -> list[str]:
        return list(filter(os.path.isdir, (*self.readable, *self.writable)))


class AgentRequest(Struct, frozen=True, kw_only=True):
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
    handout: Handout = Handout()  # its variables are in `env` too
    web: bool = False
    wants_json: bool = False
    budget_usd: float | None = None  # what is left
    memory: Sequence[Tried] = ()  # oldest first
    pass_env: Sequence[str] = ()  # the secrets of `env` that a program may see, beside its provider's
    hide: Callable[[Iterable[str]], None] = lambda _: None  # masks more secrets in the transcript
    spent: Callable[[Usage], None] = lambda _: None  # gets the call's total so far, whenever that grows


class Reply(Struct, frozen=True):
    text: str
    usage: Usage
    denied: tuple[str, ...] = ()  # tool calls that the agent was not allowed to make


class Agent:
    """The base of every agent. Workers share one, so it may hold connections and what they are trying."""

    needs_sandbox = True  # whether it runs commands, or writes text that a model chose
    costs_money = True
    explores = True  # whether it can read files and run commands by itself
    can_repair = True  # whether feedback on a refused edit can lead it to a better one

    def __init__(self, spec: AgentSpec) -> None:
        self.spec = spec

    def ask(self, request: AgentRequest) -> Reply:
        raise NotImplementedError

    def missing(self, env: Mapping[str, str]) -> str | None:
        """What the agent lacks to run here, with the next step."""
        return None

    def billing(self, env: Mapping[str, str]) -> str:
        """A sentence for the operator on which model will answer, and what will pay for it."""
        raise NotImplementedError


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


class AgentCrashed(AgentDead):
    """Every try of a call failed for no known cause, which may lie in the prompt."""


class Temporary(AgentError):
    """The provider turns calls away for now: for `retry_after` seconds, if it said so."""

    def __init__(self, message: str, usage: Usage | None = None, retry_after: float | None = None) -> None:
        super().__init__(message, usage)
        self.retry_after = retry_after


class RateLimited(Temporary):
    """A rate or usage limit."""


class Unavailable(Temporary):
    """An overload or an outage: the server is at capacity, failing or still loading."""


class Unreachable(Unavailable):
    """No connection was made, so the server is down or its address is wrong."""


class BadReply(AgentError):
    """The reply was cut off or malformed. The message tells the agent what to mend."""

    @classmethod
    def cut_off(cls) -> BadReply:
        return cls("The reply was cut off before its end; write a shorter one.")


class PromptTooLarge(BadReply):
    """The prompt does not fit the model. It costs one step, as any bad reply does, but is not sent again."""


class AgentTimeout(AgentError, TimedOut):
    """The call took longer than its timeout."""


@contextmanager
def charging(spent: Callable[[], Usage | None]) -> Iterator[None]:
    """Have a call that fails or is stopped say what it had spent."""
    try:
        yield
    except AgentError as error:
        error.usage = spent()
        raise
    except Stopped as stopped:
        raise Interrupted(stopped, spent()) from None
