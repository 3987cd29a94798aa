"""What the benchmarks share: a throwaway project, and a table."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support import Repo


@contextmanager
def scratch_repo():
    """An empty repository with a jumar home of its own. Its engine is stopped afterwards."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory(prefix="jumar-bench-", ignore_cleanup_errors=True) as folder:
        os.environ["JUMAR_HOME"] = f"{folder}/home"
        repo = Repo(Path(folder, "project"))
        try:
            yield repo
        finally:
            repo.jumar("stop", code=None)


def head(*columns):
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    """A line of Markdown. A float is a share."""
    print(
        "|",
        " | ".join(f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def table(columns, rows):
    head(*columns)
    for cells in rows:
        row(*cells)
