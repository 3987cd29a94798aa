"""One folder, seen by hosts of different names. The names and the file system's type are simulated."""

import errno
import fcntl
import os
import subprocess
import sys
from pathlib import Path

import pytest

from jumar.core.errors import StoreError
from jumar.core.store import hosts
from jumar.core.store.facts import Key
from jumar.core.store.store import Store

N = Key("n", int)


@pytest.fixture
def store_on(tmp_path, monkeypatch):
    def opened(host, system="nfs4"):
        monkeypatch.setattr(os, "uname", lambda: os.uname_result(("Linux", host, "", "", "")))
        monkeypatch.setattr(hosts, "file_system", lambda _: system)
        return Store(tmp_path)

    return opened


@pytest.mark.parametrize(("here", "there"), [("nfs4", "nfs4"), ("xfs", "nfs4"), ("nfs4", "xfs")])
def test_a_shared_store_is_one_hosts_until_its_last_process_closes_it(store_on, here, there):
    engine, face = store_on("login1", here), store_on("login1", here)
    engine.set_fact(N, 1)
    for store in (engine, face):
        with pytest.raises(StoreError, match=r"login1 has .* \(nfs4\) .* run jumar on login1"):
            store_on("login2", there)
        store.close()
    assert store_on("login2", there).fact(N) == 1


def test_a_claim_on_a_local_disk_follows_a_renamed_machine(store_on):
    store_on("laptop.local", "apfs").set_fact(N, 1)
    assert store_on("laptop.lan", "apfs").fact(N) == 1


@pytest.mark.parametrize(("end", "claimed"), [("pass", False), ("os.kill(os.getpid(), 9)", True)])
def test_a_claim_ends_with_its_process_or_with_that_hosts_next_one(tmp_path, end, claimed):
    script = "import os, pathlib, sys; from jumar.core.store.store import Store; "
    subprocess.run(
        [sys.executable, "-c", f"{script}store = Store(pathlib.Path(sys.argv[1])); {end}", tmp_path]
    )
    assert (tmp_path / "host").is_symlink() == claimed
    Store(tmp_path).close()
    assert not (tmp_path / "host").is_symlink()


def test_a_file_system_without_locks_is_refused_by_name(tmp_path, monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")  # as Lustre does without its flock option

    monkeypatch.setattr(fcntl, "flock", flock)
    with pytest.raises(StoreError, match=f"{tmp_path} cannot lock files .* JUMAR_HOME"):
        Store(tmp_path)


def test_the_innermost_mount_gives_the_type():
    assert hosts.file_system(Path("/dev/null")) in ("devtmpfs", "tmpfs", "devfs")
