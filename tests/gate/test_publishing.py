"""Landing on a branch or as a pull request, with a bare repository as the remote and a mock of GitHub."""

import os
import signal

import pytest
from msgspec.structs import replace

from jumar.core.engine.ipc import EngineChannel
from jumar.core.errors import JumarError
from jumar.core.evidence.verdict import Comparison, Verdict
from jumar.core.gate import github, publishing
from jumar.core.gate.pulls import Pulls, describe
from jumar.core.gate.remote import Remote
from jumar.core.store.landings import Destination, Place
from jumar.core.store.proposals import Patch, Proposal
from jumar.core.store.replays import Ending, Example, Replay
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.archive import bundle
from tests.gate.hub import TOKEN, Hub
from tests.gate.test_github import Time
from tests.scout import tick
from tests.toy import config, put, search, statuses, task

PR = Destination(Place.PULL_REQUEST)
ONE_MORE = "echo $(($(cat src/value) + 1)) > src/value"
SIZE, HARMLESS = "test -e unpushed && echo 5 || cat src/value", {"same": "echo 1"}


def branch(name):
    return Destination(Place.BRANCH, name)


@pytest.fixture
def hub(repo, tmp_path, monkeypatch):
    bare = tmp_path / "owner" / "name.git"
    repo.git("init", "-q", "--bare", "-b", "main", str(bare))
    repo.git("remote", "add", "origin", str(bare))
    monkeypatch.setattr(github, "time", Time())
    monkeypatch.setattr(github.GitHub, "_next_write", 0)
    with Hub(bare) as hub:
        for name, value in hub.env.items():
            monkeypatch.setenv(name, value)
        yield hub


def offered(repo, drive, command="echo new > note.txt", **keys):
    """A driver, and the proposal of a task."""
    repo.commit({"jumar.toml": config(note=task(command, **keys))})
    if repo.git("remote"):
        repo.git("push", "-q", "-u", "origin", "main")
    driver = drive()
    return driver, driver.run("note").proposal


def approve(driver, id, to):
    driver.gate.approve(id, os.environ, to)
    return driver.store.proposals[id]


def watched(driver, id):
    driver.gate.watch(os.environ)
    return driver.store.proposals[id]


def test_a_branch_is_new_and_guarded_and_nothing_of_the_operators_moves(repo, drive):
    driver, id = offered(repo, drive, check="test ! -e broken")
    repo.git("branch", "taken")
    repo.commit({"later": ""}).write({"note.txt": "mine"}).git("add", "note.txt")

    def state():
        return repo.git("rev-parse", "HEAD", "taken"), repo.git("ls-files", "-s"), repo.read("note.txt")

    before = state()
    for name in ("taken", "main", "taken/sub", "a..b", "-x", "@{-1}", "HEAD", "jumar/note"):
        with pytest.raises(JumarError):
            approve(driver, id, branch(name))
        assert (driver.store.proposals[id].status, driver.store.proposals[id].intent) == ("pending", None)
    assert approve(driver, id, branch("mine")).status == "published"
    assert state() == before and repo.git("diff", "--name-only", "main", "mine") == "note.txt"
    assert driver.services.has_passed(driver.store.proposals[id], repo.git("rev-parse", "mine"))
    driver.gate.undo(id)
    assert not repo.git("branch", "--list", "mine") and driver.store.proposals[id].status == "undone"

    repo.git("reset", "-q", "--hard")
    id = driver.run("note").proposal
    repo.commit({"broken": ""})
    with pytest.raises(JumarError, match="fails on the result"):
        approve(driver, id, branch("mine"))
    assert not repo.git("branch", "--list", "mine")


def test_a_branch_that_is_renamed_waits_and_one_that_is_deleted_is_rejected(repo, drive):
    driver, id = offered(repo, drive)
    approve(driver, id, branch("mine"))
    assert driver.store.proposals[driver.run("note").proposal].successor == id  # the same change again
    repo.git("branch", "-m", "mine", "other")
    assert watched(driver, id).status == "published"
    repo.git("branch", "-D", "other")
    assert watched(driver, id).status == "rejected"


def test_the_next_search_builds_on_an_open_pull_request_and_offers_only_what_is_new(repo, drive, hub):
    search(repo, ONE_MORE, holdout="echo $(($(cat src/value) * 7007))").git("push", "-q", "origin", "main")
    driver = drive()
    first = approve(driver, driver.run("up").proposal, PR)
    body = hub.pulls[0]["body"]
    assert (
        "10 → 11" in body and "70070" in first.sealed.replace(",", "") and "7007" not in body.replace(",", "")
    )
    second = driver.store.proposals[driver.run("up").proposal]
    assert second.title.endswith("11 → 12") and len(second.commits) == 1
    with pytest.raises(JumarError, match=f"builds on {first.id}"):
        approve(driver, second.id, None)
    approve(driver, second.id, PR)
    assert hub.pulls[1]["base"]["ref"] == hub.pulls[0]["head"]["ref"]
    assert hub.git("show", f"{hub.pulls[1]['head']['ref']}:src/value") == "12"
    assert repo.read("src/value") == "10\n"


@pytest.mark.parametrize("method", ["merge", "squash", "rebase", "amended"])
def test_a_merge_is_noticed_and_followed_up_once_it_is_pulled(repo, drive, hub, method):
    base = search(repo, put(11), put(12)).git("rev-parse", "HEAD")
    repo.git("push", "-q", "origin", "main")
    driver = drive()
    sent = approve(driver, id := driver.run("up").proposal, PR)
    assert watched(driver, id) == sent
    if method == "amended":
        repo.commit({"src/value": "15\n"}).git("push", "-q", "origin", "HEAD:refs/heads/review")
        repo.git("reset", "-q", "--hard", base)
    hub.merge(method, "review" if method == "amended" else None)
    assert "is merged" in watched(driver, id).reason
    with pytest.raises(JumarError, match="revert it there"):
        driver.gate.undo(id)
    repo.git("pull", "-q", "--ff-only", "origin", "main")
    merged = repo.git("rev-parse", "HEAD")
    repo.commit({"src/value": "99\n"})  # a later edit of the same line does not hide it
    landing = watched(driver, id).landing
    assert (landing.before, landing.after) == (base, merged)
    driver.engine.at_gate(lambda: None)
    driver.tick_until(lambda: driver.store.proposals[id].finding)
    finding = driver.store.proposals[id].finding
    assert finding.outcome == "helped" and f"10 → {15 if method == 'amended' else 12}" in finding.text


def test_closing_rejects_and_undo_closes(repo, drive, hub):
    search(repo, put(11)).git("push", "-q", "origin", "main")
    driver = drive()
    approve(driver, id := driver.run("up").proposal, PR)
    hub.pulls[0]["state"] = "closed"
    assert statuses(driver, driver.run("up")) == ["no-op"] and driver.store.proposals[id].status == "rejected"
    driver, id = offered(repo, lambda: driver)
    approve(driver, id, PR)
    driver.gate.undo(id)
    assert (hub.pulls[1]["state"], driver.store.proposals[id].status) == ("closed", "undone")


def test_only_the_proposal_is_pushed_and_its_text_is_masked_and_inert(repo, drive, hub):
    driver, id = offered(repo, drive)
    repo.commit({"private": "not pushed yet"})
    driver.store.proposals.change(
        id, rationale=f"Fixes #1, @team. It uses {TOKEN}.", sealed="Holdout: 0.4242"
    )
    hub.git("branch", "taken", "main")
    with pytest.raises(JumarError, match="has a branch taken already"):
        approve(driver, id, replace(PR, branch="taken"))
    with pytest.raises(JumarError, match="401"):
        driver.gate.approve(id, os.environ | {"GITHUB_TOKEN": "wrong"}, PR)
    assert hub.git("branch", "--format=%(refname:short)").split() == ["main", "taken"]
    hook = (
        repo.write({".git/hooks/pre-push": "#!/bin/sh\necho not today >&2; exit 1"}).root
        / ".git/hooks/pre-push"
    )
    hook.chmod(0o755)
    with pytest.raises(JumarError, match="not today"):
        approve(driver, id, PR)
    assert driver.store.proposals[id].status == "pending"
    hook.unlink()
    hub.script = [("POST", 403, {}, "Resource not accessible by personal access token")]
    with pytest.raises(JumarError, match="pushed, but has no pull request yet"):
        approve(driver, id, PR)
    hub.after_create = lambda: False  # and then the answer is lost
    approve(driver, id, None)
    (pull,) = hub.pulls
    assert hub.git("diff", "--name-only", "main", pull["head"]["ref"]) == "note.txt"
    assert "`Fixes #1`, `@team`" in pull["body"] and TOKEN not in pull["body"] and "4242" not in pull["body"]


def test_a_pushing_land_waits_for_trust_and_never_lands_here_meanwhile(repo, drive, hub):
    driver, id = offered(repo, drive)
    repo.write({"jumar.toml": '[settings]\nland = "pr"\n' + repo.read("jumar.toml")})
    with pytest.raises(JumarError, match="jumar trust"):
        approve(driver, id, None)
    driver.trust()
    assert approve(driver, id, None).url == hub.pulls[0]["html_url"]


def test_a_tick_that_waits_for_trust_is_cleared_and_told_why(repo, drive):
    driver, id = offered(repo, drive)
    repo.write({"jumar.toml": '[settings]\nland = "pr"\n' + repo.read("jumar.toml")})
    tick(repo, file := driver.store.proposals[id].file)
    driver.settle()
    assert driver.store.proposals[id].status == "pending"
    assert "jumar trust" in repo.read(file) and "- [ ] Approve" in repo.read(file)


def test_a_pull_request_has_the_verdict_of_a_replay_but_not_its_inputs():
    quality = Comparison(Verdict.BETTER, 0.5, 0.25, 0.75, 6, value=0.9)
    example = Example(
        run_id="r", input="private", old="a", new="b", before=0, after=1, notes="", new_first=True
    )
    replay = Replay(
        task="scout",
        base="a",
        tip="b",
        alpha=0.025,
        quality=quality,
        ending=Ending.DECIDED,
        examples=(example,),
    )
    body = describe(Proposal(title="Edit", effect=Patch(base="a", tip="b", replays=(replay,))))
    assert "Replay of scout. Better: quality +0.50" in body and "private" not in body


def test_a_conflict_names_the_way_out(repo, drive):
    driver, id = offered(repo, drive)
    repo.commit({"note.txt": "mine"})
    with pytest.raises(JumarError, match=f"conflicts .* `jumar reject {id}`"):
        approve(driver, id, None)
    assert "jumar reject" in driver.store.proposals[id].reason


def test_an_approval_that_is_measured_first_keeps_its_destination(repo, drive):
    search(repo, put(11))
    driver = drive()
    id = driver.run("up").proposal
    repo.write({"jumar.toml": repo.read("jumar.toml").replace("cat src/value", "head src/value")})
    assert approve(driver, id, branch("mine")).status == "pending"
    driver.tick_until(lambda: driver.store.proposals[id].status == "published")
    assert "head src/value" in repo.git("log", "-1", "mine") and repo.read("src/value") == "10\n"


@pytest.mark.parametrize("rule", [{"same": SIZE}, {"limits": {"size": "<= +1"}}, HARMLESS])
def test_same_and_limits_hold_on_what_is_pushed_without_the_operators_own_commits(repo, drive, hub, rule):
    verify = f"echo METRIC score=$(cat src/value); echo METRIC size=$({SIZE})"
    search(repo, put(12), verify=verify, metric="score", **rule).git("push", "-q", "origin", "main")
    repo.commit({"unpushed": ""})
    driver = drive()
    approve(driver, id := driver.run("up").proposal, PR)
    driver.settle()
    proposal = driver.store.proposals[id]
    assert proposal.patch.base == hub.git("rev-parse", "main")
    assert (proposal.status, len(hub.pulls)) == (("published", 1) if rule == HARMLESS else ("failed", 0))


def test_a_bundle_carries_an_open_pull_request_and_opens_none(repo, drive, hub, tmp_path):
    driver, opened = offered(repo, drive, "date +%N > note-$$$(date +%N).txt")
    approve(driver, opened, PR)
    hub.script = [("POST", 403, {}, "Forbidden")]
    with pytest.raises(JumarError):
        approve(driver, driver.run("note").proposal, PR)
    with Supervisor(repo.root) as jumar:
        bundle.pack(jumar, tmp_path / "bundle", "")
    repo.git("clone", "-q", "--no-local", "--single-branch", str(hub.bare), str(tmp_path / "clone"))
    with Supervisor(tmp_path / "clone") as jumar:
        bundle.unpack(jumar, tmp_path / "bundle", "")
        assert [each.status for each in jumar.approvals(all=True)] == ["published", "pending"]
    assert len(hub.pulls) == 1


class Died(BaseException):
    pass


@pytest.mark.parametrize(
    ("owner", "step", "after"),
    [
        (publishing.checkout, "move", False),
        (publishing.checkout, "move", True),
        (Remote, "push", False),
        (Remote, "push", True),
        (Pulls, "open", False),
        (Pulls, "open", True),
    ],
)
def test_a_crash_at_any_step_loses_and_doubles_nothing(repo, drive, hub, monkeypatch, owner, step, after):
    driver, id = offered(repo, drive)
    real, to = getattr(owner, step), branch("mine") if step == "move" else PR

    def die(*args):
        if after:
            real(*args)
        raise Died

    with monkeypatch.context() as patch, pytest.raises(Died):
        patch.setattr(owner, step, die)
        approve(driver, id, to)
    driver.close()
    (driver := drive()).settle()
    if (step, after) == ("move", False):
        approve(driver, id, to)
    proposal = driver.store.proposals[id]
    assert (proposal.status, proposal.intent) == ("published", None)
    assert [pull["html_url"] for pull in hub.pulls] == ([proposal.url] if to == PR else [])
    assert (hub if to == PR else repo).git(
        "rev-parse", proposal.publication.branch
    ) == proposal.publication.after


def test_the_command_outlives_a_kill_while_github_opens_the_pull_request(repo, drive, hub):
    driver, id = offered(repo, drive)
    driver.close()
    lock = EngineChannel(driver.project).engine_lock
    hub.after_create = lambda: os.kill(int(lock.read_text()), signal.SIGKILL)
    repo.jumar("approve", id, "--pr", "--branch", "notes", code=None)
    (proposal,) = repo.json("approvals", "--all")["approvals"]
    assert [(pull["html_url"], "notes") for pull in hub.pulls] == [(proposal["url"], proposal["branch"])]
