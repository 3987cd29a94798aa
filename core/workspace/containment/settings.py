"""The operator's settings for git and the package managers, without the credentials among them."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from jumar.core.workspace.git.process import Setting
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


@lru_cache(maxsize=8)
def git_settings(config: tuple[Setting, ...], scope: str) -> str:
    """Write git's "global" or "local" config as a file, with only the keys that are known to be harmless."""
    own = [(without_logins(each.key), without_logins(each.value)) for each in config if each.scope == scope]
    return git_file(each for each in own if _GIT_KEYS.fullmatch(each[0]) and not secrets_in(" ".join(each)))


def git_file(settings: Iterable[tuple[str, str]]) -> str:
    text = ""
    for key, value in settings:
        section, _, rest = key.partition(".")
        subsection, _, name = rest.rpartition(".")
        header = f"{section} {_quoted(subsection)}" if subsection else section
        text += f"[{header}]\n{name} = {_quoted(value)}\n"
    return text


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n") + '"'
