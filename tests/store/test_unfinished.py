"""The work that a released jumar left unfinished goes on. unfinished.py made the fixtures."""

import shutil

import pytest

from jumar.core.store.arena import Variants
from jumar.core.store.scores import Evaluations
from jumar.core.store.store import Store
from jumar.core.supervisor import Supervisor
from jumar.core.text.document import as_text
from jumar.core.workspace.project import Project
from tests.store.test_store import DATA, restore
from tests.support import Clock
from tests.workflows.chats.support import Logs

RELEASES = sorted(DATA.iterdir())


def clone(repo, release, refs):
    repo.git("fetch", "-q", "--update-head-ok", release / "repo.bundle", f"{refs}:{refs}")
    repo.git("reset", "-q", "--hard")


def unpack(repo, release):
    """The project and its data folder, as that release left them."""
    clone(repo, release, "refs/*")
    restore(release / "store.sql", folder := Project(repo.root).data)
    shutil.copytree(release / "proposals", repo.root / "proposals", dirs_exist_ok=True)
    if (runs := release / "runs.zip").exists():
        shutil.unpack_archive(runs, folder)


def go_on(repo, drive):
    """The store, and an engine that has taken up its work a minute after its last run."""
    store = Store(Project(repo.root).data)
    driver = drive(Clock(store.runs.last().created + 60))
    driver.settle()
    return store, driver


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
@pytest.mark.parametrize("source", ["store", "bundle"])
def test_released_work_goes_on(repo, drive, source, release):
    if source == "store":
        unpack(repo, release)
    else:
        clone(repo, release, "refs/heads/main")
        repo.jumar("import", release / "bundle.zip")
        repo.jumar("stop")
    store, driver = go_on(repo, drive)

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


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name)  # the first had none of this
def test_a_released_store_keeps_its_evidence_and_requests(repo, drive, monkeypatch, release):
    unpack(repo, release)
    store, driver = go_on(repo, drive)

    scan, amendment = store.runs.last(workflow="scan"), store.proposals.last(workflow="amend")
    with Supervisor(driver.project) as jumar:
        scores = {each.criterion: (each.value, each.author) for each in jumar.scoring.scores("scan")}
        assert scores == {"Coverage": (0.3, "operator"), "Depth": (1, "judge:score")}
        assert "Better" in as_text(jumar.reports.proposal(amendment).blocks)
    assert driver.approve(amendment.id).status == "applied"
    later = driver.run("scan")
    assert driver.output(later).strip() == "MARK 0.9"
    assert (store.runs.folder(later.id) / "state/seen").read_text().split() == [scan.id, later.id]

    assert len(store.proposals.last(workflow="wide", status="pending").commits) == 3
    search = driver.run("wide", iterations=2)
    assert [(each.text, each.attempt) for each in store.search_requests.find()] == [
        ("Add a bolt", f"{search.id}:1"),
        ("Add a nut", f"{search.id}:2"),
    ]
    assert driver.approve(search.proposal).status == "applied"
    assert len(list(repo.root.glob("parts/*"))) == 1 + 3 + 2

    monkeypatch.setenv("HOME", str(home := repo.root.parent / "user"))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    logs = Logs(home, repo.root, driver.store.now)
    logs.chat("calm", "Add a test.", "Done.", time=store.runs.find(kind="chat")[0].created)
    logs.chat("new", "Use pytest.", "Done.")
    driver.run("chats")
    assert store.runs.count(kind="chat") == len(Evaluations(store.db).find(workflow="chats")) == 3
    assert driver.run("faults").summary["findings"] == 0
