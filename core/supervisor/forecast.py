"""What a run may cost, for the operator who is about to start it."""

from collections.abc import Iterator
from statistics import fmean

from jumar.core.config.parser import Config
from jumar.core.config.specs import WorkflowSpec
from jumar.core.supervisor.connection import Connection
from jumar.core.supervisor.progress import spec_of
from jumar.core.text.units import count, dollars, span
from jumar.core.workflows.optimize.spec import OptimizeSpec

FREE = ("command", "tune")  # unless the table names a model or a price, or a call has reported its use
CALLS = 50  # the latest, from which a price is taken


def forecast(jumar: Connection, name: str) -> list[str]:
    """What a run may take, by the workflow's history, for nothing is run. It is empty if the run is free."""
    store, config, last = jumar.store, jumar.config_in_force(), jumar.store.runs.last(workflow=name)
    if not (spec := spec_of(config, name, last.options if last and name not in config.workflows else {})):
        return []
    agents = {agent: config.agent(agent) for agent in _agents(config, spec)}
    calls = store.calls.find(workflow=name, running=False, newest=True, limit=CALLS)
    paid = [agent for agent, each in agents.items() if each.use not in FREE or each.model or each.price]
    if not paid and not any(call.cost or (call.cost is None and not call.estimated) for call in calls):
        return []
    costs, lines = [call.cost for call in calls], [f"It asks {', '.join(paid or agents)}."]
    price = fmean(cost or 0 for cost in costs) if costs and None not in costs else None
    if isinstance(spec, OptimizeSpec):
        limits = (
            spec.attempt_limit and count(spec.attempt_limit, "attempt"),
            spec.max_time and span(spec.max_time),
        )
        lines.append(f"It ends after {' or '.join(each for each in limits if each)}.")
    if isinstance(spec, OptimizeSpec) and price is not None:
        each = max(fmean(call.seconds for call in calls), 1) / spec.workers
        attempts = min(filter(None, (spec.attempt_limit, spec.max_time and spec.max_time / each)))
        lines.append(
            f"At {dollars(price)} a call lately, that is up to about {dollars(min(attempts * price, spec.budget_usd))}."
        )
    elif price is not None and last and last.cost_usd:
        lines.append(f"Its last run cost {dollars(last.cost_usd)}.")
    else:
        lines.append("What that costs is not known yet.")
    today = store.calls.of_day(store.now())
    return [
        *lines,
        f"It stops at {dollars(spec.budget_usd)}, or at {spec.budget_tokens:,} tokens of unknown price.",
        f"Today {dollars(today.cost)} of {dollars(spec.daily_budget_usd)} is known to be spent.",
    ]


def _agents(config: Config, spec: WorkflowSpec) -> Iterator[str]:
    yield from spec.agents()
    for step in spec.workflows() if spec.kind == "chain" else ():
        yield from _agents(config, config.workflows[step])
