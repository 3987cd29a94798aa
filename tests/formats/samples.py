"""A program to test with, and other people's files where this machine has them."""

import pytest

from jumar.core.search.metric import Printout
from jumar.core.text import read_text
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
