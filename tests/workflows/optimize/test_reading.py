import msgspec
import pytest

from jumar.core.run.run import Run
from jumar.core.search.meter import UNITS, Metric
from jumar.core.text import digest
from jumar.core.workflows.optimize.start import baseline
from jumar.core.workflows.optimize.state import STEP
from tests.toy import attempts, put, search, statuses


def test_units_are_converted_and_every_metric_is_stored(repo, drive):
    moves = [
        put(f"'work={work} peak={peak}'") for work, peak in (("1.1s", "2M"), ("3", "2M"), ("0.3s", "1M"))
    ]
    search(repo, *moves, files={"src/value": "work=600ms peak=980K\n"}, metric="work", direction="lower")
    driver = drive()
    rows = attempts(driver, run := driver.run("up"))
    assert [(row.status, row.metric) for row in rows] == [("discard", 1100), ("crash", None), ("keep", 300)]
    metrics = driver.store.measurements.last(run_id=run.id, commit=rows[-1].commit).metrics
    assert [(name, q.value, q.unit) for name, q in metrics.items()] == [
        ("work", 300, "ms"),
        ("peak", 1024, "K"),
    ]


def test_a_target_keeps_its_unit_when_a_later_baseline_prints_another(repo, drive):
    search(repo, put("900ms"), files={"src/value": "1.1s\n"}, direction="lower", target=0.95)
    driver = drive()
    driver.approve(driver.run("up").proposal)
    again = driver.run("up")
    assert (again.summary["baseline"], again.stopped) == (0.9, "target")


def test_target_and_min_delta_may_have_units_and_every_rule_has_a_flag(repo):
    moves = [
        put(f"'work={work} peak={peak}'")
        for work, peak in (("1.05s", 1), ("0.6s", 9), ("0.4s", 1), ("1ms", 1))
    ]
    search(repo, *moves, files={"src/value": "work=1.1s peak=1\n"}).git("rm", "-q", "jumar.toml")
    repo.commit({"agent.sh": repo.read("agent.sh")})
    flags = [
        "optimize",
        "--goal",
        "Less work",
        "--direction",
        "lower",
        "--scope",
        "src/value",
        "--name",
        "up",
    ]
    flags += ["--verify", "cat src/value", "--metric", "work", "--agent", "sh agent.sh", "--same", "echo 1"]
    assert "in s: write it so too" in repo.json(*flags, "--target", "5MB", code=1)["error"]
    assert "a name and a bound" in repo.json(*flags, "--limit", "peak", code=2)["error"]
    run = repo.json(*flags, "--target", "500ms", "--min-delta", "100 ms", "--limit", "peak <= +20%")
    rows = repo.json("history", "up")["attempts"]
    assert [row["status"] for row in rows[1:]] == ["discard", "guard-failed", "keep"]
    assert run["stopped"] == "target" and "Same answers" in repo.json("show", run["proposal"])["body"]


@pytest.mark.parametrize("verify", ["sh src/lint | wc -l", "sh count.sh"])
def test_a_linter_that_dies_in_a_pipe_is_a_crash(repo, drive, verify):
    moves = ("echo 'exit 3' > src/lint", "echo true > src/lint")
    files = {"src/lint": "echo a; echo b; exit 1\n", "count.sh": "sh src/lint | wc -l\n"}
    search(repo, *moves, files=files, scope=["src/lint"], verify=verify, direction="lower")
    driver = drive()
    assert statuses(driver, driver.run("up")) == ["crash", "keep"]


def test_check_shows_what_it_read_and_minds_the_direction_of_a_time(repo):
    output = "BenchmarkA-2 100 20 ns/op\nBenchmarkB-2 100 80 ns/op\n"
    search(repo, "true", files={"src/value": output})
    assert 'set direction = "lower"' in str(repo.jumar("check", code=1))
    search(repo, "true", files={"src/value": output}, direction="lower")
    said = str(repo.json("check"))
    assert "Verify gives 40 ns" in said
    assert "It read geomean from: the geometric mean of 2 benchmarks" in said
    assert "Other metrics: BenchmarkA = 20 ns, BenchmarkB = 80 ns" in said


def test_a_run_that_the_first_release_began_converts_units_once_it_goes_on(repo, drive, monkeypatch):
    stored = b'{"command": "cat src/value", "name": "", "sign": -1, "hidden": false}'
    load = Run.load

    def as_released(run, key, kind):
        if key != STEP:
            return load(run, key, kind)
        state = baseline._survey(run, baseline._origin(run))
        state.metric = msgspec.json.decode(stored, type=Metric)
        run.remember(UNITS, f"up:{digest('cat src/value')}", None)
        return state

    monkeypatch.setattr(Run, "load", as_released)
    search(repo, put("1.1s"), files={"src/value": "600ms\n"}, direction="lower", probe=False)
    driver = drive()
    (row,) = attempts(driver, driver.run("up"))
    assert (row.status, row.metric) == ("discard", 1100)
