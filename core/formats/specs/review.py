"""The settings of the review and maintenance loops."""

import re
from typing import Annotated

from msgspec import Meta

from jumar.core.formats.specs.base import Count, Names, Share, Text, WorkflowSpec
from jumar.core.formats.specs.shadow import Shadowed
from jumar.core.formats.units import DAY, Duration


class ReviewSpec(WorkflowSpec, frozen=True, kw_only=True):
    agent: Text
    routing: Text
    every_runs: Count = 40
    worthwhile: Share = 0.05
    max_runs: Count = 3000
    files: Names = ()
    goals: str = "goals.md"
    branch: str = ""
    merge_within: Duration = Duration(7 * DAY)


class FilingSpec(Shadowed, frozen=True, kw_only=True):
    """A workflow whose findings become GitHub issues."""

    agent: Text
    repo: str = ""
    labels: Names = ()

    def __post_init__(self) -> None:
        if self.repo and not re.fullmatch(r"\w[\w.-]*/(?!\.+$)[\w.-]+", self.repo, re.ASCII):
            raise ValueError('`repo` is written "owner/name"')
        if self.live and not self.repo:
            raise ValueError('`live` needs `repo`, the "owner/name" on GitHub to file issues in')


class BugsSpec(FilingSpec, frozen=True, kw_only=True):
    logs: Names = ()
    max_findings: Count = 20


class EnhanceSpec(FilingSpec, frozen=True, kw_only=True):
    files: Annotated[Names, Meta(min_length=1)]
    tests: str = ""
    lint: str = ""
    max_findings: Count = 3
