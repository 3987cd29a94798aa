"""The settings of the arena and the cost loop."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from jumar.core.formats.specs.base import Count, Names, Text, WorkflowSpec
from jumar.core.formats.specs.shadow import names_as_live
from jumar.core.formats.units import Duration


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


class ArenaSpec(FixtureSpec, frozen=True, kw_only=True):
    prompt_file: Text
    agent: Text
    mutator: Text
    sealed: Annotated[float, Meta(gt=0, lt=1)] = 0.4
    population: Annotated[int, Meta(ge=1, le=32)] = 4
    iterations: Count | None = None
    max_time: Duration | None = None
    give_up_after: Count = 20
    max_chars: Count | None = None

    def __post_init__(self) -> None:
        if not self.fixtures and not self.of:
            raise ValueError("an arena needs `fixtures`, or `of` to harvest them from")

    def agents(self) -> Iterable[str]:
        return filter(None, [self.agent, self.mutator, self.judge])


class CostSpec(FixtureSpec, frozen=True, kw_only=True):
    candidates: Annotated[Names, Meta(min_length=1)]
    margin: Annotated[float, Meta(gt=0, lt=1)] = 0.05
    live: bool = False

    def __post_init__(self) -> None:
        if not self.of:
            raise ValueError("of must be set")

    def agents(self) -> Iterable[str]:
        return filter(None, [*self.candidates, self.judge])

    def is_live(self, name: str, env: Mapping[str, str]) -> bool:
        return self.live or names_as_live(env, name)
