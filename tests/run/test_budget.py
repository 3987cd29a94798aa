"""Spend is recorded, and bounded across workers, runs and restarts."""

import os
import signal

import pytest

from tests.agents.mock_server import CACHED, INPUT, OUTPUT, MockServer, Say
from tests.agents.support import replay
from tests.run.support import ADD, model, project, spends, start
from tests.support import Clock, until

COUNT = 'echo x >> "$notes/calls"\n'


def calls(notes):
    return len((notes / "calls").read_text().split())


def test_every_call_is_stored_with_its_run_role_and_model(repo, drive):
    with MockServer(lambda seen: Say("Nine\n```\n9\n```")) as server:
        project(repo, agent=model(server, "price = { input = 10, output = 100, cached = 1 }"))
        driver = drive()
        run = driver.run("grow", iterations=1)
    (call,) = driver.store.calls.find()
    assert (call.run_id, call.role, call.agent, call.model) == (run.id, "optimizer", "it", "tiny")
    assert (call.input_tokens, call.cached_tokens, call.output_tokens) == (INPUT, CACHED, OUTPUT)
    assert call.seconds > 0 and not call.estimated
    assert call.cost == run.cost_usd == pytest.approx((600 * 10 + 400 + 50 * 100) / 1e6)


def test_the_default_budget_stops_a_run_and_its_keeps_are_still_offered(repo, drive):
    project(repo, spends(4) + ADD)
    run = drive().run("grow")
    assert (run.stopped, run.cost_usd, run.summary["kept"]) == ("budget", 12, 3)
    assert run.proposal


def test_workers_overshoot_by_the_calls_in_flight_at_most(repo, drive):
    notes = project(repo, f'{COUNT}{spends(1)}echo "$JUMAR_ITERATION"0 > n', settings="budget_usd = 5")
    run = drive().run("grow", workers=3, iterations=40)
    assert run.stopped == "budget"
    assert 5 <= run.cost_usd == calls(notes) <= 5 + 2


def test_the_days_budget_spans_runs_workflows_and_engines_and_ends_with_the_day(repo, drive):
    notes, clock = project(repo, COUNT + spends(9)), Clock()
    first = drive(clock)
    assert [first.run("ask").status for _ in range(6)] == ["finished"] * 6
    first.close()
    second = drive(clock)
    refused = second.run("ask")
    assert (refused.status, refused.stopped) == ("failed", "budget")
    assert "daily_budget_usd" in refused.error
    assert second.run("grow").stopped == "budget"
    assert calls(notes) == 6
    clock.now += 25 * 3600
    assert second.run("ask").status == "finished"


def test_a_runs_budget_holds_across_a_killed_engine(repo):
    hang = 'test "$JUMAR_ITERATION" = 3 && mkdir "$notes/hung" && sleep 600\n'
    notes = project(repo, hang + COUNT + spends(1) + ADD, settings="budget_usd = 4")
    id = repo.json("run", "grow", "--detach")["id"]
    until((notes / "hung").exists)
    os.kill(repo.json("status")["engine"]["pid"], signal.SIGKILL)
    run = repo.json("run", "grow")
    assert (run["id"], run["stopped"], calls(notes)) == (id, "budget", 4)
    assert run["cost_usd"] is None  # the call that was killed had reported nothing


def test_a_model_with_no_price_is_bounded_by_tokens_and_its_cost_is_unknown(repo, drive):
    with MockServer(lambda seen: Say("Nothing to do")) as server:
        project(repo, agent=model(server), settings=f"budget_tokens = {2 * INPUT + 500}")
        run = drive().run("grow")
    assert (run.stopped, run.cost_usd, len(server.seen)) == ("budget", None, 3)


def test_a_command_that_reports_nothing_is_bounded_by_its_text(repo, drive):
    notes = project(repo, f"{COUNT}seq 2000", settings="budget_tokens = 4000")
    driver = drive()
    assert (driver.run("grow").stopped, calls(notes)) == ("budget", 2)
    assert all(call.estimated and call.cost is None for call in driver.store.calls.find())


def test_a_call_that_never_ends_is_charged_for_its_time(repo, drive):
    project(repo, "sleep 600", settings='timeout = "0.5s"')
    driver = drive()
    driver.run("ask")
    (call,) = driver.store.calls.find()
    assert call.estimated and call.cost is None and call.input_tokens >= 500


@pytest.fixture
def claude(repo, monkeypatch):
    """Puts a script on the PATH in the place of Claude Code."""

    def install(script):
        folder = project(repo, agent='use = "claude"')
        (folder / "claude").write_text(f"#!/bin/sh\n{script}\n")
        (folder / "claude").chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
        monkeypatch.setenv("HOME", str(folder))

    return install


def test_a_stopped_call_is_charged_what_it_had_spent(claude, drive):
    claude(replay("claude-edit.txt", keep=8))
    driver = drive()
    transcript = driver.store.runs.transcript
    id = start(
        driver,
        "ask",
        lambda run: transcript(run.id, 0).exists() and "> Bash" in transcript(run.id, 0).read_text(),
    )
    driver.engine.queue.stop(driver.store.runs[id])
    driver.settle()
    (call,) = driver.store.calls.find()
    assert call.input_tokens == INPUT and call.cost > 0


def test_a_call_is_charged_what_it_had_spent_when_the_engine_is_killed(claude, repo, drive):
    claude(replay("claude-edit.txt", keep=8))
    repo.jumar("run", "ask", "--detach")
    cost = pytest.approx((600 * 3 + 400 * 0.3 + 50 * 15) / 1e6)
    until(lambda: repo.json("status")["today"]["cost"] == cost)
    os.kill(repo.json("status")["engine"]["pid"], signal.SIGKILL)
    until(lambda: not repo.json("status")["engine"])
    store = drive().store
    (call,) = store.calls.find()
    assert (call.cost, call.running, store.calls.of_run(call.run_id).cost) == (cost, False, cost)


def test_a_denied_tool_call_is_flagged_on_the_run(claude, drive):
    claude(replay("claude-denied.txt"))
    (flag,) = drive().run("ask").flags
    assert "was denied" in flag and "Write" in flag
