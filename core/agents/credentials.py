"""How an agent's module declares its way to a provider: the tokens of its login, and its keys."""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

Json = dict[str, Any]
_SECRET_FIELD = re.compile(r"(token|key|secret|^access|^refresh)$", re.IGNORECASE)


class TokenFields(Struct, frozen=True):
    """The fields of a JSON login file that a refresh replaces. No other field is ever written back."""

    section: str  # the key of the object that holds them; "*" for each object in the file
    access: str
    refresh: str
    expiry: str = ""  # in milliseconds since 1970; without it, the access token is a JWT that tells
    account: str = ""  # a refresh must leave this one as it is
    more: tuple[str, ...] = ()  # others beside them
    stamp: str = ""  # one more, at the top of the file

    def sections(self, login: Json) -> dict[str, Json]:
        """The objects of a login that have a refresh token, be it an empty one."""
        return {
            key: each
            for key, each in login.items()
            if self.section in (key, "*") and isinstance(each, dict) and self.refresh in each
        }

    def filled(self, section: Json) -> bool:
        values = (section.get(self.access), section.get(self.refresh))
        return all(isinstance(value, str) and value for value in values)

    def expires(self, section: Json) -> float:
        """In seconds since 1970. It is 0 for a token that does not say."""
        said = section.get(self.expiry) if self.expiry else _claims(section.get(self.access)).get("exp")
        return said / (1000 if self.expiry else 1) if isinstance(said, int | float) else 0

    def renews(self, new: Json, old: Json) -> bool:
        """Whether `new` can have come from a refresh of `old`: it is whole, no older, and of the same account."""
        accounts = [
            (_claims(each.get(self.access)).get("sub"), each.get(self.account)) for each in (old, new)
        ]
        same = all(before in (None, after) for before, after in zip(*accounts, strict=True))
        return same and self.filled(new) and self.expires(new) >= self.expires(old)

    def copied(self, key: str, source: Json, login: Json) -> Json:
        """`login`, with the tokens of one section taken from `source`."""
        names = (self.access, self.refresh, self.expiry, *self.more)
        section = login[key] | {name: value for name, value in source[key].items() if name in names}
        return login | {key: section} | {name: source[name] for name in source if name == self.stamp}


class Credentials(Struct, frozen=True):
    """What an agent needs in order to reach one provider."""

    variables: tuple[str, ...]  # names, or patterns with *
    paths: tuple[str, ...] = ()  # from ~, or $NAME for the path that a variable holds

    def found(self, env: Mapping[str, str]) -> list[str]:
        home = env.get("HOME", "")
        paths = (env.get(path[1:]) if path[0] == "$" else home and f"{home}/{path}" for path in self.paths)
        return [path for path in paths if path]


AWS = Credentials(
    ("AWS_*",), (".aws", "$AWS_CONFIG_FILE", "$AWS_SHARED_CREDENTIALS_FILE", "$AWS_WEB_IDENTITY_TOKEN_FILE")
)
GOOGLE_CLOUD = Credentials(
    ("GOOGLE_*", "GCLOUD_*", "CLOUDSDK_*"),
    (".config/gcloud", "$CLOUDSDK_CONFIG", "$GOOGLE_APPLICATION_CREDENTIALS"),
)
AZURE = Credentials(("AZURE_*",), (".azure", "$AZURE_CONFIG_DIR", "$AZURE_FEDERATED_TOKEN_FILE"))


def login_secrets(login: Json) -> Iterator[str]:
    """The tokens and keys of a login file."""
    for name, value in login.items():
        if isinstance(value, dict):
            yield from login_secrets(value)
        elif isinstance(value, str) and _SECRET_FIELD.search(name):
            yield value


def _claims(token: object) -> Json:
    """What a JWT says of itself. Any other token says nothing."""
    try:
        return object_or_none(base64.urlsafe_b64decode(str(token).split(".")[1] + "==")) or {}
    except (IndexError, ValueError):
        return {}


def object_or_none(text: str | bytes) -> Json | None:
    """Parse a JSON object. Returns None for any other text."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
