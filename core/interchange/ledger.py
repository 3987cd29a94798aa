"""loop-results.tsv: one line for each attempt."""

from msgspec import Struct

from jumar.core.interchange.tables import column_key, table_line
from jumar.core.text import normalized, one_line

COLUMNS = ("iteration", "commit", "metric", "delta", "status", "description")
HEADER = table_line(COLUMNS, "tsv")


class LedgerRow(Struct, frozen=True):
    iteration: int
    commit: str | None
    metric: float | None
    delta: float | None  # against the best so far
    status: str
    description: str


def ledger_name(workflow: str, first: bool) -> str:
    return "loop-results.tsv" if first else f"loop-results.{workflow}.tsv"


def cells(row: LedgerRow) -> tuple[object, ...]:
    delta = row.delta and float(f"{row.delta:.10g}")  # without the rounding error of the subtraction
    description = one_line(row.description, 500) or None
    return row.iteration, row.commit or None, row.metric, delta, row.status, description


def ledger_line(row: LedgerRow) -> str:
    """Render a row as exactly one line, with its newline."""
    return table_line(cells(row), "tsv")


def is_ledger(first_line: str) -> bool:
    """Whether a file that begins with this line has jumar's columns, so that rows may be added to it."""
    return tuple(map(column_key, normalized(first_line).strip().split("\t"))) == COLUMNS
