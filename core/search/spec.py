"""The settings of a workflow that measures by fixtures."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from jumar.core.config.specs import Names, Text, WorkflowSpec


class Scorer(Struct, frozen=True, forbid_unknown_fields=True):
    judge: str = ""
    command: str = ""

    def __post_init__(self) -> None:
        if bool(self.judge) == bool(self.command):
            raise ValueError('must be "exact", "contains", { judge = "AGENT" } or { command = "…" }')


class FixtureSpec(WorkflowSpec, frozen=True, kw_only=True):
    """A workflow that measures by fixtures."""

    fixtures: str = ""
    input: Text = "input"
    expected: str = "expected"
    of: Names = ()
    score: Literal["exact", "contains"] | Scorer = "exact"
    max_calls: Annotated[int, Meta(ge=1, le=1_000_000)] = 1000
    workers: Annotated[int, Meta(ge=1, le=64)] = 4

    @property
    def judge(self) -> str:
        return self.score.judge if isinstance(self.score, Scorer) else ""

    def workflows(self) -> Iterable[str]:
        return self.of
