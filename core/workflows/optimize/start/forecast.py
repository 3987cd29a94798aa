"""What a search will take, before it starts."""

from contextlib import suppress
from statistics import fmean

from jumar.core.evidence import night
from jumar.core.evidence.night import OVERHEAD
from jumar.core.run.budget import dollars_left
from jumar.core.search.meter import Metric
from jumar.core.store.spend import Call
from jumar.core.text.units import count, dollars, span
from jumar.core.workflows.optimize.state import OptimizeRun, State
from jumar.core.workspace.git import GitError

KEPT = 0.25  # the share of attempts that are taken to reach the guard
USUAL_IDEA = 60  # seconds, for an agent that has not been timed yet; a judgement


def idea_cost(run: OptimizeRun) -> tuple[float, float | None]:
    """The seconds and the dollars of one idea, by the workflow's latest calls. None: the price is unknown."""
    if not (calls := _calls(run)):
        return (USUAL_IDEA, None) if _costs_money(run) else (OVERHEAD, 0)
    costs = [call.cost for call in calls if call.cost is not None]
    seconds = fmean(call.seconds for call in calls) + OVERHEAD
    return seconds, fmean(costs) if len(costs) == len(calls) else None


def idea_in_runs(run: OptimizeRun, verify_seconds: float) -> float:
    """The runs of verify that fit between two ideas. It is 0 until the agent has been timed."""
    return idea_cost(run)[0] / run.spec.workers / (verify_seconds + OVERHEAD) if _calls(run) else 0


def batch_size(run: OptimizeRun, state: State, seconds_left: float | None) -> int:
    """Two ideas go into a run only if time, and neither money nor `iterations`, is what ends the search."""
    seconds, cost = idea_cost(run)
    if seconds_left is None or run.spec.attempt_limit:
        return 1
    if cost and 2 * seconds_left / state.verify_seconds * cost > dollars_left(run.store, run.id, run.spec):
        return 1
    return night.ideas_a_run(state.verify_seconds, seconds)


def forecast(run: OptimizeRun, state: State) -> str:
    spec, test, verify = run.spec, state.test, state.verify_seconds + OVERHEAD
    (thinking, cost), is_known = idea_cost(run), bool(_calls(run)) or not _costs_money(run)
    runs, closing = test.runs_per_attempt, test.closing_runs * verify
    if state.shared:
        runs = 1 / (1 if spec.attempt_limit else night.ideas_a_run(verify, thinking))
        closing = 2 * night.final_pairs(0, test.sigma) * verify + night.SETTLING * (spec.max_time or 0)
    measuring = runs * verify + KEPT * state.guard_seconds
    thinking = thinking if is_known else 0
    each = max(
        (thinking + measuring) / spec.workers, 0 if test.deterministic or spec.resources else measuring
    )
    fitting = [max(int((spec.max_time - closing) / each), 0)] if spec.max_time else []
    attempts = min([*fitting, *filter(None, [spec.attempt_limit])])
    time = span(attempts * each + closing) + ("" if is_known else " plus the agent's time")
    if cost is None:
        money = (
            f"at a cost that is unknown (budget: {dollars(spec.budget_usd)} or {spec.budget_tokens:,} tokens)"
        )
    else:
        money = f"for about {dollars(min(attempts * cost, spec.budget_usd))}" if cost else "at no cost"
    per = f"{runs:g} verify run{'' if runs == 1 else 's'} each"
    if (
        not is_known
        and not test.deterministic
        and night.shares_runs(test.mode, verify, 0, timed=bool(spec.max_time))
    ):
        per += f", or more in shared runs if the agent takes under {span(night.CHEAP * verify)}"
    if state.shared:
        per = f"in shared runs of verify, with {count(round(1 / runs), 'new change')} in each"
    return f"Forecast: up to {count(attempts, 'attempt')} ({per}) in about {time}, {money}."


def _costs_money(run: OptimizeRun) -> bool:
    return any(run.agent(name).costs_money for name in run.spec.agent)


def _calls(run: OptimizeRun) -> list[Call]:
    return run.store.calls.find(workflow=run.name, agent=run.spec.agent, running=False, newest=True, limit=50)


def ignores_seed(run: OptimizeRun, metric: Metric, commit: str) -> bool:
    """Whether nothing reads the seed, where that may matter. It does not for the time that a benchmark takes."""
    if "JUMAR_SEED" in run.spec.verify or (metric.shape and metric.shape.is_time):
        return False
    with suppress(GitError):
        return not run.git("grep", "-lI", "JUMAR_SEED", commit)
    return True
