"""The settings of the review and maintenance loops."""

from jumar.core.formats.specs.base import Count, Names, Text, WorkflowSpec


class ReviewSpec(WorkflowSpec, frozen=True, kw_only=True):
    agent: Text
    routing: Text
    every_runs: Count = 40


class BugsSpec(WorkflowSpec, frozen=True, kw_only=True):
    agent: Text
    logs: Names = ()
    repo: str = ""
    live: bool = False


class EnhanceSpec(WorkflowSpec, frozen=True, kw_only=True):
    agent: Text
    files: Names
    repo: str = ""
    live: bool = False
