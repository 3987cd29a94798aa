"""The engine as a real process: who starts it, what outlives what, and how it ends."""

import os
import signal

import psutil
import pytest

from tests.support import until
from tests.toy import config, put, search, task


def engine_pid(repo):
    return (repo.json("status")["engine"] or {}).get("pid")


def sleepers(seconds):
    return [p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", seconds]]


def test_an_engine_with_no_work_exits(repo):
    repo.commit({"jumar.toml": config(job=task("true", on=[{"every": "1h"}]))})
    repo.jumar("run", "job")
    until(lambda: not engine_pid(repo))


def test_two_terminals_fire_a_trigger_once(repo):
    repo.commit({"jumar.toml": config(job=task("cat", on=[{"changed": "inbox/*", "debounce": "0.1s"}]))})
    terminals = [repo.spawn("serve") for _ in range(2)]
    until(lambda: engine_pid(repo))
    repo.write({"inbox/a": "a"})
    until(lambda: [run["status"] for run in repo.json("runs")["runs"]] == ["finished"])
    repo.jumar("run", "job")
    repo.jumar("stop")
    assert [terminal.communicate() and terminal.returncode for terminal in terminals] == [0, 0]
    assert [run["trigger"] for run in repo.json("runs")["runs"]] == ["operator", "changed"]


def test_a_dead_engine_leaves_no_orphan_and_its_run_is_joined(repo, tmp_path):
    (marks := tmp_path / "marks").mkdir()
    script = f"test -e {marks}/x || {{ touch {marks}/x; trap '' TERM; setsid sleep 876.5 & sleep 876.5; }}; echo done"
    repo.commit({"jumar.toml": config(job=task(script, writable=[str(marks)]))})
    id = repo.json("run", "job", "--detach")["id"]
    until(lambda: len(sleepers("876.5")) == 2)
    os.kill(engine_pid(repo), signal.SIGKILL)
    until(lambda: not sleepers("876.5"))
    run = repo.json("run", "job")
    assert (run["id"], run["output"]) == (id, "done\n")


def test_what_is_stopped_stays_stopped(repo):
    repo.commit({"jumar.toml": config(job=task("sleep 765.4"), other=task("true"))})
    repo.jumar("run", "job", "--detach")
    until(lambda: sleepers("765.4"))
    repo.jumar("stop")
    assert (engine_pid(repo), sleepers("765.4")) == (None, [])
    repo.jumar("run", "other")
    assert [run["status"] for run in repo.json("runs")["runs"]] == ["finished", "stopped"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_stops_the_run_and_offers_its_keeps(repo, how):
    search(repo, put(12), f"sleep 654.{how}")
    process = repo.spawn("run", "up")
    until(lambda: sleepers(f"654.{how}"))
    process.send_signal(how)
    process.communicate()
    (run,) = repo.json("runs")["runs"]
    assert (process.returncode, run["stopped"], run["kept"]) == (0, "operator", 1)
    assert len(repo.json("approvals")["approvals"]) == 1


def test_closing_the_terminal_does_not_stop_the_run(repo):
    search(repo, put(12), f"sleep 1.0543; {put(13)}")
    process = repo.spawn("run", "up")
    until(lambda: sleepers("1.0543") or process.poll() is not None)
    process.send_signal(signal.SIGHUP)
    process.communicate()
    until(lambda: repo.json("runs")["runs"][0]["kept"] == 2)


def test_a_run_gets_its_askers_environment_which_is_never_stored(repo, tmp_path):
    repo.commit({"jumar.toml": config(job=task('test "$FLAVOUR" = quince-0123'))})
    serving = repo.spawn("serve")
    until(lambda: engine_pid(repo))
    repo.jumar("run", "job", env={"FLAVOUR": "quince-0123"})
    repo.jumar("run", "job", code=1)
    repo.write({"jumar.toml": config(job=task("true"))}).jumar("run", "job", env={"FLAVOUR": "medlar-4567"})
    repo.jumar("stop")
    serving.communicate()
    assert not [
        path for path in tmp_path.glob("home/**/*") if path.is_file() and b"medlar" in path.read_bytes()
    ]


def test_pause_holds_a_run_until_resume(repo):
    search(repo, f"sleep 0.3; {put('1$JUMAR_ITERATION')}", iterations=500)
    repo.jumar("run", "up", "--detach")
    repo.jumar("pause", "up")
    until(lambda: repo.json("runs")["runs"][0]["status"] == "waiting")
    done = len(repo.json("history", "up")["attempts"])
    repo.jumar("resume", "up")
    until(lambda: len(repo.json("history", "up")["attempts"]) > done + 1)
    repo.jumar("stop", "up")
    assert repo.json("runs")["runs"][0]["status"] == "stopped"
