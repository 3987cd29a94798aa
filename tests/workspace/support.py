"""A real repository with a pool of worktrees, for the tests of this folder."""

import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from jumar.core.workspace.executors import Job, LocalExecutor
from jumar.core.workspace.processes import Command, Stop
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees import WorktreeConfig, Worktrees


def quiet(text, is_stderr):
    pass


def git(folder, *args):
    who = ["-c", "user.name=Test", "-c", "user.email=test@localhost", "-c", "protocol.file.allow=always"]
    done = subprocess.run(["git", *who, *args], cwd=folder, check=True, capture_output=True, text=True)
    return done.stdout.strip()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def make_repo(folder, files):
    write(folder, files)
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "First")
    return folder


def running(word):
    """The live processes with this word in their command line."""
    processes = psutil.process_iter(["cmdline"])
    return [each for each in processes if any(word in part for part in each.info["cmdline"] or ())]


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Lab:
    def __init__(self, folder: Path, sandbox=True):
        self.folder, self.sandbox, self.pools = folder, sandbox, []
        (folder / "user").mkdir()
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder / "user")}

    def start(self, files, name="my prøject", inner=""):
        self.top = make_repo(self.folder / name, files)
        return self.open(self.top / inner)

    def open(self, root):
        """A new pool, as a new engine would make."""
        self.close()
        self.project = Project(root, self.folder / "home")
        self.pool = Worktrees(self.project)
        self.pools.append(self.pool)
        self.head = self.project.git.head()
        return self

    def close(self):
        for pool in self.pools:
            pool.close()

    def config(self, **fields):
        return WorktreeConfig(sandbox=self.sandbox, **fields)

    def command(self, text, **fields):
        return Command.shell(text, **{"env": self.env, **fields})

    @contextmanager
    def lease(self, commit=None, **config):
        with self.pool.lease(commit or self.head, self.config(**config), self.env, quiet, Stop()) as tree:
            yield tree

    def sh(self, folder, text, **fields):
        return folder.run(self.command(text, **fields), quiet, Stop())

    def attempt(self, text, commit=None, exclude=(), **config):
        with self.lease(commit, **config) as tree:
            outcome = self.sh(tree, text)
            assert outcome.ok, outcome.tail()
            return tree.snapshot("An attempt", exclude=exclude)

    def measure(self, text, commit=None, sees_hidden=False, **config):
        job = Job(commit or self.head, self.command(text, sees_hidden=sees_hidden), self.config(**config))
        return LocalExecutor(self.pool).run([job], quiet, Stop())[0]

    def changed(self, commit):
        return git(self.top, "diff", "--name-only", "--no-renames", "-z", self.head, commit).split("\0")[:-1]
