import pytest

from jumar.core.store.aims import Measure
from jumar.core.store.facts import PROBLEM
from jumar.core.store.messages import Control, EngineRequest, StartRun
from jumar.core.store.pauses import STOPPED, pause_of, set_pause
from jumar.core.store.proposals import Proposal
from jumar.core.store.table import new_id
from tests.toy import config, put, search, task


def ask(driver, action):
    request = driver.store.requests.add(EngineRequest(new_id("q"), driver.store.now(), action))
    driver.settle()
    return driver.store.requests[request.id].answer


@pytest.mark.parametrize(
    ("options", "joins"),
    [({}, True), ({"iterations": 1}, True), ({"iterations": 50}, True), ({"guard": "true"}, False)],
)
def test_a_run_is_joined_with_its_own_options_or_with_new_limits(repo, drive, options, joins):
    search(repo, put(11), approval=True)
    driver = drive()
    id = ask(driver, StartRun("up")).id
    answer = ask(driver, StartRun("up", options))
    assert answer.id == id if joins else "another value of `guard`" in answer.error
    assert driver.store.runs.count() == 1


def test_a_refused_request_commits_nothing(repo, drive):
    repo.commit({"jumar.toml": config(a=task("true"))})
    driver = drive()
    set_pause(driver.store, "a", STOPPED)
    assert ask(driver, StartRun("a", {"nonsense": 1})).error and pause_of(driver.store, "a") == STOPPED
    ask(driver, Control("pause"))
    assert "whole project is paused" in ask(driver, Control("resume", "a")).error
    assert not driver.store.events.count(type="control.resume")


def test_a_measure_of_an_unknown_kind_holds_up_nothing(repo, drive):
    search(repo, put(11))
    driver = drive()
    driver.store.proposals.add(
        Proposal(id="p1", title="Newer", status="applied", measure=Measure(kind="new"))
    )
    id = driver.run("up").proposal
    repo.commit({"other": ""})
    assert driver.approve(id).finding.outcome == "helped"
    assert "cannot follow up" in driver.store.fact(PROBLEM.of("due"))


def test_a_start_shows_its_command_and_an_edit_needs_another_approval(repo, drive):
    def edit(word):
        repo.commit({"jumar.toml": config(a=task(f"echo {word}", approval=True))})

    edit("first")
    driver = drive()
    run = driver.run("a")
    first = driver.store.proposals.last()
    edit("second")
    driver.settle()
    second = driver.store.proposals.last()
    assert "echo first" in first.body and "echo second" in second.body
    assert driver.store.proposals[first.id].status == "superseded"
    edit("third")  # and the engine sees that only after the approval
    driver.approve(second.id)
    assert driver.store.runs[run.id].status == "waiting"
    driver.approve(driver.store.proposals.last(status="pending").id)
    assert driver.output(run).strip() == "third"


def test_a_run_of_jumars_own_does_not_pass_for_a_workflow_of_the_same_name(repo, drive):
    repo.commit({"jumar.toml": config(compare=task("true"), next=task("true", on=[{"after": "compare"}]))})
    driver = drive()
    queue = driver.engine.queue
    own = queue.add(
        "compare", "operator", kind="compare", event={"workflow": "next", "a": "HEAD", "b": "HEAD"}
    )
    assert ask(driver, StartRun("compare")).id != own.id
    assert driver.store.runs.count(workflow="next") == 1
