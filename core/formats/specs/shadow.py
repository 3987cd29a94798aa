"""Workflows that only show what they would propose, until they are made live."""

import re
from collections.abc import Mapping

from jumar.core.formats.specs.base import WorkflowSpec


class Shadowed(WorkflowSpec, frozen=True, kw_only=True):
    live: bool = False

    def is_live(self, name: str, env: Mapping[str, str]) -> bool:
        return self.live or names_as_live(env, name)


def names_as_live(env: Mapping[str, str], name: str) -> bool:
    """JUMAR_LIVE lists workflows, parted by commas or spaces."""
    return name in re.split(r"[\s,]+", env.get("JUMAR_LIVE", ""))
