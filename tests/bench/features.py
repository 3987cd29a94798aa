"""Every feature, timed at its usual size and at ten times that, with its CPU time and peak memory.

    python -m tests.bench.features [SCENARIO...] [--before OTHER/bin/jumar] [--limit SECONDS]

With `--before`, another installed jumar does the same jobs in turn, and each cell shows both. CPU time is that of
every process, the engine's included, and memory is the peak of the largest one. This file imports nothing of
jumar, since a child starts with its parent's peak.
"""

import argparse
import ctypes
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import tomli_w

from tests.bench.features_scenarios import SCENARIOS
from tests.tui.app.wire import Wire

OWN = Path(sys.executable).with_name("jumar").absolute()
SUBREAPER = 36
PYTHON = "from jumar.core.supervisor import Supervisor\nwith Supervisor('.') as jumar:\n    {}"


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak: float  # MB
    cut: bool = False  # it was ended at the time limit


class Stage:
    """A new repository for one jumar, with a cleared environment and a home of its own."""

    def __init__(self, folder, jumar, limit):
        self.root, self.home, self.program, self.limit = folder / "repo", folder / "home", jumar, limit
        self.env = {"PATH": "/usr/bin:/bin", "HOME": str(self.home), "JUMAR_HOME": str(self.home / "jumar")}
        self.costs = {}
        for each in (self.root, self.home):
            each.mkdir()
        self.git("init", "-q", "-b", "main")
        self.git("config", "user.name", "Operator")
        self.git("config", "user.email", "operator@example.com")

    def git(self, *args):
        subprocess.run(["git", "-c", "gc.auto=0", *args], cwd=self.root, env=self.env, check=True)

    def write(self, name, lines):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        with (self.root / name).open("a") as file:
            file.writelines(lines)

    def commit(self, **workflows):
        (self.root / "jumar.toml").write_text(tomli_w.dumps({"workflows": workflows}))
        self.git("add", "-A")
        self.git("commit", "-qm", "Set up")

    def jumar(self, label, command, code=0):
        """Time a command, unless it has no label, and return its JSON."""
        output = self._call(label, [self.program, *command.split(), "--json"], code)
        return json.loads(output.read_bytes() or "{}") if output.stat().st_size < 100_000 else None

    def python(self, label, statement):
        self._call(f"Python: {label}", [self.program.with_name("python"), "-c", PYTHON.format(statement)], 0)

    def app(self, label, *steps):
        """Time the app from its start, through each key and the text that it must bring."""
        env = [f"{name}={value}" for name, value in self.env.items()]
        argv = ["env", "-i", "TERM=xterm-256color", "LANG=C.UTF-8", *env, self.program]
        with self._timed(f"App: {label}") as done, Wire(*argv, cwd=self.root, size=(200, 60)) as wire:
            for key, text in steps:
                wire.press(key)
                wire.see(text, seconds=self.limit)
            done()
            wire.process.terminate()
            while wire.read(5):
                pass
            wire.child.returncode = 0  # so that its usage is left for `_timed` to collect
        self.jumar("", "stop")

    def multiply(self, table, times, **cells):
        """Make up a history: copy a table's rows so often, with these cells as SQL of the copy's number `n`."""
        (path,) = self.home.glob("jumar/projects/*/store.db")
        with closing(sqlite3.connect(path)) as store, store:
            names = [row[1] for row in store.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(cells.get(name, f'"{name}"') for name in names)
            numbers = (
                f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {times})"
            )
            store.execute(f"{numbers} INSERT INTO {table} SELECT {values} FROM {table}, copy")

    def _call(self, label, argv, code):
        output, errors = self.home / "output", self.home / "errors"
        with self._timed(label) as done, output.open("wb") as out, errors.open("wb") as err:
            process = subprocess.Popen(
                argv, cwd=self.root, env=self.env, stdin=subprocess.DEVNULL, stdout=out, stderr=err
            )
            ended = os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            done()
            process.returncode = ended.si_status
        expected = code is None or ended.si_status == code or ended.si_code == os.CLD_KILLED
        if not expected:
            self.costs.pop(label, None)
        assert expected, f"{argv}: {errors.read_text()[-2000:]}"
        return output

    @contextmanager
    def _timed(self, label):
        """The wall time ends when the yielded function is called. The rest waits for the engine to leave."""
        ends, usages, began = [], [], time.perf_counter()
        (timer := threading.Timer(self.limit, _end_children)).start()
        try:
            yield lambda: ends.append(time.perf_counter())
        except BaseException:
            _end_children()
            raise
        finally:
            with suppress(ChildProcessError):
                while True:
                    usages.append(os.wait3(0)[2])
            timer.cancel()
        wall, cpu = ends[0] - began, sum(each.ru_utime + each.ru_stime for each in usages)
        if label:
            peak = max(each.ru_maxrss for each in usages) * 1024 / 1e6
            self.costs[label] = Cost(wall, cpu, peak, wall >= self.limit)
        if wall >= self.limit:
            raise TimeoutError


def _end_children():
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            process.kill()


def play(scenario, size, jumar, limit):
    """A scenario ends early at the time limit, or at a feature that an older jumar lacks."""
    with tempfile.TemporaryDirectory(prefix="jumar-bench-", dir="/var/tmp") as folder:
        stage = Stage(Path(folder), jumar, limit)
        with suppress(TimeoutError) if jumar == OWN else suppress(TimeoutError, AssertionError):
            scenario(stage, size)
        return stage.costs


def cells(costs):
    """Wall time, CPU time and memory, each as that of every jumar in turn."""
    return [
        " → ".join(f"{'>' if cost.cut else ''}{cost[column]:.{digits}f}" if cost else "-" for cost in costs)
        for column, digits in enumerate((2, 2, 0))
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="SCENARIO", help=", ".join(SCENARIOS))
    parser.add_argument("--before", type=Path, help="the `jumar` of another environment")
    parser.add_argument("--limit", type=float, default=60, help="seconds after which a step is ended")
    options = parser.parse_args()
    jumars = [each.absolute() for each in (options.before, OWN) if each]
    ctypes.CDLL(None).prctl(SUBREAPER, 1, 0, 0, 0)
    for jumar in jumars:  # so that no step is charged for compiling it
        warm = "import compileall, jumar.core as c, jumar.tui as t\nfor p in *c.__path__, *t.__path__:"
        code = f"{warm} compileall.compile_dir(p, quiet=2, rx=__import__('re').compile('templates|project/'))"
        subprocess.run([jumar.with_name("python"), "-c", code], check=True)
    print("| Feature | Usual size | Wall, s | CPU, s | Peak, MB | At 10×: wall, s | CPU, s | Peak, MB |")
    print("|---" * 8 + "|")
    for name in options.names or SCENARIOS:
        scenario, usual, unit = SCENARIOS[name]
        sizes = [usual, 10 * usual] if usual else [0]
        played = [[play(scenario, size, jumar, options.limit) for jumar in jumars] for size in sizes]
        for label in {label: None for each in played for costs in each for label in costs}:
            figures = [cell for each in played for cell in cells([costs.get(label) for costs in each])]
            row = [label, f"{usual:,} {unit}" if usual else unit, *figures, "", "", ""][:8]
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
