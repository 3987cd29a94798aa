"""Workflows that only show what they would propose, until they are made live."""

import re
from collections.abc import Mapping

from jumar.core.formats.specs.base import WorkflowSpec


class Shadowed(WorkflowSpec, frozen=True, kw_only=True):
    live: bool = False

    def is_live(self, name: str, env: Mapping[str, str]) -> bool:
        """JUMAR_LIVE lists more workflows, parted by commas or spaces."""
        return self.live or name in re.split(r"[\s,]+", env.get("JUMAR_LIVE", ""))
