import csv
import io
import json
import random

import pytest

from jumar.core.interchange.ledger import HEADER, LedgerRow, is_ledger, ledger_line, ledger_name
from jumar.core.interchange.numerals import AmbiguousError, agreed, decimal_marks, read_numeral
from jumar.core.interchange.tables import as_typed, read_table
from tests.formats.samples import write_table


def test_the_ledger():
    assert HEADER == "iteration\tcommit\tmetric\tdelta\tstatus\tdescription\n"
    assert ledger_line(LedgerRow(0, "abc", 12.0, None, "baseline", "")) == "0\tabc\t12\t-\tbaseline\t-\n"
    line = ledger_line(LedgerRow(1, None, 0.2, 0.2 - 0.3, "keep", '=SUM(A1)\n\t"x"'))
    assert line == '1\t-\t0.2\t-0.1\tkeep\t\'=SUM(A1) "x"\n'
    assert (ledger_name("a", True), ledger_name("a", False)) == ("loop-results.tsv", "loop-results.a.tsv")
    assert is_ledger("\ufeff" + HEADER.replace("\n", "\r\n"))
    assert not is_ledger("iter\ttimestamp\tmetric\tdelta\tkept\tdescription")


@pytest.mark.parametrize("kind", ["tsv", "csv"])
def test_no_text_becomes_a_formula_and_all_of_it_comes_back(kind):
    rng = random.Random(0)
    texts = ["".join(rng.choices("=+-@'\",;\t\n a", k=rng.randint(1, 6))).strip() or "a" for _ in range(2000)]
    written = write_table(["n", "text"], [(-1.5, text) for text in texts], kind)
    _, *opened = csv.reader(io.StringIO(written), delimiter="\t" if kind == "tsv" else ",")
    assert [row[0] for row in opened] == ["-1.5"] * len(texts)
    assert not [row for row in opened if row[1].lstrip()[0] in "=+-@"]
    table = read_table(written, "f", lambda keys: "text" in keys, "")
    assert [as_typed(cells["text"]) for _, cells in table.rows] == [
        text.replace("\t", " ") if kind == "tsv" else text for text in texts
    ]


def test_json_lines_are_exact():
    assert json.loads(write_table(["a", "b"], [("=1\x1b", None)], "jsonl")) == {"a": "=1\x1b", "b": None}


def test_stray_quotes_in_a_tsv_swallow_no_rows():
    table = read_table('a\tb\n1\t"big\n2\tx\n3\t12"\n4\t"lr" up\n', "f", lambda keys: "a" in keys, "")
    assert [cells["b"] for _, cells in table.rows] == ['"big', "x", '12"', '"lr" up']


@pytest.mark.parametrize(
    ("column", "values"),
    [
        (["1.848", "-", "n/a", "NaN"], [1.848, None, None, None]),
        (["0,761", "1,848", "1.234,5"], [0.761, 1.848, 1234.5]),
        (["1,848", "2,000.5", "1\u202f000"], [1848, 2000.5, 1000]),
        (["+15", "−2", "85%", "12 ms", "1e-3", "$4", 7], [15, -2, 85, 12, 0.001, 4, 7]),
    ],
)
def test_a_column_says_how_its_numbers_are_spelled(column, values):
    assert [read_numeral(cell, agreed(decimal_marks(column))) for cell in column] == values


def test_a_number_is_not_guessed():
    with pytest.raises(AmbiguousError):
        read_numeral("1,848", agreed(decimal_marks(["1,848", "12"])))
    for cell in ("1.2.3", "12 13", "1e999", "7769d2b", "2026-08-20"):
        with pytest.raises(ValueError):
            read_numeral(cell, "")
