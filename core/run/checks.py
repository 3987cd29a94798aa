"""Running a command on commits, and keeping what it said as evidence."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from jumar.core.config.specs import WorkflowSpec
from jumar.core.store.measurements import Measurement
from jumar.core.store.store import Store
from jumar.core.store.table import new_id
from jumar.core.text import digest
from jumar.core.workspace.processes import Outcome

KEPT = ("state", "outputs")  # the folders of a run whose files its check may read
OUTPUT = 4000  # characters that a measurement keeps


class Check(Struct, frozen=True):
    """A shell command with all that it is given, apart from the commit."""

    text: str
    stdin: str = ""
    files: Mapping[str, bytes] = {}  # laid over the clean checkout

    def terms(self, spec: WorkflowSpec) -> str:
        """Evidence counts only under the terms that it was gathered under."""
        return digest(repr((self, spec.setup, spec.build)))


def kept_files(folder: Path) -> dict[str, bytes]:
    """The outputs and the state that a run has kept, by their paths in the project."""
    files = (file for kept in KEPT for file in sorted((folder / kept).rglob("*")) if file.is_file())
    return {str(Path(*file.relative_to(folder).parts[1:])): file.read_bytes() for file in files}


def record(store: Store, spec: WorkflowSpec, check: Check, outcome: Outcome, **fields: Any) -> Measurement:
    """`fields` name the workflow, the run and the commit, and whatever was read from the outcome."""
    usual: dict[str, Any] = {
        "passed": outcome.ok,
        "output": outcome.tail(OUTPUT),
        "host": outcome.host,
        "seconds": outcome.seconds,
    }
    made: dict[str, Any] = {
        "id": new_id("m"),
        "command": check.text,
        "terms": check.terms(spec),
        "time": store.now(),
    }
    return store.measurements.add(Measurement(**{**usual, **made, **fields}))
