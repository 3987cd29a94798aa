"""Workflows that only show what they would propose, until they are made live."""

import re
from collections.abc import Mapping

from jumar.core.config.specs import Names, Text, WorkflowSpec


class Shadowed:
    """A mixin for a spec with a `live` field."""

    __slots__ = ()
    live: bool

    def is_live(self, name: str, env: Mapping[str, str]) -> bool:
        """JUMAR_LIVE lists more live workflows, parted by commas or spaces."""
        return self.live or name in re.split(r"[\s,]+", env.get("JUMAR_LIVE", ""))


class FilingSpec(WorkflowSpec, Shadowed, frozen=True, kw_only=True):
    """A workflow whose findings become GitHub issues."""

    agent: Text
    live: bool = False
    repo: str = ""
    labels: Names = ()

    def __post_init__(self) -> None:
        if self.repo and not re.fullmatch(r"\w[\w.-]*/(?!\.+$)[\w.-]+", self.repo, re.ASCII):
            raise ValueError('`repo` is written "owner/name"')
        if self.live and not self.repo:
            raise ValueError('`live` needs `repo`, the "owner/name" on GitHub to file issues in')
