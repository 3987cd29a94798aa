"""What `jumar check` says of a task's replays."""

from collections.abc import Iterator
from statistics import fmean as mean

from jumar.core.run.replay.cases import cases_for
from jumar.core.run.replay.judge import judge_of
from jumar.core.run.run import Run
from jumar.core.run.task.setup import task_of
from jumar.core.run.task.spec import TaskSpec
from jumar.core.store.runs import RunStatus
from jumar.core.text.units import count, dollars, span


def forecast(run: Run[TaskSpec]) -> Iterator[str]:
    """Say what a replay of the run's task would use, and what it may cost."""
    name, most = run.name, run.spec.replay_pairs
    task = task_of(run, name)
    yield (
        f"An edit of its instructions is replayed in up to {count(most, 'pair')}: {2 * most} runs of {name}, "
        f"and {most} calls of {judge_of(run, task).agent} as the judge. A harmful edit's retry is replayed too."
    )
    if (inputs := len(cases_for(run, task, most))) < most:
        yield f"{name} has {count(inputs, 'past input')} to replay so far. A clear gain takes about 15."
    drifts = {other: spec for other, spec in run.config().workflows.items() if spec.kind == "drift"}
    payers = {name: run.spec} | {other: spec for other, spec in drifts.items() if name in spec.workflows()}
    limits = ", ".join(f"{dollars(spec.budget_usd)} for {other}" for other, spec in payers.items())
    yield f"{_cost(run, 2 * most)} It stops at the budgets of the workflow that asks for it: `budget_usd` is {limits}."


def _cost(run: Run[TaskSpec], runs: int) -> str:
    past = run.store.runs.find(workflow=run.name, status=RunStatus.FINISHED, newest=True, limit=20)
    if not past or any(each.unpriced_calls for each in past):
        return "What that costs is unknown."
    cost = runs * mean(each.cost for each in past)
    seconds = runs * mean((each.finished or 0) - (each.started or 0) for each in past)
    return f"At the cost of its latest runs, that is up to {dollars(cost)} and {span(seconds)}, without the judge."
