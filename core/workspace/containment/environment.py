"""The variables and package caches of a contained command."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress

from jumar.core.workspace.paths import write_text

CACHES = ".jumar-caches"  # in the temp folder

_DROPPED = re.compile(
    r"TMUX(_PANE)?|STY|SSH_(AUTH_SOCK|AGENT_PID)|GPG_AGENT_INFO|DBUS_SESSION_BUS_ADDRESS|OLDPWD"
    r"|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)"
    # These would share compiled code between commits.
    r"|PYTHONPYCACHEPREFIX|CARGO_(BUILD_)?TARGET_DIR"
)
_PACKAGE_CACHES = {
    "PIP_CACHE_DIR": "{cache}/pip",
    "UV_CACHE_DIR": "{cache}/uv",
    "POETRY_CACHE_DIR": "{cache}/pypoetry",
    "npm_config_cache": "{home}/.npm",
    "YARN_CACHE_FOLDER": "{cache}/yarn",
    "BUN_INSTALL_CACHE_DIR": "{home}/.bun/install/cache",
    "GOMODCACHE": "{home}/go/pkg/mod",
    "GOCACHE": "{cache}/go-build",
}
_PNPM = {"npm_config_store_dir": "{home}/.local/share/pnpm/store"}  # npm complains of this variable
_DOWNLOADS = ("{cargo}/registry", "{cargo}/git", "{home}/.m2/repository")


def environment(env: Mapping[str, str]) -> dict[str, str]:
    """The variables without those that lead to the operator's session, repository or build folders."""
    return {name: value for name, value in env.items() if not _DROPPED.fullmatch(name)}


def package_caches(env: dict[str, str], temp: str, text: str) -> list[str]:
    """The download caches that exist, for a command line. `env` gets the missing ones pointed at `temp`."""
    home = env.get("HOME") or os.path.expanduser("~")
    places = {
        "home": home,
        "cache": env.get("XDG_CACHE_HOME") or f"{home}/.cache",
        "cargo": env.get("CARGO_HOME") or f"{home}/.cargo",
    }
    if os.path.isdir(places["cargo"]):
        with suppress(OSError):
            os.mkdir(f"{places['cargo']}/registry")  # no variable moves it
    found = [path for template in _DOWNLOADS if os.path.isdir(path := template.format_map(places))]
    for name, template in (_PACKAGE_CACHES | _PNPM).items():
        if os.path.isdir(path := env.get(name) or template.format_map(places)):
            found.append(path)
        elif name not in _PNPM or "pnpm" in text:
            env[name] = f"{temp}/{CACHES}/{name.lower()}"
    return [os.path.realpath(path) for path in found]


def ensure(path: str, *, folder: bool = False) -> str:
    """The real path of a file or folder, made if it is missing, since only what exists can get a rule."""
    real = os.path.realpath(path)
    if not os.path.lexists(real):
        name = os.path.basename(path)
        with suppress(OSError):  # then the command cannot make it either
            os.makedirs(os.path.dirname(real), exist_ok=True)
            if folder or not (name == ".env" or os.path.splitext(name)[1]):
                os.mkdir(real, 0o700)
            else:
                write_text(real, "{}" if name.endswith((".json", ".jsonc")) else "")
                os.chmod(real, 0o600)
    return real
