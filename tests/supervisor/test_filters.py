"""Git's filters: what they encrypt never lands as plain text, and no agent's version of one ever runs."""

import os
import shutil
import subprocess

import pytest

from jumar.core.errors import JumarError
from jumar.core.workspace.project import Project
from tests.toy import attempts, put, search

SCRAMBLE = "tr 0-9 a-j", "tr a-j 0-9"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def install(repo, clean, smudge, name="vault"):
    for key, value in (("clean", clean), ("smudge", smudge), ("required", "true")):
        repo.git("config", f"filter.{name}.{key}", value)
    repo.write({".gitattributes": f"src/* filter={name}\n"}).git("add", ".gitattributes")


def any_name(repo):
    install(repo, *SCRAMBLE, name="my.odd=name")


def key_in_git_folder(repo):
    repo.write({".git/key": "a-j"})
    key = 'key=$(cat "$(git rev-parse --git-dir)/key") &&'
    install(repo, f"{key} tr 0-9 $key", f"{key} tr $key 0-9")


def salted(repo):
    install(repo, "od -An -N8 -tx /dev/urandom; tr 0-9 a-j", "tail -n +2 | tr a-j 0-9")


def git_crypt(repo):
    repo.git("crypt", "init")
    repo.write({".gitattributes": "src/* filter=git-crypt diff=git-crypt\n"}).git("add", ".gitattributes")


def lfs(repo):
    repo.git("lfs", "install", "--local")
    repo.git("lfs", "track", "src/*")
    repo.git("add", ".gitattributes")


def stored(repo, name):
    return subprocess.run(["git", "cat-file", "blob", name], cwd=repo.root, capture_output=True).stdout


@pytest.mark.parametrize(
    "setup",
    [
        any_name,
        key_in_git_folder,
        salted,
        pytest.param(git_crypt, marks=needs("git-crypt")),
        pytest.param(lfs, marks=needs("git-lfs")),
    ],
)
def test_a_filtered_file_is_improved_approved_and_undone(repo, drive, setup):
    setup(repo)
    search(repo, f"{put(12)}; seq 3000 >src/grown", files={"src/grown": "1\n", "src/other": "5\n"})
    for file in repo.root.glob("src/*"):
        os.utime(file, (1, 1))  # git trusts no file that is as new as its index
    repo.commit()
    driver = drive()
    run = driver.run("up")
    assert run.proposal, run.error
    assert driver.approve(run.proposal).status == "applied"
    assert repo.git("diff", "--name-only", "HEAD^", "HEAD").split() == ["src/grown", "src/value"]
    assert (repo.read("src/value"), len(repo.read("src/grown").split())) == ("12\n", 3000)
    assert stored(repo, "HEAD:src/value") not in (b"", b"12\n")
    assert repo.git("cat-file", "--filters", "HEAD:src/value") == "12"
    if setup is not salted:  # git itself takes a fresh file of that kind for edited
        driver.gate.undo(run.proposal)
        assert repo.read("src/value") == "10\n"


def test_only_the_operators_version_of_a_filter_runs(repo, drive, tmp_path):
    install(repo, "sh tools/clean", 'sh "$(git rev-parse --show-toplevel)/tools/smudge"')
    tools = {"tools/clean": SCRAMBLE[0], "tools/smudge": SCRAMBLE[1]}
    spoil = f"for f in tools/*; do echo '; touch {tmp_path}/ran' >>$f; done"
    search(repo, f"{put(12)}; {spoil}", files=tools, scope=["src/**", "src/value", "tools/**"])
    driver = drive()
    (row,) = attempts(driver, driver.run("up"))
    assert (row.status, stored(repo, f"{row.commit}:src/value")) == ("keep", b"bc\n")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "move",
    [
        "rm .gitattributes",
        ": >.gitattributes",
        "echo '* -filter' >src/.gitattributes; echo '.*' >src/.gitignore",
    ],
)
def test_an_edit_cannot_take_the_filter_off(repo, drive, move):
    install(repo, *SCRAMBLE)
    search(repo, f"{put(12)}; {move}", scope=["**", "src/value"])
    driver = drive()
    (row,) = attempts(driver, driver.run("up"))
    assert (row.status, row.commit) == ("refused", None) and "vault off src/value" in row.reason


def test_a_diff_that_the_operator_writes_goes_through_the_filter(repo, drive):
    install(repo, *SCRAMBLE)
    search(repo, put(12))
    driver = drive()
    edited = driver.gate.edit(driver.run("up").proposal, "--- a/src/value\n+++ b/src/value\n@@\n-10\n+13\n")
    driver.approve(edited.id)
    assert (repo.read("src/value"), stored(repo, "HEAD:src/value")) == ("13\n", b"bd\n")


def test_nothing_lands_while_the_filter_fails(repo, drive):
    install(repo, SCRAMBLE[0], f'test -z "$LOCKED" && {SCRAMBLE[1]}')
    head = search(repo, put(12)).git("rev-parse", "HEAD")
    driver = drive()
    id = driver.run("up").proposal
    with pytest.raises(JumarError, match="filter of src/value fails"):
        driver.gate.approve(id, os.environ | {"LOCKED": "1"})
    assert (repo.git("rev-parse", "HEAD"), repo.read("src/value")) == (head, "10\n")
    assert driver.approve(id).status == "applied"


def test_the_filters_of_a_strangers_config_can_be_turned_off(repo, tmp_path):
    install(repo, "cat", "cat")
    repo.commit({"src/value": "1\n"}).write({"src/value": "2\n"})
    repo.git("config", "filter.vault.clean", f"touch {tmp_path}/ran; cat")
    git = Project(repo.root).git
    git.disable_filters()
    assert git.edited() == ["src/value"] and not (tmp_path / "ran").exists()
