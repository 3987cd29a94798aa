import os

import pytest

from jumar.core.errors import JumarError
from jumar.core.gate import checkout
from tests.toy import config, put, search, task


@pytest.fixture
def offered(repo, drive):
    """An engine, and the id of a pending change of src/value from 10 to 12."""
    search(repo, put(11), put(12), guard="test ! -e broken", files={"README": "one\n"})
    driver = drive()
    return driver, driver.run("up").proposal


def unchanged_after(repo, act, words):
    before = repo.git("rev-parse", "HEAD"), repo.git("diff", "HEAD")
    with pytest.raises(JumarError, match=words):
        act()
    assert (repo.git("rev-parse", "HEAD"), repo.git("diff", "HEAD")) == before


def test_keeps_are_replayed_onto_a_branch_that_has_moved_and_followed_up(repo, offered):
    driver, id = offered
    repo.commit({"README": "two\n"}, "Mine")
    assert driver.approve(id).finding.outcome == "helped"
    assert repo.git("log", "-3", "--format=%s").splitlines() == ["Move 2", "Move 1", "Mine"]


def test_the_guard_runs_again_on_the_replay(repo, offered):
    driver, id = offered
    repo.commit({"broken": ""})
    unchanged_after(repo, lambda: driver.approve(id), "fails on the result")
    assert driver.store.proposals[id].status == "failed"


def test_a_conflict_names_the_file(repo, offered):
    driver, id = offered
    repo.commit({"src/value": "7\n"})
    unchanged_after(repo, lambda: driver.approve(id), "conflicts .* src/value")


@pytest.mark.parametrize("staged", [False, True])
def test_an_unsaved_edit_names_the_file_and_the_proposal_waits(repo, offered, staged):
    driver, id = offered
    repo.write({"src/value": "7\n"})
    if staged:
        repo.git("add", "src/value")
    unchanged_after(repo, lambda: driver.approve(id), "uncommitted edits in src/value")
    repo.git("checkout", "HEAD", "src/value")
    assert driver.approve(id).status == "applied"


def test_other_edits_stay_the_operators(repo, offered):
    driver, id = offered
    repo.write({"README": "staged\n"}).git("add", "README")
    driver.approve(id)
    assert repo.git("status", "--porcelain", "--untracked-files=no") == "M  README"
    assert repo.git("show", "HEAD:README") == "one"


def test_an_untracked_file_is_never_overwritten(repo, drive):
    repo.commit({"jumar.toml": config(make=task("echo theirs > notes"))})
    driver = drive()
    id = driver.run("make").proposal
    repo.write({"notes": "mine\n"})
    unchanged_after(repo, lambda: driver.approve(id), "notes")
    assert repo.read("notes") == "mine\n"


def test_it_lands_on_the_branch_that_it_was_made_for(repo, offered):
    driver, id = offered
    repo.git("switch", "-c", "other")
    driver.approve(id)
    assert (repo.read("src/value"), repo.git("show", "main:src/value")) == ("10\n", "12")


def test_it_is_applied_once_and_undone_by_a_revert(repo, offered):
    driver, id = offered
    tip = driver.approve(id).landing.after
    unchanged_after(repo, lambda: driver.approve(id), "is applied")
    driver.gate.undo(id)
    assert (repo.read("src/value"), repo.git("rev-parse", "HEAD^")) == ("10\n", tip)
    unchanged_after(repo, lambda: driver.gate.undo(id), "is undone")


def test_a_decided_proposal_cannot_be_approved(repo, offered):
    driver, id = offered
    driver.gate.reject(id, "No")
    unchanged_after(repo, lambda: driver.approve(id), "is rejected")


def test_an_edit_is_another_proposal_and_is_followed_up(repo, offered):
    driver, id = offered
    edited = driver.gate.edit(id, driver.store.proposals.diff(id).replace("+12", "+3"))
    unchanged_after(repo, lambda: driver.approve(id), edited.id)
    assert driver.approve(edited.id).status == "pending"  # it has turned out worse, so it asks once more
    assert driver.approve(edited.id).finding.outcome == "hurt"
    (revert,) = driver.store.proposals.find(status="pending")
    driver.approve(revert.id)
    assert (repo.read("src/value"), driver.store.proposals[edited.id].status) == ("10\n", "undone")


def test_what_has_been_protected_since_is_refused(repo, offered):
    driver, id = offered
    repo.write({"jumar.toml": repo.read("jumar.toml") + 'protect = ["src/value"]\n'})
    unchanged_after(repo, lambda: driver.approve(id), "protected")


@pytest.mark.parametrize(("step", "status", "value"), [("move", "pending", 10), ("catch_up", "applied", 12)])
def test_an_approval_that_is_cut_off_is_whole_or_not_at_all(
    repo, drive, offered, monkeypatch, step, status, value
):
    driver, id = offered
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(checkout, step, lambda *_: exit())
        driver.gate.approve(id, os.environ)
    after = drive()
    after.settle()
    assert (after.store.proposals[id].status, repo.read("src/value")) == (status, f"{value}\n")
    assert not repo.git("status", "--porcelain", "--untracked-files=no")


def test_a_nightly_proposal_leaves_one_live(repo, drive):
    repo.commit({"jumar.toml": config(nightly=task("echo same > file"))})
    driver = drive()
    for _ in range(4):
        driver.run("nightly")
    assert [p.status for p in driver.store.proposals.find()] == ["superseded"] * 3 + ["pending"]
