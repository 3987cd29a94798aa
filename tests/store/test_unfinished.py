"""The work that a released jumar left unfinished goes on. unfinished.py made the fixtures."""

import shutil

import pytest

from jumar.core.store.arena import Variants
from jumar.core.store.store import Store
from jumar.core.workspace.project import Project
from tests.store.test_store import DATA, restore
from tests.support import Clock


def clone(repo, release, refs):
    repo.git("fetch", "-q", "--update-head-ok", release / "repo.bundle", f"{refs}:{refs}")
    repo.git("reset", "-q", "--hard")


@pytest.mark.parametrize("release", sorted(DATA.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize("source", ["store", "bundle"])
def test_released_work_goes_on(repo, drive, source, release):
    clone(repo, release, "refs/*" if source == "store" else "refs/heads/main")
    if source == "store":
        restore(release / "store.sql", Project(repo.root).data)
        shutil.copytree(release / "proposals", repo.root / "proposals")
    else:
        repo.jumar("import", release / "bundle.zip")
        repo.jumar("stop")
    store = Store(Project(repo.root).data)
    driver = drive(Clock(store.runs.last().created + 60))
    driver.settle()

    if source == "store":  # a bundle carries no run that is under way
        (search,) = store.runs.find(workflow="up")
        keeps = store.attempts.find(run_id=search.id, status="keep")
        assert [row.metric for row in keeps] == [11, 12, 13, 14]
        assert (driver.approve(search.proposal).status, repo.read("value")) == ("applied", "14\n")
        (chain,) = store.runs.find(workflow="both")
        driver.approve(chain.proposal)
        assert (driver.output(chain), store.runs.count(workflow="make")) == ("made\n", 1)

    driver.approve(store.proposals.last(workflow="note").id)
    assert repo.git("show", "HEAD:note") == "2"

    old = {each.id for each in Variants(store.db).find() if each.parents}
    run = driver.run("breed")
    assert any(old & set(each.parents) for each in Variants(store.db).find(run_id=run.id)), run.error

    assert "Coverage fell" in store.proposals[driver.run("trend").proposal].body
