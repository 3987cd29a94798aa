"""Keeping keys away from commands that need none, and out of transcripts."""

import re
from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase

MASK = "[secret]"
_NAME = re.compile(
    r"(^|_)(KEYS?|PASS|PWD(?<!^PWD)|PAT|AUTH|COOKIE|DSN|WEBHOOK|CUSTOM_HEADERS)(_|$)"
    r"|(API|ACCESS|PRIVATE|SECRET)KEY|TOKEN(_|$)|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL",
    re.IGNORECASE,
)
_GIT_SETTING = re.compile(r"GIT_CONFIG_KEY_\d+")
_URL_PASSWORD = re.compile(r"://[^/\s:@]*:([^/\s@]+)@")
_SHAPES = (
    r"sk-(?<![\w-]sk-)[\w-]{20,}",
    r"gh[pousr]_[A-Za-z0-9]{30,}",
    r"github_pat_\w{30,}",
    r"glpat-[\w-]{20,}",
    r"AIza[\w-]{35}",
    r"ya29\.[\w.-]{30,}",
    r"A[KS]IA[A-Z0-9]{16}\b",
    r"hf_[A-Za-z0-9]{30,}",
    r"npm_[A-Za-z0-9]{36}",
    r"xox[abprs]-[\w-]{20,}",
    r"eyJ(?<![\w-]eyJ)[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}",
)
_SHORTEST = 8  # masking a shorter value, such as "true", would garble ordinary text


def _is_secret_name(name: str) -> bool:
    return bool(_NAME.search(name)) and not _GIT_SETTING.fullmatch(name)


def without_secrets(env: Mapping[str, str], keep: Collection[str] = ()) -> dict[str, str]:
    """The environment without keys, tokens and passwords, but for the names or patterns in `keep`.

    A proxy's address stays even with a password in it, since the network would go with it.
    """

    def secret(name: str, value: str) -> bool:
        has_password = bool(_URL_PASSWORD.search(value)) and not name.upper().endswith("PROXY")
        return has_password or _is_secret_name(name) or bool(re.match("|".join(_SHAPES), value))

    return {
        name: value
        for name, value in env.items()
        if not secret(name, value) or any(fnmatchcase(name, pattern) for pattern in keep)
    }


class Mask:
    """Replaces the values of an environment's secrets, and anything shaped like a well-known key."""

    def __init__(self, env: Mapping[str, str]) -> None:
        names = {password: name for name, value in env.items() for password in _URL_PASSWORD.findall(value)}
        for name, value in env.items():
            if _is_secret_name(name) and not re.fullmatch(r"(/[\w.@-]+){2,}", value):  # a path to a key
                names |= {line.strip(): name for line in value.splitlines()}
        self._names = {value: name for value, name in names.items() if len(value) >= _SHORTEST}
        long = sorted(self._names, key=len, reverse=True)
        self._pattern = re.compile("|".join([*map(re.escape, long), *_SHAPES]))

    def leaks(self, text: str) -> list[str]:
        """The names of the variables whose secret values stand in a text. Mere shapes of keys do not count."""
        return sorted({name for value, name in self._names.items() if value in text})

    def __call__(self, text: str) -> str:
        return self._pattern.sub(MASK, text)
