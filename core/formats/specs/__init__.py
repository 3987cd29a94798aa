"""What jumar.toml may say, as typed records. A workflow's `kind` picks its record."""

from jumar.core.formats.specs.arena import ArenaSpec, CostSpec
from jumar.core.formats.specs.base import AgentSpec, Price, Settings, Trigger, WorkflowSpec
from jumar.core.formats.specs.optimize import OptimizeSpec
from jumar.core.formats.specs.program import DriftSpec, EvaluateSpec
from jumar.core.formats.specs.review import BugsSpec, EnhanceSpec, ReviewSpec
from jumar.core.formats.specs.task import ChainSpec, TaskSpec

SPECS: dict[str, type[WorkflowSpec]] = {
    "optimize": OptimizeSpec,
    "task": TaskSpec,
    "evaluate": EvaluateSpec,
    "drift": DriftSpec,
    "arena": ArenaSpec,
    "cost": CostSpec,
    "review": ReviewSpec,
    "bugs": BugsSpec,
    "enhance": EnhanceSpec,
    "chain": ChainSpec,
}

__all__ = ["SPECS", "AgentSpec", "Price", "Settings", "Trigger", "WorkflowSpec"]
