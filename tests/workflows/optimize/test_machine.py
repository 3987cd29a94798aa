"""Searches on several devices, on a machine whose speed changes, and with runs that are cut short.

The devices are simulated: each is a number in CUDA_VISIBLE_DEVICES.
"""

import sys

import pytest

from jumar.core.evidence import night
from tests.toy import attempts, put, search, statuses

NOISE = "awk -v seed=$JUMAR_SEED 'BEGIN { srand(seed) } { print $1 + rand() / 10 }'"
UNSEEDED = NOISE.replace("$JUMAR_SEED", "$(od -An -N2 -tu2 /dev/urandom | tr -d ' ')")
GPUS = {"resources": {"GPU": 1}, "workers": 3}


@pytest.fixture
def outside(tmp_path, monkeypatch):
    """A folder that every run of verify can write, on a machine with three devices."""
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0,1,2")
    (tmp_path / "outside").mkdir()
    return tmp_path / "outside"


@pytest.fixture(params=["greedy", "shared"])
def way(request, monkeypatch):
    if request.param == "shared":
        monkeypatch.setattr(night, "SLOW", 0)
        monkeypatch.setattr(night, "CHEAP", 1e9)


def meeting(outside, run=1):
    """Shell that holds the nth run of each of three changes until all have begun. Runs that take turns time out."""
    return f"""for id in $(ls src | grep id); do
        echo >> {outside}/runs-$id
        if [ $(wc -l < {outside}/runs-$id) = {run} ]; then touch {outside}/met-$id; held=1; fi
    done
    while [ -n "$held" ] && [ $(ls {outside} | grep -c met) != 3 ]; do sleep 0.02; done"""


def side_by_side(repo, drive, outside, verify, move="echo $JUMAR_ITERATION > src/id$JUMAR_ITERATION", **keys):
    search(
        repo,
        move,
        verify=verify,
        iterations=3,
        writable=[str(outside)],
        probe=False,
        verify_timeout="30s",
        **keys,
    )
    driver = drive()
    return attempts(driver, driver.run("up"))


def test_timings_with_a_gpu_each_overlap(repo, drive, outside, way):
    rows = side_by_side(repo, drive, outside, f"{meeting(outside)}; {UNSEEDED} src/value", **GPUS)
    assert len(rows) == 3 and all(row.metric for row in rows)


@pytest.mark.parametrize("cluster", ["", "local"])
def test_a_quicker_device_is_no_gain_even_when_one_run_decides(repo, drive, outside, cluster):
    verify = f"{meeting(outside)}; echo $((100 + 20 * CUDA_VISIBLE_DEVICES))"
    rows = side_by_side(repo, drive, outside, verify, noise="low", cluster=cluster, **GPUS)
    assert [(row.status, row.delta) for row in rows] == [("discard", 0)] * 3


def test_a_metric_that_repeats_under_load_is_measured_side_by_side(repo, drive, outside):
    rows = side_by_side(repo, drive, outside, f"{meeting(outside)}; {NOISE} src/value", workers=3)
    assert len(rows) == 3 and all(row.metric for row in rows)


@pytest.mark.parametrize("metric", [f"{UNSEEDED} src/value", "echo latency: 3"])
def test_any_other_metric_takes_turns(repo, drive, outside, metric):
    alone = f"mkdir {outside}/busy || exit 1; sleep 0.05; rmdir {outside}/busy"
    rows = side_by_side(
        repo,
        drive,
        outside,
        f"if ls src | grep -q id; then {alone}; fi; {metric}",
        workers=3,
        direction="lower",
    )
    assert len(rows) == 3 and all(row.metric for row in rows)


def test_the_proofs_of_workers_with_a_gpu_each_overlap_and_all_gains_are_kept(repo, drive, outside):
    verify = f"{meeting(outside, run=2)}; echo $(($(ls src | wc -l) * 10)) | {UNSEEDED}"
    rows = side_by_side(repo, drive, outside, verify, **GPUS)
    assert [row.status for row in rows] == ["keep"] * 3


def test_a_machine_that_slows_by_a_tenth_does_not_hide_a_gain_of_nine_percent(repo, drive, outside):
    verify = f"awk -v load=$(ls {outside} | wc -l) '{{ print $1 * (1 + load / 10) }}' src/value | {UNSEEDED}"
    keys = {"direction": "lower", "writable": [str(outside)], "files": {"src/value": "100\n"}}
    search(repo, f"touch {outside}/load; {put(91)}", verify=verify, **keys)
    driver = drive()
    assert statuses(driver, driver.run("up")) == ["keep"]


TRAIN = """
    import os, random, signal, time
    kind = open("src/value").read().strip()
    for step in range(1, 61):
        done = {"late": (step / 60) ** 2 * 1.2, "stuck": 0}.get(kind, step / 60)
        loss = float("nan") if kind == "nan" and step > 5 else 5 - 4 * done
        print(f"step={step} loss={loss:.3f}", end="\\r")
        time.sleep(0.002)
    while kind == "stuck":
        print("step=61 loss=5.0", end="\\r")
        time.sleep(0.01)
    if kind == "nan":
        signal.pause()
    print(f"\\nMETRIC score={100 * done + random.random()}")
"""


def training(repo, *kinds, **keys):
    keys |= {"files": {"train.py": TRAIN}, "progress": "loss", "probe": False, "verify_timeout": "30s"}
    search(repo, *map(put, kinds), verify=f"{sys.executable} train.py", **keys)


def test_hopeless_runs_are_cut_and_may_be_tried_again_and_a_slow_starter_is_kept(
    repo, drive, way, monkeypatch
):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    training(repo, "nan", "stuck", "nan", "late")
    driver = drive()
    run = driver.run("up")
    rows = attempts(driver, run)
    assert statuses(driver, run) == ["discard"] * 3 + ["keep"] and run.proposal
    assert rows[0].reason == rows[2].reason == "Cut short: loss went to nan."
    prompt = driver.store.runs.transcript(run.id, 4).read_text()
    assert "# Cut short" in prompt and "# Not settled" not in prompt
    assert rows[1].reason.startswith("Cut short at ") and "loss was 5" in rows[1].reason


def test_a_run_on_a_cluster_is_cut_too(repo, drive):
    training(repo, "nan", noise="low", cluster="local")
    driver = drive()
    assert attempts(driver, driver.run("up"))[0].reason == "Cut short: loss went to nan."
