"""Landing beside the operator's own use of git: signing, their commits, and branches that are busy."""

import os
import shutil
import subprocess
import tempfile

import pytest

from jumar.core.errors import JumarError
from tests.toy import attempts, config, put, search, task


@pytest.fixture(params=["ssh-keygen", "gpg"])
def key(request, repo, tmp_path):
    """Turns signing on, and gives the environment in which the key is found."""
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")

    def call(*argv):
        subprocess.run(argv, env=env, check=True, capture_output=True)

    search(repo, put(11), put(12), guard=f"test ! -e {tmp_path}/broken")
    repo.git("config", "commit.gpgsign", "true")
    with tempfile.TemporaryDirectory() as home:  # short, for gpg's socket
        env = os.environ | {"HOME": home, "GNUPGHOME": home}
        if request.param == "gpg":
            call(
                "gpg",
                "--batch",
                "--passphrase=",
                "--quick-gen-key",
                "Operator <operator@example.com>",
                "ed25519",
            )
            yield env
            call("gpgconf", "--kill", "gpg-agent")
        else:
            call("ssh-keygen", "-t", "ed25519", "-N", "", "-f", f"{home}/key")
            call("sh", "-c", 'echo "* $(cat ~/key.pub)" >~/signers')
            repo.git("config", "gpg.format", "ssh")
            repo.git("config", "gpg.ssh.allowedSignersFile", f"{home}/signers")
            yield env | {"GIT_CONFIG_PARAMETERS": f"'user.signingkey={home}/key'"}


def test_commits_are_signed_with_the_key_of_whoever_approves_or_nothing_lands(
    repo, drive, key, tmp_path, monkeypatch
):
    monkeypatch.setenv("GNUPGHOME", str(tmp_path / "no keys"))
    driver, head = drive(), repo.git("rev-parse", "HEAD")
    id = driver.run("up").proposal
    with pytest.raises(JumarError, match="could not be signed"):
        driver.approve(id)
    assert (repo.git("rev-parse", "HEAD"), driver.store.proposals[id].status) == (head, "pending")
    driver.gate.check = None  # the guard has passed on these very files
    driver.gate.approve(id, key)
    assert "exactly as it was measured" in driver.store.proposals[id].finding.text
    driver.gate.undo(id, key)
    log = subprocess.check_output(
        ["git", "log", "--format=%G? %s", f"{head}.."], cwd=repo.root, env=key, text=True
    )
    assert [line[:8] for line in log.splitlines()] == ["G Revert", "G Move 2", "G Move 1"]


def touch_up(repo):
    repo.git("switch", "jumar/up")
    mine = repo.commit({"src/note": "mine\n"}, "Touch up").git("rev-parse", "HEAD")
    repo.git("switch", "main")
    return mine


def test_the_operators_commit_on_the_branch_of_keeps_is_refused_by_name(repo, drive):
    search(repo, put(12))
    driver = drive()
    id, mine = driver.run("up").proposal, touch_up(repo)
    assert "Touch up" in driver.run("up").error
    with pytest.raises(JumarError, match="Touch up"):
        driver.approve(id)
    assert repo.git("rev-parse", "jumar/up") == mine
    repo.git("branch", "-m", "jumar/up", "mine")
    assert driver.approve(id).status == "applied"


def test_a_commit_that_is_made_there_during_a_run_stays(repo, drive, monkeypatch):
    search(repo, put(11), put(12))
    driver, made, event = drive(), [], type(drive().store).event

    def meanwhile(store, type, **data):
        if type == "attempt.started" and data["iteration"] == 2:
            made.append(touch_up(repo))
        return event(store, type, **data)

    monkeypatch.setattr(type(driver.store), "event", meanwhile)
    run = driver.run("up")
    assert run.proposal and "Touch up" in run.flags[0] and [repo.git("rev-parse", "jumar/up")] == made


def test_keeps_that_were_carried_are_not_taken_for_the_operators(repo, drive):
    search(repo, put(12))
    driver = drive()
    for n in range(3):
        assert not driver.run("up").error
        repo.commit({"README": str(n)})


@pytest.mark.parametrize(
    ("begin", "end"),
    [("rebase --exec false HEAD^", "rebase --abort"), ("bisect start HEAD HEAD~3", "bisect reset")],
)
def test_approval_waits_for_a_branch_that_is_busy_in_another_worktree(repo, drive, tmp_path, begin, end):
    search(repo, put(12)).commit().commit().commit({"README": ""})
    driver, head = drive(), repo.git("rev-parse", "HEAD")
    id, side = driver.run("up").proposal, str(tmp_path / "side")
    repo.git("switch", "-c", "other")
    repo.git("worktree", "add", side, "main")
    subprocess.run(["git", "-C", side, *begin.split()], capture_output=True)
    assert repo.git("-C", side, "branch", "--show-current") == ""
    with pytest.raises(JumarError, match=f"{side}, or is being rebased"):
        driver.approve(id)
    assert repo.git("rev-parse", "main") == head
    repo.git("-C", side, *end.split())
    repo.git("worktree", "remove", side)
    assert driver.approve(id).status == "applied"


def test_a_task_supersedes_only_the_work_that_it_does_again(repo, drive):
    repo.commit({"jumar.toml": config(daily=task("echo $JUMAR_RUN_ID > $JUMAR_RUN_ID.md"))})
    driver = drive()
    runs = [driver.run("daily"), driver.run("daily")]
    for run in runs:
        driver.approve(run.proposal)
    assert all(repo.read(f"{run.id}.md") == f"{run.id}\n" for run in runs)


def test_a_link_must_lead_to_something_in_the_commit(repo, drive):
    targets = ["../.git/config", "..", "../.env", "/etc/hostname", "here/../../.git", "../agent.sh"]
    moves = (f"{put(12)}; ln -s . src/here; ln -s {target} src/link" for target in targets)
    search(repo, *moves).write({".env": ""})
    driver = drive()
    rows = attempts(driver, driver.run("up"))
    assert [row.status for row in rows] == ["refused"] * 5 + ["keep"]
    assert all("src/link would be a symbolic link" in row.reason for row in rows[:5])
