"""The settings of a search for improvements."""

from typing import Annotated

from msgspec import Meta

from jumar.core.config.shadow import FilingSpec
from jumar.core.config.specs import Count, Names


class EnhanceSpec(FilingSpec, frozen=True, kw_only=True):
    files: Annotated[Names, Meta(min_length=1)]
    tests: str = ""
    lint: str = ""
    max_findings: Count = 3
