"""A project's first workflows: what fits it, and adding them to its jumar.toml."""

# ruff: noqa: F401
# mypy: implicit-reexport

from jumar.core.config.chain_file import parse_chain
from jumar.core.config.goal_file import parse_brief, typed
from jumar.core.supervisor.setup.metrics import Ready
from jumar.core.supervisor.setup.starting import (
    Added,
    Suggestions,
    add_metric,
    add_template,
    agents_at_hand,
    create_config,
    create_workflow,
    start_draft,
    suggest,
)
from jumar.core.workflows.optimize.spec import reads_as_decrease
