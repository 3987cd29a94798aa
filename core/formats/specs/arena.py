"""The settings of the arena and the cost loop."""

from jumar.core.formats.specs.base import Count, Names, Share, Text, WorkflowSpec


class ArenaSpec(WorkflowSpec, frozen=True, kw_only=True):
    prompt_file: Text
    agent: Text
    mutator: Text
    max_calls: Count = 1000


class CostSpec(WorkflowSpec, frozen=True, kw_only=True):
    of: Names
    candidates: Names
    margin: Share = 0.05
    live: bool = False
