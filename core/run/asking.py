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
    RateLimited,
    Reply,
    Request,
    Usage,
)
from jumar.core.errors import JumarError, Stopped
from jumar.core.run.budget import dollars_left
from jumar.core.store.spend import Call

if TYPE_CHECKING:
    from jumar.core.run.run import Run

BACKOFF = (0.5, 2.0)  # seconds before each further try of an agent that failed
CHARACTERS_A_TOKEN = 4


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
            # A second later than it says, since clocks differ; with no word, ever longer.
            blind = min(5 * 2 ** min(next(limits), 8), 900)
            seconds = blind if error.retry_after is None else error.retry_after + 1
            until = datetime.fromtimestamp(run.store.now() + seconds)
            with run.waiting(f"until {until:%H:%M:%S}: {error}"):
                run.stop.wait(seconds)
        except (AgentDead, AgentTimeout, BadReply):
            raise
        except AgentError as error:
            if (pause := next(backoff, None)) is None:
                raise AgentDead(f"Stopped after {len(BACKOFF) + 1} failures in a row. {error}") from None
            run.trace.heading("failed, and will be tried again", str(error))
            run.stop.wait(pause)
        reset()


def _call(run: "Run[Any]", name: str, agent: Agent, request: Request) -> Reply:
    started = time.monotonic()
    usage: Usage | None = None
    said = ""
    try:
        reply = agent.ask(request)
        usage, said = reply.usage, reply.text
    except AgentError as error:
        # A call that was turned away cost nothing; one that ran out of time cost an unknown amount.
        usage = error.usage or (Usage("") if isinstance(error, AgentTimeout) else None)
        error.args = (run.mask(str(error)),)
        raise
    except Stopped:
        usage = Usage("") if agent.contained else None
        raise
    finally:
        if usage:
            _charge(run, name, request, usage, said, time.monotonic() - started)
    for denied in reply.denied:
        run.flag(f"A tool call of {name} was denied: {denied}")
    return reply


def _charge(run: "Run[Any]", name: str, request: Request, usage: Usage, said: str, seconds: float) -> None:
    estimated = usage.cost_usd is None and not usage.input_tokens + usage.output_tokens
    if estimated:
        asked = len(request.system) + len(request.prompt)
        usage = replace(
            usage, input_tokens=asked // CHARACTERS_A_TOKEN, output_tokens=len(said) // CHARACTERS_A_TOKEN
        )
    run.store.calls.charge(
        Call(
            run_id=run.id,
            workflow=run.name,
            role=request.role,
            agent=name,
            model=usage.model or name,
            time=run.store.now(),
            seconds=seconds,
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cached_tokens=usage.cached_tokens,
            cost=usage.cost_usd,
            estimated=estimated,
        )
    )
