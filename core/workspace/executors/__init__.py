"""Where measurements run: the interface, and this machine."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.store.locks import acquire
from jumar.core.workspace.devices import VISIBLE, gpus, identity
from jumar.core.workspace.processes import Command, OnOutput, Outcome, Stop
from jumar.core.workspace.worktrees import NotReady, WorktreeConfig, Worktrees


class Job(Struct, frozen=True):
    """A command on a clean checkout of a commit, or in an empty folder if there is none."""

    commit: str | None
    command: Command
    config: WorktreeConfig
    files: Mapping[str, bytes] = {}  # laid over the checkout


class Executor(Protocol):
    def run(
        self,
        jobs: Sequence[Job],
        on_output: OnOutput,
        stop: Stop,
        *,
        exclusive: bool = False,
        resources: Mapping[str, float] = {},
    ) -> list[Outcome]:
        """Run the jobs in order on one host; if `exclusive`, with no other jobs beside them.

        A failed set-up or build is that job's outcome.
        """

    def close(self) -> None: ...


class LocalExecutor:
    """Runs jobs here. Its locks are files, so they hold across all the engines of one user."""

    def __init__(self, worktrees: Worktrees, devices: Sequence[str] | None = None) -> None:
        self._worktrees, self._devices = worktrees, devices
        self._host = worktrees.project.home / "locks" / os.uname().nodename  # hosts may share a home
        # SLURM gives each job on a node cores of its own, so to jumar each is a machine.
        self._locks = self._host / os.environ.get("SLURM_JOB_ID", "")
        self._locks.mkdir(parents=True, exist_ok=True)

    def run(
        self,
        jobs: Sequence[Job],
        on_output: OnOutput,
        stop: Stop,
        *,
        exclusive: bool = False,
        resources: Mapping[str, float] = {},
    ) -> list[Outcome]:
        with self._gpus(resources.get("GPU", 0), stop) as env, self._machine(stop, exclusive=exclusive):
            commands = [replace(job.command, env=job.command.env | env) for job in jobs]
            return [self._one(job, each, on_output, stop) for job, each in zip(jobs, commands, strict=True)]

    def close(self) -> None:
        """The worktrees are their owner's to close."""

    def _one(self, job: Job, command: Command, on_output: OnOutput, stop: Stop) -> Outcome:
        pool, config = self._worktrees, job.config
        if job.commit is None:
            with pool.scratch(config) as folder:
                return folder.run(command, on_output, stop)
        try:
            with pool.lease(
                job.commit, config, command.env, on_output, stop, measuring=True, holdout=command.sees_hidden
            ) as tree:
                for path, data in job.files.items():
                    tree.write(path, data)
                return tree.run(command, on_output, stop)
        except NotReady as error:
            return error.outcome

    @contextmanager
    def _machine(self, stop: Stop, *, exclusive: bool) -> Iterator[None]:
        with ExitStack() as held:
            # Whoever waits for the machine holds the queue, so a stream of shared jobs cannot starve them.
            with _first_free([self._locks / "queue"], stop):
                held.enter_context(_first_free([self._locks / "machine"], stop, shared=not exclusive))
            yield

    @contextmanager
    def _gpus(self, wanted: float, stop: Stop) -> Iterator[dict[str, str]]:
        if not wanted:
            yield {}
            return
        devices = gpus() if self._devices is None else self._devices
        if wanted > len(devices):
            raise InputError(f"`resources` asks for {wanted:g} GPU, and this machine has {len(devices)}.")
        locks = {self._host / f"gpu-{identity(device).replace('/', '-')}": device for device in devices}
        with ExitStack() as held:
            with _first_free([self._locks / "gpus"], stop):  # two jobs must not each hold half of their need
                taken = [
                    held.enter_context(_first_free(list(locks), stop)) for _ in range(-int(-wanted // 1))
                ]
            yield {VISIBLE: ",".join(locks[lock] for lock in taken)}


@contextmanager
def _first_free(locks: Sequence[Path], stop: Stop, *, shared: bool = False) -> Iterator[Path]:
    """Hold one of these locks. It polls, since a blocked `flock` could not be stopped."""
    while True:
        for lock in locks:
            if (descriptor := acquire(lock, shared=shared, wait=False)) is not None:
                try:
                    yield lock
                finally:
                    os.close(descriptor)
                return
        stop.wait(0.01)
