import pytest
from msgspec.structs import replace

from jumar.core.store.scores import Evaluations
from jumar.core.store.store import Store
from jumar.core.text.units import DAY
from jumar.core.workflows.drift.trends import analyse, complains, history
from tests.bench import drift as bench
from tests.scout import DECLINE, rows, wobble

NOW = 1_800_000_000


@pytest.fixture
def found(tmp_path):
    def find(scores, **settings):
        table, spec = Evaluations(Store(tmp_path).db), replace(bench.SPEC, **settings)
        table.remove()
        table.merge(scores)
        return [(trend.criterion, trend.kind) for trend in analyse(history(table, spec, NOW), spec)]

    return find


@pytest.mark.parametrize(
    ("coverage", "kinds"),
    [
        (DECLINE, ["fell"]),
        ([0.9] * 7 + [0.4] * 7, ["fell", "low"]),
        (wobble(0.5, 30), ["low"]),
        ([0] * 5, ["low"]),
        ([0] * 4, []),
        (wobble(0.8, 30), []),
        ([0.6] * 30, []),
        ([0.8] * 23 + [0.68] * 7, []),  # exactly 15%
        (wobble(0.4, 20) + wobble(0.8, 10), []),
        ([1, 0.5] * 11 + [1, 0.2, 1, 0.3, 1, 0.3, 1, 0.4], []),  # 16%, but noise
        ([0.9] * 29 + [0], []),
        ([], []),
    ],
)
def test_what_is_notable(found, coverage, kinds):
    assert found(rows(coverage, NOW)) == [("Coverage", kind) for kind in kinds]


def test_the_thresholds_are_settings(found):
    assert not found(rows(DECLINE, NOW), fall=0.3)
    assert found(rows(DECLINE, NOW), fall=0.3, floor=0.7) == [("Coverage", "low")]


def test_a_pause_hides_no_fall_but_old_and_future_scores_do_not_count(found):
    assert found(rows(DECLINE, NOW - 9 * DAY))
    assert not found(rows(DECLINE, NOW - 31 * DAY))
    assert not found(rows(DECLINE, NOW + 9 * DAY))


@pytest.mark.parametrize(
    ("criterion", "judge", "fell"), [("a", "j", True), ("b", "j", False), ("a", "k", False)]
)
def test_scores_of_another_judge_or_wording_are_no_fall(found, criterion, judge, fell):
    before = rows(DECLINE[:23], NOW - 7 * DAY, criteria={"Coverage": "a"}, judge="j")
    assert (
        bool(found(before + rows(DECLINE[23:], NOW, criteria={"Coverage": criterion}, judge=judge))) == fell
    )


def test_notes_count_while_they_keep_flagging(found):
    flagged = rows([0.8] * 6, NOW - 8 * DAY, notes="Coverage is fine, but Depth is thin.")
    assert found(flagged) == [("Depth", "flagged")]
    assert not found(flagged, flagged=0)
    assert not found(flagged + rows([0.8] * 8, NOW, notes="Good."))


@pytest.mark.parametrize(
    ("notes", "flags"),
    [
        ("Coverage: missed two competitors.", True),
        ("Weak coverage, again", True),
        ("Depth is good; coverage could be wider", True),
        ("Coverage doesn't include Acme", True),
        ("Coverage is good.", False),
        ("No issues with coverage.", False),
        ("Coverage: nothing is missing", False),
        ("Coverage: none", False),
        ("Coverage is complete, Depth is poor", False),
        ("Coverage is complete but the tone is bad", False),
        ("Undercoverage is a problem", False),
    ],
)
def test_a_complaint_is_told_from_a_mention(notes, flags):
    assert complains(notes, "Coverage", ["Coverage", "Depth"]) == flags


def test_a_name_is_no_complaint():
    assert not complains("Error handling (C++) is fine", "Error handling (C++)", ["Error handling (C++)"])


@pytest.mark.parametrize("score", bench.SCORES.values(), ids=bench.SCORES)
def test_flat_histories_rarely_raise_an_alarm(score):
    assert bench.alarms(score, range(300))[0] < 0.05


def test_a_real_fall_is_mostly_found():
    assert bench.alarms(bench.SCORES["0.75 ± 0.15"], range(100), fall=0.25)[0] > 0.5


def test_a_fall_is_found_from_a_sample_of_many_runs(found):
    many = [row for n in range(100) for row in rows(DECLINE[16:], NOW - 60 * n)]
    assert found(many) == [("Coverage", "fell")]
