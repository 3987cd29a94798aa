"""The cost loop's settings."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from jumar.core.config.shadow import Shadowed
from jumar.core.config.specs import Names
from jumar.core.search.fixtures.spec import FixtureSpec


class CostSpec(FixtureSpec, Shadowed, frozen=True, kw_only=True):
    candidates: Annotated[Names, Meta(min_length=1)]
    margin: Annotated[float, Meta(gt=0, lt=1)] = 0.05
    live: bool = False

    def __post_init__(self) -> None:
        if not self.of:
            raise ValueError("of must be set")

    def agents(self) -> Iterable[str]:
        return filter(None, [*self.candidates, self.judge])
