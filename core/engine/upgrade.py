"""Noticing that jumar's own files have changed under a running engine."""

import os
import pkgutil
import subprocess
import sys
import time
from contextlib import suppress
from importlib import import_module

import jumar.core

LOOK_EVERY = 1.0  # seconds
NOT_PRELOADED = (
    *(".supervisor", ".__main__"),  # the engine needs neither
    *(".executors.cluster", ".executors.remote"),  # they load Dask
    # These load numpy, which takes 12 MB, and only an arena or a search whose changes share their runs needs them.
    *(".evidence.attribution", ".evidence.shared_runs", ".deciding.sharing", ".deciding.verdicts"),
    *(".evidence.credit", ".arena.search"),
)


def _source_stamps() -> dict[str, tuple[int, int]]:
    stamps = {}
    with suppress(OSError):  # an installer is at work
        for folder, _, names in os.walk(jumar.core.__path__[0]):
            for file in (f"{folder}/{name}" for name in names if name.endswith(".py")):
                stat = os.stat(file)  # noqa: PTH116
                stamps[file] = stat.st_mtime_ns, stat.st_size
    return stamps


_LOADED = _source_stamps()  # at import, as a process may become the engine long after it started


class Upgrade:
    def __init__(self) -> None:
        self._seen = _LOADED
        self._looked, self._preloaded = time.monotonic(), False

    def has_happened(self) -> bool:
        return _source_stamps() != _LOADED

    def is_ready(self) -> bool:
        """Whether there is a new version that is installed whole, so that an engine can start from it."""
        if time.monotonic() < self._looked + LOOK_EVERY:
            return False
        before, self._seen, self._looked = self._seen, _source_stamps(), time.monotonic()
        if self._seen == _LOADED or self._seen != before:
            return False
        trial = [sys.executable, "-P", "-c", "import jumar.core.engine.process"]
        return subprocess.run(trial, cwd="/", capture_output=True, check=False).returncode == 0

    def preload(self) -> None:
        """Import all that a run may need later, so that this engine stays of one version to its end."""
        if not self._preloaded and not self.has_happened():
            for module in pkgutil.walk_packages(jumar.core.__path__, "jumar.core."):
                if not any(part in module.name for part in NOT_PRELOADED):
                    with suppress(ImportError):  # it is for another platform
                        import_module(module.name)
        self._preloaded = True
