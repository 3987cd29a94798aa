"""Repositories as people really have them."""

import shutil
import subprocess
from types import SimpleNamespace

import pytest

from jumar.core.store.store import Store
from jumar.core.workspace.project import Project
from tests.support import Driver, Repo
from tests.toy import put, search


def detached(repo):
    repo.git("checkout", "--detach")


def nameless(repo):
    repo.git("config", "--remove-section", "user")


def hooks(repo):
    for name in ("pre-commit", "commit-msg", "post-checkout", "reference-transaction"):
        repo.write({f".git/hooks/{name}": "#!/bin/sh\nexit 1\n"})
        (repo.root / ".git/hooks" / name).chmod(0o755)


def submodule(repo):
    Repo(repo.root.with_name("library")).commit({"factor": "1\n"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "../library", "lib")
    repo.commit({"jumar.toml": repo.read("jumar.toml").replace("cat src/value", "cat lib/factor src/value")})


def crlf(repo):
    repo.git("config", "core.autocrlf", "input")
    repo.git("config", "diff.noprefix", "true")
    repo.git("config", "color.ui", "always")
    repo.git("update-index", "--index-version", "4")


def optimized(repo, folder):
    driver = Driver(SimpleNamespace(root=folder))
    try:
        run = driver.run("up")
        assert run.proposal, run.error
        driver.approve(run.proposal)
        assert (folder / "src/value").read_text() == "12\n"
        assert not repo.git("status", "--porcelain", "--untracked-files=no")
        driver.gate.undo(run.proposal)
        return (folder / "src/value").read_text()
    finally:
        driver.close()


@pytest.mark.parametrize("oddity", [detached, nameless, hooks, submodule, crlf])
def test_an_odd_repository(repo, oddity):
    oddity(search(repo, put(12)))
    assert optimized(repo, repo.root) == "10\n"


@pytest.mark.usefixtures("repo")
def test_spaces_accents_and_quotes_in_paths(tmp_path):
    repo = search(Repo(tmp_path / "Mes projets $(x) 'é'"), f"{put(12)}; echo x > 'src/ü \"b\" *.txt'")
    assert optimized(repo, repo.root) == "10\n"


def test_a_project_in_a_subfolder(repo):
    search(repo, put(12))
    (repo.root / "apps/web").mkdir(parents=True)
    repo.git("mv", "src", "agent.sh", "jumar.toml", "apps/web")
    assert optimized(repo.commit(), repo.root / "apps/web") == "10\n"
    assert (repo.root / "apps/web/loop-results.tsv").exists()


def test_a_linked_worktree(repo, tmp_path):
    search(repo, put(12)).git("worktree", "add", "-b", "side", str(tmp_path / "side"))
    assert optimized(repo, tmp_path / "side") == "10\n"
    assert repo.git("rev-list", "--count", "main") == "1"


def test_a_moved_repository_keeps_its_history_and_a_copy_gets_its_own(repo, tmp_path):
    id = Project(repo.root).id
    shutil.copytree(repo.root, tmp_path / "copy")
    assert Project(tmp_path / "copy").id != id
    assert Project(repo.root.rename(tmp_path / "moved")).id == id


def test_a_backup_that_is_opened_first_takes_nothing_from_the_original(repo, drive, tmp_path):
    search(repo, put(12))
    driver = drive()
    run = driver.run("up")
    subprocess.run(["cp", "-a", repo.root, tmp_path / "backup"], check=True)
    moved = repo.root.rename(tmp_path / "new")
    backup, original = Project(tmp_path / "backup"), Project(moved)
    assert original.id == driver.project.id != backup.id
    assert backup.inherited and not original.inherited
    assert all(Store(each.data).runs[run.id] == run for each in (backup, original))


def test_no_other_repository_can_claim_an_id(repo, tmp_path):
    id = Project(repo.root).id
    repo.root.rename(tmp_path / "away")
    for place in (tmp_path / "stranger", repo.root):
        Repo(place).git("config", "jumar.id", id)
        (place / ".git/jumar").mkdir()
        assert Project(place).id != id and Project(place).inherited
    assert Project(tmp_path / "away").id == id


def test_a_repository_keeps_its_id_through_an_upgrade_and_a_change_of_rights(repo):
    project = Project(repo.root)
    (project.home / "repos" / f"{project.id}.stamp").unlink()
    (repo.root / ".git/jumar").rmdir()
    assert Project(repo.root).id == project.id
    subprocess.run(["chmod", "-R", "go-rx", repo.root], check=True)
    assert Project(repo.root).id == project.id


@pytest.mark.parametrize(("variable", "format"), [("REF_FORMAT", "reftable"), ("HASH", "sha256")])
@pytest.mark.usefixtures("repo")
def test_newer_formats_of_repository(tmp_path, monkeypatch, variable, format):
    with monkeypatch.context() as patch:
        patch.setenv(f"GIT_DEFAULT_{variable}", format)
        repo = Repo(tmp_path / "new")
    if format not in repo.read(".git/config"):
        pytest.skip(f"this git has no {format}")
    looks = 'test "$(git show HEAD:src/value)" = 10 && git log main -- && git diff --quiet'
    assert optimized(search(repo, f"{looks} && {put(12)}"), repo.root) == "10\n"
