import pytest
from msgspec.structs import replace

from jumar.core.errors import JumarError
from jumar.core.gate import github
from jumar.core.gate.issues import Filed, file_issue
from jumar.core.store.proposals import Issue
from tests.gate.hub import TOKEN, Hub

ISSUE = Issue(
    repo="owner/name", title="It fails", body="Often. <!-- m -->", marker="<!-- m -->", labels=("bug",)
)
NOW = 1_800_000_000


class Time:
    """A clock that only sleeping moves."""

    def __init__(self):
        self.slept = 0

    def sleep(self, seconds):
        self.slept += seconds

    def time(self):
        return NOW + self.slept

    monotonic = time


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setattr(github, "time", clock := Time())
    monkeypatch.setattr(github.GitHub, "_limited", {})
    monkeypatch.setattr(github.GitHub, "_next_write", 0)
    with Hub() as hub:
        hub.clock = clock
        yield hub


def test_an_issue_is_filed_as_it_was_shown_and_once(hub):
    hub.add("It fails", ISSUE.body, pull_request={})
    assert file_issue(ISSUE, hub.env) == file_issue(ISSUE, hub.env) == Filed(hub.issues[1]["html_url"])
    assert [(each["title"], each["body"], each["labels"]) for each in hub.issues[1:]] == [
        (ISSUE.title, ISSUE.body, [{"name": "bug"}])
    ]
    file_issue(replace(ISSUE, title="Another", marker="other"), hub.env)
    assert hub.clock.slept == 1


@pytest.mark.parametrize("twin", [("Renamed", ISSUE.body), ("it fails!", None)])
@pytest.mark.parametrize("later", [250, 50_000])
def test_an_old_closed_twin_is_found_in_a_few_requests(hub, twin, later):
    address = hub.add(*twin, state="closed")["html_url"]
    for number in range(later):
        hub.add(f"Issue {number}")
    assert file_issue(replace(ISSUE, repo="owner/former"), hub.env).url == address
    assert "POST" not in hub.requests and len(hub.requests) <= 6


def test_a_twin_that_the_search_does_not_know_yet_is_found(hub):
    for number in range(1000):
        hub.add(f"Issue {number}")
    hub.indexed = 1000
    assert file_issue(ISSUE, hub.env) == file_issue(ISSUE, hub.env)
    assert len(hub.issues) == 1001


@pytest.mark.parametrize("label", ["bug", "new"])
def test_without_push_access_it_is_filed_and_the_lost_labels_are_named(hub, label):
    hub.may_push = False
    filed = file_issue(replace(ISSUE, labels=(label,)), hub.env)
    assert [each["html_url"] for each in hub.issues] == [filed.url]
    assert f"did not set the labels {label}" in filed.note


def test_the_token_may_come_from_gh(hub, tmp_path):
    server = {"GITHUB_API_URL": hub.url, "PATH": str(tmp_path)}
    assert file_issue(ISSUE, server | {"GH_TOKEN": TOKEN}).url
    host = hub.url.removeprefix("http://")
    (tmp_path / "gh").write_text(f'#!/bin/sh\n[ "$*" = "auth token --hostname {host}" ] && echo {TOKEN}')
    (tmp_path / "gh").chmod(0o755)
    assert file_issue(ISSUE, server).url


def test_a_lost_answer_files_no_second_issue(hub):
    hub.after_create = lambda: False
    assert file_issue(ISSUE, hub.env).url == hub.issues[0]["html_url"]
    assert hub.requests == ["GET", "POST", "GET"]


def test_a_renamed_repository_is_followed(hub):
    assert file_issue(replace(ISSUE, repo="owner/former"), hub.env).url == hub.issues[0]["html_url"]


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        (("POST", 429, {"Retry-After": 7}, "Slow down"), 7),
        (
            (
                "GET",
                403,
                {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": NOW + 20},
                "API rate limit exceeded",
            ),
            20,
        ),
        (("POST", 403, {"X-RateLimit-Remaining": 9}, "You have exceeded a secondary rate limit"), 60),
        (("GET", 503, {}, "Unavailable"), 1),
    ],
)
def test_limits_and_outages_are_waited_out(hub, answer, seconds):
    hub.script = [answer]
    file_issue(ISSUE, hub.env)
    assert (hub.clock.slept, len(hub.issues)) == (seconds, 1)


def test_a_long_limit_is_named_and_respected(hub):
    hub.script = [("GET", 403, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": NOW + 3000}, "")]
    for _ in range(2):
        with pytest.raises(JumarError, match="approve again after"):
            file_issue(ISSUE, hub.env)
    assert hub.requests == ["GET"]


@pytest.mark.parametrize(
    ("script", "env", "fields", "words"),
    [
        ([], {"GITHUB_TOKEN": "", "PATH": ""}, {}, "holds no token"),
        ([], {"GITHUB_TOKEN": "wrong"}, {}, "Bad credentials"),
        ([], {}, {"repo": "owner/typo"}, "check `repo`"),
        ([], {}, {"title": "x" * 300}, "Validation Failed"),
        ([("POST", 410, {}, "Issues are disabled")], {}, {}, "turn on"),
        ([("POST", 403, {}, "Resource not accessible")], {}, {}, "write access"),
        ([("GET", 500, {}, "")] * 3, {}, {}, "GitHub is failing"),
        ([("GET", 200, {}, "a portal")] * 3, {}, {}, "does not answer as GitHub does"),
    ],
)
def test_a_refusal_says_what_to_do(hub, script, env, fields, words):
    hub.script = script
    with pytest.raises(JumarError, match=words):
        file_issue(replace(ISSUE, **fields), hub.env | env)
    assert hub.issues == []


def test_the_token_stays_with_its_server(hub):
    with Hub() as other:
        hub.script = [("GET", 302, {"Location": f"{other.url}/repos/owner/name/issues"}, "")]
        with pytest.raises(JumarError, match="token is not sent"):
            file_issue(ISSUE, hub.env)
        assert other.requests == []
