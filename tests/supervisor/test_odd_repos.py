"""Repositories as people really have them."""

import shutil
from types import SimpleNamespace

import pytest

from jumar.core.workspace.project import Project
from tests.support import Driver, Repo
from tests.toy import put, search


def detached(repo):
    repo.git("checkout", "--detach")


def nameless(repo):
    repo.git("config", "--remove-section", "user")


def signing(repo):
    repo.git("config", "commit.gpgsign", "true")
    repo.git("config", "gpg.program", "false")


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


@pytest.mark.parametrize("oddity", [detached, nameless, signing, hooks, submodule, crlf])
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
