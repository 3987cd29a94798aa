import gc
import os
import random
import signal
import subprocess
import sys
import threading
import uuid
import weakref
from contextlib import closing

import psutil
import pytest

from jumar.core.errors import JumarError, Stopped
from jumar.core.workspace import processes
from jumar.core.workspace.processes import Command, Launch, NoSandbox, Outcome, Stop, reaper, run_under
from jumar.core.workspace.processes.trees import OWNER, end_orphans, mark
from tests.workspace.support import alive, eventually, quiet, running


@pytest.fixture
def folder(each):
    with each.start({"a": ""}).pool.scratch(each.config()) as folder:
        yield folder


def stubborn():
    """A word, and a script whose children carry it, ignore SIGTERM, hold the pipe and leave the session."""
    word = f"600.{uuid.uuid4().int % 10**9}"
    return word, f"trap '' TERM; (env -i setsid sleep {word} &); sleep {word} & echo started"


def test_text_passes_through_unchanged(each, folder):
    text = "`id` $HOME 'é' \x1b[8m\n" * 20_000 + "no line end"
    seen = []
    script = each.command('cat; cat "$NOTE" >&2; exit 3', stdin=text, files={"NOTE": "a nöte"})
    outcome = folder.run(script, lambda *piece: seen.append(piece), Stop())
    assert (outcome.code, outcome.stdout, outcome.stderr, outcome.ok) == (3, text, "a nöte", False)
    assert "".join(piece for piece, is_stderr in seen if not is_stderr) == text
    assert each.sh(folder, "exit 0", stdin=text).ok
    assert each.sh(folder, r"printf 'a\377'").stdout == "a\ufffd"


def test_a_missing_program_and_a_signal_have_the_shells_codes(each, folder):
    assert folder.run(Command(("no-such-program",), each.env), quiet, Stop()).code == 127
    assert each.sh(folder, "kill -9 $$").code == 137
    assert each.sh(folder, "yes | head -1").stderr == ""
    with pytest.raises(JumarError, match="Could not start"):
        each.sh(folder, "echo \0")


def test_the_tree_ends_with_the_command(each, folder):
    word, script = stubborn()
    assert each.sh(folder, script).stdout == "started\n"
    assert not running(word)


def test_the_tree_ends_on_time(each, folder):
    word, script = stubborn()
    outcome = each.sh(folder, f"{script}; wait", timeout=0.3)
    assert outcome.timed_out and not outcome.ok and "0.3 s" in outcome.tail()
    eventually(lambda: not running(word))


def test_a_stop_or_a_raising_listener_ends_the_tree(each, folder):
    word, script = stubborn()
    command, stop = each.command(f"{script}; wait"), Stop()
    with pytest.raises(Stopped, match="spent"):
        folder.run(
            command,
            lambda *_: threading.Thread(target=stop.set, args=("budget", "spent")).start(),
            stop.child(),
        )
    with pytest.raises(ZeroDivisionError):
        folder.run(command, lambda *_: 1 / 0, Stop())
    eventually(lambda: not running(word))


def test_a_stop_at_any_moment_of_the_start_leaves_nothing(each, folder):
    word, script = stubborn()
    rng = random.Random(1)
    for _ in range(8):
        stop = Stop()
        threading.Timer(rng.uniform(0, 0.012), stop.set).start()
        with pytest.raises(Stopped):
            folder.run(each.command(f"{script}; wait"), quiet, stop)
    eventually(lambda: not running(word))


def test_a_busy_command_is_ended_only_when_it_is_done(each):
    (out := each.start({"a": ""}).folder / "out").mkdir()
    script = f"cd {out}; touch busy; echo began; sleep 0.3; echo more && touch saved; rm busy; sleep 600"
    with each.pool.scratch(each.config(writable=(str(out),))) as folder, pytest.raises(ZeroDivisionError):
        folder.run(each.command(script, busy=f"{out}/busy"), lambda *_: 1 / 0, Stop())
    assert os.listdir(out) == ["saved"]


def test_endless_output_is_ended(lab, monkeypatch):
    monkeypatch.setattr(processes, "OUTPUT_LIMIT", 10**6)
    outcome = lab.start({"a": ""}).measure("yes")
    assert not outcome.ok and not outcome.timed_out and "more than 1 MB" in outcome.tail()


ENGINE = """
import sys
from pathlib import Path
from jumar.core.workspace.processes import Command, Stop
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees import WorktreeConfig, Worktrees
pool = Worktrees(Project(sys.argv[1], Path(sys.argv[2])))
with pool.scratch(WorktreeConfig(sandbox=sys.argv[3] or False)) as folder:
    command = Command.shell(sys.stdin.read(), env={"PATH": "/usr/bin:/bin"})
    folder.run(command, lambda text, _: print(text, end="", flush=True), Stop())
"""


def test_a_killed_engine_leaves_no_process(each):
    each.start({"a": ""})
    word, script = stubborn()
    argv = [sys.executable, "-c", ENGINE, each.top, each.project.home, each.sandbox or ""]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        engine.stdin.write(f"{script}; wait")
        engine.stdin.close()
        assert engine.stdout.readline() == "started\n"
        assert running(word)
        started = psutil.Process(engine.pid).children(recursive=True)
        engine.kill()
    eventually(lambda: not running(word) and not any(map(alive, started)))


def test_sweep_ends_only_what_a_dead_engine_left(lab):
    trees = lab.start({"a": ""}).project.trees
    with subprocess.Popen(["true"]) as dead:
        pass
    marks = [mark(trees, pid) for pid in (dead.pid, os.getpid())]
    orphan, busy = (subprocess.Popen(["sleep", "60"], env={OWNER: each}) for each in marks)
    eventually(lambda: psutil.Process(orphan.pid).environ())
    end_orphans(lab.project.trees)
    assert orphan.wait() == -signal.SIGKILL and busy.poll() is None
    busy.kill()
    busy.wait()


def test_a_reapers_death_is_not_the_commands_exit_and_leaves_nothing(each, folder):
    word, before = f"600.{uuid.uuid4().int % 10**9}", set(psutil.Process().children())

    def kill_reaper(*_):
        (started,) = set(psutil.Process().children()) - before
        [process] = [p for p in (started, *started.children()) if "python" in p.name().lower()]
        process.kill()

    with pytest.raises(reaper.ReaperDied, match=r"jumar's own process .* SIGKILL"):
        folder.run(each.command(f"(setsid sleep {word} &); echo; env -i sleep {word}"), kill_reaper, Stop())
    eventually(lambda: not running(word))
    assert each.sh(folder, "echo again").stdout == "again\n"


@pytest.mark.parametrize(
    ("first", "error"), [("", NoSandbox), ("os.read(0, 10**6); " * 2, reaper.ReaperDied)]
)
def test_a_reaper_that_fails_says_why(first, error):
    broken = [sys.executable, "-S", "-c", f"import os; {first}raise NotImplementedError('no setsid')"]
    with closing(reaper.Reaper()) as process, pytest.raises(error, match=r"jumar's own .* 1 .*: no setsid"):
        run_under(process, Launch(Command(("true",), {}), "/", broken), quiet, Stop())


@pytest.mark.parametrize(
    "daemon",
    [
        "start_new_session=True",  # only the variable is left
        "process_group=0, env={}",  # only the session
        "start_new_session=True, env={}, close_fds=False",  # only the open file
    ],
)
def test_the_portable_reaper_finds_a_daemon_by_any_one_trait(daemon):
    word = f"600.{uuid.uuid4().int % 10**9}"
    script = f"import os, subprocess; subprocess.Popen(['/bin/sleep', os.environ['WORD']], {daemon})"
    command = Command((sys.executable, "-S", "-c", script), {"WORD": word})
    with closing(reaper.Reaper()) as process:
        assert run_under(process, Launch(Command(("true",), {}), "/", reaper.PORTABLE), quiet, Stop()).ok
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
            assert run_under(process, Launch(command, "/", reaper.PORTABLE), quiet, Stop()).ok
            assert not running(word) and bystander.poll() is None


def test_stop_flows_down_only_and_keeps_no_dropped_child():
    parent = Stop()
    grandchild, alone = parent.child().child(), parent.child()
    dropped = weakref.ref(parent.child())
    gc.collect()
    alone.set("time")
    assert dropped() is None and not parent.is_set
    parent.wait(0)
    parent.set("budget")
    for stop, why in ((grandchild, "budget"), (parent.child(), "budget"), (alone, "time")):
        with pytest.raises(Stopped) as stopped:
            stop.wait(600)
        assert stopped.value.why == why


def test_the_tail_shows_the_end_of_both_streams():
    tail = Outcome(1, "x" * 5000 + "result", "y" * 5000 + "\x1b[1;31mError\x1b[0m", hint="A hint.").tail(100)
    assert "result\n" in tail and tail.endswith("Error\nA hint.") and len(tail) < 120
