"""Filing an issue on GitHub: once, and never beside one that says the same."""

import re
from collections.abc import Iterator, Mapping
from textwrap import shorten
from typing import Any
from urllib.parse import urlencode, urljoin

from msgspec import Struct

from jumar.core.gate.github import GitHub, LabelsRefused, retried
from jumar.core.store.proposals import Issue

PAGES = 3  # of the newest issues and pull requests
LONGEST_PHRASE = 200  # GitHub refuses a search for more than 256 characters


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


def file_issue(issue: Issue, env: Mapping[str, str]) -> Filed:
    """File the issue. It is looked for before each try, since a lost answer may hide a success."""
    github = GitHub(env)
    return retried(lambda: _file(github, issue))


def _file(github: GitHub, issue: Issue) -> Filed:
    """Create the issue, unless an open or closed one has its marker or its title."""
    url = f"{github.api}/repos/{issue.repo}/issues"
    if twin := next((each for each in _possible_twins(github, url, issue) if each.repeats(issue)), None):
        return Filed(twin.html_url)
    fields = {"title": issue.title, "body": issue.body, "labels": issue.labels}
    try:
        made = github.write(url, Listed, fields)
    except LabelsRefused:
        if not issue.labels:
            raise
        made = github.write(url, Listed, fields | {"labels": ()})
    taken = {label.name.casefold() for label in made.labels}
    if dropped := ", ".join(each for each in issue.labels if each.casefold() not in taken):
        return Filed(made.html_url, f"GitHub did not set the labels {dropped}: that needs push access.")
    return Filed(made.html_url)


def _possible_twins(github: GitHub, url: str, issue: Issue) -> Iterator[Listed]:
    """The newest issues, which the search index may lack, and then what a search finds among the rest."""
    url += "?state=all&sort=created&direction=desc&per_page=100"
    for _ in range(PAGES):
        listed, headers = github.ask(url, list[Listed])
        yield from listed
        if not (following := re.search(r'<([^>]+)>;\s*rel="next"', headers.get("link", ""))):
            return
        url = urljoin(url, following[1])
    repo = listed[0].repository_url.partition("/repos/")[2]  # a search follows no renaming
    for place, text in (("body", issue.marker), ("title", issue.title)):
        phrase = shorten(" ".join(_words(text)), LONGEST_PHRASE, placeholder="")
        query = urlencode({"q": f'repo:{repo} is:issue in:{place} "{phrase}"', "per_page": 100})
        yield from github.ask(f"{github.api}/search/issues?{query}", Found)[0].items


def _words(title: str) -> list[str]:
    return re.findall(r"\w+", title.lower())
