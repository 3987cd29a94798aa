"""Charging one call of an agent. It is stored as it starts, so that a killed engine does not lose it."""

import time
from typing import Any

from msgspec.structs import replace

from jumar.core.agents.prices import CHARACTERS_A_TOKEN
from jumar.core.agents.protocol import (
    Agent,
    AgentError,
    AgentRequest,
    AgentTimeout,
    Interrupted,
    Reply,
    Usage,
)
from jumar.core.errors import Stopped
from jumar.core.run.control import RunControl
from jumar.core.store.spend import Call
from jumar.core.store.store import Store
from jumar.core.store.table import new_id

# Without this guess, no budget would bound calls that are always cut off before they report anything.
TOKENS_A_SECOND = 1000


def metered(run: RunControl[Any], store: Store, name: str, agent: Agent, request: AgentRequest) -> Reply:
    """The agent's reply. The call is charged however it ends."""
    id, began, started = new_id("c"), store.now(), time.monotonic()
    prompt_tokens = len(request.system + request.prompt) // CHARACTERS_A_TOKEN
    usage: Usage | None = None
    said, cut_off = "", False

    def charge(usage: Usage, *, running: bool) -> None:
        seconds, estimated = time.monotonic() - started, usage.cost_usd is None and not usage.tokens
        if estimated:
            unseen = int(seconds * TOKENS_A_SECOND) if cut_off else 0
            output = len(said) // CHARACTERS_A_TOKEN
            usage = replace(usage, input_tokens=prompt_tokens + unseen, output_tokens=output)
        call = Call(
            id=id,
            run_id=run.id,
            workflow=run.name,
            role=request.role,
            agent=name,
            model=usage.model or name,
            time=began,
            seconds=seconds,
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cached_tokens=usage.cached_tokens,
            cost=usage.cost_usd,
            estimated=estimated,
            running=running,
        )
        store.calls.charge(call)

    def spent(so_far: Usage) -> None:
        nonlocal usage
        usage = so_far
        charge(so_far, running=True)

    if agent.costs_money:
        charge(Usage(""), running=True)
    try:
        reply = agent.ask(replace(request, spent=spent))
        usage, said = reply.usage, reply.text
    except AgentError as error:
        usage, cut_off = error.usage or usage, isinstance(error, AgentTimeout)
        raise
    except Stopped as stopped:
        usage = (stopped.usage if isinstance(stopped, Interrupted) else None) or usage
        cut_off = agent.costs_money
        raise
    finally:
        if usage or cut_off:
            charge(usage or Usage(""), running=False)
        else:  # it was turned away, which costs nothing
            store.calls.withdraw(id)
    return reply
