"""Telling the operator, before a run, which model will answer and what will pay for it."""

from typing import Any

from jumar.core.agents.coding import CodingAgent
from jumar.core.agents.prices import with_price
from jumar.core.run.run import Run


def billing(run: Run[Any], name: str) -> str:
    """A coding agent resolves a default or an alias only as it runs, so the model of its last call is named too."""
    agent = run.agent(name)
    said, last = agent.billing(run.env), run.store.calls.last(agent=name, estimated=False)
    if last and isinstance(agent, CodingAgent) and not agent.model(run.env).endswith(last.model):
        said += f" Its last call here went to {with_price(last.model, agent.spec.price)}."
    return said
