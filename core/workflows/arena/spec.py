"""The arena's settings."""

import posixpath
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from jumar.core.config.specs import Count, Text
from jumar.core.search.fixtures.spec import FixtureSpec
from jumar.core.text.units import Duration


class ArenaSpec(FixtureSpec, frozen=True, kw_only=True):
    prompt_file: Annotated[tuple[Text, ...], Meta(min_length=1)]
    agent: str = ""
    from_disk: bool | None = None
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

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(map(posixpath.normpath, self.prompt_file)))

    @property
    def label(self) -> str:
        """The prompt files, for a sentence."""
        return " and ".join(self.paths)

    def agents(self) -> Iterable[str]:
        return filter(None, [self.agent, self.mutator, self.judge])
