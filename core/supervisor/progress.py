"""How far a run has come: its attempts, its time and its spend."""

from contextlib import suppress
from typing import Any

from msgspec import Struct

from jumar.core.config.parser import Config
from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import InputError
from jumar.core.store.attempts import ENDED
from jumar.core.store.runs import RunRecord
from jumar.core.store.steering import CLOSING, STEERING, RequestStatus, Verb
from jumar.core.store.store import Store
from jumar.core.text.units import count, dollars, span
from jumar.core.workflows.optimize.spec import OptimizeSpec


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


def run_progress(store: Store, config: Config, run: RunRecord) -> RunProgress:
    spec = spec_of(config, run.workflow, run.options)
    budget = (spec or config.settings).budget_usd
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


def spec_of(config: Config, name: str, options: dict[str, Any]) -> WorkflowSpec | None:
    with suppress(InputError):
        return config.workflow(name, options)
    return None
