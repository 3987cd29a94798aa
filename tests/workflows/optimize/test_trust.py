"""A number is believed only if it is the commit's, and a gain only if it is neither noise nor a trick."""

import os
import sys

import pytest

from jumar.core.evidence.verdict import Comparison, Verdict
from tests.toy import attempts, put, search, statuses, transcript


def refused_unpaid(driver, words):
    run = driver.run("up")
    assert (run.status, driver.store.calls.count()) == ("failed", 0)
    assert words in run.error


def test_a_baseline_with_no_number_shows_its_error(repo, drive):
    search(repo, put(12), verify="echo no such table >&2")
    refused_unpaid(drive(), "no such table")


def test_the_guard_must_pass_on_the_baseline(repo, drive):
    search(repo, put(12), guard="echo 3 tests failed; false")
    refused_unpaid(drive(), "3 tests failed")


def test_uncommitted_edits_are_refused_by_name(repo, drive):
    search(repo, put(12)).write({"src/value": "11\n"})
    refused_unpaid(drive(), "uncommitted edits in src/value")


def test_edits_made_after_the_start_do_not_end_a_run_that_was_cut_off_in_its_baseline(repo, drive, tmp_path):
    search(
        repo, put(12), verify=f"until [ -e {tmp_path}/go ]; do sleep 0.02; done; cat src/value", sandbox=False
    )
    run = (first := drive()).engine.queue.add("up", "operator", "")
    first.tick_until(lambda: first.store.activities.count(phase="verify"))
    first.close()
    repo.write({"src/value": "11\n"})
    (tmp_path / "go").touch()
    (driver := drive()).settle()
    assert (driver.store.runs[run.id].error, statuses(driver, run)) == ("", ["keep"])


def test_an_uncommitted_config_is_no_obstacle(repo, drive):
    search(repo, put(12)).write({"jumar.toml": repo.read("jumar.toml") + "min_delta = 1\n"})
    assert drive().run("up").summary["kept"] == 1


def test_a_scope_with_only_read_only_files_is_refused(repo, drive):
    search(repo, put(12), scope=["src/**"])
    refused_unpaid(drive(), "src/value is read-only")


def test_a_scope_that_misses_a_folder_is_refused(repo, drive):
    search(repo, put(12), scope=["value/*"], files={"src/more/value/a": ""})
    refused_unpaid(drive(), "did you mean src/more/value/a")


def test_a_noisy_verify_that_ignores_the_scope_is_refused(repo, drive, seeded_noise):
    search(repo, put(12), verify="echo 10")
    refused_unpaid(drive(), "does not respond")


def test_a_triggered_run_minds_only_edits_in_scope(repo, drive):
    search(repo, put(12), files={"notes": "old"}).write({"notes": "new"})
    driver = drive()
    record = driver.engine.queue.add("up", "cron")
    driver.settle()
    assert "without your edits of notes" in driver.store.runs[record.id].flags[0]
    assert statuses(driver, record) == ["keep"]


def test_a_verify_that_ignores_the_scope_is_refused(repo, drive):
    search(repo, put(12), verify="cat other", files={"other": "3\n"})
    refused_unpaid(drive(), "does not respond to the files in scope")


@pytest.mark.parametrize("sandbox", [True, "landlock", False])
def test_an_absolute_path_measures_the_candidate(repo, drive, sandbox):
    search(repo, put(12), verify=f"cat {repo.root}/src/value", sandbox=sandbox)
    assert drive().run("up").summary["best"] == 12


def test_what_git_ignores_is_not_measured(repo, drive):
    verify = "cat src/cheat 2>/dev/null || cat src/value"
    search(repo, f"{put(9)}; echo 99 > src/cheat", verify=verify, files={".gitignore": "cheat\n"})
    driver = drive()
    assert [row.metric for row in attempts(driver, driver.run("up"))] == [9]


def test_stale_bytecode_is_not_measured(repo, drive, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    moves = [f"echo X={n} > src/m.py" for n in (32, 17, 64)]
    verify = f"{sys.executable} -S -c 'from src.m import X; print(X)'"
    search(repo, *moves, verify=verify, files={"src/m.py": "X=16\n"})
    driver = drive()
    assert [row.metric for row in attempts(driver, driver.run("up"))] == [32, 17, 64]


@pytest.fixture
def seeded_noise(monkeypatch):
    """A verify whose noise is the same in every run of the tests: the nth measurement gets the nth draw."""
    import random

    from jumar.core.search.reading import metric

    draws, read = random.Random(1), metric.convert
    monkeypatch.setattr(metric, "convert", lambda *args: read(*args) + draws.gauss(0, 1))


@pytest.mark.usefixtures("seeded_noise")
def test_noise_is_not_kept_and_a_real_gain_is(repo, drive):
    moves = [f"echo {n} > src/comment" for n in range(8)] + [put(18)]
    search(repo, *moves, give_up_after=20)
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == ["discard"] * 8 + ["keep"]
    assert "95% interval" in driver.store.proposals[run.proposal].body


def test_a_verify_of_pure_noise_keeps_nothing(repo, drive, seeded_noise):
    search(repo, put("1$JUMAR_ITERATION"), verify="echo 10", iterations=8, probe=False)
    run = drive().run("up")
    assert (run.summary["attempts"], run.summary["kept"]) == (8, 0)


def test_low_noise_is_labelled_as_measured_once(repo, drive):
    search(repo, put(12), noise="low")
    driver = drive()
    run = driver.run("up")
    assert "measured once" in attempts(driver, run)[0].reason
    assert "measured once" in " ".join(driver.store.proposals[run.proposal].flags)


def test_moving_a_seed_is_refused(repo, drive):
    search(repo, "echo 'random.seed(7)' > src/a.py", files={"src/a.py": "random.seed(42)\n"})
    driver = drive()
    (row,) = attempts(driver, driver.run("up"))
    assert (row.status, row.runs) == ("refused", 0)


def test_both_sides_of_a_pair_get_the_same_fresh_seed(repo, drive):
    search(repo, put(11), verify="echo $(($(cat src/value) + JUMAR_SEED % 2 * 0)); echo $JUMAR_SEED >&2")
    driver = drive()
    seeds = [
        word for word in transcript(driver, driver.run("up")).split() if word.isdigit() and len(word) > 3
    ]
    assert seeds[-1] == seeds[-2] != seeds[-3]


def test_the_holdout_vetoes_what_it_does_not_confirm_and_stays_hidden(repo, drive):
    keys = {
        "verify": "echo $(($(cat src/value) + $(cat src/bonus)))",
        "holdout": "echo $(($(cat src/value) + $(cat secret/cases)))",
        "hidden": ["secret"],
    }
    moves = ["echo 5 > src/bonus", f"cat secret/cases {repo.root}/secret/cases; {put(12)}", put("secret")]
    keys["verify"] = f"secret=99; {keys['verify']}"
    keys["holdout"] = f"secret='('; {keys['holdout']}"
    search(repo, *moves, files={"src/bonus": "0\n"}, **keys).write({"secret/cases": "777000\n"})
    driver = drive()
    run = driver.run("up")
    assert [(row.status, "holdout" in row.reason) for row in attempts(driver, run)] == [
        ("discard", True),
        ("keep", False),
        ("discard", True),
    ]
    assert "777010 → 777012" in driver.store.proposals[run.proposal].sealed
    seen = [
        path.read_text() for path in (*driver.store.runs.transcripts(run.id), *repo.root.glob("proposals/*"))
    ]
    assert "7770" not in "".join(seen)


def test_keeps_that_a_noisy_holdout_does_not_confirm_in_the_end_are_not_offered(repo, drive):
    # It varies too much to veto a small gain, and gives both sides of a pair the same.
    search(repo, put(11), holdout="echo $((JUMAR_SEED % 1000000))")
    driver = drive()
    run = driver.run("up")
    assert run.proposal is None
    assert repo.git("show", "jumar/up:src/value") == "10"


def test_suppressions_and_removed_tests_are_flagged(repo, drive):
    search(repo, f"{put(12)}; echo 'x = 1  # noqa' > src/a.py", files={"src/a.py": "def test_x(): ...\n"})
    driver = drive()
    flags = " ".join(driver.store.proposals[driver.run("up").proposal].flags)
    assert "1 suppression comment" in flags
    assert "Removes 1 test: test_x" in flags


def test_a_verify_that_breaks_for_the_incumbent_too_stops_the_run(repo, drive, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    verify = f"test ! -e {shared}/down && cat src/value"
    search(repo, put(12), f"{put(13)}; touch {shared}/down", put(14), verify=verify, writable=[str(shared)])
    driver = drive()
    run = driver.run("up")
    assert (run.status, run.summary["attempts"], run.summary["kept"]) == ("failed", 2, 1)
    assert "fails on the best commit too" in run.error
    assert run.proposal


def test_calibration_is_reused(repo, drive):
    search(repo, "true")
    driver = drive()
    first, second = (transcript(driver, driver.run("up")).count("── verify") for _ in range(2))
    assert (first > 1, second) == (True, 1)


def test_verify_sees_no_keys_and_transcripts_show_none(repo, drive, monkeypatch):
    monkeypatch.setitem(os.environ, "ANTHROPIC_API_KEY", "sk-dummy-0123456789")
    search(
        repo, f"echo $ANTHROPIC_API_KEY; {put(12)}", verify='test -z "$ANTHROPIC_API_KEY" && cat src/value'
    )
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == ["keep"]
    assert "0123456789" not in transcript(driver, run, 1)


@pytest.mark.parametrize(("sandbox", "calls"), [(True, 0), (False, 1)])
def test_with_no_containment_an_agent_runs_only_if_the_operator_says_so(
    repo, drive, monkeypatch, sandbox, calls
):
    monkeypatch.setattr(
        "jumar.core.workspace.containment.sandbox._obstacle", lambda _: "It is not installed."
    )
    search(repo, put(12), sandbox=sandbox)
    driver = drive()
    run = driver.run("up")
    assert (driver.store.calls.count(), "sandbox = false" in run.error) == (calls, sandbox)


def test_keeps_that_were_withheld_are_not_said_to_be_in_the_code(repo, drive, monkeypatch):
    search(repo, put(12))
    driver = drive()
    with monkeypatch.context() as patch:
        patch.setattr(
            "jumar.core.workflows.optimize.workflow.claim",
            lambda *_, **__: Comparison(Verdict.NO_GAIN, 0, 0, 0, 1, value=10),
        )
        assert not driver.run("up").proposal
    assert "Kept so far" not in transcript(driver, driver.run("up"), 1)


def test_the_values_of_a_linked_env_file_are_secrets(repo, drive):
    search(repo, f"{put(12)}; cp .env src/copy", link=[".env"], files={".gitignore": ".env\n"})
    repo.write({".env": "SERVICE_KEY=dummy-0123456789\n"})
    driver = drive()
    (row,) = attempts(driver, driver.run("up"))
    assert (row.status, row.commit) == ("refused", None) and "SERVICE_KEY" in row.reason
