"""A client for GitHub's API that keeps to its rate limits, and sends the token nowhere else."""

import re
import subprocess
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from email.message import Message
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

import msgspec

from jumar.core.errors import JumarError
from jumar.core.text import one_line

T = TypeVar("T")
API = "https://api.github.com"
TIMEOUT = 30  # GitHub itself gives a request up after 10 seconds
PATIENCE = 90  # seconds of rate limits that one approval waits out, while the operator waits too
BACKOFF = (1, 4)  # before each further try, when GitHub fails
REDIRECTS = 5
_ONE_AT_A_TIME = threading.Lock()  # GitHub asks for that, and two approvals must not both find no twin
ADVICE = {
    401: "set GITHUB_TOKEN to a valid token, or run `gh auth login`",
    403: "give the token write access to the repository's issues and pull requests",
    404: "check `repo` or the git remote, and that the token may see it",
    410: "turn on the repository's issues",
}


class LabelsRefused(JumarError):
    """The token may open an issue, but not make the labels that it names."""


class GitHubUnavailable(JumarError):
    """GitHub failed or did not answer, so a request may or may not have taken effect."""


def retried(step: Callable[[], T]) -> T:
    with _ONE_AT_A_TIME:
        for pause in BACKOFF:
            with suppress(GitHubUnavailable):
                return step()
            time.sleep(pause)
        return step()


class GitHub:
    _next_write = 0.0  # GitHub asks for a second between writes
    _limited: dict[str, float] = {}  # until when each server has asked to be left alone

    def __init__(self, env: Mapping[str, str]) -> None:
        self.api = (env.get("GITHUB_API_URL") or API).strip().rstrip("/")
        self.token = (env.get("GITHUB_TOKEN") or env.get("GH_TOKEN") or _login(self.api, env)).strip()
        self.patience: float = PATIENCE
        self.timeout = TIMEOUT
        if not re.fullmatch(r"[!-~]+", self.token):
            raise JumarError(
                "GITHUB_TOKEN holds no token: export one that may write there, or run `gh auth login`, "
                "then approve again."
            )
        if not re.match(r"https://\w|http://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/|$)", self.api):
            raise JumarError(
                "GITHUB_API_URL must begin with https://, or the token would travel in the clear."
            )

    def write(self, url: str, kind: type[T], fields: object, method: str = "POST") -> T:
        time.sleep(max(GitHub._next_write - time.monotonic(), 0))
        try:
            return self.ask(url, kind, fields, method)[0]
        finally:
            GitHub._next_write = time.monotonic() + 1

    def ask(self, url: str, kind: type[T], fields: object = None, method: str = "GET") -> tuple[T, Message]:
        redirects = limits = 0
        while True:
            self._wait()
            status, headers, data = self._send(url, fields, method)
            said = _message(data) if status >= 400 else ""
            if (seconds := _limit(status, headers, said, limits)) is not None:
                GitHub._limited[self.api], limits = time.monotonic() + seconds, limits + 1
            if status in (403, 429) and seconds is not None:
                continue
            if status in (301, 302, 307, 308) and (redirects := redirects + 1) <= REDIRECTS:
                url = urljoin(url, headers.get("location", ""))
            elif status >= 500:
                raise GitHubUnavailable(f"GitHub is failing ({status} {said}): approve again later.")
            elif status in (403, 422) and "'field': 'label'" in said:
                raise LabelsRefused(f"GitHub refused the labels ({said}).")
            elif status >= 300:
                advice = ADVICE.get(status, "mend that")
                raise JumarError(f"GitHub refused ({status} {said}): {advice}, then approve again.")
            else:
                try:
                    return msgspec.json.decode(data, type=kind), headers
                except msgspec.DecodeError:
                    raise GitHubUnavailable(
                        f"{self.api} does not answer as GitHub does: check GITHUB_API_URL."
                    ) from None

    def _wait(self) -> None:
        seconds = max(GitHub._limited.get(self.api, 0) - time.monotonic(), 0)
        if seconds > self.patience:
            when = datetime.fromtimestamp(time.time() + seconds)
            raise JumarError(f"GitHub's rate limit is used up: approve again after {when:%H:%M:%S}.")
        self.patience -= seconds
        time.sleep(seconds)

    def _send(self, url: str, fields: object, method: str) -> tuple[int, Message, bytes]:
        if urlsplit(url)[:2] != urlsplit(self.api)[:2]:
            raise JumarError(
                f"GitHub points to {one_line(url)}, where the token is not sent: check GITHUB_API_URL."
            )
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "X-GitHub-Api-Version": "2022-11-28",
            "User-Agent": "jumar",
        }
        request = Request(url, msgspec.json.encode(fields) if fields else None, headers, method=method)
        try:
            try:
                response = build_opener(_NoRedirects).open(request, timeout=self.timeout)
            except HTTPError as error:
                response = error
            with response:
                return response.status, response.headers, response.read()
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            raise GitHubUnavailable(f"{self.api} cannot be reached ({cause}): approve again later.") from None


class _NoRedirects(HTTPRedirectHandler):
    """urllib would turn a POST into a GET, and take the token to any host."""

    def redirect_request(self, *_: Any) -> None:
        return None


def _login(api: str, env: Mapping[str, str]) -> str:
    """The token that GitHub's own command holds for this server, if it is installed and logged in."""
    host = urlsplit(api).netloc.removeprefix("api.")
    with suppress(OSError, subprocess.TimeoutExpired):
        asked = ["gh", "auth", "token", "--hostname", host]
        return subprocess.run(asked, env=env, capture_output=True, text=True, timeout=TIMEOUT).stdout
    return ""


def _limit(status: int, headers: Message, said: str, earlier: int) -> float | None:
    """For how many seconds no request may be made, as GitHub's documentation orders its signs."""
    after, reset = headers.get("retry-after", ""), headers.get("x-ratelimit-reset", "")
    if status >= 400 and after.isdecimal():
        return float(max(int(after), 2**earlier))
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return float(max(int(reset) - time.time(), 2**earlier))
    secondary = status == 429 or (status == 403 and "rate limit" in said.lower())
    return float(60 * 2**earlier) if secondary else None


def _message(data: bytes) -> str:
    with suppress(msgspec.DecodeError):
        said = msgspec.json.decode(data, type=dict[str, Any])
        return one_line(f"{said.get('message', '')} {said.get('errors', '')}", 300)
    return "with no reason"
