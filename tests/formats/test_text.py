import io
import sys

import pytest

from jumar.core.errors import InputError, JumarError
from jumar.core.text import decode, digest, one_line, read_text, visible, write_text
from jumar.core.text.fences import fenced


def test_reads_a_windows_file_and_standard_input(tmp_path, monkeypatch):
    data = b"\xef\xbb\xbfcaf\xc3\xa9\r\nb\rc\n"
    (tmp_path / "f").write_bytes(data)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert read_text(tmp_path / "f") == read_text("-") == "café\nb\nc\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "does not exist"), (b"x" * 11, "larger than the limit"), (b"a\ncaf\xe9", "line 2.*not UTF-8")],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, data, cause):
    if data:
        (tmp_path / "f").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / "f", limit=10)


def test_writing_makes_parents_keeps_the_mode_and_leaves_no_draft(tmp_path):
    path = tmp_path / "a" / "f"
    write_text(path, "one")
    path.chmod(0o750)
    write_text(path, "two\r\n")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"two\r\n", 0o750)
    with pytest.raises(JumarError, match="cannot be written"):
        write_text(path.parent, "a folder")
    assert sorted(tmp_path.rglob("*")) == [path.parent, path]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": 1,\n"a": 2}', '"a" appears twice'),
        ('{"a": 1,\n}', "line [12].*comma"),
        ("{'a': 1}", "double quotes"),
        ('// why\n{"a": 1}', "comments"),
        ("", "empty"),
        ('{"a": "x"}', "Expected `int`, got `str`"),
        ('{"a": NaN}', "got `null`"),
        ('{"\\ud800": 1}', "half of a character"),
        pytest.param("[" * 65 + "]" * 65, "nested more than 64", id="deep"),
        pytest.param("[" * 100_000, "nested more than 64", id="bottomless"),
    ],
)
def test_bad_json_names_the_file_and_the_cause(text, cause):
    with pytest.raises(InputError, match=f"^f.json.*{cause}"):
        decode(text, dict[str, int], "f.json")


def test_json_may_come_with_a_mark_or_in_a_fence():
    assert decode('\ufeff```json\r\n{"a": 1}\r\n```\r\n', dict[str, int], "f") == {"a": 1}


def test_hidden_characters_are_spelled_out_and_the_rest_is_kept():
    assert visible("a\x1b[8m\r\u202e\u200b\x9b\U000e0041") == r"a\x1b[8m\r\u202e\u200b\x9b\U000e0041"
    assert visible("a\u200db") == r"a\u200db"
    assert visible(plain := "café\t日本 👩\u200d💻\n") == plain


def test_one_line():
    assert one_line(" a\n\tb\x1b ") == r"a b\x1b"
    assert one_line("x" * 50, 10) == "x" * 9 + "…"


def test_nothing_inside_closes_a_fence():
    assert fenced("a", "diff") == "```diff\na\n```"
    assert fenced("````\n") == "`````\n````\n`````"


def test_a_digest_is_the_start_of_the_sha256():
    assert digest("") == "e3b0c44298fc1c14"
