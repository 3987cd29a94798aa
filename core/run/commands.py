"""How a workflow's commands are set up, and what of their output may be shown."""

from msgspec.structs import replace

from jumar.core.config.specs import WorkflowSpec
from jumar.core.workspace.processes import Outcome
from jumar.core.workspace.secrets import Mask
from jumar.core.workspace.worktrees import WorktreeConfig


def time_limit(spec: WorkflowSpec) -> float:
    """For a command that measures or checks."""
    return getattr(spec, "verify_timeout", spec.timeout)


def worktree_config(spec: WorkflowSpec) -> WorktreeConfig:
    names = set(WorktreeConfig.__struct_fields__) - {"timeout", "history"}
    shared = {name: getattr(spec, name) for name in names}
    return WorktreeConfig(**shared, timeout=max(spec.timeout, time_limit(spec)))


def masked(outcome: Outcome, mask: Mask) -> Outcome:
    return replace(outcome, stdout=mask(outcome.stdout), stderr=mask(outcome.stderr))
