import gzip
import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumar.core.errors import InputError
from jumar.core.workflows.bugs import logs
from jumar.core.workflows.bugs.clusters import patterns, words
from jumar.core.workflows.bugs.logs import cause, failures, pieces, read_lines

PYTHON = """Traceback (most recent call last):
  File "/app/main.py", line 3, in {}
    load()
  File "/usr/lib/python3.11/json/decoder.py", line 355, in raw_decode
    raise
{}
"""
CHAIN = "\nDuring handling of the above exception, another exception occurred:\n\n"
JAVA = """12:00:01 [pool-1] ERROR Request failed
java.lang.IllegalStateException: closed
\tat java.util.Scanner.next(Scanner.java:1)
\tat com.shop.Cart.total(Cart.java:9)
Caused by: java.io.IOException: pipe
\tat com.shop.Disk.read(Disk.java:2)
"""


def found(text):
    return [(each.headline, each.place) for each in failures(text.splitlines(keepends=True))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "INFO retrying after error\nWARNING: it failed\n3 passed, 0 failed\nGET /error 200\nerror=nil\nerrors: 0",
            [],
        ),
        ('{"level": "info", "msg": "error handled"}\n{"level": 30, "err": "x"}\nINFO ok\n  failed = 1', []),
        ("ERROR one\nERROR two\nKeyError: 'x'", [("one", ""), ("two", ""), ("KeyError: 'x'", "")]),
        ("  ERROR one\n  ERROR two", [("one", ""), ("two", "")]),
        ("ERROR crashed\n" + PYTHON.format("main", "OSError: full"), [("OSError: full", "main")]),
        ("INFO no error\n" + PYTHON.format("main", "Stop"), [("Stop", "main")]),
        (
            PYTHON.format("a", "OSError: 1") + PYTHON.format("b", "OSError: 2"),
            [("OSError: 1", "a"), ("OSError: 2", "b")],
        ),
        (PYTHON.format("a", "OSError: 1") + CHAIN + PYTHON.format("b", "Abort: 2"), [("Abort: 2", "b")]),
        (
            "".join(f"2027-01-01T00:00:00Z {line}\n" for line in PYTHON.format("a", "E: 1").splitlines()),
            [("E: 1", "a")],
        ),
        (JAVA, [("java.lang.IllegalStateException: closed", "com.shop.Cart.total")]),
        (
            "TypeError: x is undefined\n    at render (/app/a.js:1:2)\nnext",
            [("TypeError: x is undefined", "render")],
        ),
        (
            '{"log": "panic: nil map\\n"}\nlevel=error msg="no route"',
            [("panic: nil map", ""), ('msg="no route"', "")],
        ),
        ("job 12 failed: connection refused", [("job 12 failed: connection refused", "")]),
    ],
)
def test_failures_are_found_once(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: gzip.compress(text.encode()),
        lambda text: b"\xe9\x00" * 20_000 + b" ERROR past the limit\n" + text.encode(),
    ],
)
def test_logs_are_read_as_they_are_saved(tmp_path, save):
    (path := tmp_path / "a.log").write_bytes(save("ERROR café\nERROR two"))
    assert [each.headline for each in failures(read_lines(path))] == ["café", "two"]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_of_entries_is_read_or_named(tmp_path, indent):
    entries = [{"level": "info", "msg": "no error"}, {"severity": "ERROR ", "textPayload": "disk is full"}]
    (log := tmp_path / "log.json").write_text(text := json.dumps(entries, indent=indent))
    assert [each.headline for each in failures(read_lines(log))] == ["disk is full"]
    log.write_text(text[:-5])
    with pytest.raises(InputError, match="not one valid JSON list"):
        list(read_lines(log))


def test_a_run_failed_of_its_last_clear_error():
    assert (
        cause("It exited with 1. Its output ends:\nKeyError: 'a'\n1 failed in 2s").headline == "KeyError: 'a'"
    )
    assert cause("It exited with 1. Its output ends:\nfetching\nno space left").headline == "no space left"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("lost run r7k2mq at 2027-01-02T03:04:05Z", "lost run deadbeef at Mon Feb 3 4:05 pm", True),
        (r"cannot read C:\Users\a\x.txt", "cannot read ../b/y.txt:12:3", True),
        ("cannot read a.csv in 3ms", "cannot read b.json in 2.5 minutes", True),
        ("denied for user alice, session=abc", "denied for user bob, session=xyz", True),
        ("took 404 ms", "took 503 ms", True),
        ("[12:00:01] [req-12] ValueError: bad", "ValueError: bad", True),
        ("got HTTP 401", "got HTTP 503", False),
        ("exited with 137", "exited with 1", False),
        ("error[E0308]: in a.rs", "error[E0425]: in a.rs", False),
        ("KeyError: 'price'", "KeyError: 'name'", False),
        ("磁盘已满", "连接超时", False),
    ],
)
def test_only_ids_times_and_paths_are_ignored(one, other, same):
    assert (words(one) == words(other)) == same


def bugs(lines, known=()):
    return set(patterns(Counter(map(words, lines)), known).values())


def test_a_word_with_many_values_is_a_name_and_one_with_few_is_a_cause():
    names = "ann bob cy di ed flo gus hal ivy jo".split()  # noqa: SIM905
    first = bugs(f"{a} cannot send mail to {b}" for a in names for b in names if a != b)
    assert len(first) == 1
    assert bugs(["zed cannot send mail to yan"], first) == first
    assert len(bugs(f"[job-{id}] cannot reach the queue" for id in [*names, *range(50)])) == 1
    assert len(bugs(f"the {name} service is down" for name in names[:5] * 50)) == 5
    assert len(bugs(f"{name.title()}Error while reading the file" for name in names)) == 10


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.text('ab1 /:*{}"\t') | st.sampled_from([*PYTHON.splitlines(), *JAVA.splitlines(), "ERROR", CHAIN])
    )
)
def test_any_text_is_sorted_and_sorted_the_same_again(lines):
    headlines = [each.headline for each in failures(lines)] + [cause("\n".join(lines)).headline]
    assert bugs(headlines, bugs(headlines)) == bugs(headlines)


PARTS = [
    PYTHON.format("load", "KeyError: 'a'"),
    PYTHON.format("save", "KeyboardInterrupt"),
    *(CHAIN, JAVA, "ERROR no route\n", "INFO fine\n", "\n", "  more\n", "ValueError: bad\n"),
    '{"level": "error", "msg": "no disk"}\n',
    "2027-01-04 09:00:00   at com.shop.Cart.add(Cart.java:2)\n",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PARTS), min_size=2, max_size=6))
def test_a_log_is_cut_only_between_failures(parts):
    lines = "".join(parts).splitlines(keepends=True)
    for at in range(1, len(lines)):
        if logs._are_unrelated(lines[at - 1], lines[at]):
            assert [*failures(lines[:at]), *failures(lines[at:])] == list(failures(lines))


def test_the_pieces_of_a_log_stay_as_they_are_when_it_grows(monkeypatch):
    monkeypatch.setattr(logs, "PIECE", 500)
    lines = "".join(PARTS * 9).splitlines(keepends=True)
    before, after = list(pieces(lines[:-30])), list(pieces(lines))
    assert len(before) > 5 and before[:-1] == after[: len(before) - 1]
    assert [line for piece in after for line in piece] == lines
