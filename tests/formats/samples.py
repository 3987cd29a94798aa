"""A program to test with, and other people's files where this machine has them."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from jumar.core.interchange.evaluations import read_evaluations
from jumar.core.interchange.history import read_history
from jumar.core.interchange.tables import table_lines
from jumar.core.search.reading.metric import Printout
from jumar.core.text import normalized, read_text
from tests.support import SHARED

PROGRAM = """\
# Scout
Read this first.

## Objective
Track the 5 main competitors, as [the list] names them.

## Strategies
- Search the news first.
- Keep it short.

## Constraints
- Cite every claim.
- Spend at most 3 dollars.

## Evaluation Criteria
- **Coverage (0.0–1.0):** Are all tracked competitors represented?
- **Top 3 depth (0.0–1.0):** At least 4 sources each?

## Improvement Loop
Review the scores weekly.

## Budget
Ask before buying data.
"""


def real(name):
    path = SHARED / "data" / name
    if not path.exists():
        pytest.skip(f"{name} is not on this machine")
    return read_text(path)


def read_metric(output, name=""):
    """The main metric of an output that is its own baseline."""
    printout = Printout(output)
    shape = printout.shape(name)
    return printout.metrics(shape)[shape.key].value


def parse_history(text, name, metric=None, direction=""):
    log = read_history(normalized(text).split("\n"), name, metric or "", direction)
    return replace(log, rows=list(log.rows))


def parse_evaluations(text, name="evaluations.jsonl"):
    rows, torn = read_evaluations(text.split("\n"), name)
    return SimpleNamespace(rows=list(rows), torn=torn)


def write_table(*arguments):
    return "".join(table_lines(*arguments))
