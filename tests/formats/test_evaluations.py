import json

import pytest

from jumar.core.errors import InputError
from jumar.core.interchange.evaluations import Evaluation, evaluation_line, is_evaluations
from tests.formats.samples import parse_evaluations, real

ROW = Evaluation("r1", 1798882200.25, "finished", {"Coverage": 0.8, "Top 3": 1.0}, "café\nthin")
LINE = evaluation_line(ROW)


def changed(**fields):
    return json.dumps(json.loads(LINE) | fields) + "\n"


def test_round_trip():
    assert json.loads(LINE)["timestamp"] == "2027-01-02T09:30:00.250000Z"
    assert parse_evaluations(LINE).rows == [ROW]
    assert is_evaluations(LINE)
    assert not is_evaluations('{"run": 1, "metric": 3, "status": "keep"}')


@pytest.mark.parametrize("timestamp", ["2027-01-02 10:30:00.25+01:00", 1798882200.25, 1798882200250])
def test_each_spelling_of_a_time_is_the_same_evaluation(timestamp):
    assert parse_evaluations(changed(timestamp=timestamp)).rows[0] == ROW


def test_a_score_that_is_absent_is_not_zero():
    assert parse_evaluations(changed(scores={"a": None, "b": "0.5"})).rows[0].scores == {"b": 0.5}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (changed(scores={"a": 8}), "not a score from 0 to 1"),
        (changed(scores={"a": True}), "not a score from 0 to 1"),
        (changed(timestamp="01/02/2027"), "not written like"),
        (changed(timestamp=None), "no timestamp"),
        (LINE[:30], "not valid JSON"),
    ],
)
def test_a_bad_row_is_reported_by_line(line, cause):
    found = parse_evaluations(LINE + line, "f")
    assert found.rows == [ROW]
    assert found.torn[0].startswith("f, line 2: ")
    assert cause in found.torn[0]


def test_a_real_file_of_another_shape_is_refused_with_the_cause():
    name = "real/mohitkumaris+genai-agent-orchestrator__evaluations.jsonl"
    assert is_evaluations(real(name), name)
    with pytest.raises(InputError, match="line 1: the row has no scores"):
        parse_evaluations(real(name))


def test_scores_with_no_run_id_are_read_under_a_lasting_one():
    row = '{"iteration":%d,"timestamp":"2027-01-01T00:00:00Z","scores":{"depth":0.5}}\n'
    assert is_evaluations(row % 1, "log.jsonl")
    first, second = parse_evaluations(row % 1 + row % 2).rows
    assert first.run_id != second.run_id
    assert parse_evaluations(row % 1).rows == [first]
