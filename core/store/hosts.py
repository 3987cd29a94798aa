"""Keeping a store to one host at a time, where several hosts share its folder.

SQLite's write-ahead log, the engine's pipe and the file watcher work only among the processes of one host. Locks
cannot tell hosts apart, since some cluster file systems keep them to one host too. So the host that has the store
open leaves a symbolic link with its name, which every file system makes atomically.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

import psutil

from jumar.core.errors import StoreError
from jumar.core.store.locks import acquire

_LOCAL = re.compile(r"ext[234]|xfs|btrfs|zfs|f2fs|bcachefs|ecryptfs|overlay|tmpfs|apfs|hfs")


class HostClaim:
    """One connection's share in this host's claim. The caller holds the store's write lock for both steps."""

    def __init__(self, folder: Path) -> None:
        self._link, self._lock = folder / "host", folder / "host.lock"
        host, system = os.uname().nodename, file_system(folder)
        while True:
            with suppress(FileExistsError):
                self._link.symlink_to(f"{host}:{system}")
            with suppress(FileNotFoundError):  # its holder has just let go
                holder, _, theirs = str(self._link.readlink()).rpartition(":")
                if holder == host:
                    break
                if shared := [each for each in (system, theirs) if not _LOCAL.fullmatch(each)]:
                    raise StoreError(
                        f"{holder} has this project's store open, and on a shared file system ({shared[0]}) only "
                        f"one host may: run jumar on {holder}, or remove {self._link} if none runs there."
                    )
                self._link.unlink()  # one disk under another name: a renamed laptop, or a restored backup
        self._share = acquire(self._lock, shared=True)

    def release(self) -> None:
        """The last connection of this host gives the claim up."""
        if self._share is not None:
            os.close(self._share)
            self._share = None
            if (alone := acquire(self._lock, wait=False)) is not None:
                self._link.unlink(missing_ok=True)
                os.close(alone)


def file_system(folder: Path) -> str:
    """The type of the file system that holds a folder, such as ext4 or nfs4."""
    real = folder.resolve()
    mounts = {each.mountpoint: each.fstype for each in psutil.disk_partitions(all=True)}
    return next((mounts[str(each)] for each in (real, *real.parents) if str(each) in mounts), "unknown")
