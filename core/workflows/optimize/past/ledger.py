"""loop-results.tsv: one row for each attempt, however often the run is cut off."""

import os

from msgspec import Struct

from jumar.core.interchange.ledger import HEADER, is_ledger, ledger_line, ledger_name
from jumar.core.store.attempts import ENDED, Attempt
from jumar.core.store.facts import Key
from jumar.core.workflows.optimize.state import OptimizeRun

OWNER = Key("ledger", str)  # the workflow whose ledger has the plain name


class LedgerFile(Struct, frozen=True):
    name: str
    offset: int  # where this run's rows begin


class Ledger:
    def __init__(self, run: OptimizeRun) -> None:
        file = run.once("ledger", LedgerFile, lambda: _open(run))
        self.run, self.path, self.offset = run, run.project.root / file.name, file.offset
        if self.path.is_symlink():
            return
        if rows := run.store.attempts.find(run_id=run.id, status=ENDED):
            written = self.path.read_bytes()[file.offset :] if self.path.exists() else b""
            whole, _, torn = written.rpartition(b"\n")
            if torn:
                os.truncate(self.path, self.path.stat().st_size - len(torn))
            numbers = {line.partition(b"\t")[0].decode(errors="replace") for line in whole.split(b"\n")}
            for row in rows:
                if str(row.iteration) not in numbers:
                    self.append(row)

    def rewrite(self) -> None:
        """Write this run's rows anew, as a verdict has changed. Rows that a kill leaves out are added on resuming."""
        if self.path.is_file() and not self.path.is_symlink():
            lines = self.path.read_bytes()[self.offset :].splitlines()
            rows = self.run.store.attempts.find(run_id=self.run.id, status=ENDED)
            if len(lines) <= len(rows) + 1:  # so none is the operator's
                os.truncate(self.path, min(self.offset, self.path.stat().st_size))
                for row in rows:
                    self.append(row)

    def append(self, row: Attempt) -> None:
        if self.path.is_symlink():  # a clone or a pull may have brought one that leads anywhere
            self.run.flag(
                f"{self.path.name} is a symbolic link, so no row is written to it: remove the link."
            )
            return
        line = ledger_line(row.row)
        with self.path.open("a", encoding="utf-8") as file:
            file.write(line if file.tell() else HEADER + line)


def _open(run: OptimizeRun) -> LedgerFile:
    """The first optimize workflow gets the plain name, unless a file of another kind has it."""
    root = run.project.root
    searches = [name for name, spec in run.config().workflows.items() if spec.kind == "optimize"]
    owner = run.recall(OWNER) or next(iter(searches), run.name)
    run.remember(OWNER, "", owner)
    path = root / ledger_name(run.name, owner == run.name)
    if path.is_file() and not path.is_symlink():
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            if (first := file.readline(1000)) and not is_ledger(first):
                path = root / ledger_name(run.name, False)
    if path.is_symlink():
        return LedgerFile(path.name, 0)
    with path.open("ab+") as ledger:
        if ledger.tell() and os.pread(ledger.fileno(), 1, ledger.tell() - 1) != b"\n":
            ledger.write(b"\n")
        return LedgerFile(path.name, ledger.tell())
