"""Measurements on a Dask cluster, behind the same interface as local ones. No shared disk is assumed."""

import logging
import os
import re
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from queue import Empty, SimpleQueue
from typing import Any

from msgspec.structs import replace

from jumar.core.config.address import TLS_HELP, check_address
from jumar.core.errors import InputError, JumarError
from jumar.core.workspace.devices import gpus
from jumar.core.workspace.executors import Job, LocalExecutor, remote
from jumar.core.workspace.paths import text_or_empty
from jumar.core.workspace.processes import OnOutput, Outcome, Stop
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees import Worktrees

WORKER_WAIT = 600
"""Seconds to wait while no worker can take a job: a batch system may be starting one."""
_HOST_VARIABLE = re.compile(
    r"(.*_)?(PATH|HOME|ROOT|DIR|PREFIX|PROXY|DEVICES)|USER|LOGNAME|HOST(NAME)?|SHELL|SHLVL|_|TERM.*|DISPLAY"
    r"|LANG(UAGE)?|(LC|LD|XDG|SSH|SLURM|PBS|CONDA|DASK|PYENV|VIRTUAL)_.*",
    re.IGNORECASE,
)


def portable(env: Mapping[str, str]) -> dict[str, str]:
    """The variables that mean the same on another host: none that describes this one, or a place on it."""
    return {
        name: value
        for name, value in env.items()
        if (name.startswith("JUMAR_") and name != "JUMAR_HOME")
        or not (
            _HOST_VARIABLE.fullmatch(name) or (value.startswith("/") and os.path.exists(value.split(":")[0]))
        )
    }


class ClusterExecutor:
    def __init__(self, project: Project, address: str) -> None:
        check_address(address)
        self._project, self._address = project, address
        self._topic = f"jumar-{uuid.uuid4().hex}"
        self._inboxes: dict[str, SimpleQueue[tuple[str, bool] | None]] = {}
        home = str(project.home) if address == "local" else ""
        object_format = project.git.extension("objectformat", "sha1")
        self._origin = remote.ProjectRef(project.id, str(project.top), project.prefix, object_format, home)
        self._here = remote.worktrees(self._origin) if home else Worktrees(project)
        with ExitStack() as opened:
            self._client = self._connect(opened)
            self._client.subscribe_topic(self._topic, self._deliver)
            self._opened = opened.pop_all()

    def run(
        self,
        jobs: Sequence[Job],
        on_output: OnOutput,
        stop: Stop,
        *,
        exclusive: bool = False,
        resources: Mapping[str, float] = {},
    ) -> list[Outcome]:
        """One task holds all the jobs, so they share a host. Dask runs it again if that host is lost."""
        sent = list(jobs)
        if self._address != "local":
            sent = [replace(job, command=replace(job.command, env=portable(job.command.env))) for job in jobs]
        first = remote.Batch(
            self._origin,
            self._topic,
            sent,
            exclusive,
            dict(resources),
            head=self._project.git.resolve("HEAD") or "",
        )
        offers = self._offers()
        if offers and not _met(resources, offers):
            raise InputError(f"{_no_worker(resources)}: start one with `--resources`, or ask for less.")
        batch, worker = first, ""
        for _ in range(len(offers) + 10):
            match self._task(batch, worker, on_output, stop):
                case remote.Done(outcomes):
                    return outcomes
                case remote.Unable():  # hidden files are never sent anywhere
                    return LocalExecutor(self._here).run(jobs, on_output, stop, exclusive=exclusive)
                case remote.Missing(worker, wanted, known):
                    shallow = text_or_empty(f"{self._project.common}/shallow")
                    batch = replace(first, bundle=self._bundle(wanted, known), shallow=shallow)
        raise JumarError("The cluster's workers keep giving a job back: see their logs.")

    def close(self) -> None:
        self._here.close()
        self._opened.close()

    def _connect(self, opened: ExitStack) -> Any:
        try:
            import dask
            import distributed
        except ImportError:
            raise InputError("`cluster` needs Dask: install jumar with its [cluster] extra.") from None
        library: Any = distributed
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            if self._address != "local":
                security = library.Security(**self._certificates())
                client = library.Client(self._address, security=security, timeout=15, set_as_default=False)
                return opened.enter_context(client)
            # In this process and with no routes: a port that took tasks would lead out of containment.
            opened.enter_context(
                dask.config.set({f"distributed.{each}.http.routes": [] for each in ("scheduler", "worker")})
            )
            library.comm.inproc.global_manager._ip = "127.0.0.1"  # or Dask looks up a route to the internet
            cluster = library.LocalCluster(
                processes=False,
                n_workers=1,
                threads_per_worker=64,
                memory_limit=0,
                resources={"GPU": len(gpus())},
                dashboard_address=None,
                worker_dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                silence_logs=logging.CRITICAL,
            )
            return opened.enter_context(library.Client(opened.enter_context(cluster), set_as_default=False))
        except (OSError, RuntimeError) as error:
            raise JumarError(
                f"Could not reach a Dask scheduler at {self._address} ({error}): "
                f"check that it runs, and {TLS_HELP}."
            ) from error

    def _certificates(self) -> dict[str, Any]:
        """They lie in jumar's home, which no command can read: the key would run anything on the workers."""
        if not self._address.startswith("tls://"):
            return {}
        folder = self._project.home / "tls"
        names = {"tls_ca_file": "ca.pem", "tls_client_cert": "cert.pem", "tls_client_key": "key.pem"}
        if missing := [name for name in names.values() if not (folder / name).is_file()]:
            raise InputError(f"A tls:// cluster needs {', '.join(missing)} in {folder}: {TLS_HELP}.")
        return {"require_encryption": True} | {option: str(folder / name) for option, name in names.items()}

    def _deliver(self, event: tuple[float, tuple[str, str, bool]]) -> None:
        key, text, is_stderr = event[1]
        if inbox := self._inboxes.get(key):
            inbox.put((text, is_stderr))

    def _offers(self) -> list[dict[str, float]]:
        """The resources of each worker."""
        try:
            info = self._client.sync(self._client.scheduler.identity, n_workers=-1)
        except (OSError, AttributeError, RuntimeError) as error:  # a client that gave up has no scheduler
            raise JumarError(
                f"The Dask scheduler at {self._address} was lost: start it, and run again."
            ) from error
        return [worker["resources"] for worker in info["workers"].values()]

    def _task(self, batch: remote.Batch, worker: str, on_output: OnOutput, stop: Stop) -> object:
        stop.check()
        key = f"jumar-{uuid.uuid4().hex}"
        inbox = self._inboxes[key] = SimpleQueue()
        preference = {"workers": [worker], "allow_other_workers": True} if worker else {}
        future = self._client.submit(
            remote.execute, key, batch, key=key, resources=batch.resources, **preference
        )
        future.add_done_callback(lambda _: inbox.put(None))
        try:
            self._follow(future, inbox, batch.resources, on_output, stop)
            try:
                return future.result()
            except JumarError:
                raise
            except Exception as error:
                raise JumarError(
                    f"The cluster could not run a job ({type(error).__name__}: {error}): "
                    "check that the scheduler runs, and that every worker has git and this version of jumar."
                ) from error
        finally:
            del self._inboxes[key]
            future.release()  # which cancels it, if it still runs

    def _follow(
        self,
        future: Any,
        inbox: SimpleQueue[tuple[str, bool] | None],
        resources: Mapping[str, float],
        on_output: OnOutput,
        stop: Stop,
    ) -> None:
        """Pass output on until the task is done and its last words, which travel apart, have come."""
        checked = possible = time.monotonic()
        ended, waiting = False, False
        while not (future.done() and (ended or future.status != "finished")):
            stop.check()
            try:
                message = inbox.get(timeout=1 if future.done() else 0.05)
            except Empty:
                message, ended = None, ended or (future.done() and time.monotonic() > checked + 2)
            if message and not (ended := not message[0]):
                on_output(*message)
            if not future.done() and (now := time.monotonic()) > checked + 2:
                checked = now
                if _met(resources, self._offers()):
                    possible, waiting = now, False
                elif now > possible + WORKER_WAIT:
                    raise JumarError(
                        f"{_no_worker(resources)} after {WORKER_WAIT} s: start one, and run again."
                    )
                elif not waiting:
                    on_output(f"{_no_worker(resources)}; waiting for one.\n", waiting := True)

    def _bundle(self, wanted: list[str], known: list[str]) -> bytes:
        git, folder = self._project.git, f"refs/jumar-bundles/{uuid.uuid4().hex}"
        refs = {f"{folder}/{commit}": commit for commit in wanted}  # a bundle holds named commits only
        git(
            "update-ref", "--stdin", input="".join(f"create {ref} {commit}\n" for ref, commit in refs.items())
        )
        try:
            return git.raw("bundle", "create", "--quiet", "-", "--ignore-missing", *refs, "--not", *known)
        finally:
            git("update-ref", "--stdin", input="".join(f"delete {ref}\n" for ref in refs))


def _met(resources: Mapping[str, float], offers: list[dict[str, float]]) -> bool:
    return any(all(offer.get(name, 0) >= amount for name, amount in resources.items()) for offer in offers)


def _no_worker(resources: Mapping[str, float]) -> str:
    needs = ", ".join(f"{name} = {amount:g}" for name, amount in resources.items())
    return f"The cluster has no worker with {needs}" if needs else "The cluster has no worker"
