"""What a front end shows of steering: the operator's requests, a run's progress, and what a start may cost."""

from contextlib import suppress
from statistics import fmean
from typing import Any

from msgspec import Struct

from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import InputError
from jumar.core.store.attempts import ENDED, AttemptStatus
from jumar.core.store.runs import RunRecord
from jumar.core.store.steering import CLOSING, STEERING, RequestStatus, SearchRequest, Verb
from jumar.core.store.store import Store
from jumar.core.supervisor.connection import Connection
from jumar.core.text.units import count, dollars, quantity, span, stamp
from jumar.core.workflows.optimize.spec import OptimizeSpec

__all__ = ["Request", "RequestStatus", "RunProgress", "Verb", "forecast", "request_of", "run_progress"]
FREE = ("command", "tune")  # unless the table names a model or a price, or a call has reported its use
CALLS = 50  # the latest, from which a price is taken


class Request(Struct, frozen=True, kw_only=True):
    """Something that the operator has asked of a search, and what became of it."""

    id: str
    workflow: str
    verb: Verb
    text: str
    target: str | None
    created: str | None
    status: RequestStatus
    attempt: str | None  # that took it
    result: AttemptStatus | None  # of that attempt
    outcome: str

    @property
    def title(self) -> str:
        if self.verb != Verb.IDEA:
            return f"{self.verb.title()} {self.target}"
        return f"From {self.target}: {self.text}" if self.target else self.text


def request_of(store: Store, request: SearchRequest) -> Request:
    status, outcome = request.status, request.outcome
    if row := store.attempts.get(request.attempt or ""):
        measured = "" if row.metric is None else f" at {quantity(row.metric, row.unit)}"
        outcome = f"{row.id} {row.status}{measured}. {row.reason}".strip()
        status = status if row.status == AttemptStatus.RUNNING else RequestStatus.DONE
    return Request(
        id=request.id,
        workflow=request.workflow,
        verb=request.verb,
        text=request.text,
        target=request.target,
        created=stamp(request.created),
        status=status,
        attempt=request.attempt,
        result=row.status if row else None,
        outcome=outcome,
    )


class RunProgress(Struct, frozen=True, kw_only=True):
    """How far a run is. What does not apply to it, or is not known yet, is None."""

    attempts: int | None = None  # that have ended, without retests
    iterations: int | None = None
    max_time: float | None = None
    workers: int | None = None
    seconds_left: float | None = None  # by `max_time`, or by the pace so far if that ends it sooner
    closing: bool = False  # it starts no more attempts
    waiting: int = 0  # requests of the operator's
    cost_usd: float  # of the calls whose price is known
    unpriced_calls: int
    budget_usd: float

    @property
    def parts(self) -> list[str]:
        """The most important first."""
        made = (
            f"{self.attempts}/{self.iterations} attempts"
            if self.iterations and (self.attempts or 0) <= self.iterations  # the limit may have been lowered
            else count(self.attempts or 0, "attempt")
        )
        seconds = self.seconds_left or 0
        rough = round(seconds) if seconds < 120 else 60 * round(seconds / 60)
        left = "" if self.seconds_left is None else f"about {span(rough)} left"
        unknown = " + unknown" if self.unpriced_calls else ""
        spent = f"{dollars(self.cost_usd)}{unknown} of {dollars(self.budget_usd)}"
        parts = (
            "" if self.attempts is None else made,
            "final test" if self.closing else left,
            spent,
            f"{count(self.waiting, 'request')} queued" if self.waiting else "",
        )
        return list(filter(None, parts))


def run_progress(jumar: Connection, run: RunRecord) -> RunProgress:
    store, spec = jumar.store, spec_of(jumar, run.workflow, run.options)
    budget = (spec or jumar.config_in_force().settings).budget_usd
    spend: dict[str, Any] = {"cost_usd": run.cost, "unpriced_calls": run.unpriced_calls, "budget_usd": budget}
    if not isinstance(spec, OptimizeSpec) or run.kind != spec.kind or run.trigger == STEERING:
        return RunProgress(**spend)
    retests = store.search_requests.find(workflow=run.workflow, verb=Verb.RETEST, status=RequestStatus.TAKEN)
    ended = store.attempts.count(run_id=run.id, status=ENDED)
    made = max(
        ended - 1 - store.attempts.count(id=tuple(r.attempt for r in retests), run_id=run.id, status=ENDED), 0
    )
    now, ends = store.now(), []
    if spec.max_time:
        ends.append(max(spec.max_time - (now - (run.started or now)), 0))
    if spec.attempt_limit and made and (baseline := store.attempts.get(f"{run.id}:0")):
        ends.append(max((now - baseline.created) / made * (spec.attempt_limit - made), 0))
    return RunProgress(
        attempts=made,
        iterations=spec.attempt_limit,
        max_time=spec.max_time,
        workers=spec.workers,
        seconds_left=min(ends, default=None),
        closing=bool(store.runs.load(run.id, CLOSING, bool)),
        waiting=len(store.search_requests.waiting(run.workflow)),
        **spend,
    )


def spec_of(jumar: Connection, name: str, options: dict[str, Any]) -> WorkflowSpec | None:
    with suppress(InputError):
        return jumar.config_in_force().workflow(name, options)
    return None


def forecast(jumar: Connection, name: str) -> list[str]:
    """What a run may take, by the workflow's history, for nothing is run. It is empty if the run is free."""
    store, config, last = jumar.store, jumar.config_in_force(), jumar.store.runs.last(workflow=name)
    if not (spec := spec_of(jumar, name, last.options if last and name not in config.workflows else {})):
        return []
    specs = [spec, *(config.workflows[step] for step in spec.workflows() if spec.kind == "chain")]
    agents = {agent: config.agent(agent) for each in specs for agent in each.agents()}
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
