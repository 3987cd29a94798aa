"""The operator deals with a proposal while a search builds on it. Neither their word nor its keeps are lost."""

import pytest

from jumar.core.workflows.optimize.offering import final
from tests.gate.test_stale import SUM
from tests.toy import put, search


@pytest.fixture
def carried(repo, drive, tmp_path):
    """A driver, a proposal of 10 → 12, and the search that carries it, held before it adds a file of 7."""
    (signals := tmp_path / "signals").mkdir()
    later = f"until test -e {signals}/go; do sleep 0.02; done; echo 7 > src/third"
    slow = f"grep -qv 1[34] src/value || until test -e {signals}/measure; do sleep 0.02; done"
    (signals / "measure").touch()
    search(
        repo,
        f"if grep -q 10 src/value; then {put(12)}; elif test -e src/third; then {put(20)}; else {later}; fi",
        verify=SUM,
        guard=f"{slow}; grep -qv 13 src/value",
        writable=[str(signals)],
    )
    driver = drive()
    id = driver.run("up").proposal

    def start(iterations=1):
        run = driver.engine.queue.add("up", "operator", options={"iterations": iterations})
        driver.tick_until(lambda: driver.store.attempts.count(run_id=run.id))
        (signals / "measure").unlink()
        return driver, id, run.id, signals

    return start


def edit(driver, id, line):
    return driver.gate.edit(id, driver.store.proposals.diff(id).replace("+12", line)).id


def end_of_search(driver, run, signals):
    (signals / "go").touch()
    driver.tick_until(
        lambda: driver.store.runs[run].finished or "being measured" in driver.store.runs[run].note
    )


def offered(driver):
    (proposal,) = driver.store.proposals.find(status="pending")
    return driver.approve(proposal.id)


@pytest.mark.parametrize(("line", "iterations", "total"), [("+13", 2, 27), ("+14", 2, 21)])
def test_a_search_that_ends_while_an_edit_is_measured_offers_its_keeps_on_what_stands(
    carried, line, iterations, total
):
    driver, id, run, signals = carried(iterations)
    edit(driver, id, line)
    end_of_search(driver, run, signals)
    (signals / "measure").touch()
    driver.settle()
    landed = offered(driver)
    assert landed.status == "applied" and landed.title.endswith(f"10 → {total}")
    assert any("Move 2" in flag for flag in driver.store.runs[run].flags) == (line == "+14")


def test_keeps_wait_for_the_next_run_if_the_search_is_stopped_meanwhile(carried):
    driver, id, run, signals = carried()
    edit(driver, id, "+13")
    end_of_search(driver, run, signals)
    for each in driver.store.runs.find(status="running"):
        driver.engine.queue.stop(each)
    driver.settle()
    (signals / "measure").touch()
    assert driver.run("up").summary["baseline"] == 19


def test_an_edit_during_the_final_test_is_not_overruled(carried, monkeypatch):
    driver, id, _, signals = carried()
    test = final.test
    monkeypatch.setattr(final, "test", lambda *args: (test(*args), edit(driver, id, "+11"))[0])
    (signals / "measure").touch()
    (signals / "go").touch()
    driver.settle()
    assert offered(driver).title.endswith("10 → 18")
