"""A real project to test on, driven through the commands or through an engine in this process."""

import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

from jumar.core.engine.engine import Engine
from jumar.core.engine.ipc import ARMED
from jumar.core.store.store import Store
from jumar.core.supervisor import Supervisor
from jumar.core.workspace.project import Project

JUMAR = str(Path(sys.executable).with_name("jumar"))
SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the outside data is not beside the repository")


def until(condition, seconds=60):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


class Repo:
    """A git repository. JUMAR_HOME must be set, as the `repo` fixture does."""

    def __init__(self, root):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)
        self.git("init", "-q", "-b", "main")
        self.git("config", "user.name", "Operator")
        self.git("config", "user.email", "operator@example.com")

    def git(self, *args):
        return subprocess.run(
            ["git", *args], cwd=self.root, check=True, capture_output=True, text=True
        ).stdout.strip()

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(textwrap.dedent(text))
        return self

    def commit(self, files=(), message="Change"):
        self.write(dict(files))
        self.git("add", *(dict(files) or ["-A"]))
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self

    def read(self, name):
        return (self.root / name).read_text()

    def jumar(self, *args, code=0, input="", env=None):
        """Run a command, and require this exit code unless it is None."""
        done = subprocess.run(
            [JUMAR, *map(str, args)],
            cwd=self.root,
            input=input,
            env=os.environ | (env or {}),
            capture_output=True,
            text=True,
        )
        assert code in (None, done.returncode), f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
        assert "Traceback" not in done.stderr or "Its output ends" in done.stderr
        return done

    def json(self, *args, **options):
        return json.loads(self.jumar(*args, "--json", **options).stdout)

    def spawn(self, *args):
        pipe = subprocess.PIPE
        return subprocess.Popen(
            [JUMAR, *args], cwd=self.root, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True
        )


class Clock:
    def __init__(self, now=None):
        self.now = time.time() if now is None else now

    def __call__(self):
        return self.now


class Driver:
    """An engine in this process, which ticks only when it is told to."""

    def __init__(self, repo, clock=time.time, armed=False, trusted=True):
        self.project = Project(repo.root)
        self.store = Store(self.project.data, clock)
        if armed:
            self.store.set_fact(ARMED, True)
        if trusted:
            self.trust()
        self.engine = Engine(self.project, self.store)
        self.services, self.gate = self.engine.services, self.engine.services.gate
        self.engine.recover()

    def trust(self):
        with Supervisor(self.project) as jumar:
            jumar.trust()

    def tick_until(self, condition):
        until(lambda: self.engine.tick() is not None and condition(), 170)

    def settle(self):
        """Tick until there is no more to do."""
        self.tick_until(lambda: not self.engine.busy)

    def run(self, name, input="", **options):
        self.trust()  # as any operator's start does
        record = self.engine.queue.add(name, "operator", input, options=options)
        self.settle()
        return self.store.runs[record.id]

    def output(self, run):
        return self.store.runs.output(run.id)

    def approve(self, id):
        self.gate.approve(id, os.environ)
        self.engine.at_gate(lambda: None)
        self.settle()
        return self.store.proposals[id]

    def close(self):
        self.engine.close()
