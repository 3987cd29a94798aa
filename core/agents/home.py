"""A home for one call of a contained coding agent, so that the operator's own stays closed to it.

Settings are copied or linked into a fresh folder, and whatever the agent leaves there ends with the call.
"""

import json
import os
import re
import shutil
import sys
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from jumar.core.agents.credentials import Json, TokenFields, object_or_none
from jumar.core.agents.login import Login
from jumar.core.text import digest
from jumar.core.workspace.paths import expand_home, text_or_empty, write_new
from jumar.core.workspace.secrets import ASSIGNMENT, assignments, without_secrets

# Settings that name another file: a helper's or a hook's command, a path, an insertion and an import.
_POINTER = re.compile(
    r"""(?:(?:Helper|command)"\s*:|_file\s*=)\s*("(?:\\.|[^"\\])*"|'[^']*')|\{file:([^}]*)|(?<!\S)@(\S+)"""
)


class AgentHome(Struct, frozen=True):
    variable: str  # that moves it
    default: str  # where that points when it is unset, from ~
    inner: str = ""  # the agent's own folder, where the variable names one that is shared
    settings: tuple[str, ...] = ()  # globs
    login: str = ""  # the name of its login file
    tokens: TokenFields | None = None  # None where a refresh leaves the earlier refresh token good
    login_variable: str = ""  # that moves the login alone, for an agent that follows no link to it
    private: tuple[str, ...] = ()  # files, and keys of JSON files, that `settings` must not bring

    def path(self, env: Mapping[str, str]) -> Path:
        return Path(env.get(self.variable) or _user(env) / self.default, self.inner)

    def json(self, env: Mapping[str, str], name: str) -> Json:
        """One of the operator's settings files."""
        return read_json(self.path(env) / name)

    def mentions(self, env: Mapping[str, str], *files: str) -> str:
        """The names of the variables that are set, and the text of some settings files, to search for a name in."""
        texts = (text_or_empty(os.path.normpath(self.path(env) / name)) for name in files)
        return "\n".join([*filter(env.get, env), *texts])

    def logins(self, env: Mapping[str, str]) -> tuple[Path, ...]:
        """The login file, if there is one."""
        login = Path(env.get(self.login_variable) or self.path(env), self.login)
        return (login,) if self.login and login.is_file() else ()

    def rotating(self, env: Mapping[str, str], store: Path, root: Path, provider: str) -> Login | None:
        """Its login, if a refresh would spend it. `store` is jumar's folder, and `root` holds the call's homes."""
        for file in map(Path.resolve, self.logins(env)):
            found = read_json(file)  # empty if its agent is just writing it
            if self.tokens and (not found or self.tokens.sections(found)):
                link = self._in_call(root) / self.login
                return Login(file, store / "logins" / digest(str(file)), link, self.tokens, provider)
        return None

    def populate(self, root: Path, env: Mapping[str, str], keep: Collection[str]) -> list[str]:
        """Make the call's home under `root`, and return the operator's paths that it leads to.

        `keep` names the secrets that a .env file may bring.
        """
        real, own, opened = self.path(env), self._in_call(root), []
        own.mkdir(parents=True)
        for other in real.parent.glob("[!.]*") if self.inner else ():
            if other != real:  # the agent's commands still find what other programs keep beside it
                (own.parent / other.name).symlink_to(other)
        for source in self._settings(real):
            if source.is_dir():
                (own / source.name).symlink_to(source)
                opened.append(str(source))
            elif source.is_file() and os.access(source, os.R_OK):
                write_new(str(own / source.name), text := self._filtered(source, keep))
                opened += _named_files(text, env)
        return opened

    def log_in(self, root: Path, env: Mapping[str, str], login: Login | None) -> dict[str, str]:
        """Put the login into the call's home, and return the variables that lead the agent to both."""
        own = self._in_call(root)
        if login:
            login.link.symlink_to(login.copy)
            place = str(login.shared)
        elif self.logins(env) or sys.platform == "linux":
            for file in self.logins(env):
                shutil.copy(file, own / self.login)
            place = str(own)
        else:  # the name of a keychain's entry comes from this value
            place = env.get(self.login_variable, env.get(self.variable, ""))
        moved = {self.login_variable: place} if self.login_variable else {}
        return {self.variable: str(root / self.variable)} | moved

    def _in_call(self, root: Path) -> Path:
        return root / self.variable / self.inner

    def _settings(self, real: Path) -> Iterator[Path]:
        for pattern in self.settings:
            found = real.glob(pattern) if "*" in pattern else [Path(os.path.normpath(real / pattern))]
            yield from (path for path in found if path.name not in (self.login, *self.private))

    def _filtered(self, source: Path, keep: Collection[str]) -> str:
        text = text_or_empty(str(source))
        if source.name == ".env":
            return ASSIGNMENT.sub(
                lambda line: line[0] if without_secrets(assignments(line[0]), keep) else "", text
            )
        if self.private and source.suffix == ".json" and (found := jsonc(text)).keys() & self.private:
            return json.dumps({key: value for key, value in found.items() if key not in self.private})
        return text


def read_json(path: Path) -> Json:
    return jsonc(text_or_empty(str(path)))


def jsonc(text: str) -> Json:
    """The object in JSON that may have comments and closing commas. It is empty if there is none."""
    if (found := object_or_none(text)) is not None:
        return found
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[]}])"):
        text = re.sub(rf'("(?:\\.|[^"\\])*")|{extra}', r"\1", text, flags=re.S)
    return object_or_none(text) or {}  # the agent says what is wrong with it


def _user(env: Mapping[str, str]) -> Path:
    return Path(env.get("HOME") or Path.home())


def _named_files(text: str, env: Mapping[str, str]) -> list[str]:
    """The files that a settings file sends the agent to, by a full path or one from ~."""
    words = re.findall(r"""[^\s"'\\]+""", " ".join("".join(each) for each in _POINTER.findall(text)))
    paths = (expand_home(word, str(_user(env))) for word in words)
    return [path for path in paths if path[0] == "/" and os.access(path, os.R_OK) and Path(path).is_file()]
