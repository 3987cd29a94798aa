"""What a run gets of the files that start it, and that no run starts itself."""

import os
import time

import pytest

from jumar.core.engine import chains
from jumar.core.errors import InputError
from jumar.core.store.facts import PROBLEM
from tests.engine.test_triggers import armed, scan
from tests.toy import task

INBOX = [{"changed": "inbox/*"}]


def test_a_chain_whose_step_edits_the_watched_file_runs_once(repo, drive):
    repo.commit({"inbox/a": "a\n"})
    flow = {"kind": "chain", "steps": ["step"], "on": INBOX}
    driver = armed(repo, drive, step=task("echo more >> inbox/a"), flow=flow)
    driver.approve(driver.run("flow").proposal)
    scan(driver)
    assert repo.read("inbox/a") == "a\nmore\n" and driver.store.runs.count(workflow="flow") == 1


@pytest.mark.parametrize("chained", [False, True])
def test_writing_to_the_watched_folder_starts_no_run_and_is_told(repo, drive, chained):
    (inbox := repo.root / "inbox").mkdir()
    writer = task(f"date +%N > {inbox}/out", writable=[str(inbox)])
    job = {"kind": "chain", "steps": ["step"]} if chained else writer
    driver = armed(repo, drive, time.time, step=writer, job=job | {"on": INBOX})
    repo.write({"inbox/a": "mine"})
    scan(driver)
    scan(driver)
    assert (inbox / "out").exists() and driver.store.runs.count(workflow="job") == 1
    assert "inbox/out changed while" in str(driver.store.facts(PROBLEM))
    repo.write({"inbox/b": "mine too"})
    scan(driver)
    assert driver.store.runs.count(workflow="job") == 2


def test_a_file_reaches_the_run_or_is_refused(repo, drive):
    driver = armed(repo, drive, job=task("cat", on=INBOX))
    with pytest.raises(InputError, match="matches no file"):
        driver.run("job")
    (inbox := repo.root / "inbox").mkdir()
    for encoding in ("latin-1", "utf-16", "utf-8-sig"):
        (inbox / "a").write_bytes("café".encode(encoding))
        scan(driver)
        assert driver.output(driver.store.runs.last()) == "café"
    assert driver.output(driver.run("job")) == "café" and driver.output(driver.run("job", "given")) == "given"
    (inbox / "big").write_text("text\n" * 2000)
    os.truncate(inbox / "big", 60_000_000)
    scan(driver)
    assert driver.store.runs.count() == 5 and "limit of 50 MB" in str(driver.store.facts(PROBLEM))
    with pytest.raises(InputError, match="limit of 50 MB"):
        driver.run("job")
    (inbox / "picture").write_bytes(b"\x89PNG\0")
    scan(driver)
    run = driver.store.runs.last()
    assert run.event["path"] == "inbox/picture" and "only its path" in run.flags[0]


def test_a_chain_is_resumed_by_its_name(repo, drive):
    driver = armed(repo, drive, step=task("false"), flow={"kind": "chain", "steps": ["step"]})
    assert driver.run("flow").id == chains.rerun(driver.engine.queue, "flow", None)
