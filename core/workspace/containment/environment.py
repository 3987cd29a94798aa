"""The variables of a command, and the places that are made for it."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress

from jumar.core.workspace.paths import write_new

_DROPPED = re.compile(
    r"TMUX(_PANE)?|STY|SSH_(AUTH_SOCK|AGENT_PID)|GPG_AGENT_INFO|DBUS_SESSION_BUS_ADDRESS|OLDPWD"
    r"|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)"
    # These would share compiled code between commits.
    r"|PYTHONPYCACHEPREFIX|CARGO_(BUILD_)?TARGET_DIR"
)


def environment(env: Mapping[str, str]) -> dict[str, str]:
    """The variables without those that lead to the operator's session, repository or build folders."""
    return {name: value for name, value in env.items() if not _DROPPED.fullmatch(name)}


def ensure(path: str, *, folder: bool = False) -> str:
    """The real path of a file or folder, made if it is missing, since only what exists can get a rule."""
    real = os.path.realpath(path)
    if not os.path.lexists(real):
        name = os.path.basename(path)
        with suppress(OSError):  # then the command cannot make it either
            os.makedirs(os.path.dirname(real), exist_ok=True)
            if folder or path.endswith("/") or not (name == ".env" or os.path.splitext(name)[1]):
                os.mkdir(real, 0o700)
            else:
                write_new(real, "{}" if name.endswith((".json", ".jsonc")) else "")
                os.chmod(real, 0o600)
    return real
