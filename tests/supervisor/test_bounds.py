"""What is too large, or secret, is refused before it is stored; and no failure drops a run's keeps."""

import subprocess
import threading

import pytest

from jumar.core.errors import StoreError
from jumar.core.run import trace
from jumar.core.run.amend import amend
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result
from jumar.core.store.proposals import EditRules, Proposal
from jumar.core.workflows.optimize.attempts import loop
from jumar.core.workflows.optimize.offering import final, offer
from jumar.core.workspace import git
from jumar.core.workspace.worktrees import screening
from tests.toy import attempts, config, put, search, statuses, task, transcript

DUMMY = "dummy-4f9c2e71b0d85a36"


def objects(repo):
    listing = ["git", "cat-file", "--batch-all-objects", "--batch"]
    return subprocess.check_output(listing, cwd=repo.root)


def everything_stored(repo, driver):
    files = [*driver.project.data.rglob("*"), *repo.root.glob("proposals/*"), *repo.root.glob("*.tsv")]
    return objects(repo) + b"".join(file.read_bytes() for file in files if file.is_file())


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("truncate -s 500M src/huge", "524 MB, the largest being src/huge, and the limit is 200 MB"),
        ("truncate -s 50M model.bin", "model.bin is out of scope"),
        ("cd src; seq 60 | xargs touch", "61 files, and the limit is 50"),
        (r"""touch "src/$(printf 'caf\351')" """, r"src/caf\xe9 is not UTF-8"),
    ],
)
def test_one_attempt_is_refused_and_nothing_of_it_is_stored(repo, drive, monkeypatch, move, reason):
    monkeypatch.setattr(screening, "FILE_LIMIT", 50)
    search(repo, put(11), f"echo $((7000 + 77)) >src/value; {move}", put(12))
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == ["keep", "refused", "keep"] and run.proposal
    assert reason in attempts(driver, run)[1].reason
    assert b"\n7077\n" not in objects(repo) and len(objects(repo)) < 100_000


@pytest.fixture
def secret(monkeypatch):
    monkeypatch.setenv("SERVICE_TOKEN", DUMMY)
    return {"pass_env": ["SERVICE_TOKEN"]}


def test_an_attempt_that_holds_a_secret_is_refused(repo, drive, secret):
    leaks = [
        'echo "KEY = $SERVICE_TOKEN" >src/settings.py',
        "{ head -c 1048570 /dev/zero; echo $SERVICE_TOKEN; } >src/data",
        "touch src/$SERVICE_TOKEN",
        "ln -s $SERVICE_TOKEN src/link",
    ]
    search(repo, *(f"{put(12)}; {leak}" for leak in leaks), put(12), **secret)
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == ["refused"] * 4 + ["keep"]
    assert all("the value of SERVICE_TOKEN" in row.reason for row in attempts(driver, run)[:4])
    assert DUMMY.encode() not in everything_stored(repo, driver)


def test_a_task_stores_no_secret_either(repo, drive, secret):
    command = "echo $SERVICE_TOKEN | tee settings.py report memory"
    repo.commit({"jumar.toml": config(job=task(command, outputs=["report"], state=["memory"], **secret))})
    driver = drive()
    run = driver.run("job")
    assert not run.proposal and "settings.py holds the value of SERVICE_TOKEN" in run.error
    assert DUMMY.encode() not in everything_stored(repo, driver)


def test_an_amendment_stores_no_secret_either(repo, drive, secret, monkeypatch):
    def amending(run):
        agent = "sh -c 'echo $SERVICE_TOKEN | tee -a notes.md'"
        return Result(
            amend(run, agent, "Improve it.", Proposal(title="Notes"), EditRules(), role="analyst").text
        )

    monkeypatch.setattr("jumar.core.workflows.task.workflow.KIND", Kind(amending))
    repo.commit({"notes.md": "", "jumar.toml": config(job=task("true", **secret))})
    driver = drive()
    run = driver.run("job")
    assert not run.proposal and "notes.md holds the value of SERVICE_TOKEN" in run.flags[0]
    assert DUMMY.encode() not in everything_stored(repo, driver)


def test_a_value_that_the_repository_holds_already_is_no_secret(repo, drive, secret):
    search(repo, f"{put(12)}; cp example src/copy", files={"example": DUMMY}, **secret)
    driver = drive()
    assert statuses(driver, driver.run("up")) == ["keep"]


def test_a_long_diff_names_its_large_files_and_lands_whole(repo, drive, monkeypatch):
    monkeypatch.setattr(git.reading, "DIFF_LIMIT", 100_000)
    search(repo, f"{put(12)}; seq 300000 >src/data.csv")
    driver = drive()
    proposal = driver.store.proposals[driver.run("up").proposal]
    text = driver.store.proposals.diff(proposal.id)
    assert "+12" in text and "src/data.csv differ" in text and "too long" in proposal.flags[-1]
    repo.commit({"README": ""})
    driver.approve(proposal.id)
    assert len(repo.read("src/data.csv").split()) == 300000


def test_a_transcript_keeps_both_ends_of_a_long_step_up_to_the_runs_limit(repo, drive, monkeypatch):
    monkeypatch.setattr(trace, "STEP_LIMIT", 10_000)
    monkeypatch.setattr(trace, "RUN_LIMIT", 100_000)
    search(repo, *map(put, range(11, 16)), verify="seq 100000; cat src/value", noise="low", probe=False)
    driver = drive()
    run = driver.run("up")
    assert statuses(driver, run) == ["keep"] * 5
    first = transcript(driver, run, 1)
    assert "\n1\n2\n" in first and "left out" in first and "100000\n11\n" in first and len(first) < 50_000
    assert "reached the limit" in transcript(driver, run, 5)


def breaking(error):
    def broken(*_):
        raise error

    return broken


@pytest.mark.parametrize("workers", [1, 3])
def test_a_fault_in_a_worker_is_named_and_the_keeps_are_offered(repo, drive, monkeypatch, workers):
    search(repo, put(11), put(9), put(8), workers=workers)
    attempt, kept = loop.attempt, threading.Event()

    def faulty(run, search, row, weigh):
        if row.iteration == 1:
            attempt(run, search, row, weigh)
            return kept.set()
        kept.wait(60)
        raise KeyError("the real cause")

    monkeypatch.setattr(loop, "attempt", faulty)
    driver = drive()
    run = driver.run("up")
    assert run.status == "failed" and "the real cause" in run.error
    assert "10 → 11" in driver.approve(run.proposal).title


def test_a_full_disk_in_one_worker_suspends_the_run_under_its_own_name(repo, drive, monkeypatch):
    search(repo, put(11), put(12), workers=2)

    def faulty(run, search, row, weigh):
        if row.iteration == 1:
            run.stop.wait(60)
        raise StoreError("disk is full")

    driver = drive()
    with monkeypatch.context() as patch, pytest.raises(Exception, match=r"will resume.*disk is full"):
        patch.setattr(loop, "attempt", faulty)
        driver.run("up")
    after = drive()
    after.settle()
    assert after.store.runs.last(workflow="up").proposal


@pytest.mark.parametrize("later", [False, True])
def test_keeps_outlive_a_failure_at_the_end_of_their_run(repo, drive, monkeypatch, later):
    search(repo, put(12))
    driver = drive()
    with monkeypatch.context() as patch:
        patch.setattr(final, "test", breaking(ValueError("at the end")))
        if later:
            patch.setattr(offer, "salvage", lambda *_, **__: None)
        run = driver.run("up")
    assert run.status == "failed" and bool(run.proposal) != later
    if later:
        assert statuses(driver, driver.run("up")) == ["no-op"]
    assert driver.approve(driver.store.runs[run.id].proposal).finding.outcome == "helped"
