import subprocess

import pytest

from tests.engine.kills import torture
from tests.toy import COUNT_UP, search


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
