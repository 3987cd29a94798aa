"""A patch lands only on evidence that the check in force passes on its very files."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from jumar.core.errors import JumarError
from jumar.core.gate import issues
from jumar.core.store.messages import Decide, EngineRequest
from jumar.core.store.proposals import Issue, Proposal
from tests.scout import tick
from tests.support import until
from tests.toy import config, put, search, task


def test_a_guard_that_was_added_during_the_run_is_run_before_a_keep_lands(repo, drive, monkeypatch):
    search(repo, put(11), put(5))
    driver, guarded = drive(), repo.read("jumar.toml") + 'guard = "grep -qv 11 src/value"\n'
    event = type(driver.store).event

    def meanwhile(store, type, **data):
        event(store, type, **data)
        if store.attempts.count(status="keep") and repo.read("jumar.toml") != guarded:
            repo.write({"jumar.toml": guarded})

    monkeypatch.setattr(type(driver.store), "event", meanwhile)
    proposal = driver.store.proposals[driver.run("up").proposal]
    assert repo.read("jumar.toml") == guarded and "passed on each keep" not in proposal.body
    with pytest.raises(JumarError, match="fails on the result"):
        driver.approve(proposal.id)
    assert repo.read("src/value") == "10\n"


@pytest.mark.parametrize(
    "keys", [{"check": "grep -q DONE"}, {"check": "grep -q DONE report", "outputs": ["report"]}]
)
def test_a_check_gets_the_output_again_once_the_branch_has_moved(repo, drive, keys):
    work = task("echo 2 > a; echo DONE | tee report", **keys)
    repo.commit({"jumar.toml": config(work=work), ".gitignore": "report\n"})
    driver = drive()
    id = driver.run("work").proposal
    repo.commit({"other": ""})
    assert (driver.approve(id).status, repo.read("a")) == ("applied", "2\n")
    assert driver.store.measurements.last().commit == repo.git("rev-parse", "HEAD")


def test_a_check_sees_none_of_the_agents_ignored_files(repo, drive):
    work = task("echo 2 > a; touch gen report", check="test -f gen", outputs=["report"])
    repo.commit({"jumar.toml": config(work=work), ".gitignore": "gen\nreport\n"})
    driver = drive()
    run = driver.run("work")
    assert run.status == "failed"
    with pytest.raises(JumarError, match="`test -f gen` fails"):
        driver.approve(run.proposal)


def ask(driver, verb, id):
    driver.store.requests.add(EngineRequest(f"{verb} {id}", driver.store.now(), Decide(verb, id)))


@pytest.mark.parametrize("by", ["command", "tick"])
def test_all_else_goes_on_while_a_slow_check_runs(repo, drive, tmp_path, by):
    (signals := tmp_path / "signals").mkdir()
    check = f"test ! -e moved || {{ touch {signals}/began; until [ -e {signals}/go ]; do sleep 0.02; done; }}"
    slow = task("echo 1 > a", check=check, writable=[str(signals)])
    repo.commit({"jumar.toml": config(slow=slow, quick=task("echo 2 > b"))})
    driver = drive()
    proposals = driver.store.proposals
    id = driver.run("slow").proposal
    repo.commit({"moved": ""})
    ask(driver, "approve", id) if by == "command" else tick(repo, proposals[id].file)
    driver.tick_until((signals / "began").exists)

    driver.engine.queue.add("quick", "operator")
    driver.tick_until(lambda: proposals.count(workflow="quick", mirrored=True))
    other = proposals.last(workflow="quick")
    tick(repo, other.file) if by == "command" else ask(driver, "approve", other.id)
    driver.tick_until(lambda: proposals[other.id].status == "applied")
    assert proposals[id].status == "pending"

    (signals / "go").touch()
    driver.settle()
    assert (proposals[id].status, repo.read("a"), repo.read("b")) == ("applied", "1\n", "2\n")
    assert driver.store.measurements.last().commit == repo.git("rev-parse", "HEAD")


def test_all_else_goes_on_while_github_is_waited_for(repo, drive, monkeypatch):
    repo.commit({"a": ""})
    gate, asked, answers = drive().gate, [], []
    monkeypatch.setattr(issues, "file_issue", lambda *_: asked.append(1) or until(lambda: answers)[0])
    issue = Proposal(key="bug", title="Bug", effect=Issue(repo="a/b", title="Bug", body="", marker="m"))
    id = gate.submit(issue).id
    with ThreadPoolExecutor() as pool:
        approval = pool.submit(gate.approve, id, os.environ)
        until(lambda: asked)
        gate.recover(os.environ)
        gate.reject(gate.submit(issue).id, "")
        answers.append(issues.Filed("there"))
        approval.result()
    assert (gate.store.proposals[id].url, asked) == ("there", [1])


def test_an_edit_keeps_the_modes_of_files(repo, drive):
    work = task("echo 2 > a; echo run > new; chmod +x new plain")
    repo.commit({"jumar.toml": config(work=work), "plain": "text\n"})
    driver = drive()
    id = driver.run("work").proposal
    driver.approve(driver.gate.edit(id, driver.store.proposals.diff(id).replace("+2", "+3")).id)
    assert repo.read("a") == "3\n"
    assert [os.access(repo.root / name, os.X_OK) for name in ("a", "new", "plain")] == [False, True, True]


def test_nothing_lands_without_its_filter(repo, drive):
    repo.commit(
        {"jumar.toml": config(work=task("echo plain > a.sec")), ".gitattributes": "*.sec filter=vault\n"}
    )
    driver = drive()
    proposal = driver.store.proposals[driver.run("work").proposal]
    assert proposal.status == "refused" and "without its git filter vault" in proposal.reason
