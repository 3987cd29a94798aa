"""The Python API as docs/automation.md shows it, and what opening a project may leave behind."""

import gc
import shutil

import psutil
import pytest
from click.testing import CliRunner

from jumar.core.errors import JumarError
from jumar.core.supervisor import Supervisor
from jumar.tui.cli import main
from tests.support import Repo
from tests.toy import put, search


def files(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def open_stores():
    gc.collect()  # or those that other tests dropped might close midway
    return [file.path for file in psutil.Process().open_files() if file.path.endswith("store.db")]


def test_every_documented_name_works(repo):
    search(repo, put(11))
    with Supervisor(repo.root) as jumar:
        run = jumar.run("up", iterations=1)
        assert (run.status, run.summary["best"]) == ("finished", 11)
        [proposal] = jumar.approvals()
        assert "+11" in jumar.store.proposals.diff(proposal.id)
        assert jumar.diff(proposal.id[:5]) == jumar.store.proposals.diff(proposal.id)
        assert [each.status for each in jumar.history("up")] == ["baseline", "keep"]
        assert "run.finished" in [event.type for event in jumar.events()]
        assert repo.json("show", proposal.id)["effect"] == "patch"
        assert jumar.approve(proposal.id).status == "applied"
        assert jumar.undo(proposal.id).status == "undone"
        with pytest.raises(JumarError):
            jumar.reject(proposal.id, "Too late")
        assert jumar.wait(jumar.start("up", iterations=1).id).status == "finished"
        jumar.control("pause", "up")
        assert jumar.status().holds == {"up": "paused"}


def test_a_reader_writes_nothing_into_the_repository_and_sees_what_comes_later(repo, tmp_path):
    search(repo, put(11))
    before = files(repo.root)
    with Supervisor(repo.root, read_only=True) as reader:
        assert (reader.runs(), reader.approvals(), reader.status().pending) == ([], [], 0)
        assert files(repo.root) == before
        run = repo.json("run", "up", "--iterations", "1")
        assert [each.id for each in reader.runs()] == [run["id"]]
    repo.jumar("stop")
    copy = shutil.copytree(repo.root, tmp_path / "copy")
    before = files(copy)
    with Supervisor(copy, read_only=True) as reader:
        assert (reader.runs(), reader.status().trusted) == ([], False)
    assert files(copy) == before


def test_commands_close_every_project_that_they_open(repo, tmp_path):
    repo.commit().jumar("init", "review")
    repo.commit().git("worktree", "add", str(tmp_path / "tree"))
    Repo(tmp_path / "other").commit().jumar("status")
    before = open_stores()
    for args in (["status", "--all"], ["route", "-C", str(tmp_path / "tree")]):
        result = CliRunner().invoke(main, args)
        assert (result.exit_code, open_stores()) == (0, before), result.output
