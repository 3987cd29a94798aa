"""The settings of the review and maintenance loops."""

from typing import ClassVar

from jumar.core.config.specs import Count, Names, Share, Text, WorkflowSpec
from jumar.core.text.units import DAY, Duration


class ReviewSpec(WorkflowSpec, frozen=True, kw_only=True):
    self_starting: ClassVar[bool] = True

    agent: Text
    routing: Text
    every_runs: Count = 40
    worthwhile: Share = 0.05
    max_runs: Count = 3000
    files: Names = ()
    goals: str = "goals.md"
    branch: str = ""
    merge_within: Duration = Duration(7 * DAY)
