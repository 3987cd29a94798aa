"""One question to an agent: paid for, waited for, and tried again where that can help."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from jumar.core.agents.protocol import (
    Agent,
    AgentCrashed,
    AgentDead,
    AgentError,
    AgentRequest,
    AgentTimeout,
    BadReply,
    PromptTooLarge,
    Reply,
    Temporary,
)
from jumar.core.errors import JumarError
from jumar.core.run.budget import require_budget
from jumar.core.run.control import RunControl
from jumar.core.run.metering import metered
from jumar.core.run.waits import Waits
from jumar.core.store.runs import FlagKind
from jumar.core.store.store import Store
from jumar.core.workspace.containment.sandbox import obstacles

BACKOFF = (0.5, 2.0)  # seconds before each further try of an agent that failed for no known cause
OVERSIZED = 10  # prompts in a run that are too large, with none answered, before the model is given up


def ask(
    run: RunControl[Any],
    store: Store,
    name: str,
    agent: Agent,
    request: AgentRequest,
    reset: Callable[[], None],
) -> Reply:
    if agent.needs_sandbox and run.spec.sandbox and not request.folder.containment:
        raise JumarError(obstacles())
    backoff, waits = iter(BACKOFF), Waits(run, store, name)
    while True:
        run.checkpoint()
        left = require_budget(store, run.id, run.spec) if agent.costs_money else None
        try:
            reply = metered(run, store, name, agent, replace(request, budget_usd=left))
        except AgentError as error:
            error.args = (run.mask(str(error)),)
            if isinstance(error, PromptTooLarge) and _nothing_fits(run, store, name):
                raise AgentDead(f"Not one of {OVERSIZED} prompts was small enough. {error}") from None
            if isinstance(error, AgentDead | AgentTimeout | BadReply):
                raise
            if isinstance(error, Temporary):
                waits.sit_out(error)
            elif (pause := next(backoff, None)) is None:
                raise AgentCrashed(f"Stopped after {len(BACKOFF) + 1} failures in a row. {error}") from None
            else:
                run.trace.heading("failed, and will be tried again", str(error))
                run.stop.wait(pause)
            reset()
        else:
            waits.answered()
            for denied in reply.denied:
                run.flag(f"A tool call of {name} was denied: {denied}", FlagKind.DENIED)
            return reply


def _nothing_fits(run: RunControl[Any], store: Store, name: str) -> bool:
    """Count an oversized prompt. Where all are, a search with only a time limit would fail all night."""
    key, runs = f"oversized:{name}", store.runs
    with store.write():
        count = (runs.load(run.id, key, int) or 0) + 1
        runs.save(run.id, key, count)
    return count >= OVERSIZED and not store.calls.count(run_id=run.id, agent=name, running=False)
