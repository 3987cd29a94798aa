"""The kinds of workflow. Each has a folder, with its settings in spec.py and its `KIND` in workflow.py.

Only the settings are imported at once, since every command reads the config and few run a workflow.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from jumar.core.config.specs import ChainSpec, WorkflowSpec
from jumar.core.errors import JumarError
from jumar.core.run.task.spec import TaskSpec
from jumar.core.workflows.arena.spec import ArenaSpec
from jumar.core.workflows.bugs.spec import BugsSpec
from jumar.core.workflows.chats.spec import ChatsSpec
from jumar.core.workflows.cost.spec import CostSpec
from jumar.core.workflows.drift.spec import DriftSpec
from jumar.core.workflows.enhance.spec import EnhanceSpec
from jumar.core.workflows.evaluate.spec import EvaluateSpec
from jumar.core.workflows.optimize.spec import OptimizeSpec
from jumar.core.workflows.review.spec import ReviewSpec

if TYPE_CHECKING:
    from jumar.core.run.kind import FollowUp, Kind

SPECS: dict[str, type[WorkflowSpec]] = {
    "optimize": OptimizeSpec,
    "task": TaskSpec,
    "chats": ChatsSpec,
    "evaluate": EvaluateSpec,
    "drift": DriftSpec,
    "arena": ArenaSpec,
    "cost": CostSpec,
    "review": ReviewSpec,
    "bugs": BugsSpec,
    "enhance": EnhanceSpec,
    "chain": ChainSpec,  # the engine itself runs its steps
}
# For each kind of measure, the folder whose follow_up.py judges it.
FOLLOW_UPS = {"metric": "optimize", "scores": "evaluate", "fixtures": "arena", "outcomes": "review"}


def kind_of(name: str) -> Kind:
    kind: Kind = import_module(f"{__name__}.{name}.workflow").KIND
    return kind


def follow_up_of(measure: str) -> FollowUp:
    if measure not in FOLLOW_UPS:
        raise JumarError(f"This jumar cannot follow up a measure of the kind {measure!r}: upgrade it.")
    follow_up: FollowUp = import_module(f"{__name__}.{FOLLOW_UPS[measure]}.follow_up").FOLLOW_UP
    return follow_up
