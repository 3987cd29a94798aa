"""The worker's half of the cluster: a copy of the project's commits, and a local executor on it."""

import os
import re
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import Stopped
from jumar.core.store.locks import locked
from jumar.core.workspace.devices import gpus
from jumar.core.workspace.executors import Job, LocalExecutor
from jumar.core.workspace.git.process import run_git
from jumar.core.workspace.processes import Outcome, Stop
from jumar.core.workspace.processes.trees import end_orphans
from jumar.core.workspace.project import Project, user_home
from jumar.core.workspace.secrets import without_secrets
from jumar.core.workspace.worktrees import Worktrees
from jumar.core.workspace.worktrees.links import SandboxPaths

# Dask's own, and what it sets to hold its workers to one core: a job must measure as it does elsewhere.
_DASK_VARIABLE = re.compile(r"DASK_.*|(OMP|MKL|OPENBLAS)_NUM_THREADS|MALLOC_TRIM_THRESHOLD_|PYTHONHASHSEED")


class ProjectRef(Struct, frozen=True):
    """The project, as the engine knows it."""

    id: str
    top: str
    prefix: str
    object_format: str
    home: str = ""
    """Set for a worker inside the engine's own process, which needs no copy."""


class Batch(Struct, frozen=True):
    origin: ProjectRef
    topic: str
    jobs: list[Job]
    exclusive: bool
    resources: dict[str, float]
    bundle: bytes = b""
    shallow: str = ""
    head: str = ""
    """The operator's commit. Only its history may warm the package caches."""


class Done(Struct, frozen=True):
    outcomes: list[Outcome]


class Missing(Struct, frozen=True):
    """The worker needs these commits, and has those."""

    worker: str
    wanted: list[str]
    known: list[str]


class Unable(Struct, frozen=True):
    """The hidden files that a job needs are not on the worker."""


class Withdrawn(Struct, frozen=True):
    """The worker was shut down, or the task withdrawn."""


def execute(key: str, batch: Batch) -> Done | Missing | Unable | Withdrawn:
    """The Dask task. Its output travels as events of the form (key, text, is_stderr); no text ends them."""
    import distributed

    worker: Any = distributed.get_worker()
    try:
        with _opening:
            pool = worktrees(batch.origin)
        holdouts = [job.config for job in batch.jobs if job.command.sees_hidden]
        needs = (replace(config, hidden=(path,)) for config in holdouts for path in config.hidden)
        if not all(SandboxPaths(pool.project, config).hidden for config in needs):
            return Unable()
        if wanted := _receive(pool.project, batch):
            known = pool.project.git(
                "for-each-ref", "--sort=-committerdate", "--count=50", "--format=%(objectname)"
            )
            return Missing(worker.address, wanted, known.split())
        if not batch.origin.home and pool.project.git.resolve(batch.head):
            with locked(pool.project.common / "receive.lock"):
                pool.project.git("update-ref", "HEAD", batch.head)
        own = {
            name: value
            for name, value in without_secrets(os.environ).items()
            if not _DASK_VARIABLE.fullmatch(name)
        }
        jobs = [replace(job, command=replace(job.command, env=own | job.command.env)) for job in batch.jobs]
        devices = gpus() or [str(n) for n in range(int(worker.state.total_resources.get("GPU", 0)))]

        def send(text: str, is_stderr: bool) -> None:
            worker.log_event(batch.topic, (key, text, is_stderr))

        with _until_withdrawn(worker, key) as stop:
            executor = LocalExecutor(pool, devices)
            return Done(executor.run(jobs, send, stop, exclusive=batch.exclusive, resources=batch.resources))
    except Stopped:
        return Withdrawn()
    finally:
        worker.log_event(batch.topic, (key, "", False))


_opening = threading.Lock()


@cache
def worktrees(origin: ProjectRef) -> Worktrees:
    """Worktrees on this worker's copy. Links come from a checkout at the engine's path, if one is here."""
    if origin.home:
        return Worktrees(Project(Path(origin.top, origin.prefix), Path(origin.home)))
    home = user_home()
    # Hosts may share a home, on a file system whose locks do not reach from one to another.
    copy = home / "cluster" / f"{origin.id}-{os.uname().nodename}"
    for folder in (home, copy.parent, copy):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locked(Path(f"{copy}.lock")):
        run_git(copy, "init", "-q", f"--object-format={origin.object_format}")
        project = Project(copy, home)
    if os.path.isdir(origin.top):
        project.top = Path(origin.top).resolve()
    project.prefix, project.root = origin.prefix, project.top / origin.prefix
    end_orphans(project.trees)
    return Worktrees(project)


def _receive(project: Project, batch: Batch) -> list[str]:
    """Take in the bundle, and return the commits that are still missing."""
    commits = sorted({job.commit for job in batch.jobs if job.commit})
    if batch.bundle:
        with locked(project.common / "receive.lock"), tempfile.NamedTemporaryFile(dir=project.common) as file:
            if batch.shallow:
                (project.common / "shallow").write_text(batch.shallow)
            Path(file.name).write_bytes(batch.bundle)
            for head in project.git("bundle", "unbundle", file.name).splitlines():
                commit = head.split()[0]
                project.git.point(f"refs/received/{commit}", commit)
    return [commit for commit in commits if not project.git.resolve(commit)]


@contextmanager
def _until_withdrawn(worker: Any, key: str) -> Iterator[Stop]:
    """A latch that is set when the task is cancelled, its engine has gone, or the worker closes.

    Dask tells a running task none of this, so a thread watches.
    """
    stop, over = Stop(), threading.Event()

    def watch() -> None:
        while not over.wait(0.05):
            task = worker.state.tasks.get(key)
            if not task or task.state == "cancelled" or worker.status.name in ("closing", "closed"):
                stop.set()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield stop
    finally:
        over.set()
