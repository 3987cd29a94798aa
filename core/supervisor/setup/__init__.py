"""A project's first workflows: what fits it, and adding them to its jumar.toml."""

from jumar.core.config.goal_file import typed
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

__all__ = [
    "Added",
    "Ready",
    "Suggestions",
    "add_metric",
    "add_template",
    "agents_at_hand",
    "create_config",
    "create_workflow",
    "start_draft",
    "suggest",
    "typed",
]
