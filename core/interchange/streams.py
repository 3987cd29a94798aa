"""Reading files that need not fit in memory."""

import io
import os
import pickle
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Generic, TypeVar

from jumar.core.errors import InputError
from jumar.core.text import LARGE, not_utf8, opened

T = TypeVar("T")
LIMIT = 1_000_000_000  # bytes of a file that is read line by line
BATCH = 1000  # rows


def read_lines(path: Path | str) -> Iterator[str]:
    """Yield the lines of a UTF-8 file, or of standard input for "-", without their ends."""
    with opened(path) as (name, data), io.TextIOWrapper(data, "utf-8-sig", "surrogateescape") as file:
        size, read = os.fstat(file.fileno()).st_size, 0
        for n, line in enumerate(iter(lambda: file.readline(LARGE), ""), 1):
            if max(size, read := read + len(line)) > LIMIT:
                raise InputError(f"{name} is larger than the limit of {LIMIT / 1e9:g} GB; split it.")
            if len(line) == LARGE:
                raise InputError(f"{name}, line {n}: this is longer than the limit of {LARGE / 1e6:g} MB.")
            try:
                line.encode()  # raises for a byte that was escaped
            except UnicodeEncodeError:
                raise not_utf8(name, n) from None
            yield line.removesuffix("\n")


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


class Spool(Generic[T]):
    """A list that is kept in a temporary file, for rows that are gone through more than once."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(100_000)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._starts: list[int] = []
        self._length = 0
        for batch in batches(items):
            self.extend(batch)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        for start in self._starts:
            self._file.seek(start)
            yield from pickle.load(self._file)

    def extend(self, items: list[T]) -> None:
        self._starts.append(self._file.seek(0, os.SEEK_END))
        self._file.write(pickle.dumps(items))
        self._length += len(items)

    def parts(self, key: Callable[[T], str], size: int) -> "list[Spool[T]]":
        """Split it into parts of about `size` items. Those with one key are in one part, in their order."""
        parts = [Spool[T]() for _ in range(len(self) // size + 1)]
        for batch in batches(self, size):
            shares: list[list[T]] = [[] for _ in parts]
            for item in batch:
                shares[hash(key(item)) % len(parts)].append(item)
            for part, share in zip(parts, shares, strict=True):
                part.extend(share)
        return parts
