"""jumar is upgraded under a running engine."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import jumar.core
import jumar.tui
from tests.engine.test_process import engine_pid, sleepers
from tests.support import until
from tests.toy import config, put, search, task

IDLE = """
import sys
from pathlib import Path
from jumar.core.engine.engine import Engine
from jumar.core.store.store import Store
from jumar.core.supervisor import Supervisor

with Supervisor(Path(sys.argv[1])) as jumar:
    jumar.trust()
    engine = Engine(jumar.project, Store(jumar.project.data))
    engine.tick()
    engine.upgrade.preload()
    engine.close()
print(*sys.modules)
"""


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Commands run a copy of jumar. The upgrade gives it a module that needs a name which is new."""
    for package in (jumar.core, jumar.tui):
        source = Path(package.__path__[0])
        shutil.copytree(source, tmp_path / "site/jumar" / source.name)
    (tmp_path / "site/jumar/__init__.py").touch()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))

    def install():
        for name, line in (
            ("errors.py", "NEW = 1"),
            ("workflows/optimize/workflow.py", "from jumar.core.errors import NEW"),
        ):
            with (tmp_path / "site/jumar/core" / name).open("a") as file:
                file.write(f"{line}\n")

    return install


def test_an_idle_engine_hands_over_and_its_triggers_stay_on(repo, upgrade):
    repo.commit({"jumar.toml": config(job=task("cat", on=[{"changed": "inbox/*", "debounce": "0.1s"}]))})
    serving = repo.spawn("serve")
    until(lambda: "engine.started" in repo.jumar("events").stdout)
    upgrade()
    until(lambda: repo.jumar("events").stdout.count("engine.started") == 2)
    assert engine_pid(repo) != serving.pid
    repo.write({"inbox/a": "a"})
    until(lambda: [run["status"] for run in repo.json("runs")["runs"]] == ["finished"])
    repo.jumar("stop")
    serving.communicate()
    assert serving.returncode == 0


def test_work_under_way_is_not_cut_off_and_no_run_fails_on_imports(repo, upgrade):
    search(repo, put(12))
    repo.commit({"jumar.toml": repo.read("jumar.toml") + config(slow=task("sleep 543.2; true"))})
    repo.jumar("run", "slow", "--detach")
    (sleeper,) = until(lambda: sleepers("543.2"))
    upgrade()
    repo.jumar("run", "up", "--detach")
    until(lambda: repo.json("runs", "up")["runs"][0]["status"] != "queued")
    sleeper.terminate()
    until(lambda: all(run["status"] not in ("running", "queued") for run in repo.json("runs")["runs"]))
    up, slow = repo.json("runs")["runs"]
    assert (up["status"], up["kept"], slow["status"], slow["flags"]) == ("finished", 1, "finished", [])


def test_an_idle_engine_holds_no_large_library(repo):
    repo.commit({"jumar.toml": config(job=task("true"))})
    loaded = set(subprocess.check_output([sys.executable, "-c", IDLE, repo.root], text=True).split())
    assert "jumar.core.workflows.optimize.workflow" in loaded
    assert not loaded & {"numpy", "distributed", "sqlite_utils"}, "See NOT_PRELOADED, and `Database.bulk`."
