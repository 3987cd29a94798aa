"""What a run may still spend. It is read from the store, so it holds across workers and restarts."""

from jumar.core.config.specs import Settings
from jumar.core.errors import Stopped, StopReason
from jumar.core.store.spend import Spend
from jumar.core.store.store import Store
from jumar.core.text.units import dollars


def require_budget(store: Store, run_id: str, settings: Settings) -> float:
    """Return the dollars that are left, or raise Stopped once any budget is used up."""
    run, day = store.calls.of_run(run_id), store.calls.of_day(store.now())
    for key, spent in (
        ("budget_usd", run.cost),
        ("daily_budget_usd", day.cost),
        ("budget_tokens", run.unpriced_tokens),
        ("daily_budget_tokens", day.unpriced_tokens),
    ):
        if spent >= getattr(settings, key):
            amount = dollars(spent) if key.endswith("usd") else f"{spent:,} tokens of unknown price"
            raise Stopped(StopReason.BUDGET, f"The budget is used up, at {amount}: raise `{key}` to go on.")
    return _left(run, day, settings)


def dollars_left(store: Store, run_id: str, settings: Settings) -> float:
    return _left(store.calls.of_run(run_id), store.calls.of_day(store.now()), settings)


def share_spent(store: Store, run_id: str, settings: Settings) -> float:
    """Return how much of its money a run has used, or of its tokens of unknown price if that is more."""
    run, day = store.calls.of_run(run_id), store.calls.of_day(store.now())
    money = run.cost / (run.cost + _left(run, day, settings)) if run.cost else 0
    return max(money, run.unpriced_tokens / settings.budget_tokens)


def _left(run: Spend, day: Spend, settings: Settings) -> float:
    return max(min(settings.budget_usd - run.cost, settings.daily_budget_usd - day.cost), 0)
