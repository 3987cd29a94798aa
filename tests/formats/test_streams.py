import json
import tracemalloc
from collections import deque

import pytest

from jumar.core.errors import InputError
from jumar.core.interchange import streams
from jumar.core.interchange.streams import Spool, read_lines
from jumar.core.interchange.tables import read_table, stream_table


def test_lines_are_read_as_a_whole_text_is(tmp_path, monkeypatch):
    (file := tmp_path / "log").write_bytes("\ufeffa\r\né\rc\x0c\n".encode())
    assert list(read_lines(file)) == ["a", "é", "c\x0c"]
    file.write_bytes(b"a\n\xff\n")
    with pytest.raises(InputError, match="line 2: this is not UTF-8"):
        list(read_lines(file))
    monkeypatch.setattr(streams, "LIMIT", 3)
    with pytest.raises(InputError, match="larger than the limit"):
        next(read_lines(file))


@pytest.mark.parametrize("row", ["1,{}", '1,"{}"', json.dumps({"a": "{}"})])
def test_a_table_is_not_held_in_memory(row):
    header = [] if row.startswith("{") else ["a,b"]
    lines = (line for n in range(2000) for line in ([] if n else header) + [row.replace("{}", "x" * 2000)])
    tracemalloc.start()
    try:
        (last,) = deque(stream_table(lines, "f", lambda keys: "a" in keys, "").rows, 1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (last[0], peak < 1_000_000) == (f"line {2000 + len(header)}", True)


def test_a_json_line_with_a_key_twice_is_left_out():
    table = read_table('{"a": "x:y"}\n{"a": {"b": 1, "b": 2}}\n', "f", lambda keys: True, "")
    assert (table.rows, "appears twice" in table.torn[0]) == ([("line 1", {"a": "x:y"})], True)


def test_the_parts_of_a_spool_keep_each_key_together_and_in_order():
    parts = [list(part) for part in Spool(range(5000)).parts(lambda n: str(n % 70), 1000)]
    assert len(parts) == 6 and sorted(n for part in parts for n in part) == list(range(5000))
    assert all(part == sorted(part) for part in parts)
    assert sum(len({n % 70 for n in part}) for part in parts) == 70
