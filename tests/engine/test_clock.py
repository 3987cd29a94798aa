"""The clock was a year ahead, and is corrected."""

from datetime import UTC, datetime

import pytest

from jumar.core.text.units import DAY
from tests.engine.test_triggers import HOUR, armed, pass_time
from tests.support import Clock
from tests.toy import config, task

YEAR = 365 * DAY


@pytest.mark.parametrize("trigger", [{"every": "1h"}, {"cron": "0 * * * *"}])
def test_schedules_fire(repo, drive, trigger):
    driver = armed(repo, drive, Clock(Clock().now + YEAR), job=task("true", on=[trigger]))
    pass_time(driver, -YEAR, -YEAR)
    pass_time(driver, HOUR, HOUR)
    assert driver.store.runs.count(status="finished") == 1


def test_a_small_step_back_fires_no_slot_twice(repo, drive):
    clock = Clock(datetime(2027, 1, 4, 1, 59, tzinfo=UTC).timestamp())
    driver = armed(repo, drive, clock, job=task("true", on=[{"cron": "0 2 * * *", "zone": "UTC"}]))
    for step in (120, -600, 1200):
        pass_time(driver, step, step)
    assert driver.store.runs.count() == 1


def test_a_back_off_ends(repo, drive):
    repo.commit({"jumar.toml": config(job=task("false"))})
    driver = drive(clock := Clock(Clock().now + YEAR))
    for _ in range(3):
        driver.run("job")
    assert driver.engine.queue.resting_until("job") > clock.now
    clock.now -= YEAR
    assert driver.engine.queue.resting_until("job") <= clock.now


def test_retention_goes_on_and_spares_a_misdated_run_for_its_full_time(repo, drive):
    repo.commit({"jumar.toml": config(job=task("echo said"))})
    driver = drive(Clock(Clock().now + YEAR))
    transcript = driver.store.runs.transcript(driver.run("job").id, 0)
    for step in (-YEAR, 29 * DAY):
        pass_time(driver, step, step)
        assert transcript.exists()
    pass_time(driver, 2 * DAY, 2 * DAY)
    assert not transcript.exists()
