import subprocess

import pytest

from jumar.core.store.steering import SearchRequest, Verb
from tests.engine.kills import torture
from tests.toy import COUNT_UP, config, search, statuses, task


def test_random_kills_lose_and_double_nothing(repo):
    kills, runs, faults = torture(repo, 12, seed=1)
    assert (kills.total(), bool(runs), faults) == (12, True, [])


@pytest.fixture
def small_disk(tmp_path):
    (home := tmp_path / "home").mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", home], capture_output=True
    ).returncode:
        pytest.skip("a small file system cannot be mounted here")
    yield home
    subprocess.run(["umount", "--lazy", home], check=True)


def test_a_run_goes_on_once_a_full_disk_has_room(small_disk, repo):
    (ballast := small_disk / "ballast").mkdir()
    wait = f"until [ $JUMAR_ITERATION != 3 -o -e {repo.root}-full ]; do sleep 0.02; done"
    search(repo, f"{wait}; {COUNT_UP}", iterations=12)
    process = repo.spawn("run", "up")
    process.stderr.readline()
    subprocess.run(
        f"cat /dev/zero > {ballast}/zeros; touch {repo.root}-full", shell=True, capture_output=True
    )
    said = process.communicate()[1]
    assert (process.returncode, "Traceback" in said) == (1, False), said
    (ballast / "zeros").unlink()
    run = repo.json("run", "up")
    assert len(repo.json("runs")["runs"]) == 1
    assert (run["status"], run["kept"]) == ("finished", 12)
    assert [row["iteration"] for row in repo.json("history", "up")["attempts"]] == list(range(13))


def test_a_run_outlives_a_switch_to_a_branch_without_its_workflow(repo, drive, tmp_path):
    wait = f"until [ $JUMAR_ITERATION != 1 -o -e {tmp_path}/go ]; do sleep 0.02; done"
    search(repo, f"{wait}; {COUNT_UP}", agent="mine", iterations=2, sandbox=False)
    repo.commit({"jumar.toml": repo.read("jumar.toml") + '[agents.mine]\ncommand = "sh agent.sh"\n'})
    run = (driver := drive()).engine.queue.add("up", "operator", "")
    driver.tick_until(lambda: driver.store.activities.count(iteration=1))
    (repo.root / "jumar.toml").unlink()
    (tmp_path / "go").touch()
    driver.settle()
    assert (driver.store.runs[run.id].error, statuses(driver, run)) == ("", ["keep", "keep"])


@pytest.mark.parametrize("end", ["finished", "stopped"])
def test_a_run_that_was_cut_off_waits_for_its_workflow(repo, drive, tmp_path, end):
    job = task(f"until [ -e {tmp_path}/go ]; do sleep 0.02; done", sandbox=False)
    repo.commit({"jumar.toml": config(job=job)})
    run = (first := drive()).engine.queue.add("job", "operator", "")
    first.tick_until(first.store.activities.count)
    first.close()
    (repo.root / "jumar.toml").unlink()
    (tmp_path / "go").touch()
    (driver := drive()).settle()
    waiting = driver.store.runs[run.id]
    assert waiting.status == "waiting" and "jumar.toml" in waiting.note
    if end == "stopped":
        driver.engine.queue.stop(waiting)
    else:
        repo.git("checkout", "jumar.toml")
    driver.settle()
    assert driver.store.runs[run.id].status == end


def test_a_search_that_cannot_resume_gives_its_idea_back(repo, drive):
    search(repo, "sleep 60", sandbox=False)
    (first := drive()).store.search_requests.add(
        SearchRequest(id="i1", workflow="up", verb=Verb.IDEA, text="Try this", created=0)
    )
    run = first.engine.queue.add("up", "operator", "")
    first.tick_until(lambda: first.store.activities.count(iteration=1, phase="optimizer"))
    first.close()
    repo.write({"jumar.toml": config(up=task("true"))})
    (left := first.project.trials / "cut-off").mkdir(parents=True)
    (driver := drive()).settle()
    assert "no longer of kind" in driver.store.runs[run.id].error
    assert (statuses(driver, run), driver.store.search_requests["i1"].status) == ([], "waiting")
    assert not left.exists()
