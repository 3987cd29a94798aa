"""The settings of a search for bugs."""

from jumar.core.config.shadow import FilingSpec
from jumar.core.config.specs import Count, Names


class BugsSpec(FilingSpec, frozen=True, kw_only=True):
    logs: Names = ()
    max_findings: Count = 20
