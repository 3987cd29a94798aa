"""Where measurements run: the interface, and this machine."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import InputError
from jumar.core.workspace.devices import VISIBLE, gpus, identity
from jumar.core.workspace.executors.turns import MACHINE, QUEUE, Turns, host_locks, machine_locks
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
        """Run the jobs in order on one host; if `exclusive`, with no other jobs on their processor.

        Jobs that ask for a GPU have it to themselves, and that is their processor. A failed set-up or build is
        that job's outcome. If `on_output` raises, the job is ended.
        """

    def close(self) -> None: ...


class LocalExecutor:
    """Runs jobs here, in turn with those of the user's other projects."""

    def __init__(self, worktrees: Worktrees, devices: Sequence[str] | None = None) -> None:
        self._worktrees, self._devices = worktrees, devices
        self._host, self._locks = host_locks(worktrees.project.home), machine_locks(worktrees.project.home)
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
        with (
            self._gpus(math.ceil(resources.get("GPU", 0)), on_output, stop) as devices,
            self._turns(QUEUE, on_output).take(
                [self._locks / MACHINE], stop, shared=bool(devices) or not exclusive
            ),
        ):
            env = {VISIBLE: ",".join(devices)} if devices else {}
            commands = [replace(job.command, env=job.command.env | env) for job in jobs]
            outcomes = [
                self._one(job, each, on_output, stop) for job, each in zip(jobs, commands, strict=True)
            ]
        return [replace(each, host="/".join([each.host, *map(identity, devices)])) for each in outcomes]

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
    def _gpus(self, wanted: int, on_output: OnOutput, stop: Stop) -> Iterator[list[str]]:
        if not wanted:
            yield []
            return
        devices = gpus() if self._devices is None else self._devices
        if wanted > len(devices):
            raise InputError(f"`resources` asks for {wanted} GPU, and this machine has {len(devices)}.")
        locks = {self._host / f"gpu-{identity(device).replace('/', '-')}": device for device in devices}
        with self._turns("gpus", on_output).take(list(locks), stop, count=wanted) as taken:
            yield [locks[lock] for lock in taken]

    def _turns(self, queue: str, on_output: OnOutput) -> Turns:
        return Turns(self._locks / queue, self._worktrees.project.id, lambda text: on_output(text, True))
