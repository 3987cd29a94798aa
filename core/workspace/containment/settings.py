"""The operator's settings for git and the package managers, without the credentials among them."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from jumar.core.workspace.git import Git
from jumar.core.workspace.paths import text_or_empty
from jumar.core.workspace.secrets import secrets_in, without_logins

# Each file, and the variable that points its tool at another.
_FILES = {
    "{home}/.npmrc": "npm_config_userconfig",
    "{home}/.pip/pip.conf": "PIP_CONFIG_FILE",
    "{config}/pip/pip.conf": "PIP_CONFIG_FILE",
    "{config}/uv/uv.toml": "UV_CONFIG_FILE",
    "{home}/.condarc": "CONDARC",
    "{config}/go/env": "GOENV",
    "{config}/mise/config.toml": "MISE_GLOBAL_CONFIG_FILE",
    "{cargo}/config.toml": "CARGO_HOME",
    "{cargo}/config": "CARGO_HOME",
    "{home}/.yarnrc": "",
    "{home}/.yarnrc.yml": "",
    "{home}/.bunfig.toml": "",
    "{home}/.m2/settings.xml": "",
    "{config}/pnpm/rc": "",
    "{config}/pypoetry/config.toml": "",
}
_CREDENTIAL = re.compile(
    r"(?i)(_auth|token|password|passphrase|secret|AuthIdent|(\b|_)(key|pass))[\"']?\s*[=:>](?!\s*[\"']?\$\{)"
)
_GIT_KEYS = re.compile(
    r"core\.(repositoryformatversion|filemode|ignorecase|symlinks|autocrlf|eol|precomposeunicode|quotepath|abbrev)"
    r"|extensions\.(objectformat|refstorage)|user\.(name|email)|init\.defaultbranch|safe\.directory"
    r"|remote\..+\.(url|fetch)|branch\..+\.(remote|merge)|url\..+\.insteadof|protocol\..*allow"
    r"|http\.(.+\.)?(proxy|sslcainfo|sslcapath|sslverify)"
)


class SettingsFile(Struct, frozen=True):
    path: str
    variable: str
    text: str
    """Without credentials."""
    has_credentials: bool


def package_settings(env: Mapping[str, str]) -> Iterator[SettingsFile]:
    home = env.get("HOME") or os.path.expanduser("~")
    places = {
        "home": home,
        "config": env.get("XDG_CONFIG_HOME") or f"{home}/.config",
        "cargo": env.get("CARGO_HOME") or f"{home}/.cargo",
    }
    for template, variable in _FILES.items():
        moved = "" if variable == "CARGO_HOME" else env.get(variable) or env.get(variable.upper())
        if os.access(path := moved or template.format_map(places), os.R_OK) and (text := text_or_empty(path)):
            safe = without_credentials(text)
            yield SettingsFile(path, variable, safe, safe != text)


def without_credentials(text: str) -> str:
    lines = (without_logins(line) for line in text.splitlines(keepends=True))
    return "".join(line for line in lines if not (_CREDENTIAL.search(line) or _has_secret(line)))


def _has_secret(line: str) -> bool:
    return any(not secret.startswith("${") for secret in secrets_in(line))


def git_settings(git: Git, env: Mapping[str, str]) -> tuple[str, str]:
    """The user's config and the repository's, each with only the keys that are known to be harmless."""
    files = (git.common / "config", env.get("GIT_CONFIG_GLOBAL") or f"{env.get('HOME')}/.gitconfig")
    return _git_settings(git, tuple(os.stat(file).st_mtime_ns for file in files if os.path.exists(file)))


@lru_cache(maxsize=8)
def _git_settings(git: Git, changed: tuple[int, ...]) -> tuple[str, str]:
    texts = {"global": "", "local": ""}
    words = git.names("config", "-z", "--list", "--show-scope")
    for scope, setting in zip(words[::2], words[1::2], strict=True):
        key, has_value, value = without_logins(setting).partition("\n")
        if scope in texts and _GIT_KEYS.fullmatch(key) and not secrets_in(f"{key} {value}"):
            section, _, rest = key.partition(".")
            subsection, _, name = rest.rpartition(".")
            header = f"{section} {_quoted(subsection)}" if subsection else section
            texts[scope] += f"[{header}]\n{name} = {_quoted(value) if has_value else 'true'}\n"
    return texts["global"], texts["local"]


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n") + '"'
