"""Package caches that are warm for every command, and pass nothing from one command to the next.

A project has one base, which no command can reach. Each slot has a copy, which is put back to the base before each
command. Only the operator's own commit adds to the base, and the operator's own caches are never written.
"""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path

from jumar.core.store.locks import locked
from jumar.core.workspace import manifests
from jumar.core.workspace.manifests import Manifest
from jumar.core.workspace.paths import empty, remove, text_or_empty, write_new

CACHES = ".jumar-caches"  # in /tmp, where a back end can move folders: compilers key their caches by path
_FOLDERS = {
    "PIP_CACHE_DIR": "pip",
    "UV_CACHE_DIR": "uv",
    "POETRY_CACHE_DIR": "poetry",
    "PDM_CACHE_DIR": "pdm",
    "npm_config_cache": "npm",
    "YARN_CACHE_FOLDER": "yarn",
    "YARN_GLOBAL_FOLDER": "yarn-global",
    "BUN_INSTALL_CACHE_DIR": "bun",
    "GOMODCACHE": "go",
    "GOCACHE": "go-build",
    "CARGO_HOME": "cargo",
    "GRADLE_USER_HOME": "gradle",
    "CCACHE_DIR": "ccache",
}
# These tools are often run offline, or on private packages, so they start from the operator's downloads.
# A project's manifest -> (the variable that moves them, their default place, the folder in the base, their parts).
_DOWNLOADS = {
    "Cargo.toml": ("CARGO_HOME", ".cargo", "cargo", ("registry/index", "registry/cache", "git/db")),
    "go.mod": ("GOMODCACHE", "go/pkg/mod", "go", ("cache/download",)),
    "pom.xml": ("", ".m2", "maven", ("repository",)),
}
_LARGEST_COPY = 32_000
# uv would install these builds of the project's own code for any later commit.
_UNSHARED = re.compile(r"uv/sdists-v\d+/(path|editable)/|npm/_logs/|cargo/config\.toml$")


class Caches:
    """One slot's copy."""

    def __init__(self, base: str, folder: str) -> None:
        self._base, self.folder = base, folder
        self.own: Manifest = {}
        """What a candidate's set-up and build added. It stays for as long as their output does."""
        self._given: Manifest = {}

    def variables(self, seen_at: str, env: Mapping[str, str], *, pnpm: bool) -> dict[str, str]:
        """What points each tool at the copy."""
        found = {name: f"{seen_at}/{folder}" for name, folder in _FOLDERS.items()}
        found |= {name.upper(): path for name, path in found.items() if name.upper() in env}
        if pnpm:  # npm complains of this variable
            found["npm_config_store_dir"] = found["pnpm_config_store_dir"] = f"{seen_at}/pnpm"
        if shlex.quote(seen_at) == seen_at:  # Maven splits its options at spaces
            found["MAVEN_OPTS"] = f"{env.get('MAVEN_OPTS', '')} -Dmaven.repo.local={seen_at}/maven/repository"
        return found

    def borrow(self, env: Mapping[str, str], *folders: Path) -> list[str]:
        """Show the operator's downloads for the projects in these folders. Returns the places to be read."""
        found = []
        for manifest, (variable, default, name, parts) in _DOWNLOADS.items():
            if any(os.path.exists(f"{folder}/{manifest}") for folder in folders):
                theirs = env.get(variable) or f"{env.get('HOME', '')}/{default}"
                for part in parts:
                    if os.path.isdir(source := os.path.realpath(f"{theirs}/{part}")):
                        _borrow(self._base, source, f"{name}/{part}")
                        found.append(source)
        return found

    def restore(self) -> None:
        """Undo whatever the last command did, and catch up with the base."""
        if os.path.islink(self.folder) or not os.path.isdir(self.folder):
            empty(self.folder)
        present = manifests.scan(self.folder)
        with locked(Path(f"{self._base}.lock"), shared=True):
            base = _manifest(self._base, text_or_empty(f"{self._base}/version"))
            own = {
                name: stamp
                for name, stamp in self.own.items()
                # A link in place of a folder would lead the copying below out of the cache.
                if present.get(name, "") == stamp and "/" in name and _other_kind(name) not in base
            }
            self._given = base | own
            missing = manifests.trim(self.folder, present, self._given)
            manifests.copy(f"{self._base}/files", self.folder, filter(base.__contains__, missing), base)

    def is_used(self) -> bool:
        return os.access(self.folder, os.R_OK) and bool(os.listdir(self.folder))

    def additions(self) -> Manifest:
        """What has been written since `restore`."""
        present = manifests.scan(self.folder, skip=_UNSHARED.match)
        return {name: stamp for name, stamp in present.items() if self._given.get(name, "") != stamp}

    def publish(self) -> None:
        """Make the base what this copy is."""
        wanted = manifests.scan(self.folder, skip=_UNSHARED.match)
        with _changing(self._base) as files:
            missing = manifests.trim(files, manifests.scan(files), wanted)
            manifests.copy(self.folder, files, missing, wanted)


def _other_kind(name: str) -> str:
    """A folder's name as a file's, or the reverse."""
    return name[:-1] if name[-1] == "/" else f"{name}/"


@contextmanager
def _changing(base: str) -> Iterator[str]:
    """The base's files, to be changed. It has no version meanwhile, so what a kill leaves counts as empty."""
    with locked(Path(f"{base}.lock")):
        if not os.path.exists(f"{base}/version"):
            empty(f"{base}/files")
        remove(f"{base}/version")
        yield f"{base}/files"
        write_new(f"{base}/version", os.urandom(8).hex())


@lru_cache(maxsize=4)
def _manifest(base: str, version: str) -> Manifest:
    return manifests.scan(f"{base}/files") if version else {}


def _borrow(base: str, source: str, name: str) -> None:
    """Once for each engine, and again when the operator's tool has run or the base has been deleted."""
    if not os.path.isdir(f"{base}/files/{name}"):
        _overlay.cache_clear()
    with os.scandir(source) as entries:
        _overlay(base, source, name, max((entry.stat().st_mtime_ns for entry in entries), default=0))


@cache
def _overlay(base: str, source: str, name: str, changed: int) -> None:
    with _changing(base) as files:
        manifests.overlay(source, f"{files}/{name}", _LARGEST_COPY)
