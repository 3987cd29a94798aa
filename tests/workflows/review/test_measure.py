import json
import random

import pytest

from jumar.core.errors import InputError, JumarError
from jumar.core.evidence.split import split_test
from jumar.core.evidence.verdict import Verdict
from tests.workflows.review.support import ALONE, DUEL, NEW, OLD, ROUTING, Crowd, project


@pytest.fixture
def crowd(repo, drive):
    project(repo)
    return Crowd(drive())


def runs(total, odd, **fields):
    return [fields] * odd + [{}] * (total - odd)


def test_tracks_are_drawn_by_weight_and_the_candidate_by_its_share(repo, drive):
    others = {"docs": {"weight": 13, "champion": "prompts/d1.md"}, "off": {"weight": 0, "champion": OLD}}
    project(repo, DUEL | others)
    crowd = Crowd(drive())
    crowd.work(1500, cost_usd=0.5)
    report = crowd.report()
    assert [track.asked_share for track in report.tracks] == [0.75, 0.25, 0]
    assert [track.drawn_share for track in report.tracks] == pytest.approx([0.75, 0.25, 0], abs=0.03)
    old, new = report.tracks[0].versions
    assert new.tickets / (old.tickets + new.tickets) == pytest.approx(0.2, abs=0.03)
    assert report.tracks[1].spend_share == pytest.approx(report.tracks[1].drawn_share)
    assert report.warnings == []


def test_a_ticket_counts_once_and_keeps_its_version(crowd, repo):
    drawn = crowd.draw()
    repo.write({ROUTING: json.dumps({"tracks": {"other": {"champion": NEW}}})})
    assert crowd.record(drawn)
    assert not crowd.record(drawn)
    with pytest.raises(JumarError, match="counts once"):
        crowd.record(drawn, "failure")
    (version,) = crowd.report().tracks[1].versions
    assert (version.version, version.role, version.runs, version.success.value) == (OLD, "former", 1, 1)


def test_a_small_lead_is_undecided_with_the_runs_it_needs(crowd):
    crowd.exactly({NEW: runs(93, 8, outcome="failure"), OLD: runs(344, 34, outcome="failure")})
    found = crowd.experiment()
    assert found.verdict == "undecided"
    assert found.low < 0 < found.gain < found.high
    assert "85 of 93 against 310 of 344" in found.text
    assert f"About {found.needed} more runs" in found.text


@pytest.mark.parametrize(
    ("incidents", "verdict", "words"), [(1, "undecided", "no evidence of harm"), (9, "retire", "more")]
)
def test_incidents_retire_a_candidate_only_with_evidence(repo, drive, incidents, verdict, words):
    project(repo, settings="worthwhile = 0")
    crowd = Crowd(drive())
    crowd.exactly({NEW: runs(107, incidents, integrity=["x"]), OLD: runs(606, 4, integrity=["x"])})
    assert crowd.experiment().verdict == verdict
    assert crowd.experiment().harm.startswith(words)


@pytest.mark.parametrize(
    ("rates", "verdict"),
    [
        ({OLD: 0.5}, "promote"),
        ({NEW: 0.3}, "retire"),
        ({}, "no worthwhile gain"),
        ({OLD: 0.5, NEW: 0.5}, "inconclusive"),
    ],
)
def test_every_experiment_ends(repo, drive, rates, verdict):
    project(repo, settings="max_runs = 300")
    crowd = Crowd(drive())
    crowd.work(320, rates)
    assert crowd.experiment().verdict == verdict


def test_a_candidate_whose_failures_never_report_is_not_promoted(crowd):
    crowd.work(400, {OLD: 0.5})
    assert crowd.experiment().verdict == "promote"
    crowd.work(600, {OLD: 0.5, NEW: None})
    found = crowd.experiment()
    assert (found.verdict, found.champion.unreported) == ("undecided", 0)
    assert found.candidate.unreported > 90
    assert ["never report" in found.warnings[0], "split is off" in found.warnings[1]] == [True, True]


def test_an_edited_prompt_is_a_new_experiment_and_a_new_share_is_not(crowd, repo):
    crowd.work(50)
    repo.write({ROUTING: repo.read(ROUTING).replace("0.2", "0.5"), NEW: repo.read(NEW).replace("\n", "\r\n")})
    crowd.work(50)
    assert crowd.experiment().runs == 100
    repo.write({NEW: "Something else."})
    assert crowd.experiment().runs == 0


def test_a_share_that_changes_with_the_weather_promotes_no_equal():
    dice, outcomes, shares = random.Random(1), [], []
    for share, rate in [(0.1, 0.3), (0.6, 0.9)]:
        outcomes += [(dice.random() < share, float(dice.random() < rate)) for _ in range(1000)]
        shares += [share] * 1000
    assert split_test(outcomes, share=0.35).verdict == Verdict.BETTER
    assert split_test(outcomes, share=shares).verdict != Verdict.BETTER


def test_friction_is_divided_by_the_runs_that_read_the_file(crowd, repo):
    crowd.work(90, read=["a.md"])
    crowd.work(10, friction=[{"file": "./a.md", "note": "slow"}, {"file": "a.md"}])
    crowd.work(6, friction=[{"file": f"{repo.root}/b.md", "note": "stale"}])
    crowd.work(2, read=["b.md", "c.md"])
    found = [(each.file, each.reports, each.readers, each.notes) for each in crowd.report().friction]
    assert found == [("b.md", 6, 8, ["stale"]), ("a.md", 10, 100, ["slow"])]


def test_a_cost_that_nobody_gave_is_unknown(crowd):
    crowd.work(20)
    assert (crowd.version().cost_usd, crowd.report().tracks[0].spend_share) == (None, None)
    crowd.work(20, cost_usd=1)
    crowd.work(20, cost_usd=3)
    cost = crowd.version().cost_usd
    assert 1 < cost.low < cost.value < cost.high < 3
    assert crowd.report().tracks[0].unpriced_runs == 20


def test_a_missing_prompt_or_track_takes_no_ticket(repo, drive):
    project(repo, ALONE)
    crowd = Crowd(drive())
    with pytest.raises(InputError, match="nearest is 'research'"):
        crowd.draw("reserch")
    (repo.root / OLD).unlink()
    with pytest.raises(InputError, match=f"names {OLD}"):
        crowd.draw()
    assert crowd.report().tickets == 0
