"""Limits, same answers, the other metrics on a proposal, and a holdout that must have spoken."""

import random
import re
from itertools import pairwise

import pytest

from jumar.core.errors import InputError, Stopped, StopReason
from jumar.core.evidence import night
from jumar.core.evidence.estimates import to_noise
from jumar.core.run.run import Run
from jumar.core.workflows.optimize import report
from jumar.core.workflows.optimize.deciding import greedy
from jumar.core.workflows.optimize.offering import final
from jumar.core.workflows.optimize.spec import OptimizeSpec
from jumar.core.workflows.optimize.workflow import HillClimbing
from tests.toy import attempts, put, search, statuses, transcript

PRINTS = "echo METRIC value=$(cat src/value); echo METRIC peak=$(cat src/bonus)MB"
FILES = {"src/bonus": "100\n"}


def two_metrics(repo, *moves, **keys):
    search(repo, *moves, **{"verify": PRINTS, "metric": "value", "files": FILES, "probe": False} | keys)


def move(value, peak):
    return f"{put(value)}; echo {peak} > src/bonus"


def test_a_limit_catches_creep_and_the_proposal_shows_every_metric(repo, drive):
    two_metrics(repo, move(11, 115), move(12, 130), move(13, 120), limits={"peak": "<= +20%"})
    driver = drive()
    run = driver.run("up")
    rows, proposal = attempts(driver, run), driver.store.proposals[run.proposal]
    assert statuses(driver, run) == ["keep", "guard-failed", "keep"]
    assert (
        rows[1].reason == "peak is 130 MB, against 100 MB on the baseline, which breaks its limit of <= +20%."
    )
    assert [row.metrics for row in rows[:2]] == [{"value": 11, "peak": 115}, {"value": 12, "peak": 130}]
    assert "| peak | 100 MB | 120 MB | +20.0%, **worse** |" in proposal.body
    assert "peak got worse: 100 MB → 120 MB (+20.0%)." in proposal.flags
    charted = report.by_metric(driver.store.attempts.find(run_id=run.id), "peak")
    assert [(row.metric, row.delta) for row in charted] == [(100, None), (115, 15), (130, 15), (120, 5)]
    with pytest.raises(InputError, match="verify printed value, peak"):
        report.by_metric(rows, "peek")


def test_the_proposal_shows_each_case_and_flags_the_one_that_got_worse(repo, drive):
    cases = "BenchmarkA-2 100 %d ns/op\\nBenchmarkB-2 100 %d ns/op\\n"
    verify = f"printf '{cases}' $(cat src/value src/bonus)"
    search(repo, move(1, 200), verify=verify, direction="lower", files=FILES, probe=False)
    driver = drive()
    proposal = driver.store.proposals[driver.run("up").proposal]
    assert "| BenchmarkA | 10 ns | 1 ns | -90.0% |" in proposal.body
    assert [flag for flag in proposal.flags if "worse" in flag] == [
        "BenchmarkB got worse: 100 ns → 200 ns (+100.0%)."
    ]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"limits": {"peek": "< 5"}}, "names peek, but verify prints only value, peak"),
        ({"limits": {"peak": "< 0.05GB"}}, "Before any change, peak is 100 MB"),
        ({"limits": {"peak": "< 5s"}}, "verify prints it in MB"),
        ({"same": "echo answer; od -An -N8 -tx8 /dev/urandom"}, "not repeatable"),
        ({"same": "echo 42 >&2"}, "prints nothing"),
    ],
)
def test_what_no_change_could_meet_is_said_before_any_agent_is_paid(repo, drive, keys, words):
    two_metrics(repo, put(12), noise="low", **keys)
    driver = drive()
    assert words in driver.run("up").error and not driver.store.calls.count()


def test_a_change_of_answers_is_turned_down_and_the_script_is_read_only(repo, drive):
    files = {"src/dump.sh": "echo first; cat src/b*\n", "src/bonus": "0\n"}
    moves = (move(12, 1), f"{put(13)}; echo 'echo first; echo 0' > src/dump.sh", put(14))
    search(repo, *moves, same="sh src/dump.sh", files=files, noise="low")
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == ["guard-failed", "refused", "keep"]
    assert attempts(driver, run)[0].detail == "Line 2 differs:\nbaseline: '0'\nchange: '1'"
    assert "Same answers" in driver.store.proposals[run.proposal].body
    assert "Line 2 differs" in transcript(driver, run, 2)


@pytest.fixture
def noisy(monkeypatch):
    """Verify's value has a noise of 1, and the same in every run of the tests."""
    draws, command = random.Random(1), Run.command

    def with_noise(self, text, env={}, **fields):  # noqa: B006
        return command(self, text, {**env, "NOISE": f"{draws.gauss(0, 1):.5f}"}, **fields)

    monkeypatch.setattr(Run, "command", with_noise)
    total = (
        'awk -v n=$NOISE \'{ v += $1; p += $2 } END { print "METRIC value=" v + n; print "METRIC peak=" p }\''
    )
    return {
        "verify": f"{total} src/value src/bonus",
        "files": {"src/value": "100 50\n", "src/bonus": "0 50\n"},
    }


def test_limits_hold_in_shared_runs(repo, drive, noisy, monkeypatch):
    monkeypatch.setattr(night, "SLOW", 0)
    monkeypatch.setattr(night, "CHEAP", 1e9)
    two_metrics(repo, put("130 65"), "echo 40 65 > src/bonus", limits={"peak": "<= +20%"}, **noisy)
    driver = drive()
    run = driver.run("up")
    assert sorted(statuses(driver, run)) == ["guard-failed", "keep"]
    assert all("peak" in row.metrics for row in attempts(driver, run))
    assert "| peak | 100 | 115 |" in driver.store.proposals[run.proposal].body


def test_figures_add_up_and_have_the_digits_that_the_noise_allows(repo, drive, noisy):
    two_metrics(repo, put("130 50"), put("170 50"), **noisy)
    driver = drive()
    run = driver.run("up")
    rows = driver.store.attempts.find(run_id=run.id)
    assert statuses(driver, run) == ["keep", "keep"]
    assert all(new.metric - old.metric == pytest.approx(new.delta) for old, new in pairwise(rows))
    assert all(round(row.metric, 3) == row.metric for row in rows)
    assert (
        f"{run.summary['baseline']:g} → {run.summary['best']:g}" in driver.store.proposals[run.proposal].title
    )


def test_the_share_that_the_holdout_bears_out_is_for_the_operator_alone(repo, drive):
    search(repo, put(20), holdout="echo $(($(cat src/value) + 30))", noise="low")
    driver = drive()
    proposal = driver.store.proposals[driver.run("up").proposal]
    assert "40 → 50" in proposal.sealed and "bears out 25% of the gain" in proposal.sealed
    assert "The holdout bears out only part of the gain." in proposal.flags
    assert "25%" not in repo.read(proposal.file)


@pytest.mark.parametrize(
    ("owner", "name", "error"),
    [(final, "confirm", Stopped(StopReason.TIME)), (HillClimbing, "best", OSError("no space"))],
)
def test_keeps_that_the_holdout_has_not_judged_wait_for_the_next_run(
    repo, drive, monkeypatch, owner, name, error
):
    def fail(*_):
        raise error

    search(repo, put(12), holdout="head src/value", noise="low", probe=False)
    driver = drive()
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, fail)
        first = driver.run("up")
    assert not driver.store.proposals.count() and "tests and offers them first" in " ".join(first.flags)
    driver.run("up")
    (proposal,) = driver.store.proposals.find(run_id=first.id)
    assert "bears out 100%" in proposal.sealed and proposal.status == "pending"


@pytest.mark.parametrize(
    ("keys", "words"),
    [({"limits": {"peak": "<= +20%"}}, "breaks its limit"), ({"same": "head src/b*"}, "`same`")],
)
def test_the_final_test_judges_the_offered_commit_itself(repo, drive, monkeypatch, keys, words):
    monkeypatch.setattr(greedy, "guarded", lambda *_: None)
    two_metrics(repo, move(12, 500), noise="low", **keys)
    run = drive().run("up")
    assert (run.summary["kept"], run.proposal) == (1, None) and words in " ".join(run.flags)


def test_a_holdout_that_is_added_midway_has_its_veto(repo, drive, monkeypatch):
    def explore(self, original=HillClimbing.explore):
        repo.write({"jumar.toml": repo.read("jumar.toml") + 'holdout = "echo 7"\n'})
        return original(self)

    search(repo, put(12), noise="low", probe=False)
    monkeypatch.setattr(HillClimbing, "explore", explore)
    driver = drive()
    assert [row.reason for row in attempts(driver, driver.run("up"))] == [
        "The holdout does not confirm the gain."
    ]


RUST = """pub fn add(a: i32) -> i32 { a + 1 }
%s
#[cfg(test)]
mod tests {
    #[test]
    fn adds() {
        assert_eq!(add(1), %s);
    }

    #[test]
    fn stays() {
        assert!(true);
    }
}
"""


def test_a_rewritten_test_and_code_deleted_for_coverage_are_flagged_and_the_goal_ends_the_run(repo, drive):
    files = {"src/lib.rs": RUST % ("pub fn untested() {\n    todo!()\n}", 2), "new.rs": RUST % ("", "add(1)")}
    goal = "Raise coverage to 80%"
    search(repo, f"{put(100)}; cp new.rs src/lib.rs", files=files, goal=goal, iterations=5, noise="low")
    driver = drive()
    run = driver.run("up")
    flags = " ".join(driver.store.proposals[run.proposal].flags)
    assert "Rewrites 1 test: adds." in flags and "Deletes 3 lines of code in src/lib.rs" in flags
    assert (run.stopped, driver.store.calls.count()) == ("target", 1)


@pytest.mark.parametrize(
    ("goal", "baseline", "level", "reached"),
    [
        ("Raise coverage to 80%", 60, 79, False),
        ("Raise coverage to 80% without new dependencies", 0.6, 0.81, True),
        ("Raise throughput to 150%", 90, 200, False),
        ("Raise throughput to 80% of the C version's", 60, 90, False),
        ("Raise the score by 20%", 60, 90, False),
    ],
)
def test_only_a_percentage_to_reach_is_a_target(goal, baseline, level, reached):
    spec = OptimizeSpec(kind="optimize", goal=goal, scope=("src",), verify="v", agent=("a",))
    assert spec.is_reached(baseline, level, "") == reached


def test_check_rounds_to_the_noise_names_an_open_check_and_prints_no_whole_program(repo, noisy):
    noisy["files"] |= {"src/dump": "1\n", "program.md": "# Rules\nNever stop.\n"}
    noisy["verify"] = noisy["verify"].replace("$NOISE", "0.$JUMAR_SEED")
    two_metrics(repo, "true", same="cat src/dump", scope=["src/value", "src/dump"], **noisy)
    said = repo.jumar("check").stdout
    level, noise = re.search(r"Verify gives ([\d.]+) \(noise ([\d.]+)\)", said).groups()
    assert len(noise.strip("0.")) <= 2 and float(level) == to_noise(float(level), float(noise) * 0.95)
    assert "may edit src/dump, which `same`" in said and "Never stop." not in said


def test_one_limit_covers_every_benchmark_and_steady_figures_are_left_out(repo, drive):
    steady = "".join(f"Benchmark{name}-2 100 5 ns/op 8 B/op 1 allocs/op\\n" for name in "BCD")
    verify = f"printf '{steady}BenchmarkA-2 100 %d ns/op 8 B/op %d allocs/op\\n' $(cat src/value src/bonus)"
    keys = {"verify": verify, "direction": "lower", "files": FILES, "probe": False}
    search(repo, move(1, 200), move(2, 100), limits={"allocs": "<= +10%"}, **keys)
    driver = drive()
    run = driver.run("up")
    assert attempts(driver, run)[0].reason.startswith("BenchmarkA.allocs is 200")
    body = driver.store.proposals[run.proposal].body
    assert "BenchmarkB.allocs" in body and ".bytes" not in body and "in 4 other metrics" in body
    assert "Seeds" not in body
