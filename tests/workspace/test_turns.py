from types import SimpleNamespace

import pytest

from jumar.core.workspace.executors import turns
from jumar.core.workspace.executors.turns import Turns


class Waits(Exception):
    pass


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(turns, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def said():
    return []


@pytest.fixture
def take(tmp_path, said):
    def refuse(_):
        raise Waits

    def take(project, wait=refuse, locks=("machine",), **options):
        paths = [tmp_path / lock for lock in locks]
        return Turns(tmp_path / "queue", project, said.append).take(
            paths, SimpleNamespace(wait=wait), **options
        )

    return take


def may_run(take, project, **options):
    try:
        with take(project, **options):
            return True
    except Waits:
        return False


def wait_behind(take, clock, holder, waiter, seconds):
    (job := take(holder)).__enter__()

    def wait(_):
        clock.now += seconds
        job.__exit__(None, None, None)

    with take(waiter, wait):
        pass


def test_a_project_that_waited_for_a_slow_job_has_the_machine_for_as_long(take, clock):
    wait_behind(take, clock, "slow", "quick", 300)
    for _ in range(29):
        clock.now += 10
        assert not may_run(take, "slow") and may_run(take, "quick")
    clock.now += 11
    assert may_run(take, "slow")


@pytest.mark.parametrize("later", [76, -1])
def test_a_turn_that_is_left_unused_lapses_as_does_one_whose_clock_went_back(take, clock, later):
    wait_behind(take, clock, "slow", "quick", 300)
    clock.now += later
    assert may_run(take, "slow")


def test_waiting_for_its_own_jobs_earns_a_project_no_turn(take, clock):
    wait_behind(take, clock, "slow", "slow", 300)
    assert may_run(take, "quick")


@pytest.mark.parametrize(("holder", "times"), [("other", 1), ("own", 0)])
def test_a_long_wait_for_another_project_is_explained_once(take, clock, said, holder, times):
    (job := take(holder)).__enter__()

    def wait(_):
        clock.now += 1
        if clock.now == 1010:
            job.__exit__(None, None, None)

    with take("own", wait):
        assert said == [turns.WAITING] * times


def test_a_job_that_cannot_have_all_its_devices_holds_none(take):
    with take("a", locks=["gpu-0"]):
        assert not may_run(take, "b", locks=["gpu-0", "gpu-1"], count=2)
        assert may_run(take, "a", locks=["gpu-0", "gpu-1"])
