import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumar.core.agents.numbers import literal, shifts, with_values


def changed(before, after, path="f.py"):
    return {spot.name: both for spot, both in shifts(path, before, after).items()}


@pytest.mark.parametrize(
    ("before", "after", "found"),
    [
        ("RATE = 1e-3\nN = 4\n", "RATE = 3e-3\nN = 4\n", {"RATE": (0.001, 0.003)}),
        ("f(x2=1, y=-2.5)", "f(x2=1, y=2.5)", {"y": (-2.5, 2.5)}),
        ("N = 1_000\r\n", "# Larger is faster\r\nN = 2_000  # was 1000\r\n\r\n", {"N": (1000, 2000)}),
        ('{"depth": 3}', '{"depth": 5}', {"depth": (3, 5)}),
        ("n = total // 4", "n = total // 8", {"": (4, 8)}),
        ("N = 1\n", "N = 2\nM = 3\n", {}),
        ("hash = sha1(x)", "hash = sha256(x)", {}),
        ("version = 1.2.3", "version = 1.2.4", {}),
        ("mask = 0x10", "mask = 0x20", {}),
        ("since: 2024-01-30", "since: 2024-01-31", {}),
        ("at: 09:30", "at: 09:45", {}),
        ('python = "3.10"', 'python = "3.11"', {}),
        ("mode = 0644", "mode = 0664", {}),
        ("N = 1\nSEED = 1", "N = 2\nSEED = 2", {}),
        ("f(n=1, random_state=7)", "f(n=2, random_state=7)", {"n": (1, 2)}),
        ("f('it is 1', seed=7, n=1)", "f('it is 1', seed=7, n=2)", {"n": (1, 2)}),
        ("N = 1  # 5", "N = 1  # 6", {}),
    ],
)
def test_only_an_edit_of_numbers_alone_has_shifts(before, after, found):
    assert changed(before, after) == found


def test_a_suffix_and_a_define_are_read():
    assert changed("float a = 0.5f; // 1", "float a = 0.7f; // 2", "f.c") == {"a": (0.5, 0.7)}
    assert changed("#define N 3", "#define N 4", "f.c") == {"N": (3, 4)}


def test_a_number_is_found_again_after_other_lines_have_changed():
    (spot,) = shifts("f.py", "x = 1\nx = 1\n", "x = 1\nx = 2\n")
    assert with_values("f.py", "import os\nx = 7\ny = 1\nx = 2  # é\n", {spot: 4}) == (
        "import os\nx = 7\ny = 1\nx = 4  # é\n"
    )
    assert with_values("f.py", "y = 2\n", {spot: 4}) == "y = 2\n"


NUMBERS = st.integers(-(10**9), 10**9) | st.floats(allow_nan=False, allow_infinity=False)
AROUND = st.sampled_from([" = ", ", ", "\n", "\r\n", "; name(", ")  # 12\nkey: ", " * ["])


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.tuples(AROUND, NUMBERS, NUMBERS), max_size=8))
def test_the_shifts_of_an_edit_make_that_edit(parts):
    olds, news = ([part[side] for part in parts] for side in (1, 2))
    news = [old if old == new else new for old, new in zip(olds, news, strict=True)]  # as 0 and 0.0 are
    before, after = (
        "".join(part[0] + literal(each) for part, each in zip(parts, values, strict=True))
        for values in (olds, news)
    )
    assert (
        with_values("f", before, {spot: new for spot, (_, new) in shifts("f", before, after).items()})
        == after
    )
