"""Searches whose verify is dear, on a project whose metric is the sum of the lines of a file, plus noise."""

import os
import random
import signal

import pytest

from jumar.core.evidence import night
from jumar.core.search.combining import Combiner
from jumar.core.search.frame import Candidate
from jumar.core.search.reading import metric
from jumar.core.text.merge import merged
from jumar.core.workspace.project import Project
from tests.support import until
from tests.toy import attempts, search, statuses

SUM = "awk '/bad/ { exit 1 } { total += $1 } END { print total }' src/value"


def line(number, text):
    return f"sed '{number}s/.*/{text}/' src/value > new; mv new src/value"


def project(repo, *moves, **keys):
    search(
        repo,
        *moves,
        **{"verify": SUM, "files": {"src/value": "".join(f"0 #{n}\n" for n in range(12))}} | keys,
    )


@pytest.fixture(autouse=True)
def dear(monkeypatch):
    """Verify counts as slow, and its noise of 1 is the same in every run of the tests."""
    draws, read = random.Random(1), metric.convert
    monkeypatch.setattr(metric, "convert", lambda *args: read(*args) + draws.gauss(0, 1))
    monkeypatch.setattr(night, "SLOW", 0)
    monkeypatch.setattr(night, "CHEAP", 1e9)


def total(repo):
    return sum(float(each.split()[0]) for each in repo.read("src/value").splitlines())


def test_gains_on_neighbouring_lines_are_combined_labelled_and_claimed_afresh(repo, drive):
    effects = (30, -30, 0, 25, -20, 40, 0, -25)
    project(repo, *(line(n, f"{effect} new") for n, effect in enumerate(effects, 1)), guard="true")
    driver = drive()
    run = driver.run("up")
    rows = attempts(driver, run)
    kept = [row for row in rows if row.status == "keep"]
    assert {1, 4, 6} <= {row.iteration for row in kept} <= {1, 3, 4, 6, 7}
    assert all(row.proof in ("proven", "likely") for row in kept)
    assert all(row.proof == "likely" for row in kept if not effects[row.iteration - 1])
    assert driver.store.measurements.count(command=SUM) < 2 * len(effects) + 10
    ledger = [each.split("\t") for each in repo.read("loop-results.tsv").splitlines()[-len(rows) :]]
    assert [each[4] for each in ledger] == [str(row.status) for row in rows]
    proposal = driver.approve(run.proposal)
    assert total(repo) == 95 and "Measured afresh" in proposal.body
    without, with_it = proposal.commits[
        0
    ].values  # the runs differ by up to 100, but only by 30 for this change
    assert max(without) < 10 and 20 < min(with_it) <= max(with_it) < 40
    landed = repo.git("log", "--format=%(trailers:key=Attempt,valueonly)", f"-{len(kept)}")
    assert landed.split()[::-1] == [row.id for row in kept]


def test_a_night_in_which_nothing_helps_offers_nothing(repo, drive):
    project(repo, *(line(n, "0 new") for n in range(1, 11)), give_up_after=99)
    assert not drive().run("up").proposal


def test_less_code_is_kept_only_where_it_loses_nothing(repo, drive):
    spare = "def spare(a, b):\n    c = a + b * a\n    d = c - a / b\n    return max(c, d, a, b)\n"
    files = {"src/value": "".join(f"0 #{n}\n" for n in range(12)), "src/a.py": spare, "src/b.py": spare}
    others = (line(n, "0 new") for n in range(3, 12))
    moves = (line(1, "30 a"), "rm src/a.py", f"rm src/b.py; {line(2, '-6 b')}", *others)
    project(repo, *moves, files=files, guard="true", give_up_after=99)
    driver = drive()
    run = driver.run("up")
    harmless, harmful = attempts(driver, run)[1:3]
    assert harmless.is_simplification and harmful.status == "discard"


def test_a_crash_and_a_failed_guard_cost_only_their_own_attempts(repo, drive):
    moves = [line(1, "30 a"), line(2, "bad"), line(3, "99 cheat"), line(4, "30 b")]
    project(repo, *moves, guard="! grep -q cheat src/value")
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == ["keep", "crash", "guard-failed", "keep"]
    driver.approve(run.proposal)
    assert total(repo) == 60


def test_two_ideas_share_a_run_and_a_crash_is_traced_to_its_own(repo, drive, monkeypatch):
    monkeypatch.setattr("jumar.core.workflows.optimize.deciding.sharing.batch_size", lambda *_: 2)
    project(repo, line(1, "40 a"), line(2, "bad"), line(3, "30 b"), line(3, "-9 clash"), line(5, "0 c"))
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run)[:4] == ["keep", "crash", "keep", "discard"]
    driver.approve(run.proposal)
    assert total(repo) == 70


def test_time_that_the_ideas_leave_goes_to_doubts_between_them(repo, drive):
    project(repo, *(line(n, "0.7 new") for n in range(1, 6)), max_time="1h")
    driver = drive()
    rows = attempts(driver, driver.run("up"))
    before_the_last = [
        each for each in driver.store.measurements.find(command=SUM) if each.time < rows[-1].created
    ]
    assert 2 * len(rows) < len(before_the_last) <= night.MOST_RUNS * len(rows)


def test_high_noise_still_proves_each_keep(repo, drive):
    project(repo, line(1, "30 a"), line(2, "0 b"), noise="high")
    driver = drive()
    assert [(row.status, row.proof) for row in attempts(driver, driver.run("up"))] == [
        ("keep", "proven"),
        ("discard", None),
    ]


def test_a_killed_night_resumes_through_the_real_command(repo):
    knobs = "".join(f"K{n} = 0  # tune: 0..100\n" for n in range(4))
    noisy = "sleep 0.15; awk -v seed=$JUMAR_SEED 'BEGIN { srand(seed) } { t += $3 } END { print t + rand() }' src/value"
    search(repo, "", verify=noisy, agent="tune", files={"src/value": knobs}, iterations=12, max_time="10m")
    assert "in shared runs of verify" in repo.jumar("check").stdout
    repo.jumar("run", "up", "--detach")
    until(lambda: len(repo.json("history", "up")["attempts"]) > 4)

    os.kill(repo.json("status")["engine"]["pid"], signal.SIGKILL)
    run = repo.json("run", "up")
    rows = repo.json("history", "up")["attempts"]
    assert run["proposal"] and sorted({row["iteration"] for row in rows}) == list(range(13))


def test_changes_combine_unless_they_conflict_or_lack_one_another(repo):
    def change(parent, text):
        repo.git("checkout", "-q", "--detach", parent)
        repo.commit({"f": text.replace(" ", "\n") + "\n"})
        return Candidate(repo.git("rev-parse", "HEAD"), parent)

    base = repo.commit({"f": "a\nb\nc\n"}).git("rev-parse", "HEAD")
    combiner, first = Combiner(Project(repo.root).git, base), change(base, "A b c")
    made = [first, change(base, "a B c"), change(base, "X b c"), change(first.commit, "AA b c")]
    for number, candidate in enumerate(made):
        combiner.add(number, candidate, f"Change {number}")
    sets = [{0, 1}, {0, 2}, {3}, {0, 1, 3}]
    assert [combiner.buildable(frozenset(each)) for each in sets] == [True, False, False, True]
    chain = combiner.chain(frozenset({0, 1, 3}))
    assert chain[0] == first.commit and repo.git("show", f"{chain[-1]}:f").split() == ["AA", "B", "c"]


def test_edits_of_different_lines_always_merge_to_both():
    draw = random.Random(2)
    for _ in range(300):
        base = [f"line {n}\n".encode() for n in range(draw.randint(2, 12))]
        first, second = draw.sample(range(len(base)), 2)
        edits = {first: draw.choice([b"", b"x\n", b"x\ny\n"]), second: draw.choice([b"", b"z\n"])}

        def text(*lines, base=base, edits=edits):
            return b"".join(edits[n] if n in lines else old for n, old in enumerate(base))

        assert merged(text(), text(first), text(second)) == text(first, second)
    assert merged(b"a\n", b"a\nb\n", b"a\nc\n") is None


def test_the_holdout_takes_out_a_cheat_and_a_change_that_crashes_it_and_the_rest_is_offered(repo, drive):
    holdout = "awk '/fatal/ { exit 1 } !/cheat/ { total += $1 } END { print total }' src/value"
    project(repo, line(1, "30 a"), line(3, "2 fatal"), line(5, "40 cheat"), line(7, "25 b"), holdout=holdout)
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == ["keep", "discard", "discard", "keep"]
    assert attempts(driver, run)[2].reason == "The holdout does not confirm the gain."
    driver.approve(run.proposal)
    assert total(repo) == 55


def test_a_first_run_shares_once_it_has_timed_the_agent(repo, drive, monkeypatch):
    monkeypatch.setattr("jumar.core.workflows.optimize.start.forecast.USUAL_IDEA", 1e15)
    project(repo, line(1, "30 a"), line(3, "20 b"))
    driver = drive()
    run = driver.run("up")
    assert all("shared runs" in row.reason for row in attempts(driver, run)) and run.proposal


def test_changes_that_diverge_together_earn_no_other_change_a_gain(repo, drive, monkeypatch):
    monkeypatch.setattr("jumar.core.workflows.optimize.deciding.sharing.batch_size", lambda *_: 2)
    verify = "awk '/hot/ { hot++ } { total += $1 } END { print total - 5000 * (hot > 1) }' src/value"
    moves = ("0 hot", "20 hot", "0 a", "-900 b", "20 c", "0 d")
    project(repo, *(line(n, text) for n, text in enumerate(moves, 1)), verify=verify)
    driver = drive()
    rows = attempts(driver, run := driver.run("up"))
    diverged = rows.pop(3)
    assert diverged.verdict == "worse" and -905 < diverged.metric < -855
    assert all(abs(row.delta) < 30 or row.verdict == "worse" for row in rows)
    driver.approve(run.proposal)
    assert total(repo) == 40


def test_a_machine_that_slows_down_costs_no_keep(repo, drive, tmp_path):
    slow = tmp_path / "slow"
    verify = f"echo $(( $({SUM}) - $(cat {slow} 2>/dev/null || echo 0) ))"
    moves = [line(1, "30 a"), line(2, "0 b"), f"echo 900 > {slow}; {line(3, '0 c')}"]
    project(repo, *moves, *(line(n, "0 d") for n in range(4, 9)), verify=verify, sandbox=False)
    driver = drive()
    assert statuses(driver, driver.run("up"))[0] == "keep"


def test_a_gain_that_ran_beside_a_loss_is_undecided_until_they_are_told_apart(repo, drive, monkeypatch):
    monkeypatch.setattr("jumar.core.workflows.optimize.deciding.sharing.batch_size", lambda *_: 2)
    texts = ("0 a", "0 b", "0 c", "0 d", "15 good", "-25 poor")
    project(repo, *(line(n, text) for n, text in enumerate(texts, 1)))
    driver = drive()
    rows = attempts(driver, driver.run("up"))
    assert (rows[4].status, rows[5].verdict) == ("keep", "worse")


def test_a_change_does_not_wait_for_company_while_the_agent_has_nothing_new(repo, drive, monkeypatch):
    monkeypatch.setattr("jumar.core.workflows.optimize.deciding.sharing.batch_size", lambda *_: 2)
    monkeypatch.setattr("jumar.core.workflows.optimize.deciding.sharing.Sharing.settle", lambda *_: None)
    project(repo, line(1, "30 a"), *["true"] * 7, give_up_after=99)
    driver = drive()
    assert attempts(driver, driver.run("up"))[0].runs


@pytest.mark.parametrize("max_time", [None, "1h"])
def test_a_free_agent_needs_no_budget(repo, drive, max_time):
    files = {"src/value": "X = 5  # tune: 0..100\n"}
    keys = {"verify": "awk '{ print $3 }' src/value", "iterations": 3, "max_time": max_time}
    project(repo, agent="tune", files=files, budget_usd=0, **keys)
    driver = drive()
    run = driver.run("up")
    assert len(attempts(driver, run)) == 3 and run.proposal
