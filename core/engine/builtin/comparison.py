"""`jumar compare`: a run that has a workflow's kind give its verdict on two commits."""

from typing import Any

from jumar.core.config.parser import Config
from jumar.core.config.specs import WorkflowSpec
from jumar.core.engine.steering import spec_of
from jumar.core.errors import InputError
from jumar.core.run.kind import Compare, Kind
from jumar.core.run.replay import edits
from jumar.core.run.run import Result, Run
from jumar.core.run.services import Services
from jumar.core.run.task.spec import TaskSpec
from jumar.core.search.uncommitted import working_tree
from jumar.core.store.runs import RunRecord
from jumar.core.workflows import kind_of
from jumar.core.workflows.drift.spec import DriftSpec

KIND = "compare"


def comparer(config: Config, name: str, spec: WorkflowSpec) -> Compare:
    """A task is replayed, as is the one that a drift workflow watches. Another kind has its own measure."""
    task = spec.of if isinstance(spec, DriftSpec) else name
    if task in edits.replayed_tasks(config):
        return lambda run, a, b: edits.compare(run, task, a, b)
    if isinstance(config.workflows.get(task), TaskSpec):
        raise InputError(
            f"{task} has no measure to compare by: set `replay = true`, if its work may be repeated."
        )
    if spec.kind == "chain" or not (compare := kind_of(spec.kind).compare):
        raise InputError(
            f"{name} is of kind {spec.kind}, which has no measure to compare by: "
            "name an optimize workflow, or a task with `replay = true`."
        )
    return compare


def load(services: Services, record: RunRecord) -> tuple[Kind, WorkflowSpec]:
    """The run's event holds a `workflow`, and the commits `a` and `b`. With no `b`, the working tree is meant."""
    spec = spec_of(services, name := record.event["workflow"])

    def compare(own: Run[Any]) -> Result:
        run, event = own.in_part_of(name), own.record.event
        a, b = event["a"], event["b"] or run.once("working tree", str, lambda: working_tree(run))
        result = comparer(run.config(), name, spec)(run, a, b)
        return Result(result.output, {"of": name, "a": a, "b": b} | result.summary)

    return Kind(compare), spec
