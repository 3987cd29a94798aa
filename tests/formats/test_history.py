import json

import pytest
from msgspec.structs import astuple

from jumar.core.errors import InputError
from jumar.core.interchange.ledger import COLUMNS
from tests.formats.samples import parse_history, real, write_table

LOG = """\
commit\tval_bpb\tmemory_gb\tstatus\tdescription
a1\t0.998\t44.0\tkeep\tbaseline
b2\t0.993\t44.2\tkeep\traise the rate
c3\t1.005\t44.0\tdiscard\t=GeLU
d4\t0.000\t0.0\tcrash\tdouble the width
"""


def test_a_karpathy_log():
    history = parse_history(LOG, "f")
    assert [astuple(row)[:6] for row in history.rows] == [
        (0, "a1", 0.998, None, "keep", "baseline"),
        (1, "b2", 0.993, pytest.approx(-0.005), "keep", "raise the rate"),
        (2, "c3", 1.005, pytest.approx(0.012), "discard", "=GeLU"),
        (3, "d4", None, None, "crash", "double the width"),
    ]
    assert (history.metric, history.direction, history.torn) == ("val_bpb", "lower", [])
    assert "the metric is val_bpb" in history.assumed[0]
    assert "lower is better" in history.assumed[1]


def test_what_is_chosen_is_not_assumed():
    history = parse_history(LOG, "f", metric="Memory GB", direction="higher")
    assert (history.rows[1].metric, history.direction, history.assumed) == (44.2, "higher", [])
    stated = parse_history("# metric_direction: higher_is_better\n" + LOG, "f", metric="val_bpb")
    assert (stated.direction, stated.assumed) == ("higher", [])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + LOG.replace("\n", "\r\n"),
        "# my notes\nResults, March\n\n" + LOG.replace("c3", "# a remark\n\t\t\t\t\nc3"),
        "# " + LOG,
        "sep=;\n" + LOG.replace("\t", ";").replace(".", ","),
        LOG.replace("\t", ", "),
        LOG.replace("status", "Kept").replace("keep", "YES").replace("discard", "no"),
        LOG.replace("keep", "KEPT").replace("discard", "Reverted (slower).").replace("\n", "\t\n"),
        LOG + LOG.split("\n")[0],
        f"```tsv\n{LOG}```\n",
    ],
)
def test_a_log_as_people_save_it(text):
    assert parse_history(text, "f") == parse_history(LOG, "f")


@pytest.mark.parametrize("kind", ["tsv", "csv", "jsonl"])
def test_an_export_comes_back_as_the_same_attempts(kind):
    rows = parse_history(LOG, "f").rows
    again = parse_history(write_table(COLUMNS, [astuple(row)[:6] for row in rows], kind), "f").rows
    assert [(row.id, row.metric, row.description) for row in again] == [
        (row.id, row.metric, row.description) for row in rows
    ]


def test_identities_survive_growth_and_tell_repeats_apart():
    ids = [row.id for row in parse_history(LOG, "f").rows]
    longer = [row.id for row in parse_history(LOG + LOG.split("\n")[-2], "g", metric="memory_gb").rows]
    assert longer[:4] == ids
    assert len(set(longer)) == 5


def test_a_discarded_zero_is_never_the_best_but_a_kept_one_is():
    history = parse_history(LOG.replace("crash", "discard"), "f")
    assert (history.direction, history.rows[3].metric) == ("lower", None)
    assert "discarded 0" in history.assumed[-1]
    assert parse_history(LOG.replace("crash", "keep"), "f").rows[3].metric == 0


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("e5\t0.9", "cut short"),
        ("e5\t0.9\t44\tdisc", '"disc"'),
        ("e5\t#REF!\t44\tkeep\tx", "not a number"),
        ("e5\t0.9\t44\tkeep\tcut of" + "f6\t0.8\t44\tkeep\ty", "9 cells"),
    ],
)
def test_a_torn_row_is_reported_by_line(row, cause):
    history = parse_history(LOG + row, "f")
    [torn] = history.torn
    assert len(history.rows) == 4
    assert torn.startswith("f, line 6: ")
    assert cause in torn


def test_a_spreadsheets_error_in_the_first_cell_is_no_comment():
    assert len(parse_history(LOG.replace("b2", "#NUM!"), "f").rows) == 4


def test_json_lines_with_a_config_and_a_torn_end():
    lines = [
        {"type": "config", "metricName": "total_µs", "bestDirection": "lower"},
        {"run": 1, "commit": "a", "metric": 38, "metrics": {"allocs": 9}, "status": "keep"},
        {
            "run": 2,
            "commit": "a",
            "metric": float("nan"),
            "metrics": {"allocs": 12},
            "status": "checks_failed",
        },
    ]
    text = "".join(json.dumps(line) + "\n" for line in lines) + '{"run": 3, "com'
    history = parse_history(text, "f")
    assert [(row.iteration, row.metric, row.status) for row in history.rows] == [
        (1, 38, "keep"),
        (2, None, "guard-failed"),
    ]
    assert (history.metric, history.direction, history.assumed) == ("total_µs", "lower", [])
    assert history.torn[0].startswith("f, line 4: this is not valid JSON")
    assert [row.metric for row in parse_history(text, "f", metric="allocs").rows] == [9, 12]


@pytest.mark.parametrize(
    ("text", "metric", "cause"),
    [
        ("", None, "is empty"),
        ("a\tb\n1\t2\n", None, "no header line with a `status`"),
        (LOG, "ms", 'named "ms"; it has val_bpb, memory_gb'),
        (LOG.replace("memory_gb", "val_bpb"), None, "two columns"),
        ("commit;ms;status\na;1,234;keep\n", None, "line 2: the comma in 1,234 is ambiguous"),
    ],
)
def test_refusals(text, metric, cause):
    with pytest.raises(InputError, match=cause):
        parse_history(text, "f", metric)


@pytest.mark.parametrize(
    ("name", "count", "metric", "direction", "best"),
    [
        ("karpathy+autoresearch__results.tsv", 19, "val_rmse", "lower", 21091.216738),
        ("AlexChen31337+qwen35-moe-offload__results.tsv", 81, "tok_per_sec", "higher", 4713.262),
        ("thanhnt-sm+eco_support_net_oracle__loop-results.tsv", 8, "metric", "lower", 0),
        ("Shopify+liquid__autoresearch.jsonl", 29, "combined_µs", "lower", 3314),
    ],
)
def test_real_logs(name, count, metric, direction, best):
    history = parse_history(real(f"real/{name}"), name)
    assert (len({row.id for row in history.rows}), history.torn) == (count, [])
    assert (history.metric, history.direction) == (metric, direction)
    assert (min if direction == "lower" else max)(
        r.metric for r in history.rows if r.metric is not None
    ) == best


def test_a_real_log_with_no_rows():
    with pytest.raises(InputError, match="a header but no attempts"):
        parse_history(real("real/Agent-Analytics+autoresearch-growth__results.tsv"), "f")


def test_a_log_that_changes_its_metric_says_which_lines_have_the_other():
    config = (
        '{"type":"config","metricName":"%s","bestDirection":"%s"}\n{"run":1,"metric":%d,"status":"keep"}\n'
    )
    text = config % ("a_ms", "lower", 90) + config % ("b", "higher", 5)
    log = parse_history(text, "f")
    assert [row.metric for row in log.rows] == [None, 5]
    assert "f, line 2: the log's metric there is a_ms" in log.assumed[0]
    log = parse_history(text, "f", "a_ms")
    assert ([row.metric for row in log.rows], log.direction) == ([90, None], "lower")


def test_two_rows_glued_together_are_reported_by_line():
    text = "iter\tmetric\tkept\tdescription\n0\t1\tyes\tstart\n1\t2\tyes\thalf a sen2\t3\tyes\twhole row\n"
    log = parse_history(text, "f")
    assert (len(log.rows), log.torn) == (1, ["f, line 3: the row has 7 cells, and the header 4."])


def test_shipped_is_a_keep():
    assert parse_history("name\tscore\tstatus\none\t6\tshipped\n", "f").rows[0].status == "keep"
