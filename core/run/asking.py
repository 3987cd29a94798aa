"""One question to an agent: paid for, waited for, and tried again where that can help."""

import itertools
import time
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from jumar.core.agents.protocol import (
    Agent,
    AgentDead,
    AgentError,
    AgentTimeout,
    BadReply,
    Interrupted,
    RateLimited,
    Reply,
    Request,
    Usage,
)
from jumar.core.errors import JumarError, Stopped
from jumar.core.formats.units import DAY
from jumar.core.run.budget import dollars_left
from jumar.core.store.spend import Call

if TYPE_CHECKING:
    from jumar.core.run.run import Run

BACKOFF = (0.5, 2.0)  # seconds before each further try of an agent that failed
BLIND_WAIT, LONGEST_WAIT = 900, 7 * DAY  # seconds; after either, it asks again
CHARACTERS_A_TOKEN = 4
# Some agents count only at their end. Without this guess, no budget would bound calls that never get there.
TOKENS_A_SECOND = 1000


def ask(run: "Run[Any]", name: str, agent: Agent, request: Request, reset: Callable[[], None]) -> Reply:
    if agent.contained and run.spec.sandbox and not request.folder.containment:
        raise JumarError(
            "This machine has neither bubblewrap nor Landlock, so an agent could write anywhere: "
            "install bubblewrap, or set `sandbox = false` under [settings]."
        )
    backoff, limits = iter(BACKOFF), itertools.count()
    while True:
        run.checkpoint()
        left = dollars_left(run.store, run.id, run.spec) if agent.contained else None
        try:
            return _call(run, name, agent, replace(request, budget_usd=left))
        except RateLimited as error:
            seconds = pause_for(error.retry_after, next(limits))
            until = datetime.fromtimestamp(run.store.now() + seconds)
            day = f"{until:%Y-%m-%d} " if seconds > 12 * 3600 else ""
            with run.waiting(f"until {day}{until:%H:%M:%S}: {error}"):
                run.stop.wait(seconds)
        except (AgentDead, AgentTimeout, BadReply):
            raise
        except AgentError as error:
            if (pause := next(backoff, None)) is None:
                raise AgentDead(f"Stopped after {len(BACKOFF) + 1} failures in a row. {error}") from None
            run.trace.heading("failed, and will be tried again", str(error))
            run.stop.wait(pause)
        reset()


def pause_for(retry_after: float | None, earlier: int) -> float:
    """How long to sit out a limit, after so many `earlier` ones in this call."""
    doubling = 2.0 ** min(earlier, 16)
    if retry_after is None:
        return min(5 * doubling, BLIND_WAIT)
    # A second more than it says, since clocks differ; and ever longer if its word keeps proving wrong.
    return min(max(retry_after + 1, min(doubling / 8, BLIND_WAIT)), LONGEST_WAIT)


def _call(run: "Run[Any]", name: str, agent: Agent, request: Request) -> Reply:
    started = time.monotonic()
    usage: Usage | None = None
    said, cut_off = "", False
    try:
        reply = agent.ask(request)
        usage, said = reply.usage, reply.text
    except AgentError as error:
        usage, cut_off = error.usage, isinstance(error, AgentTimeout)
        error.args = (run.mask(str(error)),)
        raise
    except Stopped as stopped:
        usage, cut_off = stopped.usage if isinstance(stopped, Interrupted) else None, agent.contained
        raise
    finally:
        # A call that was turned away cost nothing; one that was cut off cost an amount that may be unknown.
        if usage or cut_off:
            seconds = time.monotonic() - started
            unseen = int(seconds * TOKENS_A_SECOND) if cut_off else 0
            guess = (
                len(request.system + request.prompt) // CHARACTERS_A_TOKEN + unseen,
                len(said) // CHARACTERS_A_TOKEN,
            )
            _charge(run, name, request.role, usage or Usage(""), guess, seconds)
    for denied in reply.denied:
        run.flag(f"A tool call of {name} was denied: {denied}")
    return reply


def _charge(
    run: "Run[Any]", name: str, role: str, usage: Usage, guess: tuple[int, int], seconds: float
) -> None:
    """`guess` stands for the input and output tokens of a call that reported neither them nor a price."""
    estimated = usage.cost_usd is None and not usage.tokens
    input_tokens, output_tokens = guess if estimated else (usage.input_tokens, usage.output_tokens)
    run.store.calls.charge(
        Call(
            run_id=run.id,
            workflow=run.name,
            role=role,
            agent=name,
            model=usage.model or name,
            time=run.store.now(),
            seconds=seconds,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            cached_tokens=usage.cached_tokens,
            cost=usage.cost_usd,
            estimated=estimated,
        )
    )
