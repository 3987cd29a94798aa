from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from jumar.core.store.pauses import PAUSED, set_pause
from jumar.core.workspace.worktrees import Worktrees
from tests.support import Clock
from tests.toy import config, task

HOUR = 3600
ZONE = "America/New_York"


def armed(repo, drive, clock=None, **workflows):
    repo.commit({"jumar.toml": config(**workflows)})
    driver = drive(clock or Clock(), armed=True)
    driver.settle()
    return driver


def pass_time(driver, seconds, step):
    for _ in range(round(seconds / step)):
        driver.store.now.now += step
        driver.settle()


def scan(driver):
    driver.engine.triggers.rescan(after=0)
    driver.settle()


def test_each_slot_fires_once(repo, drive):
    driver = armed(repo, drive, job=task("true", on=[{"every": "1h"}]))
    pass_time(driver, 3 * HOUR, 900)
    assert driver.store.runs.count(status="finished") == 3


@pytest.mark.parametrize(("day", "cron"), [((2027, 3, 14), "30 2 * * *"), ((2027, 11, 7), "30 1 * * *")])
def test_a_clock_change_neither_skips_nor_doubles_a_slot(repo, drive, day, cron):
    clock = Clock(datetime(*day, tzinfo=ZoneInfo(ZONE)).timestamp())
    driver = armed(repo, drive, clock, job=task("true", on=[{"cron": cron, "zone": ZONE}]))
    pass_time(driver, 6 * HOUR, 900)
    assert driver.store.runs.count() == 1


def test_twelve_missed_slots_make_one_run(repo, drive):
    clock = Clock()
    armed(repo, drive, clock, job=task("true", on=[{"every": "1h"}])).close()
    clock.now += 12.5 * HOUR
    driver = drive(clock)
    pass_time(driver, 900, 300)
    assert driver.store.runs.count() == 1


def test_a_death_between_advancing_a_schedule_and_starting_its_run_loses_no_slot(repo, drive, monkeypatch):
    clock = Clock()
    driver = armed(repo, drive, clock, job=task("true", on=[{"every": "1h"}]))
    clock.now += HOUR
    for victim, step in ((driver, "add"), (drive(clock), "launch")):
        monkeypatch.setattr(victim.engine.queue, step, lambda *_, **__: exit())
        with pytest.raises(SystemExit):
            victim.engine.tick()
    last = drive(clock)
    last.settle()
    assert [run.status for run in last.store.runs.find()] == ["finished"]


def test_a_workflow_that_keeps_failing_backs_off(repo, drive):
    driver = armed(repo, drive, job=task("false", on=[{"every": "1m"}]))
    pass_time(driver, HOUR, 60)
    assert 4 < driver.store.runs.count() < 10


def test_a_pause_lasts_across_restarts(repo, drive):
    clock = Clock()
    driver = armed(repo, drive, clock, job=task("true", on=[{"every": "1h"}]))
    set_pause(driver.store, "job", PAUSED)
    driver = drive(clock)
    pass_time(driver, 3 * HOUR, HOUR)
    assert not driver.store.runs.count()


def test_after_passes_the_output_and_heeds_when(repo, drive):
    watchers = {
        when: task("cat; echo $JUMAR_EVENT_STATUS", on=[{"after": "job", "when": when}])
        for when in ("success", "failure")
    }
    driver = armed(repo, drive, job=task("grep good"), **watchers)
    driver.run("job", "good")
    driver.run("job", "bad")
    outputs = [(run.workflow, driver.output(run)) for run in driver.store.runs.find(trigger="after")]
    assert outputs == [("success", "good\nfinished\n"), ("failure", "failed\n")]


def test_a_changed_file_is_the_input_even_if_the_engine_was_down(repo, drive):
    repo.write({"inbox/old.md": "old"})
    armed(repo, drive, job=task("cat; echo $JUMAR_EVENT_PATH", on=[{"changed": "inbox/*.md"}])).close()
    repo.write({"inbox/$(touch x).md": "new\n", "inbox/other.txt": ""})
    driver = drive()
    driver.settle()
    assert list(map(driver.output, driver.store.runs.find())) == ["new\ninbox/$(touch x).md\n"]


def test_a_storm_is_one_run_and_a_touch_is_none(repo, drive):
    driver = armed(repo, drive, job=task("true", on=[{"changed": "inbox/*"}]))
    repo.write({f"inbox/{n}": "x" for n in range(300)})
    scan(driver)
    (repo.root / "inbox/1").touch()
    scan(driver)
    assert driver.store.runs.count() == 1


def test_a_workflow_does_not_trigger_itself(repo, drive):
    repo.commit({"docs/a.md": "a\n"})
    driver = armed(repo, drive, job=task("echo more >> docs/a.md", on=[{"changed": "**/*.md"}]))
    driver.approve(driver.run("job").proposal)
    scan(driver)
    assert driver.store.runs.count() == 1


@pytest.mark.parametrize("limit", [1, 2])
def test_max_concurrent_holds(repo, drive, limit):
    driver = armed(repo, drive, job=task("sleep 100", max_concurrent=limit))
    for n in range(3):
        driver.engine.queue.add("job", "operator", str(n))
    driver.engine.tick()
    assert (driver.store.runs.count(status="running"), driver.store.runs.count(status="queued")) == (
        limit,
        3 - limit,
    )


def test_an_idle_engine_lets_its_worktrees_go(repo, drive):
    driver = armed(repo, drive, job=task("true"))
    driver.run("job")
    assert not Worktrees(driver.project).prune()
    pass_time(driver, 60, 60)
    assert Worktrees(driver.project).prune()
    assert driver.run("job").status == "finished"


def test_notify_tells_of_proposals_and_failures_once(repo, drive):
    notify = "echo $JUMAR_EVENT_TYPE >> ../told"
    driver = armed(repo, drive, edit=task("touch x", notify=notify), fail=task("false", notify=notify))
    driver.run("edit")
    driver.run("fail")
    drive().settle()
    assert repo.read("../told").split() == ["proposal.pending", "run.failed"]
