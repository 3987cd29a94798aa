"""What a search will take, before it starts."""

from contextlib import suppress

from jumar.core.text.units import count, dollars, span
from jumar.core.workflows.optimize.state import OptimizeRun, State
from jumar.core.workspace.git import GitError

KEPT = 0.25  # the share of attempts that are taken to reach the guard
OVERHEAD = 0.03  # seconds of git and containment for each run of verify


def forecast(run: OptimizeRun, state: State) -> str:
    spec, test = run.spec, state.test
    calls = run.store.calls.find(workflow=run.name, agent=spec.agent, running=False, newest=True, limit=50)
    is_free = not run.agent(spec.agent).costs_money
    thinking = sum(call.seconds for call in calls) / len(calls) if calls else 0
    measuring = test.runs_per_attempt * (state.verify_seconds + OVERHEAD) + KEPT * state.guard_seconds
    each = max((thinking + measuring) / spec.workers, 0 if test.deterministic else measuring)
    closing = test.closing_runs * state.verify_seconds
    fitting = [max(int((spec.max_time - closing) / each), 0)] if spec.max_time else []
    attempts = min([*fitting, *filter(None, [spec.attempt_limit])])
    time = span(attempts * each + closing) + ("" if calls or is_free else " plus the agent's time")
    costs = [call.cost for call in calls if call.cost is not None]
    if is_free:
        money = "at no cost"
    elif costs and len(costs) == len(calls):
        money = f"for about {dollars(min(attempts * sum(costs) / len(costs), spec.budget_usd))}"
    else:
        money = (
            f"at a cost that is unknown (budget: {dollars(spec.budget_usd)} or {spec.budget_tokens:,} tokens)"
        )
    per = f"{test.runs_per_attempt:g} verify run{'' if test.runs_per_attempt == 1 else 's'} each"
    return f"Forecast: up to {count(attempts, 'attempt')} ({per}) in about {time}, {money}."


def reads_seed(run: OptimizeRun, commit: str) -> bool:
    with suppress(GitError):
        return "JUMAR_SEED" in run.spec.verify or bool(run.git("grep", "-lI", "JUMAR_SEED", commit))
    return False
