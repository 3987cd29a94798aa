"""Keeping keys away from commands that need none, and out of transcripts."""

import re
import threading
from collections.abc import Collection, Iterable, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import pairwise

MASK = "[secret]"
_NAME = re.compile(
    r"(^|_)(KEYS?|SK|PW|PWD(?<!^PWD)|PAT|PIN(?<!AUTO_PIN)|AUTH|JWT|SALT|COOKIES?|DSN|(CUSTOM|OTLP)_HEADERS)(_|$)"
    r"|(^|_)PASS_|(PASS(?<!BYPASS)(?<!COMPASS)|CREDS?|(DB|SQL|PG|ADMIN|ROOT|USER)PWD?)\d*$"
    r"|(API|APP|ACCESS|PRIVATE|MASTER|LICEN[SC]E|SIGNING|ENCRYPTION|SSH)KEY|TOKEN\d*(_|$)"
    r"|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|AUTHORIZATION|BEARER|WEBHOOK|MNEMONIC|CONN(ECTION)?_?STR"
    r"|^(KUBECONFIG|NETRC|PGPASSFILE|OP_SESSION_\w+|BW_SESSION)$",
    re.IGNORECASE,
)
_AMOUNT = re.compile(r"(^|_)(N|NUM|MAX|MIN|COUNT|SIZE|LEN|LENGTH|RATE|TTL)(_|$)", re.IGNORECASE)
_SWITCH = re.compile(r"[01]|true|false|yes|no|on|off", re.IGNORECASE)
_PATH = re.compile(r"~?(/[\w.@-]+){2,}")
_GIT_SETTING = re.compile(r"GIT_CONFIG_(KEY|VALUE)_\d+")
_INDEX = re.compile(r"INDEX|REGISTRY|FIND_LINKS|GOPROXY|HF_ENDPOINT", re.IGNORECASE)
_USER = re.compile(r"(?<=://)[^/\s]+@")
# Each finds a secret inside a longer value, as its last group.
_PARTS = (
    r"://[^/\s:@]*:([^/\s]+)@",
    r"https?://([^/\s:@]+)(?::(?:x-oauth-basic)?)?@",
    r"^\w+:([^/\s@]+)@(?:tcp|unix)\(",
    r"^jdbc:\w+:\w+:\w+/([^\s@]+)@",
    r"(?i)(?:passw(?:or)?d|\bpwd|secret|token|(?:api|access|account|private|secret)[_-]?key|[?&](?:key|sig))"
    r"(?:=|\"\s*:\s*)[\"']?([^\s;&\"']+)",
    r"(?i)(?:authorization:\s*\w+|^bearer)\s+(\S+)",
    r"(?i)https?://(?:[\w.-]*(?:hooks?|hc-ping)\.[\w.-]+|[\w.:/-]+/(?:web)?hooks?)/(\S{8,})",
    r"/bot(\d+:[\w-]{30,})",
)
_SHAPES = "|".join(
    (
        r"sk-(?<![\w-]sk-)[\w-]{20,}",
        r"[sr]k_(?:live|test)_[A-Za-z0-9]{8,}",
        r"(?:whsec|gsk|shpat|dop_v1)_[A-Za-z0-9]{24,}",
        r"gh[pousr]_[A-Za-z0-9]{30,}",
        r"github_pat_\w{30,}",
        r"glpat-[\w-]{20,}",
        r"AIza[\w-]{35}",
        r"ya29\.[\w.-]{30,}",
        r"A[KS]IA[A-Z0-9]{16}\b",
        r"hf_[A-Za-z0-9]{30,}",
        r"npm_[A-Za-z0-9]{36}",
        r"pypi-AgE[\w-]{30,}",
        r"SG\.[\w-]{20,}\.[\w-]{20,}",
        r"xox[abprs]-[\w-]{20,}",
        r"AGE-SECRET-KEY-\w{20,}",
        r"eyJ(?<![\w-]eyJ)[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}",
    )
)
# A log holds other programs' secrets, which no variable here names. The named group of each pattern stays.
_LABEL = r"(?:pass(?:word|wd|phrase)?|pwd|secret|token|[a-z]{3,7}[_-]?key|key_id|credentials?|signature|sig)"
_LABELLED = re.compile(
    r"(?P<block>-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?s:.*?)(?:(?=-----END)|\Z)"
    r"|(?P<header>(?:authorization|cookie)[\"']?[ \t]?[:=][ \t]?)[^\n]+"
    r"|(?P<scheme>\bbearer )[\w.~+/=-]{8,}"
    r"|(?P<user>://[^/\s:@]{0,100}:)[^/\s]{1,200}(?=@)"
    rf"|(?P<label>(?:{_LABEL}(?:\\?[\"'])?[ \t]?[:=][ \t]?|--{_LABEL} ))"
    r"(?:\\?\"[^\"\n]{1,500}\"|'[^'\n]{1,500}'|[^\s&,;]+)"
    r"|(?<![\w.+-])[\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,5}[a-z]{2,}\b",
    re.IGNORECASE,
)
ASSIGNMENT = re.compile(r"""^[ \t]*(?:export +)?(\w+) *= *("[^"]*"|'[^']*'|.*)""", re.MULTILINE)
_WORDS = re.compile(r"[a-z_-]{,15}|[A-Z_]{,15}")
_SHORTEST = 8  # masking a shorter value, such as "true", would garble ordinary text


def is_secret_name(name: str) -> bool:
    return bool(_NAME.search(name)) and not _GIT_SETTING.fullmatch(name)


def secrets_in(text: str) -> list[str]:
    """The passwords in a text's addresses, headers and connection strings, and whatever is shaped like a key."""
    return [found for pattern in (*_PARTS, _SHAPES) for found in re.findall(pattern, text)]


def assignments(text: str) -> dict[str, str]:
    """Read the variables of a .env file."""
    return {name: value.strip().strip("\"'") for name, value in ASSIGNMENT.findall(text)}


def without_logins(text: str) -> str:
    """A text whose addresses hold no user or password."""
    return _USER.sub("", text)


def _is_random(value: str) -> bool:
    """Whether a value jumps among digits, capitals and small letters, as no name, hash or path does."""
    if not re.fullmatch(r"[\w+=-][\w+/=.-]{23,}", value):
        return False
    runs = re.findall(r"[A-Za-z0-9]{12,}", value)
    kinds = [(letter.isdigit(), letter.isupper()) for letter in "".join(runs)]
    jumps = sum(one != other for one, other in pairwise(kinds))
    return len(kinds) >= 20 and len(set(kinds)) == 3 and jumps > 0.42 * len(kinds)


@lru_cache(maxsize=4096)
def _secrets(name: str, value: str) -> tuple[str, ...]:
    """What is secret in one variable."""
    if name.startswith("JUMAR_EVENT_"):  # an event's text is the command's input
        return ()
    harmless = _SWITCH.fullmatch(value) or (_AMOUNT.search(name) and re.fullmatch(r"[\d.]+", value))
    whole = (is_secret_name(name) and not harmless) or "PRIVATE KEY-----" in value or _is_random(value)
    return (*secrets_in(value), *(map(str.strip, value.splitlines()) if whole else ()))


def without_secrets(env: Mapping[str, str], keep: Collection[str] = ()) -> dict[str, str]:
    """The environment without keys, tokens and passwords, but for the names or patterns in `keep`.

    A proxy's address stays even with a password in it, since the network would go with it. A package index loses
    only its login, or installs would turn to the public index.
    """
    found = {}
    for name, value in env.items():
        proxy = re.fullmatch(r"(\w+_)?(https?|all|ftp)_proxy|npm_config_proxy", name, re.IGNORECASE)
        if proxy or not _secrets(name, value) or any(fnmatchcase(name, pattern) for pattern in keep):
            found[name] = value
        elif (_INDEX.search(name) or _GIT_SETTING.fullmatch(name)) and not _secrets(
            name, without_logins(value)
        ):
            found[name] = without_logins(value)
        elif _GIT_SETTING.fullmatch(name):  # git fails if one of these is missing
            found[name] = "jumar.withheld" if "KEY" in name else ""
    return found


class Mask:
    """Replaces the values of an environment's secrets, and anything shaped like a well-known key."""

    def __init__(self, env: Mapping[str, str]) -> None:
        self.values: dict[str, str] = {}
        """Each secret value, and the variable that it came from."""
        self._lock = threading.Lock()
        self._pattern = re.compile(_SHAPES)
        self.add_variables(env)

    def add_variables(self, env: Mapping[str, str]) -> None:
        for name, value in env.items():
            if not _PATH.fullmatch(value):  # the way to a key is no secret
                self.add((secret for secret in _secrets(name, value) if not secret.startswith("-----")), name)

    def add(self, values: Iterable[str], source: str = "a login") -> None:
        """Mask these values too, from now on."""
        with self._lock:
            if new := [value for value in values if len(value) >= _SHORTEST and value not in self.values]:
                self.values = self.values | dict.fromkeys(new, source)
                longest_first = sorted(self.values, key=len, reverse=True)
                self._pattern = re.compile("|".join([*map(re.escape, longest_first), _SHAPES]))

    def leaks(self, text: str) -> list[str]:
        """The names of the variables whose secret values stand in a text.

        Neither the mere shape of a key counts, nor a value that is a plain word, such as "postgres".
        """
        return sorted(
            {name for value, name in self.values.items() if value in text and not _WORDS.fullmatch(value)}
        )

    def __call__(self, text: str) -> str:
        return self._pattern.sub(MASK, text)


def scrub(text: str) -> str:
    """Mask whatever is labelled as a key, password or cookie, and mail addresses, in a text for the public."""
    return _LABELLED.sub(lambda found: (found[found.lastgroup] if found.lastgroup else "") + MASK, text)
