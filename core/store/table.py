"""A table whose rows are the fields of a struct."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from functools import cache
from itertools import chain
from types import UnionType
from typing import Any, ClassVar, Generic, TypeVar, get_args

import msgspec
from msgspec import Struct

from jumar.core.errors import InputError
from jumar.core.store.database import Database

R = TypeVar("R", bound=Struct)
LISTED = "(SELECT value FROM json_each(?))"  # for `IN`, with a list of any length as one `json_text`


def new_id(letter: str) -> str:
    """Short enough to type, and unique across clones."""
    return letter + "".join("0123456789abcdefghjkmnpqrstvwxyz"[byte % 32] for byte in os.urandom(9))


def json_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


class RecordTable(Generic[R]):
    """Numbers and text are stored as they are, and anything else as JSON."""

    name: ClassVar[str]
    record: type[R]
    order: ClassVar[str] = "rowid"

    def __init__(self, db: Database) -> None:
        self.db = db
        self._fields = self.record.__struct_fields__
        self._columns = ", ".join(f'"{field}"' for field in self._fields)
        self._insert = f"INSERT INTO {self.name} ({self._columns}) VALUES ({_marks(self._fields)})"

    def add(self, record: R) -> R:
        self.db.execute(self._insert, self._row(record))
        return record

    def add_all(self, records: Iterable[R]) -> int:
        return self.db.execute_many(self._insert, map(self._row, records))

    def put(self, record: R) -> R:
        """Add a record, or overwrite the one with its id, which keeps its place."""
        updates = ", ".join(f'"{field}" = excluded."{field}"' for field in self._fields)
        self.db.execute(f"{self._insert} ON CONFLICT DO UPDATE SET {updates}", self._row(record))
        return record

    def merge(self, records: Iterable[R]) -> int:
        """Add those that are not there yet, and return how many that was."""
        with self.db.bulk(self.name) as table:
            before = table.db.conn.total_changes
            table.insert_all(chain([list(self._fields)], map(self._row, records)), ignore=True)
            return int(table.db.conn.total_changes - before)

    def change(self, id: str, **fields: object) -> None:
        updates = ", ".join(f'"{field}" = ?' for field in fields)
        values = [self._cell(field, value) for field, value in fields.items()]
        self.db.execute(f"UPDATE {self.name} SET {updates} WHERE id = ?", [*values, id])

    def remove(self, **equal: object) -> int:
        condition, values = matching(equal)
        return self.db.execute(f"DELETE FROM {self.name} WHERE {condition}", values)

    def get(self, id: str) -> R | None:
        return self.last(id=id)

    def __getitem__(self, id: str) -> R:
        if record := self.get(id):
            return record
        raise InputError(f"There is no {self.name.removesuffix('s')} {id!r}.")

    def by_prefix(self, typed: str) -> R:
        """The record whose id a user has typed, whole or only so far that no other begins so."""
        found = self.beginning(typed, 2)
        if not typed or not found or self.get(typed):
            return self[typed]
        if len(found) > 1:
            raise InputError(f"More than one {self.name.removesuffix('s')} begins with {typed!r}: type more.")
        return found[0]

    def beginning(self, typed: str, limit: int, **equal: object) -> list[R]:
        """The newest records whose ids begin so."""
        begins = "id >= ? AND id < ?" if typed[1:] else "+id >= ? AND +id < ?"  # one letter narrows nothing
        return self.select(begins, (typed, typed + "\uffff"), newest=True, limit=limit, offset=0, **equal)

    def find(self, **equal: Any) -> list[R]:
        return self.select("1", **equal)

    def last(self, **equal: Any) -> R | None:
        return next(iter(self.find(newest=True, limit=1, **equal)), None)

    def ids(self, **equal: object) -> list[str]:
        condition, values = matching(equal)
        return [id for (id,) in self.db.query(f"SELECT id FROM {self.name} WHERE {condition}", values)]

    def count(self, condition: str = "1", values: Sequence[object] = (), /, **equal: object) -> int:
        also, more = matching(equal)
        sql = f"SELECT count(*) FROM {self.name} WHERE ({condition}) AND {also}"
        return int(self.db.value(sql, [*values, *more]))

    def select(
        self,
        condition: str,
        values: Sequence[object] = (),
        *,
        newest: bool = False,
        limit: int = -1,
        offset: int = 0,
        **equal: object,
    ) -> list[R]:
        """The records that meet a condition, and whose fields are `equal` to a value or to one of a tuple."""
        sql, more = self._query(condition, equal, newest)
        return self._records(self.db.query(f"{sql} LIMIT ? OFFSET ?", [*values, *more, limit, offset]))

    def stream(self, condition: str = "1", values: Sequence[object] = (), **equal: object) -> Iterator[R]:
        """The records of `select`, a few at a time, so that they need not fit in memory."""
        sql, more = self._query(condition, equal, newest=False)
        for rows in self.db.stream(sql, [*values, *more]):
            yield from self._records(rows)

    def _query(self, condition: str, equal: Mapping[str, object], newest: bool) -> tuple[str, list[object]]:
        order = self.order.replace(",", " DESC,") + " DESC" if newest else self.order
        also, more = matching(equal)
        sql = f"SELECT {self._columns} FROM {self.name} WHERE ({condition}) AND {also} ORDER BY {order}"
        return sql, more

    def _records(self, found: list[Any]) -> list[R]:
        rows = [dict(zip(self._fields, row, strict=True)) for row in found]
        for field in _json_fields(self.record):
            for row in rows:
                row[field] = row[field] and msgspec.json.decode(row[field])
        return [msgspec.convert(row, self.record, strict=False) for row in rows]

    def _row(self, record: R) -> list[object]:
        row = msgspec.structs.asdict(record)
        for field in _json_fields(self.record):
            row[field] = self._cell(field, row[field])
        return list(row.values())

    def _cell(self, field: str, value: object) -> object:
        return json_text(value) if value is not None and field in _json_fields(self.record) else value


@cache
def _json_fields(record: type[Struct]) -> frozenset[str]:
    def plain(kind: Any) -> bool:
        if isinstance(kind, UnionType):
            return all(map(plain, get_args(kind)))
        return isinstance(kind, type) and issubclass(kind, str | int | float | None)

    return frozenset(field.name for field in msgspec.structs.fields(record) if not plain(field.type))


def matching(equal: Mapping[str, object]) -> tuple[str, list[object]]:
    """Return the SQL condition that each field equals its value or one of a tuple, and its arguments."""
    conditions = [
        f'"{field}" IN ({_marks(wanted)})' if isinstance(wanted, tuple) else f'"{field}" IS ?'
        for field, wanted in equal.items()
    ]
    values = (wanted if isinstance(wanted, tuple) else [wanted] for wanted in equal.values())
    return " AND ".join(conditions) or "1", list(chain(*values))


def _marks(values: Sized) -> str:
    return ", ".join("?" * len(values))
