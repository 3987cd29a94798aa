"""A provider's bad hour is waited out, and what waiting cannot cure is not."""

import pytest

from jumar.core.run import waits
from tests.agents.cases import NO_CREDIT, OVERLOADED, TOO_LARGE
from tests.agents.mock_server import Fail, MockServer, Say
from tests.run.support import ADD, hasty_clock, model, project, start, statuses

TWO = Say("Two\n```\n2\n```")


@pytest.fixture
def clock(monkeypatch):
    return hasty_clock(monkeypatch)


def test_an_overload_of_ten_minutes_loses_no_attempt_and_is_announced_once(repo, drive, clock):
    over = clock.now + 600
    with MockServer(lambda seen: OVERLOADED["model"] if clock.now < over else TWO) as server:
        project(repo, agent=model(server, "price = { input = 1, output = 1 }"))
        driver = drive(clock)
        run = driver.run("grow", iterations=1)
    assert (run.status, statuses(driver), driver.store.calls.count()) == ("finished", ["keep"], 1)
    assert clock.now - over <= waits.OUTAGE_PAUSE and run.cost_usd > 0
    assert [event.data["reason"] for event in driver.store.events.find(type="run.waiting")] == ["outage"]
    assert any("overloaded or down" in flag for flag in run.flags)


def test_an_outage_shows_as_waiting_and_can_be_stopped(repo, drive):
    project(repo, "echo 503 Service Unavailable; exit 1")
    driver = drive()
    id = start(driver, "ask", lambda run: run.status == "waiting" and "Service Unavailable" in run.note)
    driver.engine.queue.stop(driver.store.runs[id])
    driver.settle()
    assert driver.store.runs[id].status == "stopped"


@pytest.mark.parametrize(
    ("turn", "options", "hours", "stopped"),
    [
        (OVERLOADED["model"], {}, 6, "error"),
        (OVERLOADED["model"], {"max_time": "8h"}, 8, "time"),
        (Fail(429, "Slow down"), {}, 25, "error"),
    ],
)
def test_a_wait_has_an_end(repo, drive, clock, monkeypatch, turn, options, hours, stopped):
    monkeypatch.setattr(waits, "OUTAGE_PAUSE", 3600)
    with MockServer(lambda seen: turn) as server:
        project(repo, agent=model(server))
        run = drive(clock).run("grow", **options)
    assert run.stopped == stopped
    assert run.finished - run.started == pytest.approx(hours * 3600, rel=0.02)


def test_a_server_that_never_answered_is_given_up_soon_and_one_that_did_is_waited_for(repo, drive, clock):
    down = 'n=$(cat "$notes/down"); echo $((n - 1)) > "$notes/down"\n'
    notes = project(repo, f'{down}[ "$n" -gt 0 ] && echo "Connection refused" && exit 1\n{ADD}')
    driver, runs = drive(clock), []
    for refusals in (10, 0, 10):
        (notes / "down").write_text(str(refusals))
        runs.append(driver.run("grow", iterations=1))
    assert [run.status for run in runs] == ["failed", "finished", "finished"]
    assert "base_url" in runs[0].error
    assert runs[0].finished - runs[0].started == pytest.approx(waits.NEVER_REACHED)


def test_an_empty_account_stops_the_run_at_once(repo, drive):
    with MockServer(lambda seen: NO_CREDIT["model"]) as server:
        project(repo, agent=model(server))
        run = drive().run("grow")
    assert (run.status, len(server.seen)) == ("failed", 1)


def test_an_oversized_prompt_costs_one_attempt_and_is_sent_once(repo, drive):
    refuse = f'[ "$JUMAR_ITERATION" = 1 ] && echo "{TOO_LARGE["claude"].message}" && exit 1\n'
    notes = project(repo, f'echo x >> "$notes/calls"\n{refuse}{ADD}')
    driver = drive()
    assert driver.run("grow", iterations=2).status == "finished"
    assert (statuses(driver), (notes / "calls").read_text()) == (["crash", "keep"], "x\nx\n")


def test_a_model_that_can_take_no_prompt_is_not_tried_all_night(repo, drive):
    with MockServer(lambda seen: TOO_LARGE["model"]) as server:
        project(repo, agent=model(server))
        run = drive().run("grow", max_time="8h")
    assert run.status == "failed" and "small enough" in run.error


def test_a_bug_whose_prompt_is_too_large_is_still_reported(repo, drive):
    bugs = '[workflows.faults]\nkind = "bugs"\nagent = "it"\nlogs = ["a.log"]\n'
    project(
        repo, "echo Prompt is too long; exit 1", more=bugs, files={"a.log": "ERROR ValueError: bad row\n"}
    )
    run = drive().run("faults")
    assert (run.status, run.summary["findings"]) == ("finished", 1)
    assert "without an analysis" in run.flags[0]
