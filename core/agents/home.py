"""A home for one call of a coding agent, so that the operator's own needs no write access.

Settings are copied or linked into a temporary folder, and whatever the agent leaves there ends with the call.
Only its login goes back, because a token that was refreshed makes the earlier one worthless.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from shlex import quote
from typing import Any

from msgspec import Struct

from jumar.core.agents.credentials import Tokens
from jumar.core.workspace.paths import read_text

PRELUDE = """\
homes=$TMPDIR/jumar-homes; export TMPDIR="$TMPDIR/t"; mkdir -p "$TMPDIR"
bring() {
    for entry; do
        if [ -d "$entry" ]; then ln -s "$entry" "$own/"; elif [ -f "$entry" ]; then cp -f "$entry" "$own/"; fi
    done 2>/dev/null
}
"""
# An agent that saves by renaming replaces the link with a file.
_LOGIN = """\
login={real}; link=$own/{name}; ln -sf "$login" "$link"
save() {{ [ -L "$link" ] || [ ! -s "$link" ] || {{ cat "$link" >"$login" && ln -sf "$login" "$link"; }}; }}
while sleep 0.5; do save; done >/dev/null 2>&1 &
trap "kill $!; save" EXIT
"""


class Home(Struct, frozen=True):
    variable: str  # that moves it
    default: str  # where that points when it is unset, from ~
    inner: str = ""  # the agent's own folder, where the variable names one that is shared
    settings: tuple[str, ...] = ()  # shell globs
    login: str = ""  # the name of its login file
    tokens: Tokens | None = None  # None where a refresh leaves the earlier refresh token good
    login_variable: str = ""  # that moves the login alone, for an agent that follows no link to it

    def path(self, env: Mapping[str, str]) -> Path:
        return Path(env.get(self.variable) or Path(env.get("HOME") or Path.home(), self.default), self.inner)

    def json(self, env: Mapping[str, str], name: str) -> dict[str, Any]:
        """One of the operator's settings files."""
        return jsonc(read_text(str(self.path(env) / name)))

    def logins(self, env: Mapping[str, str]) -> tuple[str, ...]:
        """The login file, if there is one."""
        login = self.path(env) / self.login
        return (str(login),) if self.login and login.is_file() else ()

    def script(self, env: Mapping[str, str]) -> str:
        """Shell lines, to follow PRELUDE, that make the temporary home and point the agent at it."""
        real = quote(str(self.path(env)))
        lines = [f'export {self.variable}="$homes/{self.variable}"; own=${self.variable}/{self.inner}']
        lines.append('mkdir -p "$own"')
        if self.inner:  # the agent's commands still find what other programs keep beside it
            lines.append(f'ln -s {quote(str(self.path(env).parent))}/* "${self.variable}/" 2>/dev/null')
        lines.append(" ".join(["bring", *(f"{real}/{pattern}" for pattern in self.settings)]))
        lines += [_LOGIN.format(real=quote(login), name=self.login) for login in self.logins(env)]
        return "\n".join(lines) + "\n"


def jsonc(text: str) -> dict[str, Any]:
    """The object in JSON that may have comments and closing commas. It is empty if there is none."""
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[]}])"):
        text = re.sub(rf'("(?:\\.|[^"\\])*")|{extra}', r"\1", text, flags=re.S)
    try:
        found = json.loads(text)
    except ValueError:  # the agent says what is wrong with it
        return {}
    return found if isinstance(found, dict) else {}
