import gc
import os
import signal
from contextlib import suppress

import pytest

from jumar.core.engine.ipc import is_held
from tests.support import Driver, Repo, until

# The matrices are small, and on a busy machine numpy's threads would spend far longer waiting for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    return (yield) + 1  # tests also wait for processes, and so leave a core idle


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every module and test again


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """An empty repository with a jumar home of its own. Engines that it started are ended afterwards."""
    monkeypatch.setenv("JUMAR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    yield Repo(tmp_path / "project")
    for lock in tmp_path.glob("home/projects/*/engine.lock"):
        until(lambda lock=lock: _end_engine(lock))


def _end_engine(lock):
    """True once none is left. A face that is still open may start another."""
    if not is_held(lock, by_one=True):
        return True
    with suppress(ValueError, ProcessLookupError):
        if (pid := int(lock.read_text())) == os.getpid():
            return True
        os.kill(pid, signal.SIGKILL)
    return False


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
