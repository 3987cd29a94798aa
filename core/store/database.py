"""The SQLite file: its connection, its transactions and its migrations."""

import atexit
import copy
import re
import sqlite3
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

from jumar.core.errors import StoreError
from jumar.core.store.hosts import HostClaim
from jumar.core.store.locks import locked

_WRITTEN = re.compile(r"\b(?:INTO|UPDATE|DELETE FROM) (\w+)")
MIGRATIONS = sorted((Path(__file__).parent / "schema").glob("*.sql"))
_OPEN: "WeakSet[Database]" = WeakSet()


class Database:
    """One connection, shared by the threads of a process."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.change_marker = folder / "bell" / "changed"  # each commit touches it, to wake the clients
        self._writable: frozenset[str] | None = None
        self._lock = threading.RLock()
        self._path, self._write_lock = folder / "store.db", folder / "write.lock"
        with self._explained():
            with locked(self._write_lock):
                self._claim = HostClaim(folder)
            self._connection = sqlite3.connect(
                self._path, timeout=30, isolation_level=None, check_same_thread=False
            )
            _OPEN.add(self)
            self.query("PRAGMA cache_size = -64000")  # kB at most, which only a large import takes
            if self.value("PRAGMA user_version") != len(MIGRATIONS):
                self._migrate()
        self.change_marker.parent.mkdir(exist_ok=True)

    def query(self, sql: str, arguments: Sequence[object] = ()) -> list[Any]:
        with self._lock, self._explained():
            return self._connection.execute(sql, arguments).fetchall()

    def stream(self, sql: str, arguments: Sequence[object] = ()) -> Iterator[list[Any]]:
        """Yield the rows of a query in batches, so that they need not fit in memory."""
        with self._lock, self._explained():
            cursor = self._connection.execute(sql, arguments)
        while True:
            with self._lock, self._explained():
                rows = cursor.fetchmany(1000)
            if not rows:
                return
            yield rows

    def value(self, sql: str, arguments: Sequence[object] = ()) -> Any:
        rows = self.query(sql, arguments)
        return rows[0][0] if rows else None

    def restricted(self, tables: Collection[str]) -> "Database":
        """The same connection, through which only these tables can be written."""
        view = copy.copy(self)
        view._writable = frozenset(tables)
        return view

    def execute(self, sql: str, arguments: Sequence[object] = ()) -> int:
        """Run a statement that writes, and return how many rows it changed."""
        with self._writing(sql):
            return self._connection.execute(sql, arguments).rowcount

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> int:
        """As `execute`, once for each row, in one transaction."""
        with self._writing(sql):
            return self._connection.executemany(sql, rows).rowcount

    @contextmanager
    def bulk(self, table: str) -> Iterator[Any]:
        """A table of sqlite-utils in a transaction, for imports and exports."""
        import sqlite_utils  # it takes 72 ms and loads numpy, so everyday queries do without it

        self._require_writable(table)
        with self.write():
            yield sqlite_utils.Database(self._connection, execute_plugins=False).table(table)

    @contextmanager
    def write(self, *, durable: bool = False) -> Iterator[None]:
        """A transaction, or a savepoint in the one that is open. A durable one survives a power cut too."""
        run = self._connection.execute
        with self._lock:
            if self._connection.in_transaction:
                run("SAVEPOINT part")
                try:
                    yield
                except BaseException:
                    if self._connection.in_transaction:  # a full disk ends the whole of it
                        run("ROLLBACK TO part")
                    raise
                finally:
                    if self._connection.in_transaction:
                        run("RELEASE part")
                return
            # The file lock serializes writers: concurrent checkpoints can corrupt SQLite before 3.51.3.
            with self._explained(), locked(self._write_lock):
                run(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                run("BEGIN IMMEDIATE")
                with self._connection:
                    yield
                self.change_marker.touch()

    def close(self) -> None:
        with self._lock, locked(self._write_lock):
            self._connection.close()
            self._claim.release()
        _OPEN.discard(self)

    def _writing(self, sql: str) -> AbstractContextManager[None]:
        if table := _WRITTEN.search(sql):
            self._require_writable(table[1])
        return self.write()

    def _require_writable(self, table: str) -> None:
        if self._writable is not None and table not in self._writable:
            raise RuntimeError(f"{table} is not among the tables that this kind of workflow may write")

    def _migrate(self) -> None:
        """Apply the schema files that are new to this store: all of them, or none."""
        with locked(self._write_lock):
            if (version := self.value("PRAGMA user_version")) > len(MIGRATIONS):
                raise StoreError(f"{self._path} was written by a newer jumar: upgrade this one.")
            # Earlier releases listed each file here, and could be killed before they set the version.
            if self.query("PRAGMA table_info(_sqlite_migrations)"):
                version = max(version, self.value("SELECT count(*) FROM _sqlite_migrations"))
            self._path.chmod(0o600)
            self.query("PRAGMA journal_mode = WAL")
            scripts = (file.read_text() for file in MIGRATIONS[version:])
            steps = ["BEGIN IMMEDIATE", *scripts, f"PRAGMA user_version = {len(MIGRATIONS)}"]
            with self._connection:
                self._connection.executescript("\n;".join(steps))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
                raise
            raise StoreError(f"The store at {self._path} cannot be used: {error}.") from error


@atexit.register
def _close_all() -> None:
    """A store that is left open would stay claimed by this host."""
    for database in list(_OPEN):
        with suppress(OSError):  # its folder has been removed
            database.close()
