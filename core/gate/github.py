"""GitHub's API, and filing an issue there: once, and never beside one that says the same."""

import re
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from email.message import Message
from http.client import HTTPException
from textwrap import shorten
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.store.proposals import Issue
from jumar.core.text import one_line

T = TypeVar("T")
API = "https://api.github.com"
TIMEOUT = 30  # GitHub itself gives a request up after 10 seconds
PATIENCE = 90  # seconds of rate limits that one approval waits out, while the operator waits too
BACKOFF = (1, 4)  # before each further try, when GitHub fails
REDIRECTS = 5
PAGES = 3  # of the newest issues and pull requests
LONGEST_PHRASE = 200  # GitHub refuses a search for more than 256 characters
_ONE_AT_A_TIME = threading.Lock()  # GitHub asks for that, and two approvals must not both find no twin
ADVICE = {
    401: "set GITHUB_TOKEN to a valid token, or run `gh auth login`",
    403: "give the token write access to the repository's issues and pull requests",
    404: "check `repo` or the git remote, and that the token may see it",
    410: "turn on the repository's issues",
}


class Label(Struct):
    name: str


class Listed(Struct):
    html_url: str
    repository_url: str = ""
    labels: list[Label] = []
    title: str = ""
    body: str | None = None
    pull_request: Any = None  # GitHub lists pull requests among the issues

    def repeats(self, issue: Issue) -> bool:
        same = issue.marker in (self.body or "") or _words(self.title) == _words(issue.title)
        return same and self.pull_request is None


class Found(Struct):
    items: list[Listed]


class Filed(Struct, frozen=True):
    url: str
    note: str = ""  # what did not take effect


class LabelsRefused(JumarError):
    """The token may open an issue, but not make the labels that it names."""


class GitHubUnavailable(JumarError):
    """GitHub failed or did not answer, so a request may or may not have taken effect."""


def file_issue(issue: Issue, env: Mapping[str, str]) -> Filed:
    """File the issue. It is looked for before each try, since a lost answer may hide a success."""
    github = GitHub(env)
    return retried(lambda: github.file(issue))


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

    def file(self, issue: Issue) -> Filed:
        """Create the issue, unless an open or closed one has its marker or its title."""
        if twin := next((each for each in self._possible_twins(issue) if each.repeats(issue)), None):
            return Filed(twin.html_url)
        made = self.create(issue)
        taken = {label.name.casefold() for label in made.labels}
        if dropped := ", ".join(each for each in issue.labels if each.casefold() not in taken):
            return Filed(made.html_url, f"GitHub did not set the labels {dropped}: that needs push access.")
        return Filed(made.html_url)

    def create(self, issue: Issue) -> Listed:
        fields = {"title": issue.title, "body": issue.body, "labels": issue.labels}
        try:
            return self.write(f"{self.api}/repos/{issue.repo}/issues", Listed, fields)
        except LabelsRefused:
            if not issue.labels:
                raise
        return self.create(replace(issue, labels=()))

    def write(self, url: str, kind: type[T], fields: object, method: str = "POST") -> T:
        time.sleep(max(GitHub._next_write - time.monotonic(), 0))
        try:
            return self.ask(url, kind, fields, method)[0]
        finally:
            GitHub._next_write = time.monotonic() + 1

    def _possible_twins(self, issue: Issue) -> Iterator[Listed]:
        """The newest issues, which the search index may lack, and then what a search finds among the rest."""
        url = f"{self.api}/repos/{issue.repo}/issues?state=all&sort=created&direction=desc&per_page=100"
        for _ in range(PAGES):
            listed, headers = self.ask(url, list[Listed])
            yield from listed
            if not (following := re.search(r'<([^>]+)>;\s*rel="next"', headers.get("link", ""))):
                return
            url = urljoin(url, following[1])
        repo = listed[0].repository_url.partition("/repos/")[2]  # a search follows no renaming
        for place, text in (("body", issue.marker), ("title", issue.title)):
            phrase = shorten(" ".join(_words(text)), LONGEST_PHRASE, placeholder="")
            query = urlencode({"q": f'repo:{repo} is:issue in:{place} "{phrase}"', "per_page": 100})
            yield from self.ask(f"{self.api}/search/issues?{query}", Found)[0].items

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


def _words(title: str) -> list[str]:
    return re.findall(r"\w+", title.lower())
