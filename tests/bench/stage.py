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


def table(columns, rows):
    """Print Markdown, each row as soon as it is there."""
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
