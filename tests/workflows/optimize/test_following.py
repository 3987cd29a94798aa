"""`tune` in a list, where no constant is marked for it."""

import pytest

from tests.toy import attempts, search

PEAK = "awk '/size/ { print 1000 - ($3 - 17) ^ 2 }' src/value"


def size(value):
    return f"echo size = {value} > src/value"


def project(repo, *moves, **keys):
    files = {"src/value": "size = 10\n", "src/bonus": "word\n"} | keys.pop("files", {})
    search(repo, *moves, **{"verify": PEAK, "agent": ["tune", "sh agent.sh"], "files": files} | keys)


def followed(driver, run):
    return [(row.description, str(row.status)) for row in attempts(driver, run) if row.agent == "tune"]


def test_it_follows_a_change_of_numbers_for_as_long_as_that_gains(repo, drive):
    project(repo, size(12), iterations=4)
    driver = drive()
    run = driver.run("up")
    assert followed(driver, run) == [
        ("Extend: size 12 -> 14", "keep"),
        ("Extend: size 14 -> 18", "keep"),
        ("Extend: size 18 -> 26", "discard"),
    ]
    driver.approve(run.proposal)
    assert repo.read("src/value") == "size = 18\n"


def test_a_project_in_a_subfolder_is_followed_too(repo, drive):
    project(repo, size(12), iterations=2)
    (repo.root / "sub").mkdir()
    repo.git("mv", "src", "agent.sh", "jumar.toml", "sub")
    repo.commit({})
    repo.root /= "sub"
    driver = drive()
    assert followed(driver, driver.run("up")) == [("Extend: size 12 -> 14", "keep")]


def test_any_other_change_is_left_alone(repo, drive):
    project(repo, f"{size(12)}; echo more >> src/bonus", "echo other >> src/bonus")
    driver = drive()
    assert [row.agent for row in attempts(driver, driver.run("up"))] == ["sh agent.sh"] * 2


def test_it_stops_at_the_guard(repo, drive):
    project(repo, size(12), "", "", guard="! grep -q 14 src/value")
    driver = drive()
    assert followed(driver, driver.run("up")) == [("Extend: size 12 -> 14", "guard-failed")]


def test_its_misses_do_not_count_towards_giving_up(repo, drive):
    project(
        repo,
        size("$((17 + JUMAR_ITERATION))"),
        files={"src/value": "size = 17\n"},
        iterations=20,
        give_up_after=4,
    )
    driver = drive()
    run = driver.run("up")
    assert run.stopped == "stuck" and len(attempts(driver, run)) - len(followed(driver, run)) == 4
    assert followed(driver, run)


def test_marked_constants_are_tuned_as_ever(repo, drive):
    project(repo, "", files={"src/value": "size = 10  # tune: 1..40\n"}, iterations=2)
    driver = drive()
    assert followed(driver, driver.run("up"))[0][0].startswith("size 10 -> ")


@pytest.mark.parametrize("workers", [2, 4])
def test_with_several_workers_it_makes_one_attempt_at_a_time(repo, drive, workers):
    project(
        repo,
        f"sleep 0.3; {size('$((10 + JUMAR_ITERATION % 3))')}",
        iterations=20,
        give_up_after=20,
        workers=workers,
    )
    driver = drive()
    run = driver.run("up")
    descriptions = [description for description, _ in followed(driver, run)]
    assert descriptions and len(set(descriptions)) == len(descriptions)
    assert "crash" not in {row.status for row in attempts(driver, run)}


def test_a_list_that_ends_with_it_is_not_forecast_to_be_free(repo):
    project(repo, size(12), agent=["sh agent.sh", "tune"])
    assert "at a cost that is unknown" in repo.jumar("check").stdout
