"""What a front end needs to write text as jumar does: safe text, units, diffs, and the parts of a report."""

# ruff: noqa: F401
# mypy: implicit-reexport

from jumar.core.config.directives import ROLES
from jumar.core.config.parser import nearest
from jumar.core.text import HIDDEN, SMALL, digest, one_line, read_text, visible, write_text
from jumar.core.text.diffs import FileDiff, Hunk, parse_diff
from jumar.core.text.document import (
    CHART_SIZE,
    Block,
    Chart,
    Columns,
    Heading,
    Lines,
    Prose,
    Report,
    Table,
    as_text,
)
from jumar.core.text.inline import STATES, Inline, Span, Tone, badge, meter, sign, spans
from jumar.core.text.units import Duration, count, dated, dollars, number, quantity, span, stamp, when
