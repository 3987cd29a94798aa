"""How an agent's module declares its way to a provider: the tokens of its login, and its keys."""

from collections.abc import Mapping

from msgspec import Struct


class Tokens(Struct, frozen=True):
    """The fields of a JSON login file that a refresh replaces. No other field is ever written back."""

    section: str  # the key of the object that holds them; "*" for each object in the file
    access: str
    refresh: str
    expiry: str = ""  # in milliseconds since 1970; without it, the access token is a JWT that tells
    account: str = ""  # a refresh must leave this one as it is
    more: tuple[str, ...] = ()  # others beside them
    stamp: str = ""  # one more, at the top of the file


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
