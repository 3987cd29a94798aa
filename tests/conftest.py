import os
import signal
from contextlib import suppress

import pytest

from tests.support import Driver, Repo, until


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """An empty repository with a jumar home of its own. Engines that it started are ended afterwards."""
    from jumar.core.engine.door import is_held

    monkeypatch.setenv("JUMAR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    yield Repo(tmp_path / "project")
    for lock in tmp_path.glob("home/projects/*/engine.lock"):
        with suppress(ValueError, ProcessLookupError):
            if is_held(lock, by_one=True) and (pid := int(lock.read_text())) != os.getpid():
                os.kill(pid, signal.SIGKILL)
                until(lambda lock=lock: not is_held(lock, by_one=True))


@pytest.fixture
def drive(repo):
    """Makes an in-process engine for `repo`: `drive()`, or `drive(clock, armed=True)`."""
    drivers = []

    def make(*args, **options):
        drivers.append(Driver(repo, *args, **options))
        return drivers[-1]

    yield make
    for driver in drivers:
        driver.close()
