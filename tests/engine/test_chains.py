import os
import signal

import pytest

from jumar.core.engine import chains
from tests.support import until
from tests.toy import config, task

AWKWARD = "`date` $HOME \\ é\r\n" * 2400


def chain(repo, drive, **steps):
    repo.commit(
        {"jumar.toml": config(**steps, all={"kind": "chain", "steps": list(steps), "pass_output": True})}
    )
    return drive()


def ran(driver):
    return [run.workflow for run in driver.store.runs.find(status="finished")]


def test_an_output_reaches_the_next_step_byte_for_byte(repo, drive):
    driver = chain(repo, drive, a=task("cat"), b=task("cat"), c=task("cat"))
    assert driver.output(driver.run("all", AWKWARD)) == AWKWARD


@pytest.mark.parametrize(("verb", "status"), [("approve", "finished"), ("reject", "stopped")])
def test_a_proposal_holds_the_chain(repo, drive, verb, status):
    driver = chain(repo, drive, a=task("echo made > file"), b=task("cat file"))
    run = driver.run("all")
    assert (run.status, ran(driver)) == ("waiting", ["a"])
    driver.approve(run.proposal) if verb == "approve" else driver.gate.reject(run.proposal, "")
    driver.settle()
    assert driver.store.runs[run.id].status == status
    assert ("b" in ran(driver)) == (verb == "approve")


def test_it_follows_a_proposal_that_is_superseded(repo, drive):
    driver = chain(repo, drive, a=task("echo made > file"), b=task("cat file"))
    run, newer = driver.run("all"), driver.run("a")
    assert driver.store.runs[run.id].proposal == newer.proposal
    driver.approve(newer.proposal)
    assert driver.output(run) == "made\n"


def test_resume_runs_no_finished_step_again_and_rerun_does(repo, drive):
    driver = chain(repo, drive, a=task("echo a"), b=task("cat - needed"))
    run = driver.run("all")
    assert (run.status, "Step 1 (b) failed" in run.error) == ("failed", True)
    repo.commit({"needed": "b\n"})
    chains.rerun(driver.engine.queue, run.id, None)
    driver.settle()
    assert (ran(driver), driver.output(run)) == (["all", "a", "b"], "a\nb\n")
    chains.rerun(driver.engine.queue, run.id, 1)
    driver.settle()
    assert (ran(driver), driver.output(run)) == (["all", "a", "b", "b"], "a\nb\n")


def test_a_real_chain_survives_kills_in_a_step_and_at_its_gate(repo, tmp_path):
    (marks := tmp_path / "marks").mkdir()
    steps = {
        "a": f"echo a >> {marks}/log",
        "b": f"test -e {marks}/tried || {{ touch {marks}/tried; sleep 100; }}; echo b >> {marks}/log; touch made",
        "c": f"test -e made && echo c >> {marks}/log",
    }
    repo.commit(
        {"jumar.toml": config(**{name: task(run, writable=[str(marks)]) for name, run in steps.items()})}
    )
    id = repo.json(
        "chain-create", "-", input='{"steps": [{"workflow": "a"}, {"workflow": "b"}, {"workflow": "c"}]}'
    )["id"]
    serving = repo.spawn("serve")
    until((marks / "tried").exists)
    serving.kill()
    serving.communicate()
    if engine := repo.json("status")["engine"]:
        os.kill(engine["pid"], signal.SIGKILL)
    assert [(each["status"], each["current"]) for each in repo.json("chains")["chains"]] == [("running", 1)]
    serving = repo.spawn("serve")
    gate = repo.json("chain-resume", id, code=3)["proposal"]
    until(lambda: (repo.json("status")["engine"] or {}).get("pid"))
    os.kill(repo.json("status")["engine"]["pid"], signal.SIGKILL)
    serving.kill()
    serving.communicate()
    repo.jumar("approve", gate)
    assert repo.json("chain-resume", id)["status"] == "finished"
    assert (marks / "log").read_text().split() == ["a", "b", "c"]
