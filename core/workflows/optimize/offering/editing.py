"""The rules under which an agent revises a search's proposal: those of any attempt."""

from jumar.core.run.kind import Editing
from jumar.core.store.proposals import Patch
from jumar.core.workflows.optimize.checks import changes
from jumar.core.workflows.optimize.start import baseline
from jumar.core.workflows.optimize.state import OptimizeRun, policy_of


def editing(run: OptimizeRun, patch: Patch) -> Editing:
    rules = policy_of(run, baseline.paths_named(run, patch.base)).rules
    return Editing(rules, "optimizer", lambda commit: changes.seed_refusal(run.git.diff(patch.tip, commit)))
