import gzip
import os
import signal

import pytest

from jumar.core.workflows.bugs import logs, tallies
from tests.gate.hub import Hub
from tests.workflows.bugs.samples import night

CONFIG = """
[agents.mine]
command = "sh agent.sh"

[workflows.faults]
kind = "bugs"
agent = "mine"
logs = ["logs/*.log"]
repo = "owner/name"

[workflows.job]
kind = "task"
run = "echo starting; cat >&2; exit 1"

[workflows.polish]
kind = "enhance"
agent = "mine"
files = ["skills/**"]
tests = "grep -q Be skills/a.md"
lint = "! grep -q TODO skills/a.md"
repo = "owner/name"
"""


def project(repo, agent="echo Probably a race.", log=""):
    files = {"jumar.toml": CONFIG, "agent.sh": agent, "skills/a.md": "Be brief.\n", "app.py": "x = 1\n"}
    return repo.commit(files).write({"logs/a.log": log})


def findings(driver, status="shadow"):
    return driver.store.proposals.find(status=status)


def test_500_failures_with_5_causes_give_5_findings_and_a_second_night_none(repo, drive):
    project(repo, log=night(1))
    first = (driver := drive()).run("faults")
    assert (first.summary, first.proposal) == ({"findings": 5, "failures": 500, "bugs": 5}, None)
    driver.gate.reject(findings(driver)[0].id, "Known")
    for log in (night(2), night(3, failures=7)):
        repo.write({"logs/a.log": log})
        assert driver.run("faults").summary["findings"] == 0
    assert driver.store.calls.count() == 5
    assert repo.git("status", "--porcelain") == "?? logs/"


def test_failed_runs_and_logs_meet_in_one_bug(repo, drive):
    project(repo, log="ERROR ValueError: bad row 7 in /data/c.csv")
    driver = drive()
    for text in ("ValueError: bad row 1 in /tmp/a.csv", "ValueError: bad row 22 in b.csv", "disk is full"):
        driver.run("job", text)
    driver.run("faults")
    assert [(each.title, each.body) for each in findings(driver)] == [
        ("ValueError: bad row * in *", "Seen 3 times."),
        ("disk is full", "Seen 1 time."),
    ]


def test_findings_past_the_limit_wait_and_a_bad_log_is_flagged(repo, drive):
    project(repo, log=night(1, 50))
    (repo.root / "logs/b.log").write_bytes(b"\x1f\x8b cut short")
    driver = drive()
    runs = [driver.run("faults", max_findings=3) for _ in range(2)]
    assert [run.summary["findings"] for run in runs] == [3, 2]
    assert "b.log cannot be read" in runs[0].flags[0]


def test_no_secret_reaches_the_agent_or_the_issue(repo, drive, monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", "swordfish-of-ours")
    log = """ERROR login swordfish-of-ours failed, password=swordfish {"api_key": "sword fish"} --token swordfish
      to postgres://app:swordfish@db/x for swordfish@example.com, Authorization: Basic swordfish
      -----BEGIN RSA PRIVATE KEY-----
      swordfish
      -----END RSA PRIVATE KEY-----
    """
    project(repo, "cat; echo 'Ask @octocat <!-- hidden -->'", log)
    run = (driver := drive()).run("faults")
    (finding,) = findings(driver)
    assert "fish" not in repr(finding) + driver.store.runs.transcript(run.id).read_text()
    assert "`@octocat` &lt;!--" in finding.effect.body


def test_a_shadow_finding_is_offered_once_live_and_filed_once_across_a_crash(repo):
    project(repo, log="ERROR disk is full")
    repo.jumar("run", "faults")
    (shadow,) = repo.json("approvals", "--all")["approvals"]
    with Hub() as hub:
        assert "shadow" in repo.jumar("approve", shadow["id"], code=1, env=hub.env).stderr
        id = repo.json("run", "faults", env={"JUMAR_LIVE": "faults"})["proposal"]
        (lock,) = repo.root.parent.glob("home/projects/*/engine.lock")
        hub.after_create = lambda: os.kill(int(lock.read_text()), signal.SIGKILL)
        repo.jumar("approve", id, code=None, env=hub.env)
        old, filed = repo.json("approvals", "--all")["approvals"]
        (issue,) = hub.issues
    assert (old["status"], filed["status"], filed["url"]) == ("superseded", "applied", issue["html_url"])
    assert filed["diff"] == f"{issue['title']}\n\n{issue['body']}"


def test_a_patch_comes_with_its_report_and_is_found_once(repo, drive):
    project(repo, "echo TODO >> skills/a.md; echo docs: Say more in $JUMAR_RUN_ID")
    driver = drive()
    assert [driver.run("polish").summary["findings"] for _ in range(2)] == [1, 0]
    body = findings(driver)[0].effect.body
    assert "a.md` passes." in body and "fails, and passes without the patch" in body
    assert "1 file, +1 -0, from 10 to 15 characters" in body and "\n+TODO\n" in body
    assert repo.read("skills/a.md") == "Be brief.\n"


@pytest.mark.parametrize(
    ("agent", "expected"),
    [
        ("echo none", []),
        ("echo feature: Add a skill", ["It has no patch."]),
        ("echo y >> app.py; echo speed: Cheat", ["Its patch was left out: app.py is out of scope."]),
    ],
)
def test_an_improvement_needs_no_patch_and_never_holds_source(repo, drive, agent, expected):
    project(repo, agent)
    (driver := drive()).run("polish", live=True)
    assert [each.body for each in findings(driver, "pending")] == expected


def test_what_was_searched_once_is_not_searched_again_and_still_counts(repo, drive, monkeypatch):
    searched = []
    monkeypatch.setattr(logs, "PIECE", 5000)
    monkeypatch.setattr(tallies, "failures", lambda lines: searched.extend(lines) or logs.failures(lines))
    project(repo, log=night(1))
    (driver := drive()).run("faults")
    whole = len(searched)
    (repo.root / "logs/old.log").write_bytes(gzip.compress((night(1) + night(2, failures=7)).encode()))
    repo.write({"logs/a.log": ""})
    assert driver.run("faults").summary == {"findings": 0, "failures": 507, "bugs": 5}
    assert len(searched) - whole < whole / 10
    (repo.root / "logs/old.log").unlink()
    assert driver.run("faults").summary["failures"] == 0
    assert len(list(driver.project.data.glob("log-tallies/faults/*"))) == 1  # that of the empty log
