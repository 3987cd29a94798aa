"""What a front end needs to write text as jumar does: safe text, units, diffs, and the parts of a report."""

from jumar.core.config.directives import ROLES
from jumar.core.text import HIDDEN, SMALL, one_line, read_text, visible, write_text
from jumar.core.text.diffs import FileDiff, Hunk, parse_diff
from jumar.core.text.document import (
    CHART_SIZE,
    STATES,
    Block,
    Chart,
    Heading,
    Inline,
    Lines,
    Prose,
    Report,
    Span,
    Table,
    Tone,
    as_text,
    badge,
    meter,
    sign,
    spans,
)
from jumar.core.text.plot import Plot
from jumar.core.text.units import count, dated, dollars, number, span, stamp, when

__all__ = [
    "CHART_SIZE",
    "HIDDEN",
    "ROLES",
    "SMALL",
    "STATES",
    "Block",
    "Chart",
    "FileDiff",
    "Heading",
    "Hunk",
    "Inline",
    "Lines",
    "Plot",
    "Prose",
    "Report",
    "Span",
    "Table",
    "Tone",
    "as_text",
    "badge",
    "count",
    "dated",
    "dollars",
    "meter",
    "number",
    "one_line",
    "parse_diff",
    "read_text",
    "sign",
    "span",
    "spans",
    "stamp",
    "visible",
    "when",
    "write_text",
]
