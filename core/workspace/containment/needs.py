"""Finding the paths that a text names, a program needs, or a folder links to. Listings are kept by change time."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from jumar.core.workspace.containment.settings import without_credentials
from jumar.core.workspace.paths import changed, expand_home, text_or_empty, within, within_any

_NAMED = re.compile(
    r"""(["'])((?:~|\$HOME|\$\{HOME\})?/[^"'\n$]+)\1|(?:~|\$HOME"?|\$\{HOME\}"?)?/(?:\\ |[^\s:;,'"`|&<>()=$])+"""
)
CREDENTIAL_FILE = re.compile(
    r"\.env(\.(?!example|sample|template).+)?|\.envrc|\.netrc|\.pypirc|\.pgpass|\.git-credentials|token|stored_tokens"
    r"|\.?credentials(\.(toml|json|ya?ml))?|auth\.(json|toml)|oauth_creds\.json|id_(rsa|ecdsa|ed25519)"
)
_SETTINGS = (".npmrc", "npmrc", "pip.conf", ".condarc")  # a toolchain's own, which may hold a login
SCRIPTS = (".sh", ".py", ".js", ".mjs", ".ts", ".rb", ".pl", ".R", ".jl")
_MOST_ENTRIES, _MOST_FOLDERS = 5000, 40  # of one folder that are looked at


def links_on_way(path: str, depth: int = 20) -> Iterator[str]:
    """Each symbolic link that is passed on the way to a path."""
    done = "/"
    for part in path.split("/") if depth else ():
        done = os.path.normpath(os.path.join(done, part))
        if os.path.islink(done):
            yield done
            yield from links_on_way(os.path.join(os.path.dirname(done), os.readlink(done)), depth - 1)
            done = os.path.realpath(done)


def named(text: str, home: str) -> Iterator[str]:
    """The absolute paths in a text. A pattern stands for the folder that it searches."""
    for match in _NAMED.finditer(text) if "/" in text else ():
        words = [match[2], *(each[0] for each in _NAMED.finditer(match[2]))] if match[2] else [match[0]]
        for word in words:
            path = expand_home(word, home).replace("\\ ", " ")
            yield os.path.normpath(re.sub(r"/[^/]*[*?\[{].*", "/", path))


@lru_cache(maxsize=1024)
def named_in_script(path: str, stamp: int, home: str) -> list[str]:
    with suppress(OSError), open(path, "rb") as file:
        text = file.read(16_000)
        if text.startswith(b"#!") or path.endswith(SCRIPTS):
            return [each for each in named(os.fsdecode(text).replace("\0", ""), home) if each.count("/") > 2]
    return []


def installation(folder: str) -> str:
    """The folder that a program in this one was installed with."""
    if "/node_modules/" in folder:
        return folder.partition("/node_modules/")[0] + "/node_modules"
    prefix, name = os.path.split(folder)
    parts = ("lib", "lib64", "libexec", "versions", "installs")
    whole = name in ("bin", "shims", "condabin") and any(os.path.isdir(f"{prefix}/{part}") for part in parts)
    return prefix if whole else folder


@lru_cache(maxsize=256)
def programs(folder: str, stamp: int, homes: tuple[str, ...]) -> list[str]:
    """One program of this folder for each other place that its links and scripts lead to."""
    found: dict[str, str] = {}
    own, at_home = installation(folder), within_any(folder, homes)
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_symlink():
                found[os.path.dirname(os.path.realpath(entry))] = entry.path
            elif at_home and entry.is_file():
                for path in named_in_script(entry.path, changed(entry.path), homes[0]):
                    if within_any(path, homes) and os.access(path, os.X_OK) and os.path.isfile(path):
                        found[os.path.dirname(path)] = path
    inner = own if own != os.path.dirname(folder) or not own.endswith("/.local") else folder
    return [program for place, program in found.items() if not within(place, inner)]


def near_top(folder: str) -> tuple[list[str], list[str]]:
    """The credentials and the links in a folder and its subfolders."""
    credentials, links, folders = _listing(folder, changed(folder))
    inner = [_listing(each, changed(each)) for each in folders]
    return (
        credentials + [path for each in inner for path in each[0]],
        links + [path for each in inner for path in each[1]],
    )


@lru_cache(maxsize=4096)
def _listing(folder: str, stamp: int) -> tuple[list[str], list[str], list[str]]:
    """A folder's credentials, its links that lead out of it, and its subfolders."""
    credentials, links, folders = [], [], []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in islice(entries, _MOST_ENTRIES):
            if entry.name == ".git" and os.path.isfile(f"{entry.path}/config"):
                credentials.append(f"{entry.path}/config")
            elif _is_credential(entry):
                credentials.append(entry.path)
            elif entry.is_symlink():
                if not within(os.path.realpath(entry), folder):
                    links.append(entry.path)
            elif entry.is_dir():
                folders.append(entry.path)
    return credentials, links[:_MOST_FOLDERS], folders[:_MOST_FOLDERS]


def _is_credential(entry: os.DirEntry[str]) -> bool:
    if entry.name in _SETTINGS and os.access(entry, os.R_OK):
        return without_credentials(text := text_or_empty(entry.path)) != text
    return bool(CREDENTIAL_FILE.fullmatch(entry.name)) and entry.is_file()


def editable(prefix: str) -> Iterator[str]:
    """The source folders of the editable installs of the Python at this prefix."""
    for site in _sites(prefix, changed(f"{prefix}/lib")):
        yield from _sources(site, changed(site))


@lru_cache(maxsize=64)
def _sites(prefix: str, stamp: int) -> list[str]:
    return glob.glob(f"{glob.escape(prefix)}/lib/python*/*-packages")


@lru_cache(maxsize=64)
def _sources(site: str, stamp: int) -> list[str]:
    sources = []
    for name in os.listdir(site) if stamp else ():
        if name.endswith(".pth"):
            sources += text_or_empty(f"{site}/{name}").splitlines()
        elif name.startswith("__editable__") and name.endswith(".py"):
            sources += map(os.path.dirname, re.findall(r"'\w+': '(/[^']+)'", text_or_empty(f"{site}/{name}")))
    return sources
